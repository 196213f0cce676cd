import { fractions, rational, tuples } from 'noisecheck';
import { expect, test } from 'vitest';
import { Dice } from '../../src/search/guided/dice.ts';
import { polish } from '../../src/search/guided/polish.ts';

function polished(gapOf) {
  const { shape } = tuples(fractions({ min: -1, max: 1 }), 2);
  const gapAt = (raw) => gapOf(...raw.map((value) => value.toNumber()));
  const raw = [rational(1, 2), rational(1, 3)];
  const best = polish({ shape, dice: new Dice(1) }, { raw, gap: gapAt(raw) }, gapAt, { singly: true, toBeat: 1 });
  return best.raw.map((value) => value.toNumber());
}

test('two values that must stay close and in order are moved together', () => {
  const [x, y] = polished((x, y) => (x > y ? 0.001 + (x - y) + (x + 0.377) ** 2 : 1));
  expect(x).toBeCloseTo(-0.377, 1);
  expect(x - y).toBeGreaterThan(0);
  expect(x - y).toBeLessThan(0.001);
});

test('a gap that closes ever more slowly is not followed into underflow', () => {
  const values = polished((x, y) => (y > x / 2 && x > 1.2 * y ? -1 / Math.log(x / 4) : 1));
  expect(Math.max(...values)).toBeLessThan(1e-6);
  expect(Math.min(...values)).toBeGreaterThan(1e-20);
});
