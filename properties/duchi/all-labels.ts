import { claim, equal, lessThan, reals, topic } from 'noisecheck';
import { allLabelsLimit, type CrowdModel, gaussianMean, matchedVariance } from 'noisecheck/asymptotics';
import { BY_QUADRATURE, crowds, g, kinks, labellers, logisticCrowds, sPrime } from './crowds.ts';
import { sandwichVariances } from './sandwich.ts';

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
