import {
  atMost,
  type Check,
  claim,
  type Distribution,
  distribution,
  equal,
  expectation,
  fractions,
  HALF,
  problems,
  type Rational,
  reals,
  topic,
  type Vector,
} from 'noisecheck';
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

const upperHalf = fractions({ min: HALF, max: 1 });

/** Each atom is a pair of scores ±z. At z > 0 the true link is η and a rival link is `rival`; at −z, one minus that. */
const symmetricDesigns = problems({ eta: upperHalf, each: { rival: upperHalf } });

/** One label's term of an objective, given σ(z) and the label y. */
type Term = (sigma: Rational, y: 1 | -1) => Rational;

/** σ(y·z). */
const atMargin: Term = (sigma, y) => (y === 1 ? sigma : sigma.complement());
const printed: Term = (sigma, y) => atMargin(sigma, y).mul(2).sub(1).sub(y).pow(2);
const corrected: Term = (sigma, y) => sigma.mul(2).sub(1).sub(y).pow(2);
const marginForm: Term = (sigma, y) => atMargin(sigma, y).complement().pow(2);

function objective(term: Term, link: Vector, on: Distribution): Rational {
  const at = (sigma: Rational, eta: Rational): Rational =>
    eta.mul(term(sigma, 1)).add(eta.complement().mul(term(sigma, -1)));
  return expectation(
    on.eta.map((eta, i) => at(link[i], eta).add(at(link[i].complement(), eta.complement())).div(2)),
    on,
  );
}

function prefersTruth(term: Term, clean: Distribution, rival: Vector): Check {
  const [ofTruth, ofRival] = [clean.eta, rival].map((link) => objective(term, link, clean));
  return [
    atMost(ofTruth, ofRival, 'objective of the true link ≤ that of the rival'),
    equal(
      ofTruth.eq(ofRival),
      rival.every((value, i) => value.eq(clean.eta[i])),
      'they are equal ⇔ the rival is the true link',
    ),
  ];
}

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
    id: 'link-fit-objective',
    statement: 'the true link alone minimises E(2σ(z) − 1 − Y)², and E(1 − σ(Yz))² too',
    forAll: { problem: symmetricDesigns },
    check: ({ problem: { clean, rival } }) => [corrected, marginForm].map((term) => prefersTruth(term, clean, rival)),
  }),
  claim({
    id: 'link-fit-objective-as-printed',
    statement: 'the true link minimises E(2σ(Yz) − 1 − Y)²',
    erratum: { printed: 'Minimise Σ(2σ(û·X·Y) − 1 − Y)²', correct: 'Minimise Σ(2σ(û·X) − 1 − Y)²' },
    expected: 'refuted',
    remark: 'with Y inside σ the labels cancel: see link-fit-objective',
    forAll: { problem: symmetricDesigns },
    check: ({ problem: { clean, rival } }) => prefersTruth(printed, clean, rival),
  }),
  claim({
    id: 'link-fit-objective-ignores-labels',
    statement: 'the printed objective is the same whatever the labels, and is least at σ ≡ ½',
    forAll: { problem: symmetricDesigns },
    check: ({ problem: { clean, rival } }) => {
      const flipped = distribution({ mass: clean.mass, eta: clean.eta.map((eta) => eta.complement()) });
      const value = objective(printed, rival, clean);
      const flat = rival.map(() => HALF);
      return [
        equal(value, objective(printed, rival, flipped), 'its value = that with every label flipped'),
        atMost(objective(printed, flat, clean), value, 'its value at σ ≡ ½ ≤ that at the rival'),
      ];
    },
  }),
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
