import { expect, test } from 'vitest';
import { leastSquares, ridge } from './index.ts';

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test('ridge shrinks the coefficients and leaves the intercept free', () => {
  // x has mean 2 and variance 1, and its covariance with the ±1 labels is 1/2.
  const fit = ridge([[1], [3]], [0.5, 1], { lambda: 3, intercept: true });
  expect([...fit.coefficients, fit.intercept]).toEqual(near([1 / 8, 1 / 4], 14));
  expect(fit.singular).toBe(false);
});

test('dependent and empty columns are reported, and the scores are still the best ones', () => {
  const features = [1, -1].map((x) => [x, 3 * x, 0]);
  const fit = leastSquares(features, [1, 0.5]);
  expect(fit.singular).toBe(true);
  expect(fit.coefficients).toEqual(near([1 / 4, 1 / 12, 0], 14));
  expect(leastSquares([[0]], [1])).toEqual({ coefficients: [0], intercept: 0, singular: true });
});

test('nearly dependent columns keep their digits', () => {
  const fit = leastSquares(
    [-1, 0, 1].map((x) => [1e5 + x, 1]),
    [0, 0.5, 1],
  );
  expect([fit.coefficients[0], fit.coefficients[1] / 1e5]).toEqual(near([1, -1], 9));
});
