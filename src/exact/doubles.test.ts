import { expect, test } from 'vitest';
import { exactMultiple, exactProduct } from './doubles.ts';

const [SAFE, NONE] = [Number.MAX_SAFE_INTEGER, Number.POSITIVE_INFINITY];

test.each([
  [6, 10, 60, 30],
  [15 * 2 ** 60, 21 * 2 ** 70, 315 * 2 ** 130, 105 * 2 ** 70],
  [SAFE, 4, 4 * SAFE, 4 * SAFE],
  [SAFE, 3, NONE, NONE],
  [SAFE, SAFE, NONE, SAFE],
  [2 ** 1000, 2 ** 1000, NONE, 2 ** 1000],
  [NONE, 3, NONE, NONE],
])('%d and %d have the exact product %d, and the multiple %d', (a, b, product, multiple) => {
  expect([exactProduct(a, b), exactMultiple(a, b), exactMultiple(b, a)]).toEqual([product, multiple, multiple]);
});
