import {
  atMost,
  type Claim,
  claim,
  instanceNoise,
  ONE,
  type Rational,
  regret,
  type ScoredProblem,
  scoredProblems,
  topic,
  zeroOne,
} from 'noisecheck';
import { mean, signalLeft } from './notation.ts';

const scored = scoredProblems({ noise: instanceNoise });
const belowHalf = {
  holds: ({ problem }: { readonly problem: ScoredProblem }): boolean => problem.noise.maxRate.lt('1/2'),
  without: { problem: scoredProblems({ noise: instanceNoise.unrestricted }) },
};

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
    expected: 'proved',
    forAll: { problem: scored },
    assuming: { 'ρ(x) < ½': belowHalf },
    nonTrivial: hasRegret,
    check: ({ problem }) => {
      const meanInverse = mean(problem.clean, (i) => ONE.div(signalAt(problem, i)));
      return atMost(r(problem).pow(2), rBar(problem).mul(meanInverse));
    },
    tight: true,
  }),
]);
