import {
  exponential,
  hinge,
  type Loss,
  type LossRow,
  logistic,
  lossTable,
  ramp,
  square,
  unhinged,
  zeroOne,
} from '../model/losses.ts';
import { byDefault } from '../search/cases/shape.ts';
import { family, lists, record, withBound, withOptionalChoices } from './compose.ts';
import type { Domain } from './domain.ts';
import { anyFractions, scores } from './fractions.ts';

const values = anyFractions('values of a loss table', 10);

/** A table from drawn rows. Of rows with one score, the last counts. */
export function tableOf(rows: readonly LossRow[]): Loss {
  return lossTable([...new Map(rows.map((row) => [String(row.score), row])).values()]);
}

/** A proof takes a table as any function of the score, so it rests neither on this nor on the rows' values. */
export const TABLE_ROWS = byDefault('loss tables of 1 to 12 rows');

function rowsOf<T>(row: Domain<T>, max = 12): Domain<T[]> {
  return withBound(lists(row, { min: 1, max }), TABLE_ROWS);
}

/** The named losses, then tables. A table is drawn as often as all the named losses together. */
function namedOrTable(named: readonly Loss[], tables: Domain<Loss>): Domain<Loss> {
  const kinds = [...named.map(({ name }) => name), 'table'];
  const kindOf = (kind: string): Domain<Loss> =>
    kind === 'table' ? tables : record({}).map(() => named[kinds.indexOf(kind)]);
  const odds = [...named.map(() => 1), named.length];
  return withOptionalChoices(family('name', kinds, kindOf, odds)).shownAs(({ name }) => name);
}

function tablesUpTo(max?: number): Domain<Loss> {
  return record({ rows: rowsOf(record({ score: scores, plus: values, minus: values }), max) }).map(({ rows }) =>
    tableOf(rows),
  );
}

const anyTables = tablesUpTo();
const NAMED = [zeroOne, hinge, unhinged, ramp, square, logistic, exponential];

const symmetricTables = record({ total: values, rows: rowsOf(record({ score: scores, plus: values })) }).map(
  ({ total, rows }) => tableOf(rows.map((row) => ({ ...row, minus: total.sub(row.plus) }))),
);

/** Any loss: a named one, or a random table whose values may be negative. */
export const losses: Domain<Loss> = namedOrTable(NAMED, anyTables);

/** What a formula's saved case may hold. A table may have a row for each of its scores. */
export const savedLosses: Domain<Loss> = namedOrTable(NAMED, tablesUpTo(1024));

/** The same without the two that are rounded, and that overflow. */
export const exactLosses: Domain<Loss> = namedOrTable([zeroOne, hinge, unhinged, ramp, square], anyTables);

/** Losses with ℓ₊ + ℓ₋ constant: 0-1, unhinged, ramp, or a random table. */
export const symmetricLosses: Domain<Loss> = namedOrTable([zeroOne, unhinged, ramp], symmetricTables);
