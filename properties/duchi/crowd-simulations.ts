import { topic } from 'noisecheck';
import {
  allLabelsBound,
  allLabelsLimit,
  type CrowdModel,
  type FitLimit,
  links,
  matchedVariance,
  thresholdLimit,
  voteLimit,
} from 'noisecheck/asymptotics';
import {
  allLabelsRegression,
  logisticRegression,
  majorityVoteRegression,
  semiparametricRegression,
} from 'noisecheck/estimators';
import { type Design, designClaim, type Fit, shapeClaim } from './design-claim.ts';
import { needed } from './threshold-rule.ts';

function following({ variance, norm, normVariance }: FitLimit): Pick<Fit, 'variance' | 'norm'> {
  return { variance, norm: { t: norm, R: normVariance } };
}

function allLabelsFit(crowd: CrowdModel, m: number): Fit {
  return {
    name: 'all labels',
    fit: ({ features, votes }) => allLabelsRegression(features, votes),
    ...following(allLabelsLimit(crowd, m)),
  };
}

function voteFit(crowd: CrowdModel, m: number): Fit {
  return {
    name: 'majority vote',
    fit: ({ features, votes }, tieSeed) => majorityVoteRegression(features, votes, { tieSeed }),
    ...following(voteLimit(crowd, m)),
  };
}

function designA(crowd: CrowdModel, m: number): Design {
  const rejects = {
    'V without its 1/m': allLabelsLimit(crowd, 1).variance,
    'the printed V': 1 / (m * crowd.norm ** 2),
  };
  return {
    id: 'mle-sandwich-design-a',
    statement:
      'real fits to 5 logistic labellers are normal with the predicted variances, not the printed one nor one without 1/m',
    crowd,
    labellers: m,
    items: 1000,
    replicates: 400,
    fits: [{ ...allLabelsFit(crowd, m), rejects, checksNormLaw: true }, voteFit(crowd, m)],
  };
}

function designB(crowd: CrowdModel, m: number): Design {
  const rejects = {
    'V with the printed ¼ in H': 16 * voteLimit(crowd, m).scoreVariance,
    'a 1/m rate': allLabelsLimit(crowd, m).variance,
  };
  return {
    id: 'vote-sandwich-design-b',
    statement:
      'a real fit to majorities of 31 has the predicted norm and variance, not that of H = 1/(4t) nor a 1/m rate',
    crowd,
    labellers: m,
    items: 3000,
    replicates: 150,
    fits: [allLabelsFit(crowd, m), { ...voteFit(crowd, m), rejects }],
  };
}

function designC(crowd: CrowdModel, m: number): Design {
  return {
    id: 'all-labels-floor-design-c',
    statement: 'with 101 labellers who lapse, a real fit to all labels meets its floor, and the vote follows its limit',
    crowd,
    labellers: m,
    items: 3000,
    replicates: 100,
    fits: [
      { ...allLabelsFit(crowd, m), rejects: { 'V without its floor': matchedVariance(crowd, m) } },
      voteFit(crowd, m),
    ],
  };
}

function designD(crowd: CrowdModel, m: number): Design {
  const threeStep: Fit = {
    name: 'three-step',
    fit: ({ features, votes }) => semiparametricRegression(features, votes),
    variance: matchedVariance(crowd, m),
    norm: { low: 0.9, high: 1.1 },
    rejects: { 'V without its 1/m': matchedVariance(crowd, 1) },
    rejectsIfThorough: { 'the Cramér–Rao bound': allLabelsBound(crowd, m) },
  };
  return {
    id: 'semiparametric-efficiency-design-d',
    statement:
      'with 11 labellers who lapse, the real three-step fit has the matched variance, and length 1 although t* = 4',
    crowd,
    labellers: m,
    items: 2000,
    replicates: 400,
    fits: [allLabelsFit(crowd, m), threeStep],
  };
}

function designE(crowd: CrowdModel, m: number): Design {
  const kept: Fit = {
    name: '70% rule',
    fit: ({ features, votes }) =>
      logisticRegression(
        features,
        votes.positives.map((count) => (10 * count >= 7 * m ? 1 : 0)),
      ),
    ...following(thresholdLimit(crowd, m, needed(m))),
    rejects: { 'V of all labels': allLabelsLimit(crowd, m).variance },
    rejectsIfThorough: { 'V of majority vote': voteLimit(crowd, m).variance },
  };
  return {
    id: 'threshold-rule-design-e',
    statement: 'a real fit to the 70% rule among 10 labellers has the predicted norm and variance',
    crowd,
    labellers: m,
    items: 2000,
    replicates: 200,
    fits: [kept],
  };
}

function designF(crowd: CrowdModel, m: number): Design {
  return {
    id: 'asymptotic-normality',
    statement:
      'even under a wrong link, real fits to all labels and to majorities have errors that are normal in shape',
    crowd,
    labellers: m,
    items: 500,
    replicates: 800,
    fits: [{ ...allLabelsFit(crowd, m), checksNormLaw: true }, voteFit(crowd, m)],
  };
}

export const crowdSimulations = topic('crowd-simulations', [
  designClaim(designA({ link: links.logistic, norm: 2 }, 5)),
  designClaim(designB({ link: links.logistic, norm: 1 }, 31)),
  designClaim(designC({ link: links.lapse, norm: 4 }, 101)),
  designClaim(designD({ link: links.lapse, norm: 4 }, 11)),
  designClaim(designE({ link: links.logistic, norm: 1 }, 10)),
  shapeClaim(designF({ link: links.lapse, norm: 2 }, 3)),
]);
