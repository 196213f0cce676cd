// The tester's own tests: each verdict and each audit must be able to go both ways.
import * as noisecheck from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { collectClaims } from './claim.ts';
import { replayCase } from './verify.ts';

const {
  atMost,
  claim,
  equal,
  fractions,
  implies,
  inBand,
  integers,
  lessThan,
  lists,
  not,
  ONE,
  probabilities,
  problems,
  verifyClaim,
} = noisecheck;

const declare = (fields) => claim({ id: 'c', statement: 'left ≤ right', forAll: { p: probabilities }, ...fields });
const run = (fields, options) => verifyClaim(declare(fields), options);
const SEEDS = Array.from({ length: 10 }, (_, seed) => seed);

describe('does it hold?', () => {
  test('a true claim runs as many cases as asked, small and random', async () => {
    const seen = new Set();
    const result = await run({ check: ({ p }) => [atMost(p.mul(p), p), seen.add(`${p}`).size > 0] });
    expect(result).toMatchObject({ verdict: 'holds', cases: 1000, evidence: 'exact', exhaustive: false });
    expect(seen.size).toBeGreaterThan(100);
    expect((await run({ check: ({ p }) => p.le(1), runs: 40 }, { runs: 2000 })).cases).toBe(80);
  });

  test('a finite domain is tried whole', async () => {
    expect(await run({ forAll: { n: integers(1, 700) }, check: ({ n }) => n > 0 })).toMatchObject({
      verdict: 'holds',
      cases: 700,
      exhaustive: true,
    });
    expect(
      (await run({ forAll: { n: integers(1, 700) }, check: ({ n }) => n !== 651 })).counterexample.parameters,
    ).toEqual({ n: '651' });
  });

  test('a counterexample names both sides from the statement', async () => {
    const { verdict, counterexample } = await run({
      statement: 'for all p, f(p, 1) ≤ p²',
      check: ({ p }) => atMost(p, p.mul(p)),
    });
    expect(verdict).toBe('refuted');
    expect(counterexample.sides).toEqual([
      { name: 'f(p, 1)', value: '1/2' },
      { name: 'p²', value: '1/4' },
    ]);
  });

  test.each(['p² ≥ p', 'if p ≤ 1, it is at most its square', 'p ≤ p² ≤ 1'])('but not from %j', async (statement) => {
    const { counterexample } = await run({ statement, check: ({ p }) => atMost(p, p.mul(p)) });
    expect(counterexample.sides.map(({ name }) => name)).toEqual(['left', 'right']);
  });

  test.each([
    ['risk, noisy ≤ risk, clean', ['risk, noisy', 'risk, clean']],
    ['for any p, p + 1 ≤ p, so nothing grows', ['p + 1', 'p']],
    ['claim: f(p, 1) ≤ p, if p > 0', ['f(p, 1)', 'p']],
  ])('the sides of "%s" keep their commas', async (label, names) => {
    const { counterexample } = await run({ check: ({ p }) => atMost(p.add(1), p, label) });
    expect(counterexample.sides.map(({ name }) => name)).toEqual(names);
  });

  test('the same seed gives the same result, and another seed other cases', async () => {
    const casesOf = async (seed) => {
      const seen = [];
      await run({ check: ({ p }) => seen.push(`${p}`) > 0 }, { seed });
      return seen;
    };
    expect(await casesOf(1)).toEqual(await casesOf(1));
    expect(await casesOf(1)).not.toEqual(await casesOf(2));
  });
});

describe('counterexamples beyond the small cases shrink to one answer', () => {
  test.each([
    [
      'many atoms',
      { problem: problems() },
      ({ problem }) => problem.clean.size < 40,
      (found) => found.atoms.length,
      40,
    ],
    [
      'a rate near its limit',
      { problem: problems({ noise: noisecheck.symmetricNoise }) },
      ({ problem }) => problem.noise.rho.le('0.495'),
      (found) => found.parameters.rho,
      '50/101',
    ],
    ['a large number', { n: integers(0, 1e9) }, ({ n }) => n < 123_456, (found) => found.parameters.n, '123456'],
    [
      'a tie',
      { v: lists(integers(0, 99)) },
      ({ v }) => !v.some((a, i) => a > 6 && v.indexOf(a) < i),
      (found) => found.parameters.v,
      '(7, 7)',
    ],
  ])('%s', async (_, forAll, check, read, smallest) => {
    for (const seed of SEEDS) expect(read((await run({ forAll, check }, { seed })).counterexample)).toBe(smallest);
  });
});

describe('was it really tested?', () => {
  test.each([
    ['no case meets the hypothesis', { assuming: { never: ({ p }) => p.gt(1) }, check: () => false }],
    ['no case is non-trivial', { nonTrivial: () => false, check: () => true }],
    ['no premise holds', { check: ({ p }) => implies(p.gt(1), false) }],
    ['it compares nothing', { check: () => [] }],
    ['a named kind of case never comes', { reaches: { two: ({ p }) => p.eq(2) }, check: () => true }],
    [
      'there is never any noise',
      {
        forAll: { problem: problems({ noise: noisecheck.symmetricNoise }) },
        assuming: { quiet: ({ problem }) => problem.noise.rho.eq(0) },
        check: () => true,
      },
    ],
  ])('vacuous when %s', async (_, fields) => {
    expect(await run(fields)).toMatchObject({ verdict: 'vacuous', reason: expect.stringMatching(/only 0/) });
  });
});

describe('is each hypothesis needed?', () => {
  test('it tells a needed one from an idle one, and keeps the others while it looks', async () => {
    const { hypotheses } = await run({
      assuming: { needed: ({ p }) => p.le('1/2'), idle: ({ p }) => p.gt(0), implied: ({ p }) => p.lt(1) },
      check: ({ p }) => atMost(p, p.complement()),
    });
    expect(hypotheses).toMatchObject([
      { name: 'needed', needed: true, counterexample: { parameters: { p: '2/3' } } },
      { name: 'idle', needed: 'not-found' },
      { name: 'implied', needed: 'not-found' },
    ]);
  });

  test('it searches the wider domain', async () => {
    const holds = ({ p }) => p.le(1);
    const check = ({ p }) => atMost(p.mul(p), p);
    const { hypotheses } = await run({ assuming: { narrow: holds }, check });
    const wider = await run({ assuming: { wide: { holds, without: { p: fractions({ min: 0, max: 9 }) } } }, check });
    expect([hypotheses[0].needed, wider.hypotheses[0].counterexample.parameters]).toEqual(['not-found', { p: '2' }]);
  });

  test('an undefined side is no counterexample', async () => {
    const result = await run({ assuming: { positive: ({ p }) => p.gt(0) }, check: ({ p }) => atMost(1, ONE.div(p)) });
    expect(result).toMatchObject({ verdict: 'holds', hypotheses: [{ needed: 'not-found' }] });
  });
});

describe('is the bound tight?', () => {
  test.each([
    [true, ({ p }) => atMost(p.mul(p.complement()), '1/4')],
    ['not-found', ({ p }) => atMost(p.mul(p.complement()), '1/3')],
    ['not-found', ({ p }) => atMost(p, p.mul(2))],
  ])('a search gives %s', async (tight, check) => {
    expect((await run({ check, tight: true })).tight).toBe(tight);
  });

  test.each([
    [true, 1],
    ['not-found', '1.005'],
  ])('a sequence gives %s', async (tight, bound) => {
    const sequence = { along: 'p → 1', at: (n) => ({ p: `${n - 1}/${n}` }) };
    expect(
      (
        await run({
          forAll: { p: fractions({ min: 0, below: 1 }) },
          check: ({ p }) => atMost(p, bound),
          tight: sequence,
        })
      ).tight,
    ).toBe(tight);
  });

  test('a case of the sequence that breaks the claim refutes it, and one that throws is an error', async () => {
    const forAll = { n: integers(0, 1e9) };
    const tight = { along: 'n grows', at: (n) => ({ n: 123_456_000 + n }) };
    const rare = 123_456_100;
    const check = ({ n }) => atMost(n === rare ? 2 : 1, 1);
    expect(await run({ forAll, check })).toMatchObject({ verdict: 'holds' });
    const counterexample = { parameters: { n: `${rare}` } };
    expect(await run({ forAll, check, tight })).toMatchObject({ verdict: 'refuted', counterexample });
    const throwing = ({ n }) => atMost(ONE.div(n - rare), 1);
    expect(await run({ forAll, check: throwing, tight })).toMatchObject({ verdict: 'error', counterexample });
  });

  test('a counterexample met in the search for equality refutes the claim', async () => {
    const forAll = { n: integers(0, 1e9) };
    const seen = new Set();
    await run({ forAll, check: ({ n }) => seen.add(n) && atMost(1, 2) });
    const check = ({ n }) => atMost(seen.has(n) ? 1 : 3, 2);
    expect(await run({ forAll, check })).toMatchObject({ verdict: 'holds' });
    expect(await run({ forAll, check, tight: true })).toMatchObject({ verdict: 'refuted' });
  });
});

describe('errors', () => {
  test('a claim that throws gets its smallest throwing case', async () => {
    const result = await run({ forAll: { n: integers(0, 1e6) }, check: ({ n }) => n < 5000 || null.field });
    expect(result).toMatchObject({
      verdict: 'error',
      reason: expect.stringContaining('TypeError'),
      counterexample: { parameters: { n: '5000' } },
    });
  });

  test.each([
    ['division by zero. Leave such cases out', { check: ({ p }) => atMost(1, ONE.div(p)) }],
    ['a check must return', { check: () => {} }],
    ['a check must return', { check: ({ p }) => p }],
    ['must not be async', { check: async () => false }],
    ['use its methods', { check: ({ p }) => p < 2 }],
    ['are doubles', { check: () => equal(0.1 + 0.2, 0.3) }],
    ['cannot be compared with a number', { check: () => equal(undefined, undefined) }],
    ['NaN is not a finite number', { numeric: { tolerance: 0.1, reason: 'r' }, check: () => atMost(Number.NaN, 1) }],
    ['"h" must return true or false', { assuming: { h: ({ p }) => atMost(p, 0) }, check: () => true }],
    [
      'must not be random or keep state',
      {
        check: (
          (calls) => () =>
            ++calls !== 30
        )(0),
      },
    ],
  ])('%s', async (reason, fields) => {
    expect(await run(fields)).toMatchObject({ verdict: 'error', reason: expect.stringContaining(reason) });
  });

  test.each([
    ['no field "assume"', { assume: {} }],
    ['id must be letters', { id: 'two words' }],
    ['expected must be', { expected: 'false' }],
    ['check must be a function', { check: true }],
    ['numeric needs a tolerance', { numeric: { tolerance: 1e-9 } }],
    ['widens "q"', { assuming: { h: { holds: () => true, without: { q: probabilities } } } }],
    ['delete "proof"', { proof: { fact: 'f' } }],
  ])('a declaration is refused: %s', (message, fields) => {
    expect(() => declare({ check: () => true, ...fields })).toThrow(message);
  });

  test('two claims may not share an id, but one may be exported twice', () => {
    const [a, b] = [declare({ check: () => true }), declare({ check: () => true })];
    expect(() => collectClaims({ a, b })).toThrow('two claims have the id "c"');
    expect(collectClaims({ a, all: noisecheck.topic('t', [a]), other: 3 }).map(({ topic }) => topic)).toEqual(['t']);
  });
});

describe('the other forms', () => {
  test.each([
    ['holds', ({ p }) => p.div(2)],
    ['refuted', ({ p }) => p.mul(p)],
  ])('a construction that %s', async (verdict, construct) => {
    const result = await run({
      forAll: { p: fractions({ above: 0, max: 1 }) },
      construct,
      check: ({ p }, q) => lessThan(q, p),
    });
    expect(result.verdict).toBe(verdict);
    expect((result.example ?? result.counterexample).constructed).toBe(verdict === 'holds' ? '1/2' : '1');
  });

  test.each([
    ['holds', equal(1e-12, 0)],
    ['holds', equal(1e6 + 1e-4, 1e6)],
    ['holds', atMost(1 + 1e-10, 1)],
    ['refuted', equal(2e-9, 0)],
    ['refuted', atMost(1e6 + 1e-2, 1e6)],
    ['refuted', lessThan(0.5 + 1e-10, 0.5)],
    ['error', lessThan(0.5, 0.5)],
  ])('a numeric claim %s', async (verdict, fact) => {
    expect(await run({ numeric: { tolerance: 1e-9, reason: 'r' }, check: () => fact })).toMatchObject({
      verdict,
      evidence: 'numeric',
    });
  });

  test.each([
    ['holds', [inBand(0.5, 0, 1), not(inBand(0.5, 2, 3))]],
    ['refuted', inBand(1.5, 0, 1)],
    ['refuted', inBand(-0.5, 0, 1)],
    ['refuted', not(inBand(0.5, 0, 1))],
    ['error', not(inBand(Number.NaN, 0, 1))],
    ['vacuous', []],
  ])('a statistical claim %s', async (verdict, outcome) => {
    const statistical = { falseAlarm: 1e-6, power: 'p' };
    expect(await verifyClaim(claim({ id: 'c', statement: 's', statistical, simulate: () => outcome }))).toMatchObject({
      verdict,
      evidence: 'statistical',
    });
  });

  test.each([
    [true, noisecheck.sameSet([1, 2, 2], [2, 1])],
    [false, noisecheck.sameSet([1], [1, 2])],
    [false, noisecheck.sameSet([1, 2], [1])],
    [false, equal([1], [1, 2])],
    [true, equal('2/4', noisecheck.HALF)],
    [true, noisecheck.anyOf(false, true)],
    [false, noisecheck.anyOf()],
    [false, noisecheck.allOf(true, false)],
    [false, noisecheck.iff(false, true)],
    [false, implies(true, false)],
  ])('logic: %s', async (holds, fact) => {
    expect((await run({ check: () => fact }, { runs: 1 })).verdict).toBe(holds ? 'holds' : 'refuted');
  });
});

describe('replay', () => {
  const declared = declare({ assuming: { positive: ({ p }) => p.gt(0) }, check: ({ p }) => atMost(p, p.mul(p)) });

  test('judges one saved case, in the format of version 1', async () => {
    expect((await verifyClaim(declared)).counterexample.case).toEqual({ version: 1, values: { p: '1/2' } });
    expect(['1/2', '1', '0'].map((p) => replayCase(declared, { version: 1, values: { p } }).verdict)).toEqual([
      'refuted',
      'holds',
      'vacuous',
    ]);
  });

  test('refuses another version', () => {
    expect(() => replayCase(declared, { version: 2 })).toThrow(
      'the case has version 2, and this noisecheck reads version 1',
    );
  });
});
