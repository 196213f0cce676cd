import fc from 'fast-check';
import {
  claim,
  determinant,
  multiclassProblems,
  product,
  rational,
  simplex,
  sum,
  transitionMatrices,
  transpose,
  verifyClaim,
} from 'noisecheck';
import { expect, test } from 'vitest';

const drawn = (domain, numRuns = 150) => fc.sample(domain.arbitrary, { seed: 1, numRuns });
const isStochastic = (row) => sum(row).eq(1) && row.every((entry) => entry.ge(0));
const PROPERTIES = {
  dominant: (T) => T.every((row, i) => row.every((entry, j) => i === j || entry.lt(row[i]))),
  symmetric: (T) => `${T}` === `${transpose(T)}`,
  invertible: (T) => !determinant(T).eq(0),
};
const subsets = Object.keys(PROPERTIES).reduce((all, name) => all.flatMap((some) => [some, [...some, name]]), [[]]);

test('a simplex has its vertices and its inside, and a positive one only the inside', () => {
  const points = drawn(simplex(3));
  expect(points.every(isStochastic)).toBe(true);
  expect(new Set(points.map((point) => point.filter((p) => p.gt(0)).length))).toEqual(new Set([1, 2, 3]));
  expect(drawn(simplex(3, { positive: true })).every((point) => point.every((p) => p.gt(0)))).toBe(true);
});

test.each(subsets.map((names) => [names]))('transition matrices that are %j are so, for any K', (names) => {
  for (const classes of [2, 3, 7]) {
    const matrices = drawn(transitionMatrices(classes, Object.fromEntries(names.map((name) => [name, true]))), 40);
    expect(matrices.filter((T) => !T.every(isStochastic) || names.some((name) => !PROPERTIES[name](T)))).toEqual([]);
  }
});

test('a property that was not asked for is not imposed', () => {
  for (const has of Object.values(PROPERTIES)) {
    expect(new Set(drawn(transitionMatrices(2), 400).map(has))).toEqual(new Set([true, false]));
  }
});

test('the determinant and the product of matrices', () => {
  const matrix = (rows) => rows.map((row) => row.map((entry) => rational(entry)));
  const a = matrix([
    [0, 2, 1],
    [3, -1, 2],
    [1, 0, 4],
  ]);
  expect(`${determinant(a)}`).toBe('-19');
  expect(`${determinant([a[0], a[1], a[0]])}`).toBe('0');
  expect(`${product([a[0], a[1]], a)}`).toBe('7,-2,8,-1,7,9');
  expect(() => determinant([a[0], a[1]])).toThrow('square');
  expect(() => product(a, [a[0]])).toThrow('unequal lengths');
});

test('a K-class counterexample is a table and a matrix', async () => {
  const { counterexample } = await verifyClaim(
    claim({
      id: 'c',
      statement: 's',
      forAll: { problem: multiclassProblems({ transition: { dominant: true } }) },
      check: ({ problem: { clean, noisy } }) => `${clean.joint}` === `${noisy.joint}`,
    }),
  );
  expect(counterexample).toMatchObject({
    atoms: [{ mass: '1', eta: '(1/2, 1/2)', predictor: '(1/2, 1/2)' }],
    matrices: {
      transition: [
        ['1', '0'],
        ['1/3', '2/3'],
      ],
    },
  });
});

test.each([
  ['from 2 to 16, not 1', () => simplex(1)],
  ['"dominent" is not an option', () => transitionMatrices(3, { dominent: true })],
  ['already has a "transition"', () => multiclassProblems({ shared: (K) => ({ transition: simplex(K) }) })],
])('bad use is refused: %s', (message, make) => {
  expect(make).toThrow(message);
});

test('the noisy distribution has the masses of the clean one, and η times T', async () => {
  const property = fc.property(multiclassProblems().arbitrary, ({ mass, eta, transition, noisy }) => {
    expect(noisy.mass).toEqual(mass);
    expect(noisy.eta).toEqual(product(eta, transition));
  });
  await fc.assert(property, { numRuns: 30 });
});
