import { expect, test } from 'vitest';
import { binomialTail } from './majority.ts';
import { acceptedCounts, detectableBias, POWER } from './rate-test.ts';

const LEVEL = 1e-14;

/** The chance that a binomial count falls outside a range. */
const outside = (n, p, { low, high }) => binomialTail(n, high + 1, p) + binomialTail(n, n - low + 1, 1 - p);

const DESIGNS = [4, 100, 3000, 60_000].flatMap((n) => [0.0025, 0.1, 0.4, 0.6, 0.99].map((p) => [n, p]));

test.each(DESIGNS)('%i independent flips at rate %f raise no more false alarms than stated', (n, p) => {
  expect(outside(n, p, acceptedCounts(n, p, LEVEL))).toBeLessThanOrEqual(LEVEL);
});

test.each([0.1, 0.4, 0.6, 0.9])('the stated bias is caught at rate %f', (p) => {
  const [n, slack] = [60_000, 80];
  for (const bias of [-1, 1].map((side) => side * detectableBias(n, LEVEL, slack))) {
    expect(outside(n, p + bias, acceptedCounts(n, p, LEVEL, slack))).toBeGreaterThanOrEqual(POWER);
  }
});

test('a rate of 0 allows no flip at all', () => {
  expect(acceptedCounts(1000, 0, LEVEL, 4)).toEqual({ low: 0, high: 0 });
});
