import type { NamedValue, ShownCase } from '../../claims/result.ts';
import { alignRows, displayWidth, padEnd } from './table.ts';

const SYMBOLS = new Map(
  Object.entries({
    eta: 'η',
    rho: 'ρ',
    rhoPlus: 'ρ₊',
    rhoMinus: 'ρ₋',
    scorer: 's',
    scores: 's₁, s₂, …',
    x: 'features',
    loss: 'ℓ',
    lambda: 'λ',
    gamma: 'γ',
    alpha: 'α',
    beta: 'β',
  }),
);

/** The symbol that the notes use for a field. */
function symbolOf(name: string): string {
  return SYMBOLS.get(name) ?? name;
}

/** Hyphens that are signs become true minus signs. */
function typeset(value: string): string {
  return value.replace(/(?<![\p{L}\d])-(?=\d)/gu, '−');
}

/** The table of atoms, header first. It is empty if the case has no atoms. */
export function atomRows({ atoms }: ShownCase): string[][] {
  if (atoms.length === 0) return [];
  const columns = [...new Set(atoms.flatMap((atom) => Object.keys(atom)))];
  const subscript = (n: number): string => `${n}`.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
  return [
    ['x', ...columns.map(symbolOf)],
    ...atoms.map((atom, i) => [`x${subscript(i + 1)}`, ...columns.map((column) => typeset(atom[column] ?? ''))]),
  ];
}

export function parameterText({ parameters }: ShownCase): string {
  return Object.entries(parameters)
    .map(([name, value]) => `${symbolOf(name)} = ${typeset(value)}`)
    .join(',  ');
}

/** The sides, typeset. One that is a literal is left out: it would only give "0 = 0". */
export function namedSides({ sides }: ShownCase): NamedValue[] {
  return sides
    .map(({ name, value }) => ({ name, value: typeset(value) }))
    .filter(({ name, value }) => typeset(name) !== value);
}

/** A case as it would stand on a blackboard. `remark` goes beside its last line. */
export function caseLines(shown: ShownCase, remark?: string): string[] {
  const lines = alignRows(atomRows(shown));
  const parameters = parameterText(shown);
  if (parameters !== '' && lines.length === 0) lines.push(parameters);
  else if (parameters !== '')
    lines[1] = `${padEnd(lines[1], Math.max(...lines.map(displayWidth)))}        ${parameters}`;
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
