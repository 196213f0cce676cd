import { expect, test } from 'vitest';
import { normal, seeded } from '../numeric/random.ts';
import { sigmoid } from '../numeric/sigmoid.ts';
import { isotron, isotronProbabilities } from './index.ts';

const random = seeded('isotron');
const features = Array.from({ length: 200 }, () => [normal(random), normal(random)]);
const noisyEta = features.map(([a, b]) => 0.1 + 0.6 * sigmoid(3 * a - b));

test("the talk's start first steps the wrong way, and a start of ½ does not", () => {
  const path = (start) =>
    [1, 2, 3, 4, 5].map((iterations) => isotron([[1], [2]], [0, 1], { iterations, start }).coefficients[0]);
  expect(path(undefined)).toEqual([-1 / 2, -1 / 4, 0, 1 / 4, 1 / 4]);
  expect(path(0.5)).toEqual(Array(5).fill(1 / 4));
});

test('learns a single-index η̄ whose link it is not told', () => {
  const fit = isotron(features, noisyEta, { iterations: 200 });
  expect(fit.squaredErrors).toHaveLength(200);
  expect(fit.squaredErrors[0]).toBeGreaterThan(1e-3);
  expect(isotronProbabilities(fit, features)).toEqual(noisyEta.map((eta) => expect.closeTo(eta, 2)));
  expect(fit.coefficients[0] / fit.coefficients[1]).toBeCloseTo(-3, 1);
});

test('a common scale and the order of the rows change no probability', () => {
  const tripled = features.map((x) => x.map((entry) => 3 * entry));
  const expected = isotronProbabilities(isotron(features, noisyEta, { iterations: 10 }), features);
  const fit = isotron(tripled.toReversed(), noisyEta.toReversed(), { iterations: 10 });
  expect(isotronProbabilities(fit, tripled)).toEqual(expected.map((p) => expect.closeTo(p, 10)));
});

test('scores that are equal but for rounding are pooled', () => {
  // The first step is w = (0.1 + 0.2 − 0.3)/6 = 0, which doubles make 7e-18.
  const fit = isotron([[0.1], [0.2], [0.3]], [1, 1, 0], { iterations: 1, start: 0.5 });
  const mirrored = isotron([[0.3], [0.1], [0.2]], [1, 0, 0], { iterations: 1, start: 0.5 });
  for (const { squaredErrors } of [fit, mirrored]) expect(squaredErrors[0]).toBeCloseTo(2 / 9, 14);
});
