import fc from 'fast-check';
import { expect, test } from 'vitest';
import { determinant, multiply, product, solve, transpose, trySolve } from './matrix.ts';
import { rational } from './rational.ts';
import { UndefinedError } from './undefined-error.ts';
import { combine, dot, greatest, least, subtract } from './vector.ts';

const vector = (...values) => values.map((value) => rational(value));

test('solve finds the one solution exactly when the determinant is not 0', () => {
  const three = (item) => fc.tuple(item, item, item);
  const entries = three(fc.integer({ min: -2, max: 2 }));
  const property = fc.property(three(entries), entries, (rows, x) => {
    const [[a, b, c], [d, e, f], [g, h, i]] = rows;
    const singular = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) === 0;
    const matrix = rows.map((row) => vector(...row));
    expect(trySolve(matrix, multiply(matrix, vector(...x)))).toEqual(singular ? undefined : vector(...x));
  });
  fc.assert(property, { numRuns: 500, seed: 1 });
});

test('solve refuses a singular or misshapen system', () => {
  expect(() => solve([vector(0)], vector(1))).toThrow(new UndefinedError('the matrix is singular'));
  expect(() => solve([vector(1, 0)], vector(1, 1))).toThrow('a system with 2 targets needs a 2 × 2 matrix');
  expect(() => solve([vector(1, 0), vector(1)], vector(1, 1))).toThrow('needs a 2 × 2 matrix');
});

test('vector operations', () => {
  expect(transpose([vector(1, 2)])).toEqual([vector(1), vector(2)]);
  expect(combine(vector(2, 3), [vector(1, 0), vector(1, 5)])).toEqual(vector(5, 15));
  expect([least(vector(2, 1, 3)), greatest(vector(2, 3, 1))]).toEqual(vector(1, 3));
});

test.each([dot, subtract])('vectors of unequal length are refused', (operation) => {
  expect(() => operation(vector(1), vector(1, 2))).toThrow('the vectors have unequal lengths, 1 and 2');
});

test('a determinant changes sign with each swap of rows, and needs a square matrix', () => {
  expect(determinant([vector(2, 1), vector(1, 3)])).toEqual(rational(5));
  expect(determinant([vector(0, 2), vector(3, 1)])).toEqual(rational(-6));
  expect(determinant([vector(0, 1, 0), vector(2, 0, 0), vector(0, 0, 3)])).toEqual(rational(-6));
  expect(determinant([vector(7)])).toEqual(rational(7));
  expect(() => determinant([vector(1, 0), vector(1)])).toThrow('a determinant needs a square matrix');
});

test('a product takes rows by columns', () => {
  expect(product([vector(1, 2)], [vector(3, 4, 5), vector(6, 7, 8)])).toEqual([vector(15, 18, 21)]);
});
