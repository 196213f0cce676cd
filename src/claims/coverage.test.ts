// What a verdict says about its search, and the ways of writing a claim that must not mislead it.
import fc from 'fast-check';
import * as n from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { claimText } from '../report/terminal/claim-text.ts';
import { replayCase } from './verify.ts';

const {
  atMost,
  claim,
  equal,
  family,
  fractions,
  integers,
  probabilities,
  problems,
  reals,
  record,
  tuples,
  verifyClaim,
} = n;
const declare = (fields) => claim({ id: 'c', statement: 's', forAll: { p: probabilities }, ...fields });
const run = (fields, options) => verifyClaim(declare(fields), options);
const numeric = { tolerance: 1e-12, reason: 'r' };

describe('what was searched', () => {
  test('distinct cases and the most atoms are those that met the hypotheses', async () => {
    const seen = new Set();
    expect((await run({ check: ({ p }) => seen.add(`${p}`).size > 0 }, { guided: false })).distinctCases).toBe(
      seen.size,
    );
    const assuming = { few: ({ problem }) => problem.clean.size <= 7 };
    expect((await run({ forAll: { problem: problems() }, assuming, check: () => true }, { runs: 300 })).mostAtoms).toBe(
      7,
    );
    expect((await run({ check: () => true })).mostAtoms).toBeUndefined();
  });

  test('the closest case of a bound has its ratio, and replays', async () => {
    const declared = declare({ check: ({ p }) => [atMost(0, p), atMost(p.mul(p.complement()), '1/3')] });
    const { closest } = await verifyClaim(declared);
    expect(closest).toMatchObject({
      ratio: 0.75,
      parameters: { p: '1/2' },
      sides: [{ value: '1/4' }, { value: '1/3' }],
    });
    expect(replayCase(declared, closest.case).verdict).toBe('holds');
    expect((await run({ check: ({ p }) => atMost(p.sub(5), -3) })).closest.ratio).toBe(0.75);
    expect((await run({ check: ({ p }) => equal(p, p) })).closest).toBeUndefined();
  });

  const sized = (odds) => family('K', [2, 3, 9], (K) => record({ p: tuples(probabilities, K) }), odds);

  test('a choice that never meets the hypotheses makes the claim vacuous', async () => {
    const result = await run({
      forAll: { v: sized() },
      assuming: { short: ({ v }) => v.p.length < 9 },
      check: () => true,
    });
    expect(result).toMatchObject({ verdict: 'vacuous', reason: expect.stringContaining('K = 9') });
  });

  test('a choice that is only rare is sought out', async () => {
    const forAll = { v: sized([1000, 1000, 1]) };
    expect((await run({ forAll, check: () => true }, { runs: 5 })).verdict).toBe('holds');
    expect((await run({ forAll, check: ({ v }) => v.p.length < 9 }, { runs: 5 })).verdict).toBe('refuted');
  });

  test('a hypothesis may rule out some of the built-in losses', async () => {
    const assuming = { hinge: ({ loss }) => loss.name !== 'hinge' };
    expect((await run({ forAll: { loss: n.losses }, assuming, check: () => true }, { runs: 100 })).verdict).toBe(
      'holds',
    );
  });
});

test('a relative tolerance sees a tail bound fail, and an absolute one says how close it was', async () => {
  const tail = { forAll: { x: reals(40, 90) }, check: ({ x }) => atMost(2 * Math.exp(-x), Math.exp(-x)) };
  expect(await run({ ...tail, numeric: { ...numeric, absolute: true } })).toMatchObject({
    verdict: 'holds',
    closest: { ratio: 2 },
  });
  expect((await run({ ...tail, numeric: { ...numeric, relative: true } })).verdict).toBe('refuted');
  const rounded = { forAll: { x: reals(40, 800) }, check: ({ x }) => equal(Math.exp(-x / 2) ** 2, Math.exp(-x)) };
  expect((await run({ ...rounded, numeric: { ...numeric, relative: true } })).verdict).toBe('holds');
});

test.each([
  [
    'is NaN',
    {
      forAll: { x: reals(-1, 1) },
      numeric,
      assuming: { h: ({ x }) => x >= 0 },
      check: ({ x }) => atMost(0, Math.sqrt(x)),
    },
    { x: '-1' },
  ],
  [
    'throws',
    {
      forAll: { p: fractions({ min: 0, max: 2 }) },
      assuming: { h: ({ p }) => p.le(1) },
      check: ({ p }) => equal(n.sln(p).rho, p),
    },
    { p: '2' },
  ],
])('a claim that %s without a hypothesis holds, and is undefined without it', async (_, fields, parameters) => {
  expect(await run(fields)).toMatchObject({
    verdict: 'holds',
    hypotheses: [
      { needed: 'not-found', undefinedWithout: { parameters, reason: expect.stringContaining('RangeError') } },
    ],
  });
});

describe('a decimal', () => {
  test.each([0.3, 0.1, '0.3'])('%j is read as written, as a side and as the end of an interval', async (limit) => {
    for (const max of [limit, `${limit}`]) {
      const result = await run({
        forAll: { rho: fractions({ min: 0, max }) },
        check: ({ rho }) => atMost(rho, limit),
        tight: true,
      });
      expect(result).toMatchObject({ verdict: 'holds', tight: true });
    }
  });

  test('still equals the fraction that was made from it', async () => {
    expect((await run({ check: () => equal(n.rational(0.1), 0.1) }, { runs: 1 })).verdict).toBe('holds');
  });

  test('means the same inside a formula', async () => {
    expect(await run({ check: ({ p }) => equal(p.mul(0.3).mul(10), p.mul(3)) })).toMatchObject({
      verdict: 'holds',
      evidence: 'exact',
    });
  });
});

describe('a counterexample shows converted values', () => {
  const shown = async (value) => (await run({ forAll: { value }, check: () => false })).counterexample;

  test('a number, a matrix and the fields of a record', async () => {
    expect((await shown(integers(0, 9).map((k) => k + 5))).parameters).toEqual({ value: '5' });
    const matrix = probabilities.map((p) => [
      [p.complement(), p],
      [p, p.complement()],
    ]);
    expect((await shown(matrix)).matrices).toEqual({
      value: [
        ['1', '0'],
        ['0', '1'],
      ],
    });
    expect((await shown(record({ k: integers(1, 9) }).map(({ k }) => ({ odd: 2 * k + 1 })))).parameters).toEqual({
      odd: '3',
    });
  });

  test('a problem with a changed column', async () => {
    const moved = n
      .scoredProblems({ noise: n.symmetricNoise })
      .map((problem) => ({ ...problem, scorer: problem.scorer.map((s) => s.add(7)) }));
    expect(await shown(moved)).toMatchObject({
      atoms: [{ mass: '1', eta: '0', scorer: '7' }],
      parameters: { rho: '0' },
    });
  });

  test('but for a function, what it was made from', async () => {
    expect((await shown(integers(3, 9).map((k) => (x) => k * x))).parameters).toEqual({ value: '3' });
  });
});

describe('a plain fast-check arbitrary', () => {
  const declared = declare({
    forAll: { list: fc.array(fc.integer()), word: fc.string(), p: probabilities },
    check: ({ list, word, p }) => list.length < 2 || list.shift() < 1000 || word === '' || p.lt('1/3'),
  });

  test('is shrunk by fast-check beside our own domains, and replays, although the check changes it', async () => {
    for (const seed of [1, 2, 3]) {
      const { counterexample } = await verifyClaim(declared, { seed });
      expect(counterexample.parameters).toEqual({ list: '[1000,0]', word: '" "', p: '1' });
      expect(replayCase(declared, counterexample.case).counterexample).toEqual(counterexample);
    }
  });

  test('can hold, and refuses a saved case that is none of its own', async () => {
    const square = declare({ forAll: { k: fc.nat(1e6) }, check: ({ k }) => atMost(k, k * k) });
    expect((await verifyClaim(square)).verdict).toBe('holds');
    expect(() => replayCase(square, { version: 1, values: { k: '7:999' } })).toThrow('values.k must be a seed');
  });
});

test.each([
  [40, false, 'relative: true'],
  [675, true, 'too near underflow'],
])('a bound that fails unjudged from x = %d says so', async (from, relative, advice) => {
  const fields = { forAll: { x: reals(from, from + 30) }, numeric: { ...numeric, relative } };
  const textFor = async (factor) =>
    claimText(await run({ ...fields, check: ({ x }) => atMost(factor * Math.exp(-x), Math.exp(-x)) }));
  expect(await textFor(2)).toContain(advice);
  expect(await textFor(1)).not.toContain(advice);
});
