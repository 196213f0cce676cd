// Prints a document with every form of the notation as LaTeX, under names that TeX might obey or lack.
import { latexLayout } from '../../dist/src/notation/print/latex.js';
import { parseLines } from '../../dist/src/notation/syntax/parse.js';
import { mathOf } from '../../dist/src/report/latex-math.js';

const NAMES = `a rhoPlus q1' x'' f'g _ a_b a__1 _1 end input alpha Omega omicron varsigma ς Α ρ̄ D̄₊ é ß ж 中 𝒟 ℓ ᵃ aᵃ x′′ inf log sum E`;

const LINES = [
  'for @(X, Y), b in (-inf, 1e-9]',
  'for @ in 0..n + 1',
  'for @(Y) positive simplex',
  'let @(@, j in 1..@) = -@^@^2 / (2.5e3 * @) - (-@)',
  'show sum(@ in @, j in 0..@: @(j))^2 * prod(x in X: @) <= max(x in X: abs(@)) - min(@, 1, sqrt(@)^3)',
  'show E(@, y ~ @(1) for i in 1..@: choose(@, 2) * [@ != 1]) >= P(x ~ @: not @ < 1 and size(@) = 2) * log(@) * exp(@/2)',
  'show all(@ in X: some(y in Y: @ = y or @ > 0 => @ = 0)) <=> (if @ < 0 then [@ < 0] else if [@ = 0] = 1 then @ else [@ > 1]) = 0',
];

const latex = latexLayout(mathOf);
const printed = (line) =>
  line.kind === 'for'
    ? latex.variables(line)
    : line.kind === 'let'
      ? latex.definition(line)
      : latex.expression(line.body);
const rows = NAMES.split(' ').flatMap((name) => LINES.map((line) => line.replaceAll('@', name)));
const displays = parseLines(rows, 'forms').map((line) => `\\[ ${printed(line)} \\]`);
console.log(
  ['\\documentclass{article}\\usepackage{amsmath}\\begin{document}', ...displays, '\\end{document}'].join('\n\n'),
);
