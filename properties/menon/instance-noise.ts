import {
  atMost,
  type Claim,
  claim,
  classProblems,
  greatest,
  instanceNoise,
  least,
  ONE,
  type Rational,
  regret,
  risk,
  type ScoredProblem,
  scoredProblems,
  symmetricLosses,
  topic,
  zeroOne,
} from 'noisecheck';
import { smallRates, symmetricOnClass } from './conditions.ts';
import { argmin, mean, signalLeft } from './notation.ts';

const scored = scoredProblems({ noise: instanceNoise });
const belowHalf = smallRates(scoredProblems({ noise: instanceNoise.unrestricted }));

/** r and r̄: the clean and noisy 0-1 regrets. */
const r = ({ clean, scorer }: ScoredProblem): Rational => regret(scorer, clean, zeroOne);
const rBar = ({ noisy, scorer }: ScoredProblem): Rational => regret(scorer, noisy, zeroOne);
const hasRegret = ({ problem }: { readonly problem: ScoredProblem }): boolean => r(problem).gt(0);

/** 1 − 2ρ(x) at an atom. */
const signalAt = ({ noise }: ScoredProblem, i: number): Rational => signalLeft(noise.at(i).plus);

export const instanceNoiseClaims: Claim[] = topic('instance-noise', [
  claim({
    id: 'idn-regret-mean',
    statement: 'regret(s; D)² ≤ regret(s; D̄)·E[1/(1 − 2ρ(X))]',
    forAll: { problem: scored },
    assuming: { 'ρ(x) < ½': belowHalf },
    nonTrivial: hasRegret,
    check: ({ problem }) => {
      const meanInverse = mean(problem.clean, (i) => ONE.div(signalAt(problem, i)));
      return atMost(r(problem).pow(2), rBar(problem).mul(meanInverse));
    },
    tight: true,
  }),

  claim({
    id: 'ghosh-bound',
    statement: 'in any class, clean risk of a noisy minimiser ≤ (1 − 2ρmin)/(1 − 2ρmax) × the least clean risk',
    forAll: { problem: classProblems({ noise: instanceNoise, atoms: { max: 16 } }), loss: symmetricLosses },
    assuming: {
      'ρ(x) < ½': smallRates(classProblems({ noise: instanceNoise.unrestricted })),
      'ℓ₊ + ℓ₋ = C': symmetricOnClass,
      'ℓ ≥ 0': ({ problem, loss }) =>
        problem.scorers.flat().every((score) => least(Object.values(loss.at(score))).ge(0)),
    },
    nonTrivial: ({ problem: { noise } }) => noise.minRate.lt(noise.maxRate),
    check: ({ problem: { clean, noise, noisy, scorers }, loss }) => {
      const risks = scorers.map((scorer) => risk(scorer, clean, loss));
      const worst = greatest(argmin(scorers, noisy, loss).map((i) => risks[i]));
      return atMost(worst, signalLeft(noise.minRate).div(signalLeft(noise.maxRate)).mul(least(risks)));
    },
    // Equality needs an exact tie between two noisy risks, which a blind search seldom hits.
    tight: {
      along: 'a positive atom n times heavier than a negative one is flipped with probability (n − 1)/2n',
      at: (n) => {
        const atoms = [
          { weight: n, eta: 1, rho: `${n - 1}/${2 * n}` },
          { weight: 1, eta: 0, rho: 0 },
        ];
        return {
          problem: { classSize: 2, atoms: atoms.map((atom) => ({ ...atom, scores: [1, -1] })) },
          loss: { name: 'zero-one' },
        };
      },
    },
  }),
]);
