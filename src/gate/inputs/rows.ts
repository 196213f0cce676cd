// Tables of rows, which most kinds take.
import { type Domains, family, lists, record, type ValuesOf } from '../../domains/compose.ts';
import { Domain } from '../../domains/domain.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { type Distribution, empirical } from '../../model/distribution.ts';
import type { List, Source } from '../../search/shape.ts';
import type { Conventions } from '../kind/conventions.ts';
import type { Tier } from '../kind/tiers.ts';
import { exactly, weights } from './numbers.ts';

export const MOST_ROWS = 200;
/** Where the last batch is full, or has one row. */
const ROUND_LENGTHS = [16, 17, 32, 33, 64, 65, 100, 101, 128, 129];

export interface Weighted {
  /** Only if the subject takes weights. */
  readonly weight?: number;
}

export const weightOf = ({ weight }: Weighted): number => weight ?? 1;

/** Mostly short, but long often enough to meet faults of batching, and of sorts that change method with size. */
function drawLength(least: number, most: number, source: Source): number {
  const roll = source.int(0, 99);
  if (roll < 3) return most;
  if (roll < 10) return Math.max(least, Math.min(most, ROUND_LENGTHS[source.int(0, ROUND_LENGTHS.length - 1)]));
  const [from, to] = roll < 13 ? [64, MOST_ROWS] : roll < 20 ? [16, 70] : roll < 50 ? [4, 16] : [0, 4];
  return Math.min(most, least + source.int(from, to));
}

/** Lists whose lengths are drawn by `drawLength`. */
export function listsOf<T>(item: Domain<T>, min: number, max: number, drawLength: List['drawLength']): Domain<T[]> {
  const { shape, build } = lists(item, { min, max });
  return new Domain({ ...(shape as List), drawLength }, build);
}

/** Lists of `least` or more values. Other tiers are about values and not about size, so their lists are short. */
export function tableOf<T>(row: Domain<T>, tier: Tier, least: number): Domain<T[]> {
  const min = tier === 'edge' ? 1 : least;
  const max = tier === 'ordinary' ? MOST_ROWS : least + (tier === 'edge' ? 38 : 10);
  return listsOf(row, min, max, (source) => drawLength(min, max, source));
}

/** Rows with these fields, and a weight if the subject takes weights. */
export function rowsOf<D extends Domains>(
  fields: D,
  conventions: Conventions,
  tier: Tier,
  least: number,
): Domain<(ValuesOf<D> & Weighted)[]> {
  const weight: Domains = conventions.weights ? { weight: weights(conventions.precision, tier) } : {};
  return tableOf(record({ ...fields, ...weight }), tier, least) as Domain<(ValuesOf<D> & Weighted)[]>;
}

/** A record for each number of classes, from 2 up. Its value also holds that number. */
export function byClasses<T extends object>(
  { maxClasses }: Conventions,
  member: (classes: number) => Domain<T>,
): Domain<T & { readonly classes: number }> {
  const counts = Array.from({ length: maxClasses - 1 }, (_, i) => i + 2);
  return family('classes', counts, (classes) => member(classes).map((value) => ({ ...value, classes })));
}

/** The rows that count. */
export function carryingWeight<R extends Weighted>(rows: readonly R[]): R[] {
  const kept = rows.filter((row) => weightOf(row) > 0);
  if (kept.length === 0) throw new UndefinedError('every weight is 0');
  return kept;
}

/** The empirical distribution of rows of positive weight, with an atom for each. */
export function distributionOf(rows: readonly (Weighted & { readonly label: number })[]): Distribution {
  return empirical({ labels: rows.map(({ label }) => label), weights: rows.map((row) => exactly(weightOf(row))) });
}

/** Σ weight·value / Σ weight, for losses whose values are irrational. */
export function weightedMean<R extends Weighted>(rows: readonly R[], value: (row: R) => number): number {
  const kept = carryingWeight(rows);
  return kept.reduce((total, row) => total + weightOf(row) * value(row), 0) / totalWeight(kept);
}

export function totalWeight(rows: readonly Weighted[]): number {
  return rows.reduce((total, row) => total + weightOf(row), 0);
}
