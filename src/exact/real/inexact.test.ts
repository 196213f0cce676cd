import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ONE, rational } from '../rational.ts';
import { Histories, Inexact } from './inexact.ts';
import { exactRoot, logsCancel } from './whole.ts';

const step = (name, ...args) => new Inexact(undefined, name, args);

test('numbers share a name only if their histories show them equal', () => {
  const histories = new Histories();
  const [a, b] = [2, 3].map((n) => step('exp', rational(n)));
  const nameOf = (value) => histories.nameOf(value);
  const cancelling = Array.from({ length: 20 }, (_, n) => step('sum', rational(n), a, step('times', ONE.neg(), a)));
  const forgotten = cancelling.map(() => new Inexact(undefined));
  const distinct = [
    ...cancelling,
    ...forgotten,
    a,
    b,
    step('quotient', a, b),
    step('quotient', b, a),
    step('sum', a, b),
  ];
  expect(new Set(distinct.map(nameOf)).size).toBe(distinct.length);
  expect(nameOf(step('product', a, b))).toBe(nameOf(step('product', b, step('exp', rational(2)))));
  expect(nameOf(step('sum', a, a))).toBe(nameOf(step('times', rational(2), a)));
  expect(nameOf(cancelling[3])).toBe(nameOf(rational(3)));
});

const smooth = fc.tuple(...[1, 2].map(() => fc.constantFrom(1, 2, 3, 4, 6, 9, 12))).map(([n, d]) => rational(n, d));

test('logarithms cancel exactly if the product of the powers is 1', () => {
  let ties = 0;
  const agrees = (terms) => {
    const isOne = terms.reduce((product, [value, n]) => product.mul(value.pow(n)), ONE).eq(1);
    ties += isOne;
    expect(logsCancel(terms.map(([value, n]) => [value, rational(n, 7)]))).toBe(isOne);
  };
  const terms = fc.array(fc.tuple(smooth, fc.constantFrom(-2, -1, 1, 2)), { minLength: 2, maxLength: 4 });
  fc.assert(fc.property(terms, agrees), { seed: 1, numRuns: 2000 });
  expect(ties).toBeGreaterThan(20);
});

test('a root is found for a perfect power, and not for its neighbour', () => {
  const agrees = (n, degree) => {
    const root = rational(n, 7);
    expect(exactRoot(root.pow(degree), BigInt(degree))).toEqual(root);
    expect(exactRoot(rational(n ** BigInt(degree) + 1n), BigInt(degree))).toBeUndefined();
  };
  fc.assert(fc.property(fc.bigInt(3n, 10n ** 30n), fc.integer({ min: 2, max: 9 }), agrees), { seed: 1 });
});
