import {
  atMost,
  bayesRisk,
  type Claim,
  claim,
  costSensitive,
  type Distribution,
  distribution,
  equal,
  exponential,
  fractions,
  hinge,
  instanceNoise,
  type Loss,
  logistic,
  losses,
  oneOf,
  probabilities,
  problems,
  type Rational,
  ramp,
  rational,
  regret,
  risk,
  type ScoredProblem,
  scoredProblems,
  square,
  symmetricNoise,
  topic,
  unhinged,
  zeroOne,
} from 'noisecheck';
import { ROUNDED_REGRET } from './conditions.ts';
import { belowHalf, hasRegret, r, scored } from './instance-noise.ts';
import { labelMean, signalLeft, spread } from './notation.ts';

/** One atom, with a wrong-signed score that tends to 0. */
const nearZeroScore = {
  along: 'a wrong-signed score tends to 0',
  at: (n: number) => ({ problem: { atoms: [{ weight: 1, eta: 1, rho: '1/4', scorer: `-1/${n}` }] } }),
};

const common = {
  forAll: { problem: scored },
  assuming: { 'ρ(x) < ½': belowHalf },
  nonTrivial: hasRegret,
  tight: nearZeroScore,
};

const noisyRegret = ({ noisy, scorer }: ScoredProblem, loss: Loss): Rational => regret(scorer, noisy, loss);

/** θ = (1 − 2ρmax)·r, a lower bound on the noisy 0-1 regret. */
const theta = (problem: ScoredProblem): Rational => signalLeft(problem.noise.maxRate).mul(r(problem));

const oneAtom = (eta: Rational): Distribution => distribution({ mass: [1], eta: [eta] });
const entropy = (p: number): number => (p <= 0 || p >= 1 ? 0 : -p * Math.log(p) - (1 - p) * Math.log1p(-p));

export const surrogateRegret: Claim[] = topic('surrogate-regret', [
  claim({
    ...common,
    id: 'surrogate-regret',
    statement: 'regret(s; D, 0-1) ≤ regret(s; D̄, hinge)/(1 − 2ρmax)',
    check: ({ problem }) => atMost(r(problem), noisyRegret(problem, hinge).div(signalLeft(problem.noise.maxRate))),
  }),

  claim({
    id: 'surrogate-regret-unhinged',
    statement: 'for scores in [−1, 1], regret(s; D, 0-1) ≤ regret(s; D̄, unhinged)/(1 − 2ρmax)',
    forAll: { problem: scoredProblems({ noise: instanceNoise, scores: fractions({ min: -1, max: 1 }) }) },
    nonTrivial: hasRegret,
    check: ({ problem }) => {
      const { noise, noisy, scorer } = problem;
      // An affine loss is least at an end of the interval.
      const best = risk(
        noisy.eta.map((eta) => labelMean(eta).sign),
        noisy,
        unhinged,
      );
      return atMost(r(problem), risk(scorer, noisy, unhinged).sub(best).div(signalLeft(noise.maxRate)));
    },
    tight: nearZeroScore,
  }),

  claim({
    ...common,
    id: 'surrogate-regret-square',
    statement: '((1 − 2ρmax)·regret(s; D, 0-1))² ≤ regret(s; D̄, square)',
    check: ({ problem }) => atMost(theta(problem).pow(2), noisyRegret(problem, square)),
  }),

  claim({
    ...common,
    id: 'surrogate-regret-logistic',
    statement: 'θ²/2 ≤ ln 2 − H((1 + θ)/2) ≤ regret(s; D̄, logistic), with θ = (1 − 2ρmax)·regret(s; D, 0-1)',
    numeric: ROUNDED_REGRET,
    check: ({ problem }) => {
      const value = theta(problem).toNumber();
      const psi = Math.LN2 - entropy((1 + value) / 2);
      return [
        atMost(psi, noisyRegret(problem, logistic), 'ψ(θ) ≤ regret(s; D̄, logistic)'),
        atMost(value ** 2 / 2, psi, 'θ²/2 ≤ ψ(θ)'),
      ];
    },
  }),

  claim({
    ...common,
    id: 'surrogate-regret-exponential',
    statement: '1 − √(1 − θ²) ≤ regret(s; D̄, exponential)',
    numeric: ROUNDED_REGRET,
    check: ({ problem }) =>
      atMost(1 - Math.sqrt(theta(problem).pow(2).complement().toNumber()), noisyRegret(problem, exponential)),
  }),

  claim({
    id: 'surrogate-regret-least',
    statement:
      'the least conditional risks are min(η, 1 − η) for 0-1 and ramp, 1 − |2η − 1| for hinge, and 4η(1 − η) for square',
    forAll: { eta: probabilities, cost: probabilities },
    check: ({ eta, cost }) => {
      const smaller = eta.min(eta.complement());
      const weighted = eta.mul(cost.complement()).min(eta.complement().mul(cost));
      return equal(
        [zeroOne, ramp, hinge, square, costSensitive(cost)].map((loss) => bayesRisk(oneAtom(eta), loss)),
        [smaller, smaller, labelMean(eta).abs().complement(), spread(eta).mul(4), weighted],
      );
    },
  }),

  claim({
    id: 'surrogate-regret-least-smooth',
    statement: 'logistic loss attains its least risk at the log-odds of η, and exponential loss at half of it',
    numeric: ROUNDED_REGRET,
    forAll: { eta: probabilities, loss: oneOf([logistic, exponential]) },
    check: ({ eta, loss }) => {
      // At η = 0 or 1 the least risk is only a limit, and these odds come within 1e-40 of it.
      const odds = eta.max(1e-80).div(eta.complement().max(1e-80)).toNumber();
      return equal(
        regret([Math.log(odds) / (loss === logistic ? 1 : 2)], oneAtom(eta), loss),
        0,
        'regret of that score = 0',
      );
    },
  }),

  claim({
    id: 'surrogate-regret-nonnegative',
    statement: 'the Bayes risk ≤ the risk of any scorer',
    forAll: {
      problem: scoredProblems(),
      loss: losses.filter((loss) => loss.leastRisk !== undefined && loss !== logistic && loss !== exponential),
    },
    check: ({ problem: { clean, scorer }, loss }) => atMost(bayesRisk(clean, loss), risk(scorer, clean, loss)),
    tight: true,
  }),

  claim({
    id: 'surrogate-regret-clean',
    statement: 'clean square regret of the noisy square optimum = 0',
    expected: 'refuted',
    remark: 'only the 0-1 regret goes to 0',
    forAll: { problem: problems({ noise: symmetricNoise }) },
    check: ({ problem: { clean, noisy } }) => equal(regret(noisy.eta.map(labelMean), clean, square), rational(0)),
  }),
]);
