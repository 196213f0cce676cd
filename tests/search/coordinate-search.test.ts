import { fractions, rational, tuples } from 'noisecheck';
import { expect, test } from 'vitest';
import { searchCoordinates } from '../../src/search/guided/coordinate-search.ts';
import { Random } from '../../src/search/guided/random.ts';

function minimumOf(distanceOf) {
  const { shape } = tuples(fractions({ min: -1, max: 1 }), 2);
  const distanceAt = (raw) => distanceOf(...raw.map((value) => value.toNumber()));
  const raw = [rational(1, 2), rational(1, 3)];
  const best = searchCoordinates({ shape, random: new Random(1) }, { raw, distance: distanceAt(raw) }, distanceAt, {
    singly: true,
    toBeat: 1,
  });
  return best.raw.map((value) => value.toNumber());
}

test('two values that must stay close and in order are moved together', () => {
  const [x, y] = minimumOf((x, y) => (x > y ? 0.001 + (x - y) + (x + 0.377) ** 2 : 1));
  expect(x).toBeCloseTo(-0.377, 1);
  expect(x - y).toBeGreaterThan(0);
  expect(x - y).toBeLessThan(0.001);
});

test('a gap that closes ever more slowly is not followed into underflow', () => {
  const values = minimumOf((x, y) => (y > x / 2 && x > 1.2 * y ? -1 / Math.log(x / 4) : 1));
  expect(Math.max(...values)).toBeLessThan(1e-6);
  expect(Math.min(...values)).toBeGreaterThan(1e-20);
});
