import {
  atLeastShare,
  atMost,
  claim,
  corrupt,
  equal,
  integers,
  lessThan,
  problems,
  type Rational,
  rational,
  reals,
  topic,
  voteChance,
  voteNoise,
} from 'noisecheck';
import { type CrowdModel, type FitLimit, findRoot, gaussianMean, thresholdLimit } from 'noisecheck/asymptotics';
import { alike, binomialMass, isUncertain, sumOver } from './ballots.ts';
import { BY_QUADRATURE, IN_THE_LIMIT, logisticCrowds, manyLabellers, namedCrowds, PHI_0, s } from './crowds.ts';
import { votes } from './vote-link.ts';

const RULE = atLeastShare('7/10');

/** k = ⌈7m/10⌉. */
export function needed(m: number): number {
  return Math.floor((7 * m + 9) / 10);
}

const q = (m: number, eta: Rational): Rational => voteChance(alike(m, eta), RULE);
const limit = (crowd: CrowdModel, m: number): FitLimit => thresholdLimit(crowd, m, needed(m));

export const thresholdRule = topic('threshold-rule', [
  claim({
    id: 'threshold-rule',
    statement: 'the 70% rule is a noise channel: η̄ = q(η) = P(Bin(m, η) ≥ ⌈7m/10⌉)',
    erratum: {
      condition: 'The 70% rule is label noise after all, if rejected items stay as negatives; but it is asymmetric',
    },
    expected: 'proved',
    forAll: { problem: problems(), m: votes },
    check: ({ problem: { clean }, m }) =>
      equal(
        corrupt(clean, voteNoise(clean, m, RULE)).eta,
        clean.eta.map((eta) => sumOver(needed(m), m, (j) => binomialMass(m, j, eta))),
        'η̄ = q(η)',
      ),
    nonTrivial: ({ problem: { clean }, m }) => m > 1 && clean.eta.some(isUncertain),
  }),
  claim({
    id: 'threshold-rule-selection',
    statement: 'kept items have mass in proportion to q(η), and their share of positive votes overstates their η',
    expected: 'proved',
    forAll: { problem: problems().filter(({ clean }) => clean.eta.some(isUncertain)), m: votes },
    check: ({ problem: { clean }, m }) => {
      const labelled = corrupt(clean, voteNoise(clean, m, RULE));
      const overstated = (eta: Rational): Rational =>
        voteChance(alike(m, eta), (j) => RULE(j, m).mul(rational(j, m))).sub(eta.mul(q(m, eta)));
      return [
        equal(
          labelled.joint.map(({ plus }) => plus),
          clean.mass.map((mass, i) => mass.mul(q(m, clean.eta[i]))),
          'P(x, kept) = P(x)·q(η)',
        ),
        clean.eta.filter(isUncertain).map((eta) => lessThan(0, overstated(eta), '0 < E[share − η; kept] at an atom')),
      ];
    },
  }),
  claim({
    id: 'threshold-rule-bounded',
    statement: 'under the 70% rule t stays bounded, and V does not tend to 0: E[Z·s(tZ)] → φ(z₀), where g(z₀) = 0.7',
    forAll: { crowd: namedCrowds(['logistic'], reals(0.5, 4)), m: manyLabellers },
    check: ({ crowd, m }) => {
      const z0 = Math.log(7 / 3) / crowd.norm;
      const b = PHI_0 * Math.exp((-z0 * z0) / 2);
      const t = findRoot((norm) => gaussianMean((z) => z * s(norm * z)) - b, 0.01, 100);
      const C = gaussianMean((z) => (s(t * z) - (z > z0 ? 1 : 0)) ** 2, [z0]);
      const { norm, variance } = limit(crowd, m);
      return [equal(norm, t, 'tₘ = its limit'), equal(variance, C / b ** 2, 'V = its limit')];
    },
    numeric: IN_THE_LIMIT,
    runs: 15,
  }),
  claim({
    id: 'threshold-rule-more-labellers',
    statement: 'under the 70% rule, ten times the labellers give a smaller V',
    expected: 'refuted',
    remark: 'a fit without an intercept cannot follow the shifted boundary, and a sharper boundary makes that worse',
    forAll: { crowd: logisticCrowds, tens: integers(1, 10) },
    check: ({ crowd, tens }) =>
      atMost(limit(crowd, 100 * tens).variance, limit(crowd, 10 * tens).variance, 'V(100·tens) ≤ V(10·tens)'),
    numeric: BY_QUADRATURE,
    runs: 25,
  }),
]);
