import {
  claim,
  dot,
  equal,
  expectation,
  fractions,
  integers,
  lessThan,
  oneOf,
  probabilities,
  problems,
  type Rational,
  rational,
  reals,
  topic,
  tuples,
  ZERO,
} from 'noisecheck';
import { allLabelsLimit, type CrowdModel, gaussianMean, matchedVariance } from 'noisecheck/asymptotics';
import { alike, isUncertain, overBallots } from './ballots.ts';
import { BY_QUADRATURE, crowds, g, kinks, labellers, logisticCrowds, sPrime } from './crowds.ts';
import { sandwichVariances } from './sandwich.ts';

const vectors = tuples(fractions({ min: -4, max: 4 }), 2);

/** The direction variance of the fit with the matched loss, by the talk's own first theorem. */
function bySandwich(crowd: CrowdModel, m: number, angle: number): number {
  return sandwichVariances({
    norm: crowd.norm,
    angle,
    curvature: (z) => crowd.link.slope(crowd.norm * z),
    noise: (z) => (g(crowd, z) * g(crowd, -z)) / m,
    kinks: kinks(crowd),
  }).V;
}

export const allLabels = topic('all-labels', [
  claim({
    id: 'mle-sandwich',
    statement: 'the mean gradient of m labels has covariance B/m, where B is that of one label',
    forAll: {
      problem: problems({ each: { x: vectors }, shared: { along: vectors } }),
      m: integers(1, 8),
      // The fitted link errs by this share of 1 − η, and with chance `copying` all labellers repeat the first.
      bias: oneOf([ZERO]),
      copying: oneOf([ZERO]),
    },
    assuming: {
      'the right link': { holds: ({ bias }) => bias.eq(0), without: { bias: probabilities } },
      'independence given x': { holds: ({ copying }) => copying.eq(0), without: { copying: probabilities } },
    },
    check: ({ problem: { clean, x, along }, m, bias, copying }) => {
      const moment = (votes: number, power: number): Rational => {
        const atEachAtom = clean.eta.map((eta, i) => {
          const fitted = eta.add(bias.mul(eta.complement()));
          const length = dot(x[i], along);
          const of = (count: number): Rational =>
            overBallots(alike(count, eta), (positives) => fitted.sub(rational(positives, count)).pow(power));
          return copying
            .complement()
            .mul(of(votes))
            .add(copying.mul(of(1)))
            .mul(length.pow(power));
        });
        return expectation(atEachAtom, clean);
      };
      const variance = (votes: number): Rational => moment(votes, 2).sub(moment(votes, 1).pow(2));
      return equal(variance(m), variance(1).div(m), 'Var(along·gradient of m labels) = Var(that of one)/m');
    },
    nonTrivial: ({ problem: { clean, x, along }, m }) =>
      m > 1 && clean.eta.some((eta, i) => isUncertain(eta) && !dot(x[i], along).eq(0)),
  }),
  claim({
    id: 'mle-sandwich-logistic',
    statement: 'with logistic labellers the fit tends to θ*, and its norm has variance R = 1/(m·E[Z²s′(t*Z)])',
    forAll: { crowd: logisticCrowds, m: labellers },
    check: ({ crowd, m }) => {
      const { norm, normVariance } = allLabelsLimit(crowd, m);
      const information = gaussianMean((z) => z * z * sPrime(crowd.norm * z));
      return [equal(norm, crowd.norm, 't = t*'), equal(m * normVariance, 1 / information, 'm·R = 1/E[Z²s′]')];
    },
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
  claim({
    id: 'mle-direction-covariance',
    statement: 'the direction has covariance V·Π, with V = E[σ(1 − σ)]/(m·t*²·E[σ′]²)',
    forAll: { crowd: crowds, m: labellers, angle: reals(0, 6) },
    check: ({ crowd, m, angle }) =>
      equal(m * bySandwich(crowd, m, angle), m * matchedVariance(crowd, m), 'm·V of the sandwich = the formula'),
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'mle-direction-covariance-as-printed',
    statement: 'the direction has covariance Π/(m·t*²)',
    erratum: {
      printed: 'The direction has covariance Π/(m·t*²)',
      correct: 'Multiply by E[σ(1 − σ)]/E[σ′]², which exceeds 4 for the logistic link. The 1/m rate stands',
    },
    expected: 'refuted',
    remark: 'the Fisher information is missing: see mle-direction-covariance',
    forAll: { crowd: crowds, m: labellers, angle: reals(0, 6) },
    check: ({ crowd, m, angle }) => equal(bySandwich(crowd, m, angle), 1 / (m * crowd.norm ** 2), 'V = 1/(m·t*²)'),
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'mle-direction-covariance-logistic',
    statement:
      'with logistic labellers V = 1/(m·t*²·E[s′(t*Z)]): over 4 times the printed value, and over √(2π)/(m·t*)',
    forAll: { crowd: logisticCrowds, m: labellers },
    check: ({ crowd, m }) => {
      const factor = allLabelsLimit(crowd, m).variance * m * crowd.norm ** 2;
      return [
        equal(factor, 1 / gaussianMean((z) => sPrime(crowd.norm * z)), 'm·t*²·V = 1/E[s′]'),
        lessThan(Math.max(4, Math.sqrt(2 * Math.PI) * crowd.norm), factor, 'max(4, √(2π)·t*) < m·t*²·V'),
      ];
    },
    numeric: BY_QUADRATURE,
    runs: 100,
  }),
]);
