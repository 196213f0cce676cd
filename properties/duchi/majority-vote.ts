import { atMost, claim, equal, integers, lessThan, oneOf, reals, topic } from 'noisecheck';
import {
  type CrowdModel,
  gaussianMean,
  integral,
  links,
  majorityProbability,
  normalCdf,
  voteLimit,
} from 'noisecheck/asymptotics';
import {
  BY_QUADRATURE,
  crowds,
  g,
  IN_THE_LIMIT,
  kinks,
  labellers,
  logisticCrowds,
  manyLabellers,
  namedCrowds,
  PHI_0,
  s,
  slopeAtZero,
  sPrime,
} from './crowds.ts';
import { DIRECTION, populationFit } from './population-fit.ts';
import { sandwichVariances } from './sandwich.ts';

/** K = √(π/3) + ∫ (s(x) − Φ(x√3/π))² dx. */
const K = Math.sqrt(Math.PI / 3) + integral((x) => (s(x) - normalCdf((x * Math.sqrt(3)) / Math.PI)) ** 2, -40, 40);

/** a = lim tₘ/√m. */
export function normRate(crowd: CrowdModel): number {
  return ((2 * Math.PI) / Math.sqrt(3)) * slopeAtZero(crowd);
}

/** c = lim √m·V. */
export function varianceRate(crowd: CrowdModel): number {
  return (K * Math.sqrt(2 * Math.PI)) / normRate(crowd);
}

const AT_LARGE_T = { tolerance: 1e-5, reason: 'the limit is read off at t ≥ 1,000, where an O(1/t²) term remains' };
const tTimesH = (t: number): number => t * gaussianMean((z) => sPrime(t * z));

export const majorityVote = topic('majority-vote', [
  claim({
    id: 'vote-limit',
    statement:
      'logistic regression on a Gaussian population of majorities returns tₘ·u*, and tₘ rises with each two labellers',
    forAll: { crowd: crowds, m: labellers },
    check: ({ crowd, m }) => {
      const t = voteLimit(crowd, m).norm;
      const fit = populationFit((z) => majorityProbability(m, g(crowd, z)), kinks(crowd));
      return [
        equal(
          fit.map((entry) => entry / t),
          DIRECTION,
          'θ̂/tₘ = u*',
        ),
        lessThan(t, voteLimit(crowd, m + 2).norm, 'tₘ < tₘ₊₂'),
      ];
    },
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'vote-limit-overconfident',
    statement: 'majority vote is overconfident, by over 40%: 1.4·t* < tₘ',
    forAll: { crowd: logisticCrowds, m: integers(3, 101) },
    assuming: {
      'logistic labellers': {
        holds: ({ crowd }) => crowd.isLogistic,
        without: { crowd: namedCrowds(['lapse']) },
      },
      'm ≥ 3': { holds: ({ m }) => m >= 3, without: { m: integers(1, 2) } },
    },
    check: ({ crowd, m }) => lessThan(1.4 * crowd.norm, voteLimit(crowd, m).norm, '1.4·t* < tₘ'),
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
  claim({
    id: 'vote-norm-rate',
    statement: 'with logistic labellers tₘ/√m → π·t*/√12',
    forAll: { crowd: logisticCrowds, m: manyLabellers },
    check: ({ crowd, m }) =>
      equal(voteLimit(crowd, m).norm / Math.sqrt(m), (Math.PI * crowd.norm) / Math.sqrt(12), 'tₘ/√m = π·t*/√12'),
    numeric: IN_THE_LIMIT,
    runs: 25,
  }),
  claim({
    id: 'vote-norm-rate-monotone',
    statement: 'tₘ/√m falls with odd m',
    expected: 'refuted',
    remark: 'it dips and then climbs to its limit',
    forAll: { crowd: logisticCrowds, k: integers(1, 50) },
    check: ({ crowd, k }) => {
      const ratio = (m: number): number => voteLimit(crowd, m).norm / Math.sqrt(m);
      return atMost(ratio(2 * k + 1), ratio(2 * k - 1), 't₂ₖ₊₁/√(2k + 1) ≤ t₂ₖ₋₁/√(2k − 1)');
    },
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'vote-sandwich',
    statement: 'the direction of the fit to majorities has variance C/(tₘH)², and its norm has variance R',
    forAll: { crowd: crowds, m: labellers, angle: reals(0, 6) },
    check: ({ crowd, m, angle }) => {
      const { norm, variance, normVariance } = voteLimit(crowd, m);
      const { V, R } = sandwichVariances({
        norm,
        angle,
        curvature: (z) => sPrime(norm * z),
        noise: (z) => {
          const p = majorityProbability(m, g(crowd, z));
          return p * s(-norm * z) ** 2 + (1 - p) * s(norm * z) ** 2;
        },
        kinks: kinks(crowd),
      });
      return [
        equal(V / variance, 1, 'V of the sandwich/the formula = 1'),
        equal(R / normVariance, 1, 'R of the sandwich/the formula = 1'),
      ];
    },
    numeric: { tolerance: 1e-6, reason: 'the full matrix A has a condition number near tₘ², up to 10⁶' },
    runs: 50,
  }),
  claim({
    id: 'hessian-constant',
    statement: 't·H(t) → φ(0) = 1/√(2π), for H(t) = E[s′(tZ)]',
    forAll: { t: reals(1000, 100_000) },
    check: ({ t }) => equal(tTimesH(t), PHI_0, 't·H(t) = φ(0)'),
    numeric: AT_LARGE_T,
    runs: 100,
  }),
  claim({
    id: 'hessian-constant-as-printed',
    statement: 't·H(t) → ¼',
    erratum: { printed: 'H(t) ≈ 1/(4t)', correct: 'H(t) ≈ 1/(√(2π)·t). The 1/√m rate stands' },
    expected: 'refuted',
    remark: 'the constant is the density of Z at 0, not the slope of s: see hessian-constant',
    forAll: { t: reals(1000, 100_000) },
    check: ({ t }) => equal(tTimesH(t), 1 / 4, 't·H(t) = ¼'),
    numeric: AT_LARGE_T,
    runs: 100,
  }),
  claim({
    id: 'hessian-constant-bounds',
    statement: 't·H(t) = E[Z·s(tZ)], and it lies between φ(0)·(1 − π²/(6t²)) and φ(0)',
    forAll: { t: reals(0.1, 1000) },
    check: ({ t }) => [
      equal(
        tTimesH(t),
        gaussianMean((z) => z * s(t * z)),
        't·H(t) = E[Z·s(tZ)]',
      ),
      atMost(PHI_0 * (1 - Math.PI ** 2 / (6 * t * t)), tTimesH(t), 'φ(0)·(1 − π²/(6t²)) ≤ t·H(t)'),
      lessThan(tTimesH(t), PHI_0, 't·H(t) < φ(0)'),
    ],
    numeric: BY_QUADRATURE,
    runs: 200,
  }),
  claim({
    id: 'score-constant',
    statement: 'tₘ·C → K·φ(0) for every link, where K = √(π/3) + ∫ (s(x) − Φ(x√3/π))² dx',
    forAll: { crowd: crowds, m: manyLabellers },
    check: ({ crowd, m }) => {
      const { norm, scoreVariance } = voteLimit(crowd, m);
      return equal(norm * scoreVariance, K * PHI_0, 'tₘ·C = K·φ(0)');
    },
    numeric: IN_THE_LIMIT,
    runs: 25,
  }),
  claim({
    id: 'vote-direction-rate',
    statement: 'with logistic labellers √m·V → K·√(24/π)/t*, while R grows like m^(3/2)',
    forAll: { crowd: logisticCrowds, m: manyLabellers },
    check: ({ crowd, m }) => {
      const [limit, withQuarter] = [m, Math.round(m / 4)].map((count) => voteLimit(crowd, count));
      return [
        equal(Math.sqrt(m) * limit.variance, (K * Math.sqrt(24 / Math.PI)) / crowd.norm, '√m·V = K·√(24/π)/t*'),
        equal(
          Math.log(limit.normVariance / withQuarter.normVariance) / Math.log(4),
          3 / 2,
          'the power of m in R = 3/2',
        ),
      ];
    },
    numeric: IN_THE_LIMIT,
    runs: 25,
  }),
  claim({
    id: 'vote-direction-rate-10001',
    statement: 'at m = 10,001, tₘ/√m is within 0.05% of its limit a and √m·V within 0.2% of its limit c',
    forAll: { link: oneOf(Object.keys(links) as (keyof typeof links)[]), norm: oneOf([1, 2, 4, 0.5]) },
    check: ({ link, norm }) => {
      const [crowd, m] = [{ link: links[link], norm }, 10_001];
      const limit = voteLimit(crowd, m);
      return [
        atMost(Math.abs(limit.norm / Math.sqrt(m) / normRate(crowd) - 1), 5e-4, '|tₘ/(a√m) − 1| ≤ 0.0005'),
        atMost(Math.abs((limit.variance * Math.sqrt(m)) / varianceRate(crowd) - 1), 2e-3, '|√m·V/c − 1| ≤ 0.002'),
      ];
    },
    numeric: BY_QUADRATURE,
  }),
]);
