import { expect, test } from 'vitest';
import { chiSquareOutside, normalCdf } from './gaussian.ts';
import { binomialTail, logMajorityProbability, logMajoritySlope, poolMajorityProbability } from './majority.ts';
import { gaussianMean, integral } from './quadrature.ts';
import { findRoot } from './root.ts';

const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

// The values with 16 digits are from mpmath.
test.each([
  [-30, 4.906713927148187e-198],
  [-6, 9.86587645037698e-10],
  [-1.75, 0.04005915686381709],
  [-1.7, 0.04456546275854304],
  [-0.01, 0.4960106436853684],
  [0, 0.5],
  [2.5, 0.9937903346742238],
])('Φ(%d)', (x, value) => {
  expect(normalCdf(x) / value).toBeCloseTo(1, 12);
});

test('χ² tails', () => {
  expect(chiSquareOutside(2, 0, 3)).toBeCloseTo(Math.exp(-3), 15);
  expect(chiSquareOutside(1600, 0.84, 1.16) / 8.817546170629758e-6).toBeCloseTo(1, 11);
});

test('binomial tails are sums of masses, at every threshold and at the ends', () => {
  for (const n of [1, 2, 7, 30]) {
    for (const p of [0, 1e-9, 0.3, 0.5, 0.97, 1]) {
      let sum = 0;
      for (let k = n + 1; k >= 0; k--) {
        if (k <= n) sum += choose(n, k) * p ** k * (1 - p) ** (n - k);
        expect(Math.abs(binomialTail(n, k, p) - sum)).toBeLessThanOrEqual(1e-12 * sum);
      }
    }
  }
});

test('the majority keeps its logarithm and slope where the probability underflows', () => {
  expect(logMajorityProbability(3, 1e-200)).toBeCloseTo(Math.log(3) - 400 * Math.LN10, 10);
  expect(Math.exp(logMajoritySlope(3, 0.2))).toBeCloseTo(6 * (0.2 * 0.8) ** 2, 15);
});

test('votes drawn from a pool are hypergeometric, and a tie counts ½', () => {
  for (let m = 1; m <= 9; m++) {
    for (let k = 0; k <= 9; k++) {
      let won = 0;
      for (let v = Math.ceil(m / 2); v <= m; v++) won += choose(k, v) * choose(9 - k, m - v) * (2 * v === m ? 0.5 : 1);
      expect(poolMajorityProbability(m, k, 9)).toBeCloseTo(won / choose(9, m), 14);
    }
  }
});

test('quadrature resolves moments, narrow peaks and declared jumps', () => {
  expect(gaussianMean((z) => z ** 6)).toBeCloseTo(15, 12);
  expect(gaussianMean((z) => Math.exp(-0.5e12 * z * z)) * Math.sqrt(1 + 1e12)).toBeCloseTo(1, 12);
  expect(gaussianMean((z) => (z < -1.3 ? 1 : 0), [-1.3])).toBeCloseTo(normalCdf(-1.3), 14);
});

test('an integral has the sign of its direction', () => {
  expect(integral(Math.cos, 7.5, -0.3)).toBeCloseTo(Math.sin(-0.3) - Math.sin(7.5), 14);
  expect(() => integral(Math.cos, 0, Number.POSITIVE_INFINITY)).toThrow(/must be within/);
});

test('roots are found to rounding error, and a bad bracket is refused', () => {
  expect(findRoot((x) => x ** 3 - 2, 0, 100)).toBeCloseTo(Math.cbrt(2), 14);
  expect(findRoot((x) => (x < 0.3 ? 1 : -1), 0, 1)).toBeCloseTo(0.3, 14);
  expect(() => findRoot((x) => x * x + 1, -1, 1)).toThrow(/no root is bracketed/);
});
