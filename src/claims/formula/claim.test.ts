import { formulas, supremum, verifyClaim } from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { claimText } from '../../report/terminal/claim-text.ts';
import { replayCase } from '../verdict.ts';

const declare = (...lines) => formulas(['claim c', ...lines].join('\n  '), 'c.claims')[0];
const run = (lines, runs = 200) => verifyClaim(declare(...lines), { runs });
const replay = (claim, values) => replayCase(claim, { version: 1, values });

test.each(['set valueOf', 'for __proto__ real', 'for constructor(X) real'])('%s is refused', (line) => {
  expect(() => declare(line, 'show 1 = 1')).toThrow(/c.claims:2:\d+: "\w+" is reserved/);
});

describe('a verdict', () => {
  test('is about the text beside it, and says what was reached', async () => {
    const result = await run([
      'for m(X) simplex',
      'for v(X) real',
      'let mu = E(x ~ m: v(x))',
      'show mu^2 <= E(x ~ m: v(x)^2)',
      'tight',
    ]);
    expect(result).toMatchObject({ verdict: 'holds', evidence: 'exact', tight: true });
    const text = claimText(result);
    for (const part of ['μ² ≤ E(x ~ m: v(x)²)', 'any number of atoms', 'v(X) real', 'where μ = ', 'up to |X| = '])
      expect(text).toContain(part);
    expect(result.reached[1].greatest).toBeGreaterThan(1e9);
  });

  test('shows the variables, the lets and both sides', async () => {
    const { counterexample, evidence } = await run([
      'for p in (0, 1)',
      'let odds = p / (1 - p)',
      'show log(odds) >= 0',
    ]);
    expect(evidence).toBe('certified');
    expect(counterexample.parameters).toEqual({ p: '1/3', odds: '1/2' });
    expect(counterexample.sides[0]).toEqual({ name: 'log(odds)', value: '-0.693147' });
  });

  test('is an error where there is no value, with the place and the case', async () => {
    const result = await run(['for a in [0, 1]', 'show a / a = 1']);
    expect(result).toMatchObject({ verdict: 'error', counterexample: { parameters: { a: '0' } } });
    expect(result.reason).toMatch(/^c\.claims:3:\d+: .*"assume"/);
  });

  test('takes no branch of an "or" that fails for a close case', async () => {
    const { tight, closest } = await run(['for a in [1, 2]', 'show 3 * a <= 1 or a <= 4', 'tight']);
    expect([tight, closest.ratio]).toEqual(['not-found', 0.5]);
  });

  test('audits each hypothesis', async () => {
    const { hypotheses } = await run(['for a, b real', 'assume a > 0', 'assume b > 0', 'show a + b^2 > 0']);
    expect(hypotheses.map(({ name, needed }) => [name, needed])).toEqual([
      ['a > 0', true],
      ['b > 0', 'not-found'],
    ]);
  });

  test('covers a finite domain whole, unless a case is too costly', async () => {
    expect(await run(['for n in 1..30', 'show sum(k in 1..n: k) = n*(n + 1)/2'])).toMatchObject({
      exhaustive: true,
      cases: 30,
    });
    const costly = await run(['for n in 1..9', 'show sum(k in 1..100^n: 0*k) = 0']);
    expect(costly).toMatchObject({ verdict: 'holds', exhaustive: false });
    expect(costly.costlyCases).toBeGreaterThan(5);
    expect((await run(['set J', 'show size(J) >= 1'], 1000)).exhaustive).toBe(false);
  });

  test('is no tick where sides that must differ cannot be told apart', async () => {
    const result = await run(['for v in [1, 2]', 'show sqrt(exp(2*v)) < exp(v)'], 60);
    expect(result.verdict).not.toBe('holds');
  });

  test('nor where they seem equal in only some cases', async () => {
    const result = await run(['for a, b in [2, 3]', 'for t in [0.1, 0.3]', 'show a^t * b^(1 - t) < t*a + (1 - t)*b']);
    expect(result).toMatchObject({ verdict: 'vacuous', reason: expect.stringContaining('most likely equal') });
    expect(result.counterexample.case.values.a).toBe(result.counterexample.case.values.b);
  });

  test('holds where they differ, though mostly by too little to see', async () => {
    const result = await run(['for z in [400, 1e7]', 'show log(1 + exp(-z)) < exp(-z)'], 1000);
    expect(result.verdict).toBe('holds');
    expect(result.nonTrivialCases).toBeLessThan(50);
  });

  test('sees a difference in the 30th digit, and none from rounding', async () => {
    expect((await run(['for v in [70, 80]', 'show 1 / (1 + exp(v)) = exp(-v)'])).verdict).toBe('refuted');
    expect((await run(['for v in [70, 80]', 'show 1 - 1 / (1 + exp(-v)) = 1 / (1 + exp(v))'])).verdict).toBe('holds');
  });
});

describe('a range whose ends depend on the case', () => {
  test.each([
    ['refuted', 'classes K', 'for r in [0, (K - 1)/K]', 'show r * K < K - 1'],
    ['holds', 'classes K', 'for r in [0, (K - 1)/K)', 'show r * K < K - 1'],
    ['holds', 'for n in 0..50', 'for k in 0..n', 'show choose(n, k) >= 1'],
    ['refuted', 'for n in 1..50', 'for k in 0..n', 'show k < n'],
    ['holds', 'for a real', 'for b in (a, inf)', 'show b > a'],
    ['holds', 'for a real', 'for b in (-inf, a]', 'show b <= a'],
    ['holds', 'for a in [1, 9]', 'for b in [0, log(a)]', 'show exp(b) <= a'],
    ['vacuous', 'for a in [0, 1]', 'for b in (a, 0)', 'show b = b'],
  ])('%s: %s, %s', async (verdict, ...lines) => {
    expect((await run(lines, 100)).verdict).toBe(verdict);
  });
});

describe('a hypothesis that is an equation', () => {
  test.each([
    ['for a, b in [0, 1]', 'assume 3*a + 7*b = 2', 'show a <= 2/3'],
    ['for m(X) simplex', 'for v(X) real', 'assume E(x ~ m: v(x)) = 17/13', 'show E(x ~ m: v(x)^2) >= 289/169'],
    ['for D distribution', 'assume prior(D) = 7/19', 'show prior(sln(D, 1/4)) = 33/76'],
    [
      'classes 3',
      'for T(Y, Y) simplex',
      'assume all(k in Y, j in Y: T(k, j) = T(j, k))',
      'show all(j in Y: sum(k in Y: T(k, j)) = 1)',
    ],
    ['for a, b, c real', 'assume a + b = 1', 'assume c * a = 5', 'show c * (1 - b) = 5'],
  ])('is solved, and audited: %s, %s', async (...lines) => {
    const result = await run(lines, 100);
    expect(result).toMatchObject({ verdict: 'holds', cases: 100 });
    expect(result.hypotheses.every(({ needed }) => needed === true)).toBe(true);
  });
});

describe('a saved case', () => {
  test.each([
    ['for D distribution', 'for l loss', 'for s(X) real', 'show risk(s, D, l) <= risk(s, sln(D, 1/4), l)'],
    ['classes K', 'for D distribution', 'for T(Y, Y) simplex', 'for r in [1/K, 1]', 'show all(y in Y: T(y, y) < r)'],
    ['set I', 'for n in 1..9', 'for k(I) in 0..n', 'set J', 'show sum(i in I: k(i)) < 3 * size(J)'],
    ['for a, b in [0, 1]', 'assume 3*a + 7*b = 2', 'show a <= 1/2'],
  ])('replays as it was found: %s', async (...lines) => {
    const claim = declare(...lines);
    const { counterexample } = await verifyClaim(claim, { runs: 100 });
    expect(replayCase(claim, counterexample.case).counterexample).toEqual(counterexample);
  });

  const claim = declare(
    'for D distribution',
    'for s(X) real',
    'for r in [0, 1/2)',
    'show risk(s, D, hinge) <= 1e20 + r',
  );

  test('is the values of the variables, of any size', () => {
    const values = {
      D: [
        ['1e-40', 0],
        [0, `${10n ** 40n - 1n}/${10n ** 40n}`],
      ],
      s: ['-1e70', -1],
      r: 0.25,
    };
    expect(replay(claim, values).verdict).toBe('refuted');
  });

  test.each([
    ['r does not fit its line "for r in [0, 1/2)"', { r: '1/2' }],
    ['D does not fit', { D: [[1, 1]] }],
    ['values.s must be a list of 1 entries', { s: [1, 2] }],
    ['values.D must give lists over X', { D: [] }],
    ['values.r must be a number', { r: 'x' }],
    ['has no field "t"', { t: 1 }],
  ])('is refused by name: %s', (message, change) => {
    expect(() => replay(claim, { D: [[1, 0]], s: [1], r: 0, ...change })).toThrow(message);
  });
});

test('a counterexample has no absent class, zero score or thin margin that it does not need', async () => {
  const { counterexample } = await run(['for D distribution', 'for s(X) real', 'show risk(s, D, hinge) <= 1/2']);
  expect(counterexample.atoms).toEqual([{ mass: '1', eta: '1/2', s: '1' }]);
  const thin = await run(['for p in [0, 1]', 'show p * (1 - p)^2 <= 0.1249']);
  expect(thin.counterexample.parameters).toEqual({ p: '1/3' });
  const tiny = await run(['for q in (0, 1)', 'show -log(q) <= 20']);
  expect(tiny.counterexample.parameters).toEqual({ q: '1/1000000000' });
});

test('supremum takes a formula', async () => {
  const { value, parameters } = await supremum('for p in [0, 1]\nof -p * log(p)');
  expect(value.toNumber()).toBeCloseTo(1 / Math.E, 6);
  expect(Object.keys(parameters)).toEqual(['p']);
  expect(`${(await supremum('for a, b in [0, 1]\nassume a + b = 1\nof a * b')).value}`).toBe('1/4');
});
