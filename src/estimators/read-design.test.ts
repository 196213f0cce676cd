import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DenseDesign } from './dense-design.ts';
import { readDesign } from './read-design.ts';
import { SparseDesign } from './sparse-design.ts';

const total = (terms) => terms.reduce((sum, term) => sum + term, 0);
const integers = (length) => fc.array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length });

test('dense and sparse products equal their definitions', () => {
  const kinds = new Set();
  const cases = fc.tuple(fc.integer({ min: 1, max: 11 }), fc.integer({ min: 1, max: 6 }), fc.nat(9));
  const products = (g, [n, d, floor]) => {
    const x = Array.from({ length: n }, () => g(integers, d).map((v) => (Math.abs(v) > floor ? v : 0)));
    const [w, r] = [g(integers, d), g(integers, n)];
    const design = readDesign(x);
    kinds.add(design.constructor);
    const scores = design.times(Float64Array.from(w), new Float64Array(n));
    expect([...scores]).toEqual(x.map((row) => total(row.map((v, j) => v * w[j]))));
    expect([...design.transposeTimes(Float64Array.from(r))]).toEqual(
      w.map((_, j) => total(x.map((row, i) => row[j] * r[i]))),
    );
    const lower = w.flatMap((_, j) => w.map((_, k) => (k > j ? 0 : total(x.map((row, i) => r[i] * row[j] * row[k])))));
    expect([...design.gram(Float64Array.from(r))]).toEqual(lower);
  };
  fc.assert(fc.property(fc.gen(), cases, products), { seed: 1 });
  expect(kinds).toEqual(new Set([DenseDesign, SparseDesign]));
});
