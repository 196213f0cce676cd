import { checkOptions, type Features } from '../inputs.ts';
import { readLinearProblem, SOLVER_OPTIONS } from '../linear-model.ts';
import { logisticRegression } from '../logistic.ts';
import { minimiseRisk, type SmoothRisk } from '../newton.ts';
import { factor } from '../normal-equations.ts';
import { readDesign } from '../read-design.ts';
import { dot, norm } from '../vectors.ts';
import {
  atFixedLength,
  type CrowdFit,
  type CrowdOptions,
  fitCrowdCentred,
  parametersOf,
  withSandwich,
} from './crowd-fit.ts';
import { tallyFor } from './logistic-fits.ts';
import { majorityOf, type Tally, type Votes } from './vote-counts.ts';

/** The link has this many straight pieces on each side of 0, out to twice the scores' root mean square. */
const PIECES = 8;
/** Where the link is flat the loss is straight. This share of its mean slope keeps Newton's step defined there. */
const LEAST_CURVATURE = 1e-9;

/** The link less ½, at 0, width, 2·width and so on. It is odd, and constant beyond the last knot. */
interface HalfLink {
  readonly width: number;
  readonly heights: readonly number[];
}

/**
 * The three-step fit for labellers with an unknown link: take a direction from the majority vote, fit a link along it,
 * and fit all votes again with the loss whose derivative is that link. The link absorbs the scale, so the coefficients
 * have a length near 1 that means nothing, and their covariance is given at fixed length. It leaves out the error of
 * the link, which has no first-order effect if the features are Gaussian.
 */
export function semiparametricRegression(features: Features, votes: Votes, options: CrowdOptions = {}): CrowdFit {
  checkOptions('semiparametricRegression', options, SOLVER_OPTIONS);
  const tally = tallyFor(features, votes);
  return fitCrowdCentred(features, options, (rows) => threeSteps(rows, tally, options));
}

function threeSteps(features: Features, tally: Tally, options: CrowdOptions): CrowdFit {
  const { shares, totals } = tally;
  const problem = readLinearProblem(features, { ...options, weights: totals });
  // On separable majorities this fit diverges, but its direction, which is all that is needed, settles.
  const first = logisticRegression(features, majorityOf(tally, {}), { ...options, weights: totals.map(Math.sign) });
  const length = norm(first.coefficients) || 1;
  const unit = parametersOf(first, problem).map((entry) => entry / length);
  const link = fitLink(problem.design.times(unit, new Float64Array(shares.length)), shares, problem.masses);
  const risk = matchedRisk(link, shares, problem.masses);
  const fit = minimiseRisk(problem, risk, options);
  const steps = Array.from({ length: 2 * PIECES + 1 }, (_, index) => index - PIECES);
  return {
    ...withSandwich(fit, problem, risk, atFixedLength(fit, problem)),
    link: {
      knots: steps.map((step) => step * link.width),
      values: steps.map((step) => 0.5 + Math.sign(step) * link.heights[Math.abs(step)]),
    },
  };
}

/** Least squares of the shares on an odd, piecewise linear function of the score, then a running maximum. */
function fitLink(scores: Float64Array, shares: Float64Array, masses: Float64Array): HalfLink {
  const meanSquare = dot(
    masses,
    scores.map((score) => score * score),
  );
  const width = (2 * Math.sqrt(meanSquare || 1)) / PIECES;
  const pieces = Array.from({ length: PIECES }, (_, piece) => piece);
  // One ramp for each piece: where there are no data, the link is then left flat.
  const ramps = readDesign(
    Array.from(scores, (score) => pieces.map((piece) => Math.min(1, Math.max(0, Math.abs(score) / width - piece)))),
  );
  const folded = shares.map((share, i) => masses[i] * Math.sign(scores[i]) * (share - 0.5));
  const rises = factor(ramps.gram(masses), new Float64Array(PIECES)).solve(ramps.transposeTimes(folded));
  const heights = [0];
  let height = 0;
  for (const [piece, rise] of rises.entries()) {
    height += rise;
    heights.push(Math.min(0.5, Math.max(heights[piece], height)));
  }
  return { width, heights };
}

/** The mean of ∫₀ˢ link − share·s. */
function matchedRisk({ width, heights }: HalfLink, shares: Float64Array, masses: Float64Array): SmoothRisk {
  const areas = [0];
  for (let piece = 0; piece < PIECES; piece++) {
    areas.push(areas[piece] + (width * (heights[piece] + heights[piece + 1])) / 2);
  }
  const leastCurvature = (LEAST_CURVATURE * heights[PIECES]) / (PIECES * width);
  return (scores, slopes, curvatures) => {
    let risk = 0;
    for (let i = 0; i < scores.length; i++) {
      const distance = Math.abs(scores[i]);
      const piece = Math.min(PIECES, Math.floor(distance / width));
      const rise = piece < PIECES ? (heights[piece + 1] - heights[piece]) / width : 0;
      const past = distance - piece * width;
      const excess = shares[i] - 0.5;
      risk += masses[i] * (areas[piece] + past * (heights[piece] + (rise * past) / 2) - excess * scores[i]);
      slopes[i] = masses[i] * (Math.sign(scores[i]) * (heights[piece] + rise * past) - excess);
      if (curvatures) curvatures[i] = masses[i] * Math.max(rise, leastCurvature);
    }
    return risk;
  };
}
