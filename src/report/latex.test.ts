import { expect, test } from 'vitest';
import { claimLatex, mathOf } from './latex.ts';

test.each([
  ['L(s; D̄, ℓ)', 'L(s; \\bar{D}, \\ell )'],
  ['−1/3 ≤ ½', '-\\tfrac{1}{3} \\le  \\tfrac{1}{2}'],
  ['ρ₊²', '\\rho {}_{+}{}^{2}'],
  ['zero-one risk of s', '\\text{zero-one risk of}\\ s'],
  ['$5 & 10% #_', '\\$5 \\& 10\\% \\#\\_'],
  ['\\input{x}^^5c', '\\backslash \\text{input}\\lbrace x\\rbrace \\hat{\\ }\\hat{\\ }5c'],
])('%s in math mode', (text, latex) => {
  expect(mathOf(text)).toBe(latex);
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
  for (const part of ['x & \\text{mass} & \\eta', 'T = \\begin{pmatrix}\n1 & 0', '{\\rho  = 0}', '{\\pi  = -1}'])
    expect(latex).toContain(part);
  expect(claimLatex({ id: 'c', verdict: 'holds', statement: 'a' })).toBe('% c: holds. a');
});
