// What the closures of one compiled formula read: the case that is loaded, and where each index stands.

import type { Rational } from '../../exact/rational.ts';
import { TooCostly } from '../../exact/real/enclosures.ts';
import type { Difference } from '../../logic/check.ts';
import type { Loss } from '../../model/losses.ts';
import type { ByLabel } from '../../model/pointwise.ts';
import type { Index, Proposition } from '../core.ts';

/** A fraction, or a list with one entry for each member of a set. */
export type Table = Rational | readonly Table[];
export type Value = Table | Loss;

/** See `Options`. */
export type Effort = 'quick' | 'full' | 'guess';

/** Where an index stands: at a number of its range, or at a position in its set, from 0. +1 comes before −1. */
export class Cursor {
  at = 0;
  /** It changes whenever the cursor moves. */
  time = 0;
  /** For a sample: where each draw stands, and the first member of the set or range that counts them. */
  draws: number[] = [];
  first = 0;
}

export class State {
  /** In the order of the formula's variables. */
  readonly values: Value[] = [];
  /** The size of each set, by its name. */
  sizes: Readonly<Record<string, number>> = {};
  effort: Effort = 'quick';
  /** It changes whenever another case is loaded, and what was kept no longer counts. */
  epoch = 0;
  /** The id of the node whose operation is under way, to place an error. */
  current = 0;
  /** Hears of the user's comparisons inside numbers. */
  listener: ((node: Proposition & { kind: 'compare' }, difference: Difference) => void) | undefined = undefined;
  #clock = 0;
  #last: { readonly loss: Loss; readonly score: Rational; readonly values: ByLabel } | undefined;
  readonly #cursors = new Map<Index, Cursor>();

  /** A loss gives both labels at once, and they are mostly read one after the other. */
  lossAt(loss: Loss, score: Rational): ByLabel {
    if (this.#last?.score !== score || this.#last.loss !== loss) this.#last = { loss, score, values: loss.at(score) };
    return this.#last.values;
  }

  cursor(index: Index): Cursor {
    if (!this.#cursors.has(index)) this.#cursors.set(index, new Cursor());
    return this.#cursors.get(index) as Cursor;
  }

  move(cursor: Cursor, to: number): void {
    cursor.at = to;
    cursor.time = ++this.#clock;
  }
}

/** Operations so far: in doubles and fractions, and with more digits. */
export interface Spent {
  readonly quick: number;
  readonly long: number;
}

/** Counts the work of one case at one level. */
export class Meter {
  /** Over all cases. */
  total = 0;
  #limit = 0;
  #spent = 0;

  start(limit: number): void {
    this.#limit = limit;
    this.#spent = 0;
  }

  /** Refuses work that would pass the limit. */
  foresee(work: number): void {
    if (!(this.#spent + work <= this.#limit)) throw new TooCostly(`this takes more than ${this.#limit} operations`);
  }

  /** Call it before doing the work. */
  spend(work: number): void {
    this.foresee(work);
    this.#spent += work;
    // Whole numbers add exactly, so what a case adds does not depend on those before it.
    this.total += Math.ceil(work);
  }
}
