// A counterexample as LaTeX, for a paper. It needs only the package amsmath.
import type { ClaimResult, NamedValue, ShownCase } from '../claims/result.ts';
import { latexLayout } from '../notation/print/latex.ts';
import { printerFor } from './formula-math.ts';
import { commentOf, mathOf } from './latex-math.ts';
import { atomRows, matricesOf, namedSides, parametersOf } from './terminal/case-text.ts';

/** Characters that fit across a page. TeX does not break a displayed line, and lets the rest run off the paper. */
const LINE = 64;
const PIECE = new RegExp(`.{1,${LINE}}(?:\\s+|$)|\\S+\\s*`, 'gsu');

type Rows = readonly (readonly string[])[];

/** A row that began with a bracket would be read as an option of the line break before it. */
const rowsOf = (rows: Rows): string =>
  rows
    .map((row) =>
      row
        .map(mathOf)
        .join(' & ')
        .replace(/^\s*\[/, '{}['),
    )
    .join(' \\\\[2pt]\n');

/** An array, as `pmatrix` takes at most 10 columns. */
function matrixOf(rows: Rows): string {
  const columns = 'c'.repeat(Math.max(1, ...rows.map((row) => row.length)));
  return `\\left(\\begin{array}{@{}${columns}@{}}\n${rowsOf(rows)}\n\\end{array}\\right)`;
}

/** As many equations on each line as fit. One that is longer than a line is broken at its spaces. */
function equationLines(values: readonly NamedValue[]): string[] {
  const lines: string[][] = [];
  for (const { name, value } of values) {
    const pieces = (`${name} = ${value}`.match(PIECE) ?? []).map((piece) => piece.trim());
    const last = lines.at(-1);
    if (last && pieces.length === 1 && [...last, ...pieces].join(',    ').length <= LINE) last.push(...pieces);
    else lines.push(...pieces.map((piece) => [piece]));
  }
  return lines.map((line) => line.map(mathOf).join(', \\qquad\n'));
}

function caseLatex(result: ClaimResult, shown: ShownCase): string {
  const layout = latexLayout(mathOf);
  const fromTree = printerFor(result, layout);
  const sides = namedSides(shown);
  const [header, ...atoms] = atomRows(shown);
  const lines = [
    ...(result.syntax?.shows.map((show) => `\\text{false: } ${layout.expression(show)}`) ?? []),
    header &&
      `\\begin{array}{c|${'c'.repeat(header.length - 1)}}\n${rowsOf([header])} \\\\ \\hline\n${rowsOf(atoms)}\n\\end{array}`,
    ...matricesOf(shown).map(({ name, rows }) => `${mathOf(name)} = ${matrixOf(rows)}`),
    ...equationLines(parametersOf(shown)),
    ...equationLines(sides.filter(({ name }) => !fromTree(name))),
    ...sides.map(({ name, value }) => fromTree(name) && `${fromTree(name)} = ${mathOf(value)}`),
  ];
  return `\\begin{gather*}\n${lines
    .filter(Boolean)
    .map((line) => `{${line}}`)
    .join(' \\\\[4pt]\n')}\n\\end{gather*}`;
}

/** The counterexample of a refuted claim. Any other claim gets only a comment. */
export function claimLatex(result: ClaimResult): string {
  const { id, verdict, statement, counterexample } = result;
  const comment = commentOf(`${id}: ${verdict}. ${statement}`);
  return verdict === 'refuted' && counterexample ? `${comment}\n${caseLatex(result, counterexample)}` : comment;
}
