import { atMost, claim, equal, reals, topic } from 'noisecheck';
import {
  allLabelsBound,
  allLabelsLimit,
  type CrowdModel,
  findRoot,
  matchedVariance,
  normalCdf,
} from 'noisecheck/asymptotics';
import { semiparametricRegression } from 'noisecheck/estimators';
import { BY_QUADRATURE, crowds, g, labellers, logisticLabellers, namedCrowds, scaledLogisticCrowds } from './crowds.ts';

const QUANTILES = 200;
const VOTES = 1e9;

const BY_PIECES = {
  tolerance: 0.02,
  reason: 'the fitted link has eight straight pieces on each side, and is flat beyond',
};

/** Under a stronger signal, the steepest named link rises within the fitted link's first piece. */
const gentleCrowds = namedCrowds(undefined, reals(0.25, 2));

/** The midpoints, in probability, of equal slices of the normal distribution. */
const quantiles = Array.from({ length: QUANTILES }, (_, i) =>
  findRoot((z) => normalCdf(z) - (i + 0.5) / QUANTILES, -4, 4),
);

/** ‖θ̂‖ on a population: those points, each with so many votes that their share is exact. */
function threeStepLength(crowd: CrowdModel): number {
  const counts = {
    positives: quantiles.map((z) => Math.round(VOTES * g(crowd, z))),
    totals: quantiles.map(() => VOTES),
  };
  return semiparametricRegression(
    quantiles.map((z) => [z]),
    counts,
  ).coefficients[0];
}

export const threeStep = topic('three-step', [
  claim({
    id: 'semiparametric-efficiency',
    statement: 'the matched loss attains the Cramér–Rao bound for the direction',
    erratum: { condition: 'Only the direction is meant, and the link is logistic. The 1/m rate holds for every link' },
    forAll: { crowd: scaledLogisticCrowds, m: labellers },
    assuming: logisticLabellers,
    check: ({ crowd, m }) => equal(m * matchedVariance(crowd, m), m * allLabelsBound(crowd, m), 'm·V = m·bound'),
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
  claim({
    id: 'semiparametric-efficiency-bound',
    statement:
      'for every link the matched loss removes the floor and nothing else, and stays above the Cramér–Rao bound',
    forAll: { crowd: crowds, m: labellers },
    check: ({ crowd, m }) => {
      const matched = m * matchedVariance(crowd, m);
      // If V(m) = floor + noise/m, then noise = 2·(V(1) − V(2)).
      const noise = 2 * (allLabelsLimit(crowd, 1).variance - allLabelsLimit(crowd, 2).variance);
      return [equal(matched, noise, 'm·V = noise'), atMost(m * allLabelsBound(crowd, m), matched, 'm·bound ≤ m·V')];
    },
    tight: true,
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'semiparametric-efficiency-length',
    statement: 'for t* from ¼ to 2, the three-step fit has length 1: the fitted link absorbs t*',
    forAll: { crowd: gentleCrowds },
    nonTrivial: ({ crowd }) => crowd.norm !== 1,
    check: ({ crowd }) => equal(threeStepLength(crowd), 1, '‖θ̂‖ = 1'),
    numeric: BY_PIECES,
    runs: 40,
  }),
  claim({
    id: 'semiparametric-efficiency-true-length',
    statement: 'the three-step fit finds the length of θ*, and not only its direction',
    expected: 'refuted',
    remark: 'see semiparametric-efficiency-length',
    forAll: { crowd: gentleCrowds },
    check: ({ crowd }) => equal(threeStepLength(crowd), crowd.norm, '‖θ̂‖ = t*'),
    numeric: BY_PIECES,
    runs: 40,
  }),
]);
