import type { ClaimResult, NamedValue, ShownCase } from '../../claims/result.ts';
import { alignRows, displayWidth, padEnd } from './table.ts';

const SYMBOLS = new Map(
  Object.entries({
    eta: 'η',
    rho: 'ρ',
    rhoPlus: 'ρ₊',
    rhoMinus: 'ρ₋',
    scorer: 's',
    transition: 'T',
    loss: 'ℓ',
    lambda: 'λ',
    gamma: 'γ',
    alpha: 'α',
    beta: 'β',
  }),
);

/** The symbol that the notes use for a field, unless another field of the case has that name. */
function symbolOf(name: string, { atoms, parameters, symbols }: ShownCase): string {
  if (symbols) return Object.hasOwn(symbols, name) ? symbols[name] : name;
  const symbol = SYMBOLS.get(name) ?? name;
  return [parameters, ...atoms].some((fields) => Object.hasOwn(fields, symbol)) ? name : symbol;
}

/** Hyphens that are signs become true minus signs. */
function typeset(value: string): string {
  return value.replace(/(?<![\p{L}\d])-(?=\d)/gu, '−');
}

/** What a claim ranges over. Neighbours with one range share it. */
export function rangesText({ ranges, theorem, syntax }: ClaimResult): string | undefined {
  const symbols = ranges.map(({ name }) => SYMBOLS.get(name) ?? name);
  const isFree = (symbol: string): boolean => !ranges.some(({ name }) => name === symbol);
  const texts = ranges.map(({ name, value }, i) => {
    const symbol = isFree(symbols[i]) ? symbols[i] : name;
    return name !== '' && ranges[i + 1]?.value === value ? `${symbol}, ` : `${symbol} ${typeset(value)};  `.trimStart();
  });
  // A proof, and a case of Z3's, go beyond the ranges that a domain chose for its tests.
  const heading = theorem && !syntax ? 'tested for' : 'for';
  return ranges.length > 0 ? `${heading} ${texts.join('').slice(0, -3)}` : undefined;
}

/** This many equal atoms or entries in a row are printed once. */
const LEAST_RUN = 5;

/** The table of atoms, header first. It is empty if the case has no atoms. */
export function atomRows(shown: ShownCase): string[][] {
  const { atoms, parameters } = shown;
  if (atoms.length === 0) return [];
  const columns = [...new Set(atoms.flatMap((atom) => Object.keys(atom)))];
  const subscript = (n: number): string => `${n}`.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
  const isXFree = !columns.includes('x') && !('x' in parameters);
  const label = (i: number): string => (isXFree ? `x${subscript(i + 1)}` : `${i + 1}`);
  const cells = atoms.map((atom) => columns.map((column) => typeset(atom[column] ?? '')));
  const rows = [[isXFree ? 'x' : 'atom', ...columns.map((column) => symbolOf(column, shown))]];
  for (let i = 0; i < cells.length; ) {
    const end = cells.findIndex((other, k) => k > i && other.join('\n') !== cells[i].join('\n'));
    const equal = (end === -1 ? cells.length : end) - i;
    const count = equal >= LEAST_RUN ? equal : 1;
    rows.push([count > 1 ? `${label(i)}, …, ${label(i + count - 1)}` : label(i), ...cells[i]]);
    i += count;
  }
  return rows;
}

const RUN = new RegExp(`(?<=\\(|, )([^(), ]+)(?:, \\1(?=[,)])){${LEAST_RUN - 1},}`, 'g');
const shortened = (run: string, entry: string): string => `${entry} [${run.split(', ').length} times]`;

/** The parameters that are not matrices. */
export function parametersOf(shown: ShownCase): NamedValue[] {
  return Object.entries(shown.parameters)
    .filter(([name]) => !Object.hasOwn(shown.matrices ?? {}, name))
    .map(([name, value]) => ({ name: symbolOf(name, shown), value: typeset(value).replace(RUN, shortened) }));
}

export function matricesOf(shown: ShownCase): { name: string; rows: string[][] }[] {
  return Object.entries(shown.matrices ?? {}).map(([name, rows]) => ({
    name: symbolOf(name, shown),
    rows: rows.map((row) => row.map(typeset)),
  }));
}

export function parameterText(shown: ShownCase): string {
  return parametersOf(shown)
    .map(({ name, value }) => `${name} = ${value}`)
    .join(',  ');
}

function matrixLines(name: string, rows: readonly (readonly string[])[]): string[] {
  const lines = alignRows(rows, 'right');
  return lines.map((line, i) => {
    const [open, close] = i === 0 ? '⎡⎤' : i === lines.length - 1 ? '⎣⎦' : '⎢⎥';
    const label = i === Math.floor((lines.length - 1) / 2) ? `${name} =` : '';
    return `${padEnd(label, displayWidth(name) + 2)} ${open} ${line} ${close}`;
  });
}

function isSameNumber(decimal: string, fraction: string): boolean {
  const [numerator, denominator = 1] = fraction.split('/').map(Number);
  return Number(decimal.replace('−', '-')) === numerator / denominator;
}

/** The sides, typeset. One that is a literal is left out: it would only give "0 = 0". */
export function namedSides({ sides }: ShownCase): NamedValue[] {
  return sides
    .filter(({ name, value }) => typeset(name) !== typeset(value) && !isSameNumber(name, value))
    .map(({ name, value, about }) => ({ name, value: typeset(about ? `${value} ≈ ${about}` : value) }));
}

/** A case as it would stand on a blackboard. `remark` goes beside its last line. */
export function caseLines(shown: ShownCase, remark?: string): string[] {
  const lines = alignRows(atomRows(shown));
  const parameters = parameterText(shown);
  if (parameters !== '' && lines.length === 0) lines.push(parameters);
  else if (parameters !== '')
    lines[1] = `${padEnd(lines[1], Math.max(...lines.map(displayWidth)))}        ${parameters}`;
  for (const { name, rows } of matricesOf(shown))
    lines.push(...(lines.length > 0 ? [''] : []), ...matrixLines(name, rows));
  if (shown.constructed !== undefined) lines.push(`constructed: ${typeset(shown.constructed)}`);

  const named = namedSides(shown);
  const width = Math.max(0, ...named.map(({ name }) => displayWidth(name)));
  const values = named.map(({ value }) => value);
  const signed = values.some((value) => value.startsWith('−'));
  const sides = named.map(
    ({ name }, i) => `${padEnd(name, width)} = ${signed && !values[i].startsWith('−') ? ' ' : ''}${values[i]}`,
  );
  if (shown.part !== undefined) sides.unshift(`checking ${shown.part}`);
  if (remark !== undefined) sides.push(`${sides.pop() ?? ''}        ${remark}`.trimStart());
  return lines.length > 0 && sides.length > 0 ? [...lines, '', ...sides] : [...lines, ...sides];
}
