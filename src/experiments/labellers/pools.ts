import { type Random, shuffled } from '../../numeric/random.ts';
import type { BinaryVotes } from './binary-votes.ts';

/** Each of the two held-out features takes this share of an item's votes: 7 of BlueBirds' 39. */
const HELD_OUT_SHARE = 7 / 39;

function heldOutSize(votes: number): number {
  return Math.max(1, Math.round(HELD_OUT_SHARE * votes));
}

/** An item's features, and the votes from which its labels are drawn. */
export interface Pools {
  /** Standardised, after a constant 1. */
  readonly features: readonly number[][];
  /** The pool of item i is `vote[from[i]]` and the next `sizes[i]` − 1. */
  readonly vote: Uint8Array;
  readonly from: Int32Array;
  readonly sizes: Int32Array;
  readonly positives: Int32Array;
}

/**
 * Orders each item's votes by one ranking of the labellers, by name or shuffled; anonymous votes are shuffled.
 * Without `given` features, the mean of the first few votes and that of the next few become two, and the rest the pool.
 */
export function makePools(
  votes: BinaryVotes,
  items: readonly number[],
  given: readonly number[][] | undefined,
  order: { readonly random: Random; readonly byName?: boolean },
): Pools {
  const numbers = [...votes.labellers.keys()];
  const ranks = order.byName ? numbers : shuffled(numbers, order.random);
  const rankOf = (at: number): number =>
    votes.labeller ? ranks[votes.labeller[at]] : Math.floor(order.random() * 2 ** 30);
  const keys = new Int32Array(votes.vote.length).map((_, at) => 2 * rankOf(at) + votes.vote[at]);
  for (const item of items) keys.subarray(votes.start[item], votes.start[item + 1]).sort();
  const vote = new Uint8Array(keys.length).map((_, at) => keys[at] & 1);

  const [from, sizes, positives] = [0, 1, 2].map(() => new Int32Array(items.length));
  const features = items.map((item, i) => {
    const [start, end] = [votes.start[item], votes.start[item + 1]];
    const held = given ? 0 : heldOutSize(end - start);
    from[i] = start + 2 * held;
    sizes[i] = end - from[i];
    positives[i] = countPositive(vote, from[i], sizes[i]);
    return given?.[i] ?? [1, countPositive(vote, start, held) / held, countPositive(vote, start + held, held) / held];
  });
  if (!given) standardise(features);
  return { features, vote, from, sizes, positives };
}

export function countPositive(vote: Uint8Array, from: number, count: number): number {
  let sum = 0;
  for (let at = from; at < from + count; at++) sum += vote[at];
  return sum;
}

/** The positive votes among `count` drawn without replacement. */
export function drawPositive(positives: number, size: number, count: number, random: Random): number {
  let drawn = 0;
  for (let draw = 0; draw < count; draw++) if (random() * (size - draw) < positives - drawn) drawn++;
  return drawn;
}

/** Gives every column but the first, in place, mean 0 and mean square 1. A constant column becomes 0. */
export function standardise(rows: readonly number[][]): void {
  for (let j = 1; j < rows[0].length; j++) {
    // Measuring from the first value makes a constant column exactly 0, and the scale keeps the squares finite.
    const origin = rows[0][j];
    const scale = rows.reduce((most, row) => Math.max(most, Math.abs(row[j] - origin)), 0) || 1;
    for (const row of rows) row[j] = (row[j] - origin) / scale;
    const mean = rows.reduce((sum, row) => sum + row[j], 0) / rows.length;
    const deviation = Math.sqrt(rows.reduce((sum, row) => sum + (row[j] - mean) ** 2, 0) / rows.length) || 1;
    for (const row of rows) row[j] = (row[j] - mean) / deviation;
  }
}
