import { fractions, integers, lists, probabilities, rational } from 'noisecheck';
import { expect, test } from 'vitest';
import { measureCase } from '../cases/measure.ts';
import { simplestBetween, slotsOf, valueNear } from './slots.ts';

test.each([
  [0.3, 0.34, '1/3'],
  [-0.34, -0.3, '-1/3'],
  [-0.1, 7, '0'],
  [2.5, 7, '3'],
  [0.13, 0.14, '2/15'],
  [0.14159, 0.1416, '16/113'],
  [0.25, 0.25, '1/4'],
])('the simplest fraction from %d to %d is %s', (low, high, simplest) => {
  expect(`${simplestBetween(low, high)}`).toBe(simplest);
});

test('an interval that rounding has closed still gives a fraction in it', () => {
  for (const point of [0.1, 1 / 3, Math.PI, 1e-9, 123_456.789]) {
    expect(simplestBetween(point, point).toNumber() / point).toBeCloseTo(1, 14);
  }
});

test('a move past a closed end stops there, and one past an open end stops short', () => {
  const near = ({ shape }, raw, target) => `${valueNear(slotsOf(shape, raw)[0], target, 0.01)}`;
  expect(near(probabilities, rational(1, 2), 3)).toBe('1');
  expect(near(fractions({ above: 0, below: 1 }), rational(2, 5), 3)).toBe('6/7');
  expect([near(integers(1, 9), 2, 3.6), near(integers(1, 9), 2, -5)]).toEqual(['4', '1']);
});

test('fingerprints tell cases apart, but not the orders of an unordered list', () => {
  const [ordered, unordered] = [false, true].map((is) => lists(integers(0, 99), { unordered: is }).shape);
  const triples = Array.from({ length: 8000 }, (_, n) => [n % 20, Math.floor(n / 20) % 20, Math.floor(n / 400)]);
  const count = (shape) => new Set(triples.map((raw) => measureCase(shape, raw).fingerprint)).size;
  expect([count(ordered), count(unordered)]).toEqual([8000, (20 * 21 * 22) / 6]);
});
