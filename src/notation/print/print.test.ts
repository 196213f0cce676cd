import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { parseLines } from '../syntax/parse.ts';
import { latexLayout } from './latex.ts';
import { mathElement, mathml } from './mathml.ts';
import { notationText } from './text.ts';
import { mathText, unicode } from './unicode.ts';

const line = (text) => parseLines([text], 'f')[0];
const expression = (text) => line(`show ${text}`).body;

test.each([
  ['((a)+(b*c))-(d-e)', 'a + b*c - (d - e)'],
  ['-a^2 * (-a)^2 + -b', '-a^2 * (-a)^2 + (-b)'],
  ['a^b^c = (a^b)^c', 'a^(b^c) = (a^b)^c'],
  ['(a => b) => (c => not (d or e) and f)', '(a => b) => c => not (d or e) and f'],
  ['1 + if a then b else c', '1 + (if a then b else c)'],
  ['sum(x, u ∈ X, j ∈ 0..n-1: x·u)', 'sum(x in X, u in X, j in 0..(n - 1): x*u)'],
])('%s is %s in the notation', (text, printed) => {
  expect(notationText(expression(text))).toBe(printed);
});

test.each([
  ['2*rho <= eta(D, x)^2 - rhoPlus', '2·ρ ≤ η(D, x)² − ρ₊'],
  [
    "all(x in X: abs(s(x)) != q1' => sum(y in Y: a^-1) >= sqrt(size(X)))",
    '∀(x ∈ X: |s(x)| ≠ q₁′ ⇒ Σ(y ∈ Y: a⁻¹) ≥ √(|X|))',
  ],
  ['E(y ~ law for i in I: p^(1/2)) < inf', 'E(y ~ law for i ∈ I: p^(1/2)) < ∞'],
  ['abs(abs(a) - 1) < top2', 'abs(|a| − 1) < top2'],
])('%s is %s in the terminal', (text, printed) => {
  expect(mathText(expression(text))).toBe(printed);
});

test('ranges and definitions are printed too', () => {
  expect(unicode.variables(line('for rho(X), lambda in (0, inf)'))).toBe('ρ(X), λ ∈ (0, ∞)');
  expect(unicode.definition(line('let psi(t, y in Y) = -t*y'))).toBe('ψ(t, y ∈ Y) = −t · y');
});

test.each([
  ['(a + 1)/b <= (a/b)^2', String.raw`\frac{a + 1}{b} \le {\left(\frac{a}{b}\right)}^{2}`],
  ['2 * sum(x in X: a + b)', String.raw`2 \cdot \sum_{x \in X} (a + b)`],
  ['sum(j in 0..n: j) * 2', String.raw`\left(\sum_{j \in \{0, \dots, n\}} j\right) \cdot 2`],
  [
    'if a < 1e-9 then 1 else log(q1)',
    String.raw`\begin{cases} {1} & \text{if } a < 10^{-9} \\ {\log (q_{1})} & \text{otherwise} \end{cases}`,
  ],
])('%s is %s in LaTeX', (text, printed) => {
  expect(latexLayout((name) => name).expression(expression(text))).toBe(printed);
});

test('MathML escapes its text, and has two parts where it needs two', () => {
  const printed = mathElement(mathml.expression(expression("sum(x in X: (a + 1)/b)^(n - 1) < f'g(rho1)")));
  const math = new DOMParser().parseFromString(printed, 'text/xml').documentElement;
  expect(math.textContent).toBe("(∑x∈Xa+1b)n−1<f'g(ρ1)");
  expect(printed).not.toMatch(/<<|'/);
  expect([...math.querySelectorAll('mfrac, msup, msub, munder')].map(({ children }) => children.length)).toEqual([
    2, 2, 2, 2,
  ]);
});
