// A feature that is an id or a copy of the labels would spoil an experiment without any sign of it in the results.
import { listed } from '../tables/reading-error.ts';
import type { Column } from '../tables/rows.ts';
import { is, type Table } from '../tables/table.ts';

/** With fewer rows, a feature may look like either by chance. */
const TELLING_ROWS = 10;
const VERDICT = /^(expert|actual|true|majority|consensus|final)/i;

/** Stops at such features. `ignore` is the flag that leaves one out. */
export function refuseLeaks(
  table: Table,
  columns: Column[],
  rows: number[][],
  ignore: string,
  labels?: number[],
): void {
  if (rows.length < TELLING_ROWS) return;
  const leaks = columns.filter((column, j) => {
    const isCopy = labels?.every((label, i) => (label === labels[0]) === (rows[i][j] === rows[0][j]));
    const mayBeLabels = isCopy || is(column, 'y') || VERDICT.test(column.name);
    return (mayBeLabels && new Set(rows.map((row) => row[j])).size === 2) || holdsIds(rows, j);
  });
  const advice = `If so, name them in ${ignore}. If not, give all the --feature-columns: a list, a range such as 2-5, or a pattern.`;
  if (leaks[0]) throw table.ask(`${listed(leaks)} may hold ids or labels, which are no features`, advice);
}

/** Whole numbers that never repeat, and rise down the rows, leave no gap, or are all equally long codes. */
function holdsIds(rows: number[][], j: number): boolean {
  const values = new Set<number>();
  for (const row of rows) {
    if (!Number.isInteger(row[j]) || values.has(row[j])) return false;
    values.add(row[j]);
  }
  const sorted = Float64Array.from(values).sort();
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const isCode = least >= 1e5 && `${least}`.length === `${most}`.length;
  return isCode || most - least < rows.length || rows.every((row, i) => row[j] === sorted[i]);
}
