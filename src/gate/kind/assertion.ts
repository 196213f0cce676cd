// What a snippet asserts, as data that each language can write out.
import type { Path } from '../../search/shape.ts';

/** [] for a number, [n] for a list, and [n, k] for a matrix. */
export type Dimensions = readonly number[];
export type ResultShape = Dimensions | Readonly<Record<string, Dimensions>>;

/** A number among the results: the result of a call, or an entry of it. */
export type Place = readonly [call: number, entry?: number];

/** It is about the last result, unless it says otherwise. A path leads into that result. */
export type Assertion =
  | { readonly form: 'shape'; readonly shape: ResultShape }
  | { readonly form: 'between'; readonly path: Path; readonly low: number; readonly high: number }
  | { readonly form: 'among'; readonly path: Path; readonly allowed: readonly number[] }
  | { readonly form: 'labels'; readonly classes: number }
  /** The last two results are equal. */
  | { readonly form: 'same' }
  /** Over the last `calls` results, this many rows of class `from` got the label `to`. */
  | {
      readonly form: 'count';
      readonly calls: number;
      readonly from: number;
      readonly to: number;
      readonly low: number;
      readonly high: number;
    }
  /** Two numbers, each a place or the difference of two, do not have opposite signs. Calls count from the end. */
  | { readonly form: 'order'; readonly clean: readonly Place[]; readonly noisy: readonly Place[] };
