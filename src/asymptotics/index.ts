export { chiSquareOutside, normalCdf } from '../numeric/gaussian.ts';
export { type Link, type LinkName, links, logisticLink, mixedLink } from '../numeric/links.ts';
export { binomialTail, majorityProbability } from '../numeric/majority.ts';
export { gaussianMean, integral } from '../numeric/quadrature.ts';
export { findRoot } from '../numeric/root.ts';
export { type CrowdModel, type CrowdSample, type CrowdSize, sampleCrowd } from './crowd-model.ts';
export { allLabelsBound, matchedVariance, voteBound } from './efficiency.ts';
export { type FitLimit, fitLimit, type Target } from './fit-limit.ts';
export { allLabelsLimit, crossover, thresholdLimit, voteLimit } from './limits.ts';
