import type { Role } from './column-names.ts';
import { isNumeric } from './labels.ts';

/** A role has at most this many candidates from each end of the table, as every combination is weighed. */
const RIVALS = 4;
/** A column with more values than this is taken for votes only if no other will do. */
const FEW_LABELS = 20;

/** A column, and its structure in the table's first rows. */
export interface TableColumn {
  readonly index: number;
  readonly name: string;
  readonly roles: readonly Role[];
  /** One spelling of each cell, or '' if it is missing. */
  readonly keys: readonly string[];
  /** The keys that are not missing, and the distinct ones. */
  readonly filled: readonly string[];
  readonly values: ReadonlySet<string>;
}

export const is = (column: TableColumn, ...roles: Role[]): boolean => roles.some((role) => column.roles.includes(role));
export const isWords = ({ filled }: TableColumn): boolean => !mostly(filled, isNumeric);
export const varies = ({ values }: TableColumn): boolean => values.size > 1;
export const hasFewValues = ({ values }: TableColumn): boolean => values.size <= FEW_LABELS;
export const isUnique = ({ values, keys }: TableColumn): boolean => values.size === keys.length;
export const repeats = ({ values, filled }: TableColumn): boolean =>
  values.size > 0 && 3 * values.size <= 2 * filled.length;

const pairs = (a: TableColumn, b: TableColumn): number =>
  new Set(a.keys.map((key, row) => `${key}\0${b.keys[row]}`)).size;
/** Whether rows that agree in `a` agree in `b`. */
export const determines = (a: TableColumn, b: TableColumn): boolean => pairs(a, b) === new Set(a.keys).size;
/** Whether the two say the same in other words. */
export const mirrors = (a: TableColumn, b: TableColumn): boolean => determines(a, b) && determines(b, a);
/** Whether nearly every row has its own pair of values, as for items and labellers. */
export const crosses = (a: TableColumn, b: TableColumn): boolean => a !== b && pairs(a, b) >= 0.9 * a.keys.length;

/** A few candidates for a role. Those that mirror the first add nothing. */
export function rivals(columns: readonly TableColumn[]): TableColumn[] {
  const few = columns.filter((_, i) => i < RIVALS || i >= columns.length - RIVALS);
  return few.filter((column, i) => i === 0 || !mirrors(columns[0], column));
}

/** The columns named for the first of `roles` that has any. */
export function named(columns: readonly TableColumn[], ...roles: Role[]): TableColumn[] {
  return roles.map((role) => columns.filter((column) => is(column, role))).find((found) => found.length > 0) ?? [];
}

export function without(columns: readonly TableColumn[], ...taken: (TableColumn | undefined)[]): TableColumn[] {
  const gone = new Set(taken);
  return columns.filter((column) => !gone.has(column));
}

/** Narrows `candidates` by each test in turn, passing over a test that would leave none. */
export function prefer<T>(candidates: readonly T[], ...tests: ((candidate: T) => boolean)[]): readonly T[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), candidates);
}

export function mostly<T>(list: readonly T[], test: (entry: T) => boolean): boolean {
  return 2 * list.filter(test).length > list.length;
}

/** A few names, quoted, for a message. */
export function listed(names: readonly (string | TableColumn)[], most = 12): string {
  const shown = names.slice(0, most).map((each) => `"${typeof each === 'string' ? each : each.name}"`);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
