import { readFileSync } from 'node:fs';
import { formulas } from 'noisecheck';
import { expect, test } from 'vitest';
import { theoremOfFormula } from '../../src/proofs/formula/theorem.ts';

const theoremOf = (claim, options = {}) => theoremOfFormula(claim, Date.now() + 600_000, options);
const theoremOfLines = (...lines) => theoremOf(formulas(['claim lemma', ...lines].join('\n  '))[0]);

const lemmas = formulas(readFileSync(new URL('lemmas.claims', import.meta.url), 'utf8'));

test.each(lemmas.filter(({ expected }) => expected === 'proved'))(
  '$id is proved for sets of any size',
  async (claim) => {
    expect(await theoremOf(claim, { fallsBack: false })).toMatchObject({ status: 'proved' });
  },
);

test('the outline of a regret bound goes by cases, in factors, with the name that the claim gave', async () => {
  const { argument } = await theoremOfLines(
    'for D distribution',
    'for s(X) real',
    'for rho(X) in [0, 1/2)',
    'let top = max(x in X: rho(x))',
    'show (1 - 2*top) * regret(s, D, zeroOne) <= regret(s, idn(D, rho), zeroOne)',
  );
  expect(argument.slice(1, 5)).toEqual([
    'compare the terms of each x in X. It is enough that',
    '  where eta(D, x) ≤ 1/2 and s(x) ≥ 0:  (1 − 2·eta(D, x))·(top − rho(x)) ≥ 0',
    '  where eta(D, x) > 1/2 and s(x) ≤ 0:  (2·eta(D, x) − 1)·(top − rho(x)) ≥ 0',
    '  elsewhere the term is 0',
  ]);
});

test('a claim with no general proof is bounded, and says which line stopped it', async () => {
  const theorem = await theoremOfLines(
    'set J',
    'for e(J) in [0, 1]',
    'show sum(j in J: e(j)) >= 0',
    'show 1 - prod(j in J: 1 - e(j)) <= sum(j in J: e(j))',
  );
  expect(theorem).toMatchObject({ status: 'bounded', within: ['size(J) = 1 to 3'] });
  expect(theorem.reason).toMatch(/line 5/);
  expect(theorem.argument).toContain('line 4: it is proved for every size');
});

test('a counterexample that no sample shows is found by Z3', async () => {
  const { status, refutation } = await theoremOfLines('for v(X) real', 'show sum(x in X: v(x)) != 370/1013');
  expect([status, refutation.verdict]).toEqual(['refuted', 'refuted']);
});
