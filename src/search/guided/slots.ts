// The values of a case as slots that can be set, and its numbers as points on a line.
import { type Rational, rational } from '../../exact/rational.ts';
import {
  fieldsOf,
  type Leaf,
  type Part,
  type Path,
  type Range,
  type Raw,
  type RawRecord,
  replaceAt,
  type Scalar,
  type Shape,
} from '../cases/shape.ts';
import { MOVE } from './tuning.ts';

/** The relative error that a few operations on doubles may leave. */
export const DOUBLE_PRECISION = 1e-15;

export interface Slot extends Part {
  readonly shape: Leaf;
  readonly raw: Scalar;
  /** Its path without the places in lists, so that the same field of each row has one name. */
  readonly column: string;
}

export interface NumberSlot extends Slot {
  readonly shape: Leaf & { readonly range: Range };
  readonly raw: Rational | number;
}

export function slotsOf(shape: Shape, raw: Raw, path: Path = [], column = '', found: Slot[] = []): Slot[] {
  if (shape.kind === 'leaf') found.push({ shape, raw: raw as Scalar, path, column });
  else if (shape.kind === 'list') {
    for (const [i, item] of (raw as Raw[]).entries()) slotsOf(shape.item, item, [...path, i], column, found);
  } else {
    const fields = fieldsOf(shape, raw as RawRecord);
    for (const field in fields) {
      slotsOf(fields[field], (raw as RawRecord)[field], [...path, field], `${column}.${field}`, found);
    }
  }
  return found;
}

export function isNumberSlot(slot: Slot): slot is NumberSlot {
  return slot.shape.range !== undefined && !slot.shape.range.low.eq(slot.shape.range.high);
}

export function position(value: Rational | number): number {
  return typeof value === 'number' ? value : value.toNumber();
}

/** The fraction with the least terms between `low` and `high`. It is read off their common continued fraction. */
export function simplestBetween(low: number, high: number): Rational {
  if (low <= 0 && high >= 0) return rational(0);
  if (high < 0) return simplestBetween(-high, -low).neg();
  let [from, to, p, q, lastP, lastQ] = [low, high, 1, 0, 0, 1];
  // Rounding may close the interval, and the last convergent is then as near as a double can tell.
  while (Math.ceil(from) > to && from - Math.floor(from) > DOUBLE_PRECISION && q < 1 / DOUBLE_PRECISION) {
    const term = Math.floor(from);
    [from, to, p, q, lastP, lastQ] = [
      1 / (Math.max(from, to) - term),
      1 / (from - term),
      term * p + lastP,
      term * q + lastQ,
      p,
      q,
    ];
  }
  const last = Math.ceil(from) > to ? Math.floor(from) : Math.ceil(from);
  return rational(last * p + lastP, last * q + lastQ);
}

/** The simplest value of a slot within `slack` of `target`. A target beyond an end gives that end, or goes most of the way. */
export function valueNear({ shape, raw }: NumberSlot, target: number, slack: number): Rational | number | undefined {
  if (!Number.isFinite(target)) return undefined;
  const { low, high, openLow, openHigh, whole } = shape.range;
  const [from, to] = [low.toNumber(), high.toNumber()];
  if (whole) return Math.max(from, Math.min(to, Math.round(target))) + 0;
  if (target > from && target < to) {
    const room = Math.min(slack, (target - from) / 2, (to - target) / 2);
    return shape.read(simplestBetween(target - room, target + room)) as Rational | undefined;
  }
  const [end, isOpen] = target <= from ? [low, openLow] : [high, openHigh];
  if (!isOpen) return end;
  const [near, far] = MOVE.openEnd.map((share) => end.toNumber() + share * (position(raw) - end.toNumber()));
  return shape.read(simplestBetween(Math.min(near, far), Math.max(near, far))) as Rational | undefined;
}

/** The case with each slot set to its value. A slot keeps its own where it is given none. */
export function withValues<S extends Slot>(
  raw: Raw,
  slots: readonly S[],
  value: (slot: S, index: number) => Scalar | undefined,
): Raw {
  return slots.reduce((changed, slot, i) => {
    const next = value(slot, i);
    return next === undefined || isSame(next, slot.raw) ? changed : replaceAt(changed, slot.path, next);
  }, raw);
}

export function isSame(a: Scalar, b: Scalar): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && a !== null && b !== null && a.eq(b));
}

/** What a slot makes of another's value: the same number, if it can hold that. */
export function converted({ shape }: Slot, value: Scalar): Scalar | undefined {
  return shape.read(shape.range?.whole && typeof value === 'object' ? value?.toNumber() : value);
}
