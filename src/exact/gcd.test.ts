import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bigGcd, gcd } from './gcd.ts';

const euclid = (a, b) => (b === 0n ? a : euclid(b, a % b));
const upTo = (bits) => fc.integer({ min: 1, max: bits }).chain((size) => fc.bigInt(1n, 2n ** BigInt(size) - 1n));

test("gcd agrees with Euclid's algorithm on safe integers", () => {
  const property = fc.property(upTo(33), upTo(33), upTo(20), (a, b, common) => {
    expect(gcd(Number(a * common), Number(b * common))).toBe(Number(euclid(a, b) * common));
  });
  fc.assert(property, { numRuns: 2000, seed: 1 });
  expect([gcd(2 ** 40, 0), gcd(0, 2 ** 40), gcd(2 ** 31, 6), gcd(6, 2 ** 31)]).toEqual([2 ** 40, 2 ** 40, 2, 2]);
});

test("bigGcd agrees with Euclid's algorithm", () => {
  const property = fc.property(upTo(600), upTo(600), upTo(200), fc.constantFrom(1n, -1n, 0n), (a, b, common, sign) => {
    expect(bigGcd(sign * a * common, b * common)).toBe(euclid(sign * sign * a, b) * common);
  });
  fc.assert(property, { numRuns: 2000, seed: 1 });
});
