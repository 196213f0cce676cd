// Most bounds are attained in some trivial way: with no noise, or where all values are equal. The gap is small all around
// such a tie, so a search that only narrows the gap ends there. This finds those ties, so that it can keep away.

import type { Rational } from '../../exact/rational.ts';
import type { Raw, Shape } from '../cases/shape.ts';
import { editableOf } from './editable.ts';
import { gapNamed, type SearchSpace } from './gap.ts';
import { converted, type NumberSlot, position, valueNear, withValues } from './slots.ts';
import { NEAR_TIE, SLACK, TIES, WIDEST } from './tuning.ts';

/** The two sides are equal wherever a whole column has this value, or if there is none, any one value. */
export interface Tie {
  readonly column: string;
  readonly value: Rational | undefined;
  /** The least difference from that which counts as being away. */
  readonly margin: number;
}

/** Whole numbers cannot creep towards a tie. */
const fractionsOf = (shape: Shape, raw: Raw): readonly NumberSlot[] =>
  editableOf(shape, raw, (slot) => !slot.shape.range?.whole).numbers;

const slotsIn = (shape: Shape, raw: Raw, { column }: Tie): NumberSlot[] =>
  fractionsOf(shape, raw).filter((slot) => slot.column === column);

function candidatesIn(shape: Shape, raw: Raw): Tie[] {
  const columns = new Map(fractionsOf(shape, raw).map((slot) => [slot.column, slot.shape]));
  return [...columns].flatMap(([column, { range, simplest }]) => {
    const width = Math.min(range.high.sub(range.low).toNumber(), WIDEST);
    const values = new Map([simplest[0] as Rational, range.low, range.high].map((value) => [`${value}`, value]));
    return [undefined, ...values.values()].map((value) => ({ column, value, margin: TIES.margin * width }));
  });
}

/** The ties of one gap that do not depend on the rest of the case, judged from some cases that are no ties. */
export function findTies({ shape, observe }: SearchSpace, name: string, cases: readonly Raw[]): Tie[] {
  function isTie(tie: Tie): boolean {
    let seen = 0;
    for (const raw of cases) {
      const slots = slotsIn(shape, raw, tie);
      const moved = withValues(raw, slots, (slot) => converted(slot, tie.value ?? slots[0].raw));
      const gap = moved === raw ? undefined : gapNamed(observe(moved), name);
      if (!gap || gap.isVoid) continue;
      if (Math.abs(gap.relative) > NEAR_TIE) return false;
      if (++seen === TIES.confirmations) return true;
    }
    return false;
  }
  return cases.length === 0 ? [] : candidatesIn(shape, cases[0]).filter(isTie);
}

export function isNear(shape: Shape, raw: Raw, tie: Tie): boolean {
  const values = slotsIn(shape, raw, tie).map((slot) => position(slot.raw));
  const centre = tie.value?.toNumber() ?? Math.min(...values);
  return values.length > 0 && values.every((value) => Math.abs(value - centre) < tie.margin);
}

/** The case with new values in each column that is near a tie, if a few random ones will do. */
export function movedAway({ shape, random }: SearchSpace, start: Raw, ties: readonly Tie[]): Raw {
  let raw = start;
  for (let tries = 0; tries < TIES.tries; tries++) {
    const tie = ties.find((each) => isNear(shape, raw, each));
    if (!tie) break;
    raw = withValues(raw, slotsIn(shape, raw, tie), (slot) => {
      const step = (random.sign() * random.unit() * tie.margin) / TIES.margin;
      return valueNear(slot, position(slot.raw) + step, Math.abs(step) * SLACK.usual);
    });
  }
  return raw;
}
