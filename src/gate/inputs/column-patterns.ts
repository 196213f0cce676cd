// Independent draws seldom give weights that are all small, logits that are all at their limits, a rare class or a
// sorted column. So each case picks a pattern for each column, and draws the whole column by it.
import type { Source } from '../../search/cases/shape.ts';

type Draw = () => number;

export const pick = <V>(values: readonly V[], source: Source): V => values[source.int(0, values.length - 1)];

/** In such a case all columns run in order together, which separates the classes, or gives a fit long runs to pool. */
const chooseOrdered = (source: Source): boolean => source.int(0, 6) === 0;

export interface InputColumn {
  readonly simplest: readonly number[];
  /** The gaps between neighbours in an ordered case. Without any, the column keeps no order. */
  readonly steps: readonly number[];
  belongs(value: number): boolean;
  drawFreely(source: Source): number;
}

/** Rising or falling evenly, and in half of the cases broken now and then by a value from one end. */
function trend({ simplest, steps, belongs }: InputColumn, ends: readonly number[], source: Source): Draw {
  const [start, step] = [pick([simplest[0], simplest[0], ...ends], source), pick(steps, source)];
  const side = start === simplest[0] ? pick([-1, 1], source) : Math.sign(simplest[0] - start);
  const broken = source.int(0, 1) === 0;
  let taken = 0;
  return () => {
    if (broken && source.int(0, 11) === 0) return pick(ends, source);
    if (!belongs(start + side * taken * step)) taken = 0;
    return start + side * taken++ * step;
  };
}

export function patternedNumbers(column: InputColumn): (source: Source) => number {
  const { simplest, steps, drawFreely } = column;
  const [plainest, ends] = [simplest[0], [Math.min(...simplest), Math.max(...simplest)]];
  const choosePattern = (source: Source): Draw => {
    if (steps.length > 0 && source.once(chooseOrdered)) return trend(column, ends, source);
    const among = (values: readonly number[]) => () => pick(values, source);
    const roll = source.int(0, 26);
    if (roll === 0) return () => plainest;
    if (roll < 6) return among([...ends, ...Array(2).fill(pick(ends, source))]);
    if (roll < 8) return among(Array.from({ length: source.int(1, 3) }, () => pick(simplest, source)));
    if (roll >= 13) return () => drawFreely(source);
    // One side of the plainest value, or one unit above it: all negative, all light, or all like probabilities.
    const side = source.int(0, 3);
    const [low, high] = side < 2 ? [ends[0], plainest] : [plainest, side === 2 ? ends[1] : plainest + 1];
    const within = (value: number): boolean => value !== plainest && value >= low && value <= high;
    const fallback = simplest.filter(within);
    if (fallback.length === 0) return () => drawFreely(source);
    return () => {
      const value = drawFreely(source);
      return within(value) ? value : pick(fallback, source);
    };
  };
  return (source) => source.once(choosePattern)();
}

export function patternedLabels(classes: number): (source: Source) => number {
  const choosePattern = (source: Source): Draw => {
    const any = (): number => source.int(0, classes - 1);
    let row = 0;
    if (source.once(chooseOrdered)) {
      const [run, rising] = [pick([1, 2, 4, 12], source), source.int(0, 1) === 0];
      return () => {
        const label = Math.min(classes - 1, Math.floor(row++ / run));
        return rising ? label : classes - 1 - label;
      };
    }
    const roll = source.int(0, 9);
    if (roll >= 4) return any;
    // Every class once, so that even the shortest table is ordinary. Then any class, or nearly always the same.
    const [common, rarity] = [any(), pick([1, 1, 4, 30], source)];
    return () => (row < classes ? (common + row++) % classes : source.int(1, rarity) === 1 ? any() : common);
  };
  return (source) => source.once(choosePattern)();
}
