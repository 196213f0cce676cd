// What can be seen of the files for Lean without running it.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formulas } from '../../../src/claims/formula/claim.ts';
import { verifyClaim } from '../../../src/claims/verify.ts';
import { exportOf } from '../../../src/proofs/lean/export.ts';
import { judgeOutput } from '../../../src/proofs/lean/kernel.ts';
import { LAWS } from '../../../src/proofs/lean/proof/functions.ts';
import { Refusal } from '../../../src/proofs/lean/refusal.ts';
import { comment, freshName } from '../../../src/proofs/lean/statement/names.ts';
import { theoremFile } from '../../../src/proofs/lean/theorem.ts';
import { formulaOf, statementIn } from './claims.ts';

const linesOf = (file) =>
  statementIn(file)
    .split('\n')
    .slice(1)
    .map((line) => line.trim());

test('a statement reads like its formula, and shows that its divisors are not 0', () => {
  const file = theoremFile(
    formulaOf(`for D distribution
      for s(X) real
      for l loss
      for rho in [0, 1/2)
      show risk(s, sln(D, rho), corrected(l, rho, rho)) = risk(s, D, l)`),
  );
  expect(linesOf(file).slice(-3)).toEqual([
    '0 ≤ rho ∧ rho < 1 / 2 →',
    '1 - rho - rho ≠ 0 ∧',
    'risk s (sln D rho) (corrected l rho rho) = risk s D l',
  ]);
  expect(file).toContain('def sln (D : X → 𝕜 → 𝕜) (rho : 𝕜) (x : X) (y : 𝕜) : 𝕜 := ccn D rho rho x y');
  expect(file).not.toMatch(/sorry|def hinge/);
  expect(file.endsWith('#print axioms claim\n')).toBe(true);
});

test("a hypothesis's divisor is shown before it is assumed, and a guard stays only where it is needed", () => {
  const file = theoremFile(
    formulaOf(`for a in (0, 1)
      for b real
      assume b / a > 0
      show (if b = 1 then 1 else (b - 1) / (b - 1)) = 1 and b / (1 + a) > 0`),
  );
  expect(linesOf(file).slice(1, -1)).toEqual([
    '0 < a ∧ a < 1 →',
    'a ≠ 0 ∧',
    '(b / a > 0 →',
    '(¬(b = 1) → b - 1 ≠ 0) ∧',
    '1 + a ≠ 0 ∧',
  ]);
});

test('numerals alone are not taken for natural numbers', () => {
  expect(linesOf(theoremFile(formulaOf('show 0 < 1/2')))).toEqual(['(0 : 𝕜) < 1 / 2']);
});

test('a theorem assumes of log only the laws that its proof uses', () => {
  const lines = linesOf(theoremFile(formulaOf('for a in (0, inf)\nshow log(a) < a')));
  expect(lines).toEqual(['(∀ a : 𝕜, 0 < a → log a ≤ a - 1) →', '∀ (a : 𝕜),', '0 < a →', '0 < a ∧', 'log a < a']);
});

test.each([
  ['for a real\nshow a / a * a = a', /for a ≠ 0, which it needs to have a value/],
  ['for a in [0, 1]\nshow a < 1', /no certificate was found for a < 1/],
  ['for n in 1..9\nshow sum(j in 1..n: 1) = n', /a range whose end is a variable/],
  ['for a in (0, 1)\nshow a^a > 0', /exponent is no fixed whole number/],
  ['set I\nfor p(X) simplex\nshow E(x ~ p for i in I: 1) = 1', /independent draws/],
  ['for a real\nshow a < inf', /inf as a number/],
  ['for v(X) real\nlet total(S) = sum(x in S: v(x))\nshow total(X) = total(X)', /no set|passed to a definition/],
])('%j gets a reason', (lines, reason) => {
  expect(() => theoremFile(formulaOf(lines))).toThrow(Refusal);
  expect(() => theoremFile(formulaOf(lines))).toThrow(reason);
});

test('a counterexample gives its values, and denies the first line that fails', async () => {
  const [claim] = formulas(
    'claim c\n  for p(X) simplex\n  show sum(x in X: p(x)) = 1\n  show max(x in X: p(x)) / size(X) > 1/4',
  );
  const lines = linesOf(exportOf(claim, await verifyClaim(claim)).text);
  expect([...lines.slice(0, 2), ...lines.slice(-2)]).toEqual([
    'let X := Fin 2',
    'let p : X → Rat := table X [1/2, 1/2]',
    'size X ≠ 0 ∧',
    '¬((maxOver X fun x => p x) / size X > 1 / 4)',
  ]);
});

test.each(LAWS)('the real functions obey $text', async ({ text }) => {
  const law = text
    .replaceAll('→', '=>')
    .replaceAll('∧', 'and')
    .replaceAll(/(log|exp|sqrt) (\w)/g, '$1($2)');
  // A hypothesis that is an equation is met by defining its variable.
  const defined = law.replace(
    /(?:^|(?<==> ))(?:([abc]) = ([^=]+)|(a [+*] b) = c|(a \+ b) = 0|(a \* exp\(b\)) = 1) => /,
    (_, name, value, total, zero) =>
      `\0${name ? `${name} = ${value}` : total ? `c = ${total}` : zero ? 'b = -a' : 'a = 1 / exp(b)'}\0`,
  );
  const [before, definition = '', after = ''] = defined.split('\0');
  const free = [...'abc'].filter((name) => name !== definition[0]);
  const [claim] = formulas(
    `claim law\n  for ${free} in [-9, 9]\n  ${definition && `let ${definition}`}\n  show ${before}${after}`,
  );
  expect((await verifyClaim(claim, { runs: 100, guided: false })).verdict).toBe('holds');
});

test("users' text stays a name or a comment", () => {
  expect(['fun', 'sum', 'λ', 'D̄', 'a_b', 'x', 'ρ'].map((name) => freshName(name, new Set(['x'])))).toEqual([
    "fun'",
    "sum'",
    '«λ»',
    '«D̄»',
    '«a_b»',
    "x'",
    'ρ',
  ]);
  fc.assert(fc.property(fc.string({ unit: 'binary' }), (text) => /^--[^\n\r\u2028\u202e]*$/.test(comment(text))));
});

test.each([
  [0, "'claim' depends on axioms: [propext,\n Classical.choice, Quot.sound]\n", 'accepted'],
  [0, "'claim' does not depend on any axioms\n", 'accepted'],
  [0, "'claim' depends on axioms: [propext, sorryAx]\n", 'rejected'],
  [0, "'claim' depends on axioms: [Lean.ofReduceBool]\n", 'rejected'],
  [1, "'claim' depends on axioms: [propext]\n", 'rejected'],
  [0, "'other' depends on axioms: [propext]\n", 'rejected'],
  [0, '', 'rejected'],
])('exit %i with %j is %s', (status, output, expected) => {
  expect(judgeOutput('claim', status, output).status).toBe(expected);
});
