import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bitLength, lowestBit, lowWord, widened } from './words.ts';

test('widened agrees with BigInt', () => {
  const wholes = fc.oneof(fc.maxSafeInteger(), fc.double({ noNaN: true, noDefaultInfinity: true }).map(Math.round));
  fc.assert(
    fc.property(wholes, (value) => widened(value) === BigInt(value)),
    { numRuns: 2000, seed: 1 },
  );
  expect([2 ** 63, -(2 ** 32), -1].map(widened)).toEqual([2n ** 63n, -(2n ** 32n), -1n]);
});

test('lowWord keeps the last 32 bits', () => {
  expect([5n, -5n, 2n ** 100n + 7n, 2n ** 32n].map(lowWord)).toEqual([5, -5, 7, 0]);
});

test('lowestBit finds the power of two in either word, down to the least double', () => {
  const values = [1, 12, 0.375, 2 ** 53 - 1, 2 ** 40 + 2 ** 19, 2 ** 1023, 5e-324, 2 ** -1030, 3 * 2 ** -1030];
  expect(values.map(lowestBit)).toEqual([1, 4, 0.125, 1, 2 ** 19, 2 ** 1023, 5e-324, 2 ** -1030, 2 ** -1030]);
});

test('bitLength counts binary digits', () => {
  expect([1n, 2n, 15n, 16n, 2n ** 100n].map(bitLength)).toEqual([1, 2, 4, 5, 101]);
});
