// Some bounds fail only on tens or hundreds of rows, far too many to place one by one. But such rows follow a pattern,
// which already shows on a few. So this chooses a pattern for each column of a short list, and then lengthens the list.

import { ONE, type Rational, rational, ZERO } from '../../exact/rational.ts';
import { type Raw, replaceAt, type Scalar } from '../cases/shape.ts';
import { editableOf } from './editable.ts';
import { gapNamed, type SearchSpace } from './gap.ts';
import { listsIn } from './rows.ts';
import { converted, type NumberSlot, valueNear, withValues } from './slots.ts';
import { NEAR_TIE, PATTERNS, WIDEST } from './tuning.ts';

/** The height of row i of n, which falls from 1 towards 0. */
type Profile = (i: number, n: number) => Rational;

/** A column's values: `base` + height·(`peak` − `base`). */
interface Pattern {
  readonly profile: Profile;
  readonly peak: Rational;
  readonly base: Rational;
  readonly isReversed: boolean;
}

/** A fraction near x whose denominator is a power of 2, so that a sum of many stays short. */
function binary(x: number): Rational {
  const denominator = 2 ** (PATTERNS.bits - Math.floor(Math.log2(x)));
  return rational(Math.round(x * denominator), denominator);
}

const even: Profile = (i, n) => rational(n - 1 - i, n - 1);

const geometric =
  (last: number): Profile =>
  (i, n) =>
    binary(last ** (i / (n - 1)));

/** One row apart from the rest, and the power laws on which sums of squares, of values and of roots just diverge. */
const UNEVEN: readonly Profile[] = [
  (i) => (i === 0 ? ONE : ZERO),
  (i) => binary(1 / Math.sqrt(i + 1)),
  (i) => rational(1, i + 1),
  (i) => rational(1, (i + 1) ** 2),
];

function valueAt(
  slot: NumberSlot,
  { profile, peak, base, isReversed }: Pattern,
  i: number,
  n: number,
  resolution: number,
): Scalar | undefined {
  const value = base.add(peak.sub(base).mul(profile(isReversed ? n - 1 - i : i, n)));
  if (slot.shape.range.whole) return valueNear(slot, value.toNumber(), 0);
  // An open end is missed by as little as means anything.
  return converted(slot, value) ?? converted(slot, value.add(base.add(peak).div(2).sub(value).mul(binary(resolution))));
}

/** A slot's own value throughout, and each profile in both directions, down to 0 if the range has it or else to its low end. */
function patternsFor(slot: NumberSlot, resolution: number): { level: Pattern; even: Pattern[]; uneven: Pattern[] } {
  const { low, high, whole } = slot.shape.range;
  const base = low.sign < 0 && high.sign > 0 ? ZERO : low;
  const peak = whole ? high : high.min(base.add(WIDEST));
  const bothWays = (profile: Profile): Pattern[] =>
    [false, true].map((isReversed) => ({ profile, peak, base, isReversed }));
  return {
    level: { profile: () => ONE, peak: rational(slot.raw), base, isReversed: false },
    even: bothWays(even),
    uneven: [...UNEVEN, geometric(PATTERNS.geometricFall), geometric(resolution)].flatMap(bothWays),
  };
}

/** Rewrites one list of `start` in the pattern that leaves the least gap, and doubles it while that helps or gives a tie. */
export function searchPatterns(space: SearchSpace, start: Raw, name: string, allowsTies: boolean): void {
  const { shape, random, resolution, observe } = space;
  const lists = listsIn(shape, start).filter(({ shape: { max }, raw }) => raw.length > 0 && max > PATTERNS.firstLength);
  if (lists.length === 0) return;
  const list = random.pick(lists);
  const { item, min, max } = list.shape;
  const row = random.pick(list.raw);
  const slots = editableOf(item, row).numbers;

  function distanceAt(patterns: readonly Pattern[], n: number): number {
    const rows = Array.from({ length: n }, (_, i) =>
      withValues(row, slots, (slot, column) => valueAt(slot, patterns[column], i, n, resolution)),
    );
    const gap = gapNamed(observe(replaceAt(start, list.path, rows)), name);
    if (!gap || gap.isVoid) return Number.POSITIVE_INFINITY;
    return Math.abs(gap.relative) >= NEAR_TIE ? gap.relative : allowsTies ? 0 : Number.POSITIVE_INFINITY;
  }

  const length = Math.max(min, PATTERNS.firstLength);
  const choices = slots.map((slot) => patternsFor(slot, resolution));
  // Whole numbers are often weights, so they start level, and are chosen last.
  const isWhole = (column: number): number => Number(slots[column].shape.range.whole);
  const columns = random.shuffled([...slots.keys()]).sort((a, b) => isWhole(a) - isWhole(b));

  /** The best pattern for each column in turn. */
  function improved(
    first: readonly Pattern[],
    order: readonly number[],
  ): { patterns: readonly Pattern[]; distance: number } {
    let best = { patterns: first, distance: distanceAt(first, length) };
    for (const column of order) {
      for (const pattern of Object.values(choices[column]).flat()) {
        if (pattern === first[column] || best.distance <= 0) continue;
        const patterns = best.patterns.with(column, pattern);
        const distance = distanceAt(patterns, length);
        if (distance < (1 - PATTERNS.progress) * best.distance) best = { patterns, distance };
      }
    }
    return best;
  }

  // A fraction may be a weight too, so the fractions start evenly spaced all together, and then each alone.
  const fractions = columns.filter((column) => !isWhole(column));
  const varied = [
    fractions,
    ...(fractions.length > 1 ? fractions.slice(0, PATTERNS.variedAlone).map((one) => [one]) : []),
  ];
  const chosen = varied.map((some) => {
    const first = choices.map(({ level, even }, column) => (some.includes(column) ? random.pick(even) : level));
    return improved(first, [...new Set([...some, ...columns])]);
  });
  // The best pattern on a few rows may stop gaining on more, and the next then gets its turn.
  for (const { patterns, distance } of chosen.sort((a, b) => a.distance - b.distance)) {
    for (let [n, last] = [length, distance]; last < 1; ) {
      n = Math.min(max, 2 * n);
      const next = distanceAt(patterns, n);
      if (next > (1 - PATTERNS.progress) * last) break;
      if (n === max) return;
      last = next;
    }
  }
}
