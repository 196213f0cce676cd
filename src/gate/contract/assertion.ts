// What a snippet asserts, as data that each language can write out.
import type { Path } from '../../search/cases/shape.ts';

/** [] for a number, [n] for a list, and [n, k] for a matrix. Any nesting of lists will do where a reference decides. */
export type Dimensions = readonly number[] | 'any';
export type ResultShape = Dimensions | Readonly<Record<string, Dimensions>>;

/** A number among the results: a call, counted from the end, and a path into its result. A list stands for its sum. */
export type ResultPlace = readonly [call: number, ...path: Path];

export type Bounds = Readonly<Record<'low' | 'high', number>>;

/** It is about the last result, unless it says otherwise. A path leads into that result. */
export type Assertion =
  | { readonly form: 'shape'; readonly shape: ResultShape }
  /** The number at `path`, less that at `minus` if there is one. */
  | ({ readonly form: 'between'; readonly path: Path; readonly minus?: Path } & Bounds)
  | { readonly form: 'length'; readonly path: Path; readonly length: number }
  | { readonly form: 'among'; readonly path: Path; readonly allowed: readonly number[] }
  /** The last two results are equal. */
  | { readonly form: 'same' }
  /** Over the last `calls` results, how many labels changed, or else how many of one class became another. */
  | ({ readonly form: 'count'; readonly calls: number; readonly cell?: [from: number, to: number] } & Bounds)
  /** The results are intervals, in runs that count from the end and each have a true rate. At least `least` hold theirs. */
  | { readonly form: 'covers'; readonly runs: [from: number, to: number, rate: number][]; readonly least: number }
  /** The last `calls` results are intervals whose mean width within [0, 1] is at most `most`. */
  | { readonly form: 'width'; readonly calls: number; readonly most: number }
  | { readonly form: 'less'; readonly lower: ResultPlace; readonly higher: ResultPlace }
  /** Two numbers, each a place or the difference of two, do not have opposite signs. */
  | { readonly form: 'order'; readonly clean: readonly ResultPlace[]; readonly noisy: readonly ResultPlace[] };
