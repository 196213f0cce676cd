import { rational, type Vector } from 'noisecheck';

/** Every list of `length` entries from `values`. */
export function allLists<T>(values: readonly T[], length: number): T[][] {
  return length === 0
    ? [[]]
    : allLists(values, length - 1).flatMap((start) => values.map((value) => [...start, value]));
}

const orderings: Vector[][] = [];

/** Every way to order n atoms, ties allowed: the lists of scores that use each of 0, …, k. */
export function allOrderings(size: number): Vector[] {
  orderings[size] ??= allLists([...Array(size).keys()], size)
    .filter((ranks) => new Set(ranks).size === Math.max(...ranks) + 1)
    .map((ranks) => ranks.map((rank) => rational(rank)));
  return orderings[size];
}
