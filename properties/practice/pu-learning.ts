// Estimating a risk from a sample of positives, P, and a sample without labels, U.
import {
  atMost,
  type Claim,
  claim,
  classConditionals,
  type Distribution,
  dot,
  equal,
  fractions,
  iff,
  integers,
  lessThan,
  problems,
  topic,
  type Vector,
} from 'noisecheck';
import { lossValues } from '../menon/conditions.ts';
import { independent, meanOf, sampleMean } from './chance.ts';

const sampleSizes = integers(1, 2);

/** P(x | the label is `label`) for each atom. */
const given = (label: 'plus' | 'minus', on: Distribution): Vector => classConditionals(on).map((each) => each[label]);

/** The negative part N of a risk depends only on ℓ₋ at each atom, which is `cost`. */
const costedProblems = (cost: typeof lossValues) => problems({ atoms: { max: 4 }, bothClasses: true, each: { cost } });

export const puLearning: Claim[] = topic('pu-learning', [
  claim({
    id: 'pu-risk-non-negative',
    statement: 'N̂ = mean_U ℓ₋ − π·mean_P ℓ₋ is unbiased; max(N̂, 0) is biased upwards, and has no more squared error',
    remark: 'every sample of these sizes is tried, and `cost` is ℓ₋',
    forAll: { problem: costedProblems(fractions({ min: 0, max: 10 })), sizeOfP: sampleSizes, sizeOfU: sampleSizes },
    assuming: {
      'ℓ₋ ≥ 0': {
        holds: ({ problem }) => problem.cost.every((cost) => cost.ge(0)),
        without: { problem: costedProblems(lossValues) },
      },
    },
    nonTrivial: ({ problem: { cost } }) => cost.some((each) => !each.eq(cost[0])),
    check: ({ problem: { clean, cost }, sizeOfP, sizeOfU }) => {
      const drawn = (masses: Vector) => masses.map((chance, i) => ({ chance, value: cost[i] }));
      const [P, U] = [sampleMean(drawn(given('plus', clean)), sizeOfP), sampleMean(drawn(clean.mass), sizeOfU)];
      const estimates = independent(P, U, (onP, onU) => onU.sub(clean.prior.mul(onP)));
      const N = clean.prior.complement().mul(dot(given('minus', clean), cost));
      const clipped = meanOf(estimates, (estimate) => estimate.max(0));
      return [
        equal(
          meanOf(estimates, (estimate) => estimate),
          N,
          'E N̂ = N',
        ),
        atMost(N, clipped, 'N ≤ E max(N̂, 0)'),
        iff(
          lessThan(N, clipped),
          estimates.some(({ value }) => value.lt(0)),
          'it is biased ⇔ some sample has N̂ below 0',
        ),
        atMost(
          meanOf(estimates, (estimate) => estimate.max(0).sub(N).pow(2)),
          meanOf(estimates, (estimate) => estimate.sub(N).pow(2)),
          'E(max(N̂, 0) − N)² ≤ E(N̂ − N)²',
        ),
      ];
    },
    runs: 300,
  }),
]);
