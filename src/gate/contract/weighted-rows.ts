// A sample's rows, and how much each counts.
import { sumOf } from '../../numeric/shares.ts';

export interface WeightedRow {
  /** Only if the subject takes weights. */
  readonly weight?: number;
  /** Only in a large case: how many times the row occurs. */
  readonly copies?: number;
  /** Only under `ignoreLabel`: the subject gets that in place of the row's label. */
  readonly ignored?: boolean;
  /** Only under `maskedLogit`: one class in this many is masked, if it is not 0. */
  readonly masked?: number;
}

export interface RowSample<Fields = unknown> {
  readonly classes: number;
  readonly rows: readonly (WeightedRow & Fields)[];
  readonly classWeights?: readonly number[];
}

export const weightOf = ({ weight }: WeightedRow): number => weight ?? 1;
export const copiesOf = ({ copies }: WeightedRow): number => copies ?? 1;

export const totalWeight = (rows: readonly WeightedRow[]): number => sumOf(rows.map(weightOf));
export const countOf = (rows: readonly WeightedRow[]): number => sumOf(rows.map(copiesOf));
/** The weight of one copy of a row, as the formula sees it. */
export const ownWeight = (row: WeightedRow): number => weightOf(row) / copiesOf(row);

/** The sample, with these fields of each row changed. */
export function withRows<S extends { readonly rows: readonly object[] }>(
  sample: S,
  change: (row: S['rows'][number], i: number) => object,
): S {
  return { ...sample, rows: sample.rows.map((row, i) => ({ ...row, ...change(row, i) })) };
}

/** How often each value occurs. */
export function tallyOf<T>(values: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
