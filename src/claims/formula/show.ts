// A formula's case as a reader sees it: its variables and the values of its `let` lines.
import { format, mergeShown, type Shown, showData } from '../../domains/shown.ts';
import type { Rational } from '../../exact/rational.ts';
import { sum } from '../../exact/vector.ts';
import type { Loss } from '../../model/losses.ts';
import type { NamedSet } from '../../notation/core.ts';
import type { Evaluation, Sizes, Value } from '../../notation/evaluate/compile.ts';
import type { Setting, Variable } from '../../notation/formula.ts';
import { nameText } from '../../notation/print/unicode.ts';

interface Entry {
  readonly name: string;
  readonly isOverAtoms: boolean;
  readonly value: unknown;
}

export const sizeName = ({ name }: NamedSet): string => (name === 'Y' ? 'K' : `|${name}|`);

/** A distribution is shown as each atom's mass and η, under its own name if those are taken. */
function entriesOf({ name, sets, type }: Variable, value: Value, isAlone: boolean): Entry[] {
  if (type.kind === 'loss') return [{ name, isOverAtoms: false, value: (value as Loss).name }];
  if (type.kind !== 'distribution') return [{ name, isOverAtoms: sets[0]?.name === 'X', value }];
  const rows = value as Rational[][];
  const masses = rows.map((row) => sum(row));
  const etas = rows.map((row, x) => (sets[1].isSigns ? row[0].div(masses[x]) : row.map((each) => each.div(masses[x]))));
  const own = (part: string): string => (isAlone ? part : `${part}(${name})`);
  return [
    { name: own('mass'), isOverAtoms: true, value: masses },
    { name: own('eta'), isOverAtoms: true, value: etas },
  ];
}

export function showAssignment(
  { sets, variables, lets }: Setting,
  { sizes, values, evaluation }: { sizes: Sizes; values: Readonly<Record<string, Value>>; evaluation: Evaluation },
): Shown {
  const isAlone =
    variables.filter(({ type }) => type.kind === 'distribution').length === 1 &&
    ![...variables, ...lets].some(({ name }) => ['mass', 'η'].includes(nameText(name)));
  const entries: Entry[] = [
    ...sets
      .filter((set) => !set.isFixed && (set.name === 'Y' || !variables.some((each) => each.sets.includes(set))))
      .map((set) => ({ name: sizeName(set), isOverAtoms: false, value: sizes[set.name] })),
    ...variables.flatMap((variable) => entriesOf(variable, values[variable.name], isAlone)),
    ...evaluation.lets().map(({ name, indices: [first], value }) => ({
      name,
      isOverAtoms: first?.domain.kind === 'set' && first.domain.name === 'X',
      value,
    })),
  ];
  const columns = entries.filter(({ isOverAtoms }) => isOverAtoms);
  const atoms = Array.from({ length: columns.length > 0 ? sizes.X : 0 }, (_, x) =>
    Object.fromEntries(columns.map(({ name, value }) => [name, format((value as unknown[])[x])])),
  );
  const others = entries
    .filter(({ isOverAtoms }) => !isOverAtoms)
    .map(({ name, value }) => [name, showData(value, name)]);
  const symbolOf = (name: string): string => name.replace(/[\p{L}\d_']+/gu, nameText);
  return {
    ...mergeShown(Object.fromEntries(others)),
    atoms,
    symbols: Object.fromEntries(entries.map(({ name }) => [name, symbolOf(name)])),
  };
}
