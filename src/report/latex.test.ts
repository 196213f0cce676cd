import { expect, test } from 'vitest';
import { claimLatex } from './latex.ts';
import { mathOf } from './latex-math.ts';

test.each([
  ['L(s; D̄, ℓ)', 'L(s; \\bar{D}, \\ell )'],
  ['−1/3 ≤ ½', '-\\tfrac{1}{3} \\le  \\tfrac{1}{2}'],
  ['ρ₊²', '\\rho {}_{+}{}^{2}'],
  ['zero-one risk of s', '\\text{zero-one risk of}\\ s'],
  ['$5 & 10% #_', '\\$5 \\& 10\\% \\#\\_'],
  [
    '\\input{x}^^5c',
    '\\backslash \\text{input}\\lbrace x\\rbrace \\text{\\textasciicircum}\\text{\\textasciicircum}5c',
  ],
  ['a≠b∉c≢d≡e≻f', 'a\\ne b\\notin c\\not \\equiv d\\equiv e\\succ f'],
  ['Aᶜeᶻ', 'A{}^{c}e{}^{z}'],
  ['[1/2, −1/3]', '[\\tfrac{1}{2}, -\\tfrac{1}{3}]'],
  ['1.5e-7', '1.5{\\times}10^{-7}'],
  ['s* = a*b', 's{}^{*} = a\\ast b'],
  ['ŷ中', '\\hat{y}\\text{[U+4E2D]}'],
  ['ç', '\\text{[U+00E7]}'],
  ['a\u200bb', 'a\\text{[U+200B]}b'],
])('%s in math mode', (text, latex) => {
  expect(mathOf(text)).toBe(latex);
});

test.each(['0.5/2', '1/2.5', '√2/2', '1/2²', '1/2/3', '2^1/2', '2^-1/2', '1/2x', 'x1/2', '1,000/3', '1 / 2/3'])(
  '%s is not stacked, which would change its value',
  (text) => expect(mathOf(text)).not.toContain('frac'),
);

test('a character with a stroke never prints as the one without', () => {
  for (const struck of '≠∉∌≢≮≯≰≱≁≉⊄⊈⊀∄∤↛⇏') expect(mathOf(struck)).toMatch(/^\\(ne|notin|not) /);
});

test('a long value is broken into lines, and nothing of it is lost', () => {
  const list = Array.from({ length: 100 }, (_, i) => i).join(', ');
  const counterexample = { atoms: [], parameters: { v: list }, sides: [] };
  const lines = claimLatex({ id: 'c', verdict: 'refuted', statement: '', counterexample }).match(/(?<=^\{).*(?=\})/gm);
  expect(lines.join(' ')).toBe(`v = ${list}`);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(64);
});

test('a counterexample is a table, a matrix and its sides, and its statement cannot leave the comment', () => {
  const counterexample = {
    atoms: [{ mass: '1', eta: '1/2' }],
    parameters: { transition: '…', rho: '0' },
    matrices: {
      transition: [
        ['1', '0'],
        ['0', '1'],
      ],
    },
    sides: [{ name: 'π', value: '-1' }],
  };
  const latex = claimLatex({ id: 'c', verdict: 'refuted', statement: 'a\n\\bye', counterexample });
  expect(latex.split('\n')[0]).toBe('% c: refuted. a \\bye');
  for (const part of ['x & \\text{mass} & \\eta', '{@{}cc@{}}\n1 & 0', '{\\rho  = 0}', '{\\pi  = -1}'])
    expect(latex).toContain(part);
  expect(claimLatex({ id: 'c', verdict: 'holds', statement: 'a' })).toBe('% c: holds. a');
});
