import * as n from 'noisecheck';
import { describe, expect, test } from 'vitest';
import * as groups from './false-claims.ts';

const { atMost, claim, equal, fractions, implies, lessThan, not, probabilities, reals, supremum, tuples, verifyClaim } =
  n;
const run = (fields, options) => verifyClaim(claim({ id: 'c', statement: 's', ...fields }), options);
const all = Object.values(groups).flat();
const named = (id) => all.find((each) => each.id === id);

describe('false claims in thin regions', () => {
  test.each([
    ['simplex-peak', { p: '(1/10, 1/5, 3/10, 2/5)' }],
    ['between-two-thresholds', { p: '577/816', k: '1' }],
    ['a-root-of-a-cubic', { p: '83/127' }],
    ['a-whole-number', { m: '46341', p: '1/2' }],
  ])('%s escapes random cases, and ends on its simplest counterexample', async (id, parameters) => {
    expect((await verifyClaim(named(id), { guided: false })).verdict).toBe('holds');
    for (const seed of [1, 2, 3])
      expect((await verifyClaim(named(id), { seed })).counterexample.parameters).toEqual(parameters);
  });

  test('a climb that keeps going leaves the search of edges its share', async () => {
    // The premise can be approached for ever, on ever more atoms. The counterexamples have ρ in (½, 0.5002].
    const fields = {
      forAll: { problem: n.scoredProblems({ noise: n.symmetricNoise.unrestricted }) },
      assuming: { low: ({ problem: { noise } }) => noise.rho.le('0.5002') && !noise.rho.eq('1/2') },
      check: ({ problem: { clean, noisy, scorer } }) =>
        implies(...[noisy, clean].map((on) => equal(n.regret(scorer, on, n.zeroOne), 0))),
    };
    for (const seed of [1, 2, 3, 4, 5]) expect((await run(fields, { seed })).verdict).toBe('refuted');
  });

  test('the same seed gives the same result', async () => {
    expect(await verifyClaim(named('two-equations'))).toEqual(await verifyClaim(named('two-equations')));
  });
});

describe('bounds that are sharp only in a limit', () => {
  test('a counterexample that needs many evenly spaced rows is built from two', async () => {
    // With n equal rows, evenly spaced and scored in reverse about their mean, the ratio tends to 1 − 1/n².
    const rows = n.lists(n.record({ x: probabilities, score: probabilities }), { min: 2, max: 32, unordered: true });
    const check = ({ rows }) => {
      const loss = n.sum(rows.flatMap((a) => rows.filter((b) => a.score.lt(b.score)).map((b) => a.x.sub(b.x).max(0))));
      const error = n.sum(rows.map(({ x, score }) => x.sub(score).pow(2)));
      return atMost(loss.pow(2).mul(3), error.mul(rows.length ** 3).mul('0.98'));
    };
    for (const seed of [1, 2]) {
      const { verdict, counterexample } = await run({ forAll: { rows }, check }, { seed });
      expect(verdict).toBe('refuted');
      expect(counterexample.case.values.rows.length).toBeGreaterThanOrEqual(8);
    }
  });

  test('0 ≤ 0 does not hide another comparison of the same name', async () => {
    const check = ({ p }) => [atMost(0, 0, 'step'), atMost(n.voteChance(p).sub(n.greatest(p)), '0.0962', 'step')];
    const fields = { forAll: { p: tuples(probabilities, 3) }, check };
    expect((await run(fields, { guided: false })).verdict).toBe('holds');
    expect((await run(fields)).verdict).toBe('refuted');
  });
});

describe('true claims that rounding breaks at their edges still hold', () => {
  const numeric = { tolerance: 1e-9, reason: 'doubles' };
  const forAll = { x: reals(0, 3), y: reals(0, 3) };
  const slow = (x) => 1e6 + x * 1e-3;
  test.each([
    [
      'a strict inequality',
      {
        assuming: { 'x + y > 2': ({ x, y }) => x + y > 2.0001 },
        check: ({ x, y }) => lessThan(1e12 + 2.0001, 1e12 + x + y),
      },
    ],
    [
      'a premise within the tolerance',
      {
        numeric: { tolerance: 1e-4, reason: 'r' },
        check: ({ x, y }) => implies(atMost(x + y, Math.E), atMost(Math.exp(9 * (x + y - Math.E)), 1)),
      },
    ],
    [
      'a difference within the tolerance',
      {
        assuming: { apart: ({ x }) => x > Math.E },
        check: ({ x }) => not(equal(slow(x) - 1e6, slow(Math.E) - 1e6 - 1e-10)),
      },
    ],
  ])('%s', async (_, fields) => {
    for (const seed of [1, 2, 3]) expect((await run({ forAll, numeric, ...fields }, { seed })).verdict).toBe('holds');
  });
});

describe('the audits are guided too', () => {
  const gain = (p) => n.voteChance(p).sub(n.greatest(p));

  test('a hypothesis whose counterexamples are rare is shown to be needed', async () => {
    const fields = {
      forAll: { p: tuples(probabilities, 5) },
      assuming: { weak: ({ p }) => n.least(p).le('0.7') },
      check: ({ p }) => atMost(gain(p), '0.146'),
    };
    expect((await run(fields, { guided: false })).hypotheses[0].needed).toBe('not-found');
    expect((await run(fields)).hypotheses[0].needed).toBe(true);
  });

  test('a bound that is attained at one odd point is shown to be tight', async () => {
    const fields = {
      forAll: { p: probabilities },
      check: ({ p }) => atMost(p.sub('113/355').abs().complement(), 1),
      tight: true,
    };
    expect((await run(fields, { guided: false })).tight).toBe('not-found');
    expect((await run(fields)).tightCase.parameters).toEqual({ p: '113/355' });
  });
});

describe('supremum', () => {
  test('finds the constant √3/18, from below, with its case', async () => {
    const { value, parameters } = await supremum({
      forAll: { p: tuples(probabilities, 3) },
      of: ({ p }) => n.voteChance(p).sub(n.greatest(p)),
    });
    expect(value.toNumber()).toBeLessThanOrEqual(Math.sqrt(3) / 18);
    expect(value.toNumber()).toBeCloseTo(Math.sqrt(3) / 18, 6);
    const p = parameters.p
      .slice(1, -1)
      .split(', ')
      .map((text) => n.rational(text));
    expect(n.voteChance(p).sub(n.greatest(p))).toEqual(value);
  });

  test('keeps to the hypotheses, passes over undefined cases, and takes doubles and negative values', async () => {
    const forAll = { p: fractions({ min: 0, max: 1 }) };
    const best = async (fields) => (await supremum({ forAll, ...fields })).value.toNumber();
    expect(await best({ assuming: { low: ({ p }) => p.le('0.3137') }, of: ({ p }) => p.mul(p).div(p) })).toBe(0.3137);
    expect(await best({ of: ({ p }) => -p.toNumber() * Math.log(p.toNumber()) - 5 })).toBeCloseTo(1 / Math.E - 5, 5);
    await expect(best({ assuming: { never: () => false }, of: ({ p }) => p })).rejects.toThrow('found no case');
    await expect(best({ of: ({ p }) => p.missing() })).rejects.toThrow('not a function');
  });
});
