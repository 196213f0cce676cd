import {
  atMost,
  claim,
  corrupt,
  distribution,
  equal,
  HALF,
  implies,
  integers,
  lessThan,
  not,
  oneOf,
  problems,
  rational,
  reals,
  topic,
  voteNoise,
} from 'noisecheck';
import {
  allLabelsLimit,
  findRoot,
  gaussianMean,
  integral,
  links,
  majorityProbability,
  matchedVariance,
  normalCdf,
  voteBound,
  voteLimit,
} from 'noisecheck/asymptotics';
import { crowdProbabilities, logisticRegression, repairedMajorityRegression } from 'noisecheck/estimators';
import { isUncertain, steepness } from './ballots.ts';
import {
  BY_NEWTON,
  BY_QUADRATURE,
  chancesOn,
  crowds,
  designs,
  g,
  IN_THE_LIMIT,
  logisticCrowds,
  manyLabellers,
  namedCrowds,
  PHI_0,
  parameters,
  s,
  slopeAtZero,
  sPrime,
  spansPlane,
} from './crowds.ts';
import { varianceRate } from './majority-vote.ts';
import { P, votes } from './vote-link.ts';

/** J = ∫ φ²/(Φ(1 − Φ)). */
const J = integral((x) => (PHI_0 ** 2 * Math.exp(-x * x)) / (normalCdf(x) * normalCdf(-x)), -12, 12);

/** Pₘ⁻¹(p). */
function singleChance(m: number, p: number): number {
  return p > 0.5 ? 1 - singleChance(m, 1 - p) : findRoot((chance) => majorityProbability(m, chance) - p, 0, 0.6);
}

const spanning = designs.filter((design) => spansPlane({ design }));

export const takeHome = topic('take-home', [
  claim({
    id: 'vote-less-efficient',
    statement: 'the fit to majorities has a larger V than the fit to all labels with the matched loss',
    erratum: { condition: 'The link is logistic' },
    forAll: { crowd: logisticCrowds, m: integers(1, 101) },
    assuming: {
      'logistic labellers': {
        holds: ({ crowd }) => crowd.isLogistic,
        without: { crowd: namedCrowds(['lapse'], oneOf([1, 4, 16])) },
      },
    },
    check: ({ crowd, m }) =>
      atMost(matchedVariance(crowd, m), voteLimit(crowd, m).variance, 'V of all labels ≤ V of the vote'),
    nonTrivial: ({ m }) => m > 1,
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
  claim({
    id: 'vote-less-efficient-bound',
    statement:
      'aggregating loses the information: no fit to majorities beats a bound that all labels beat, by half at m = 2',
    forAll: { crowd: logisticCrowds, m: integers(1, 101) },
    check: ({ crowd, m }) => {
      const [all, bound] = [allLabelsLimit(crowd, m).variance, voteBound(crowd, m)];
      return [
        atMost(bound, voteLimit(crowd, m).variance, 'the bound for majorities ≤ V of the vote'),
        m <= 2
          ? equal(bound, m * all, 'the bound = m·V of all labels')
          : lessThan(all, bound, 'V of all labels < the bound'),
      ];
    },
    reaches: { 'm = 2': ({ m }) => m === 2, 'm > 2': ({ m }) => m > 2 },
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
  claim({
    id: 'vote-less-efficient-rate',
    statement: 'the vote needs c·t*²·E[s′(t*Z)]·√m times the items, and its own bound is 1/(2g′(0)·φ(0)·J·√m)',
    forAll: { crowd: logisticCrowds, m: manyLabellers },
    check: ({ crowd, m }) => {
      const ratio = voteLimit(crowd, m).variance / allLabelsLimit(crowd, m).variance;
      const information = crowd.norm ** 2 * gaussianMean((z) => sPrime(crowd.norm * z));
      return [
        equal(ratio / Math.sqrt(m), varianceRate(crowd) * information, 'the ratio of V/√m = c·t*²·E[s′]'),
        equal(
          Math.sqrt(m) * voteBound(crowd, m),
          1 / (2 * slopeAtZero(crowd) * PHI_0 * J),
          '√m·bound = 1/(2g′(0)φ(0)J)',
        ),
      ];
    },
    numeric: IN_THE_LIMIT,
    runs: 25,
  }),
  claim({
    id: 'vote-unfixably-uncalibrated',
    statement: 'majorities do not identify η: other labellers, one or two to an item, give the same law',
    erratum: { condition: 'Neither m nor the link is known' },
    expected: 'proved',
    forAll: { problem: problems(), m: integers(3, 9), twinVotes: integers(1, 2) },
    construct: ({ problem: { clean }, m }) =>
      distribution({ mass: clean.mass, eta: clean.eta.map((eta) => P(m, eta)) }),
    check: ({ problem: { clean }, m, twinVotes }, twin) => [
      equal(
        corrupt(clean, voteNoise(clean, m)).eta,
        corrupt(twin, voteNoise(twin, twinVotes)).eta,
        "the majority's η = that of the twin's majority",
      ),
      implies(
        clean.eta.some((eta) => isUncertain(eta) && !eta.eq(HALF)),
        not(equal(clean.eta, twin.eta, "η = the twin's η")),
      ),
    ],
    nonTrivial: ({ problem: { clean } }) => clean.eta.some((eta) => isUncertain(eta) && !eta.eq(HALF)),
  }),
  claim({
    id: 'vote-unfixably-uncalibrated-link',
    statement:
      'σ̃(x) = Pₘ̃⁻¹(Pₘ(σ(t*x/t̃))) is a link whose majorities have the law of σ, t* and m, yet its slope at 0 is Dₘ·g′(0)/(Dₘ̃·t̃)',
    forAll: { crowd: crowds, m: votes, twinNorm: reals(0.25, 8), twinVotes: votes, z: reals(-3, 0) },
    check: ({ crowd, m, twinNorm, twinVotes, z }) => {
      const twin = (x: number): number => singleChance(twinVotes, majorityProbability(m, g(crowd, x / twinNorm)));
      const [x, slope] = [
        twinNorm * z,
        (steepness(m).div(steepness(twinVotes)).toNumber() * slopeAtZero(crowd)) / twinNorm,
      ];
      // Richardson's step cancels the cubic term of the odd function σ̃ − ½.
      const rise = (step: number): number => (0.5 - twin(-step / slope)) / step;
      return [
        equal(
          P(m, rational(g(crowd, -z))),
          P(twinVotes, rational(twin(x)).complement()),
          'Pₘ(σ(−t*z)) = Pₘ̃(1 − σ̃(t̃z))',
        ),
        atMost(twin(x), twin(x / 2), 'σ̃(x) ≤ σ̃(x/2), for x below 0'),
        equal(twin(0), 0.5, 'σ̃(0) = ½'),
        equal((4 * rise(5e-5) - rise(1e-4)) / 3, 1, 'σ̃′(0)/that slope = 1'),
      ];
    },
    nonTrivial: ({ m, twinVotes, z }) => z !== 0 && Math.ceil(m / 2) !== Math.ceil(twinVotes / 2),
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
  claim({
    id: 'vote-unfixably-uncalibrated-near-twins',
    statement:
      'with a known logistic link and t* = 1, another odd m̃ ≤ 11 and some t̃ come within 0.001 nats an item, never 0',
    forAll: { k: integers(1, 6), twinK: integers(1, 6) },
    assuming: { 'm̃ ≠ m': ({ k, twinK }) => k !== twinK },
    construct: ({ k, twinK }) => {
      const t = (norm: number, half: number): number => voteLimit({ link: links.logistic, norm }, 2 * half - 1).norm;
      const wanted = t(1, k);
      return findRoot((norm) => t(norm, twinK) - wanted, 0.2, 4);
    },
    check: ({ k, twinK }, twinNorm) => {
      const divergence = gaussianMean((z) => {
        const p = majorityProbability(2 * k - 1, s(z));
        return 2 * p * Math.log(p / majorityProbability(2 * twinK - 1, s(twinNorm * z)));
      });
      return [lessThan(1e-9, divergence, '1e-9 < KL'), lessThan(divergence, 1e-3, 'KL < 0.001')];
    },
    numeric: BY_QUADRATURE,
  }),
  claim({
    id: 'vote-unfixably-uncalibrated-known-m',
    statement: 'with m known, maximum likelihood through Pₘ∘s recovers θ* from the majorities alone',
    forAll: { design: spanning, theta: parameters.map((theta) => theta.map((entry) => entry / 4)), m: votes },
    check: ({ design, theta, m }) => {
      const majorities = chancesOn(design, links.logistic, theta).map((p) => P(m, rational(p)).toNumber());
      return equal(repairedMajorityRegression(design, majorities, m).coefficients, theta, 'θ̂ = θ*');
    },
    nonTrivial: ({ theta, m }) => m > 2 && theta.some((entry) => entry !== 0),
    numeric: BY_NEWTON,
    runs: 300,
  }),
  claim({
    id: 'vote-unfixably-uncalibrated-known-link',
    statement: 'with m and the link known, t* ↦ tₘ is strictly increasing, so it can be inverted',
    forAll: { crowd: crowds, m: integers(1, 101), factor: reals(1.001, 2) },
    check: ({ crowd, m, factor }) =>
      lessThan(
        voteLimit(crowd, m).norm,
        voteLimit({ ...crowd, norm: factor * crowd.norm }, m).norm,
        'tₘ(t*) < tₘ(factor·t*)',
      ),
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'vote-unfixably-uncalibrated-inverted-fit',
    statement: "inverting Pₘ on the probabilities of a logistic fit to majorities recovers one vote's, within 0.01",
    expected: 'refuted',
    remark: 'Pₘ∘s is not logistic, so the fit is wrong in its tails: see vote-unfixably-uncalibrated-known-m',
    forAll: { m: votes, z: integers(-2, 2) },
    check: ({ m, z }) => {
      const design = [[-2], [-1], [1], [2]];
      const fit = logisticRegression(
        design,
        design.map(([at]) => majorityProbability(m, s(at))),
      );
      return equal(singleChance(m, crowdProbabilities(fit, [[z]])[0]), s(z), 'Pₘ⁻¹(fit) = s(z)');
    },
    numeric: { tolerance: 1e-2, reason: 'it is the tolerance of the statement' },
  }),
]);
