import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interpolate, isotonicRegression } from './index.ts';

const point = fc.record({
  x: fc.integer({ min: -4, max: 4 }),
  y: fc.integer({ min: -9, max: 9 }),
  weight: fc.integer({ min: 1, max: 5 }),
});

/** The max-min formula: the largest, over left ends, of the least mean over an interval that holds x. */
function maxMin(points, x) {
  const mean = (from, to) => {
    const inside = points.filter((p) => p.x >= from && p.x <= to);
    return inside.reduce((sum, p) => sum + p.weight * p.y, 0) / inside.reduce((sum, p) => sum + p.weight, 0);
  };
  const [lefts, rights] = [points.filter((p) => p.x <= x), points.filter((p) => p.x >= x)];
  return Math.max(...lefts.map((left) => Math.min(...rights.map((right) => mean(left.x, right.x)))));
}

test('agrees with the max-min formula, at the points and through its knots', () => {
  const agrees = (points) => {
    const [x, y, weights] = ['x', 'y', 'weight'].map((key) => points.map((p) => p[key]));
    const fit = isotonicRegression(x, y, { weights });
    expect([...fit.fitted]).toEqual(x.map((at) => expect.closeTo(maxMin(points, at), 12)));
    expect(interpolate(fit, x)).toEqual([...fit.fitted]);
  };
  fc.assert(fc.property(fc.array(point, { minLength: 1 }), agrees), { seed: 1, numRuns: 300 });
});

test('is linear between knots and constant outside, also at points without weight', () => {
  const fit = isotonicRegression([0, 1, 4, 9], [2, 100, 6, -100], { weights: [1, 0, 1, 0] });
  expect([...fit.fitted]).toEqual([2, 3, 6, 6]);
  expect(interpolate(fit, [-5, 2, 50])).toEqual([2, 4, 6]);
});

test('does not overflow at the ends of the doubles', () => {
  const big = Number.MAX_VALUE;
  expect([...isotonicRegression([0, 1, 2, 3], [big, big, -big, -big]).fitted].map((v) => v / big)).toEqual(
    Array(4).fill(expect.closeTo(0, 14)),
  );
  expect(interpolate(isotonicRegression([-big, big], [-big, big]), [0])).toEqual([0]);
});
