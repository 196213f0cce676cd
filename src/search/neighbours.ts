// The ways to change a case at random, for a search that keeps the changes that help.
import { rational } from '../exact/rational.ts';
import type { Dice } from './dice.ts';
import { drawCase, sourceOf } from './draw.ts';
import { singleMoves } from './moves.ts';
import { conform } from './read-case.ts';
import { type List, type Part, partsOf, type Raw, replaceAt, type Shape } from './shape.ts';
import {
  borrowed,
  isNumberSlot,
  isSame,
  type NumberSlot,
  position,
  type Slot,
  slotsOf,
  valueNear,
  withValues,
} from './slots.ts';

/** A case, and what may be changed in it. */
export interface Place {
  readonly shape: Shape;
  readonly raw: Raw;
  readonly slots: readonly Slot[];
  readonly numbers: readonly NumberSlot[];
}

export function placeOf(shape: Shape, raw: Raw, isFree: (slot: Slot) => boolean = () => true): Place {
  const slots = slotsOf(shape, raw).filter(isFree);
  return { shape, raw, slots, numbers: slots.filter(isNumberSlot) };
}

/** A move that does not apply gives the case back. */
type Change = (place: Place, dice: Dice) => Raw;

/** A step on a random scale: that of the whole range, of the value itself, or of its distance from the nearer end. */
export function stepFor({ shape: { range }, raw }: NumberSlot, dice: Dice): number {
  const [low, at, high] = [range.low.toNumber(), position(raw), range.high.toNumber()];
  const usual = Math.min(high - low, Math.max(1, Math.abs(at)));
  const size = dice.pick([usual, usual, high - low, 4 * Math.min(at - low, high - at) || usual]) * dice.scale(3);
  return dice.sign() * (range.whole ? Math.ceil(size) : size);
}

export function shifted(
  raw: Raw,
  slots: readonly NumberSlot[],
  stepOf: (slot: NumberSlot, index: number) => number,
): Raw {
  return withValues(raw, slots, (slot, i) => {
    const step = stepOf(slot, i);
    return step === 0 ? undefined : valueNear(slot, position(slot.raw) + step, Math.abs(step) / 8);
  });
}

/** A random number, and those that may have to move with it: its column, its equals, its row, or all of its kind. */
export function groupOf({ numbers }: Place, dice: Dice): NumberSlot[] {
  const first = dice.pick(numbers);
  const row = (slot: Slot): string => slot.path.slice(0, -1).join();
  const belongs = dice.pick<(slot: NumberSlot) => boolean>([
    (slot) => slot.column === first.column,
    (slot) => slot.column === first.column && isSame(slot.raw, first.raw),
    (slot) => slot.shape.range.whole === first.shape.range.whole && isSame(slot.raw, first.raw),
    (slot) => slot.shape.range.whole === first.shape.range.whole && row(slot) === row(first),
    (slot) => slot.shape === first.shape,
    (slot) => slot.shape === first.shape && dice.chance(0.5),
  ]);
  return [first, ...numbers.filter((slot) => slot !== first && belongs(slot))];
}

const nudgeOne: Change = ({ raw, numbers }, dice) => shifted(raw, [dice.pick(numbers)], (slot) => stepFor(slot, dice));

const nudgeTogether: Change = (place, dice) => {
  const group = groupOf(place, dice);
  const step = stepFor(group[0], dice);
  return shifted(place.raw, group, () => step);
};

/** Two values by related steps, which follows a ridge, or a boundary such as p + q = 1. */
const nudgePair: Change = ({ raw, numbers }, dice) => {
  const pair = [dice.pick(numbers), dice.pick(numbers)];
  const [first, second] = pair.map((slot) => stepFor(slot, dice));
  const isAlike = pair[0].shape.range.whole === pair[1].shape.range.whole;
  const steps = [first, isAlike ? first * dice.pick([1, -1, 4 * dice.unit() - 2]) : second];
  return shifted(raw, pair, (_, i) => steps[i]);
};

const jitter: Change = (place, dice) => {
  const group = groupOf(place, dice);
  const step = stepFor(group[0], dice);
  return shifted(place.raw, group, () => step * (2 * dice.unit() - 1));
};

/** Stretches a group about 0, about an end of its range, or about its own middle. */
const stretch: Change = (place, dice) => {
  const group = groupOf(place, dice);
  const { low, high, whole } = group[0].shape.range;
  const middle = group.reduce((total, slot) => total + position(slot.raw), 0) / group.length;
  const centre = whole ? 0 : dice.pick([0, low.toNumber(), high.toNumber(), middle, middle]);
  const factor = dice.chance(0.5) ? dice.pick([2, 3, 10, 1 / 2, 1 / 3]) : 1 + dice.sign() * dice.scale(2);
  return shifted(place.raw, group, (slot) => (factor - 1) * (position(slot.raw) - centre));
};

const copyOne: Change = ({ raw, slots }, dice) => {
  const slot = dice.pick(slots);
  const kin = slots.filter((other) => other.shape === slot.shape);
  return withValues(raw, [slot], () => borrowed(slot, dice.pick(dice.chance(0.7) ? kin : slots).raw));
};

const copyToAll: Change = (place, dice) => {
  const group = groupOf(place, dice);
  return withValues(place.raw, group, (slot) => borrowed(slot, group[0].raw));
};

/** Puts a value beside another, or opposite it in their range. */
const copyNearly: Change = ({ raw, numbers }, dice) => {
  const slot = dice.pick(numbers);
  const other = dice.pick(numbers.filter(({ shape }) => shape.range.whole === slot.shape.range.whole));
  const { low, high } = other.shape.range;
  if (dice.chance(0.4)) return withValues(raw, [slot], () => borrowed(slot, low.add(high).sub(other.raw)));
  const step = stepFor(other, dice) / 4;
  return withValues(raw, [slot], () => valueNear(slot, position(other.raw) + step, Math.abs(step) / 4));
};

/** To a simple value or an end of the range. */
const jump: Change = (place, dice) => {
  const group = dice.chance(0.7) ? [dice.pick(place.numbers)] : groupOf(place, dice);
  const { simplest, range } = group[0].shape;
  const target = dice.pick([range.low, range.high, simplest[dice.int(0, Math.min(simplest.length, 6) - 1)]]);
  return withValues(
    place.raw,
    group,
    (slot) => borrowed(slot, target) ?? valueNear(slot, rational(target as number).toNumber(), 0),
  );
};

/** To the simplest value close by, where an optimum or a touching point often lies. */
const round: Change = (place, dice) => {
  const slack = Math.abs(stepFor(dice.pick(place.numbers), dice)) / 8;
  return withValues(place.raw, groupOf(place, dice), (slot) => valueNear(slot, position(slot.raw), slack));
};

const redraw: Change = ({ raw, slots }, dice) => {
  const slot = dice.pick(slots);
  return withValues(raw, [slot], () => slot.shape.draw(sourceOf(dice.int)));
};

const reshape: Change = (place, dice) => {
  const lists = partsOf(place.shape, place.raw).filter(
    (part): part is Part & { shape: List; raw: Raw[] } => part.shape.kind === 'list' && part.shape.min < part.shape.max,
  );
  if (lists.length === 0) return place.raw;
  const { shape, raw: rows, path } = dice.pick(lists);
  const at = dice.int(0, Math.max(0, rows.length - 1));
  if (rows.length > shape.min && dice.chance(0.3)) return replaceAt(place.raw, path, rows.toSpliced(at, 1));
  const room = shape.max - rows.length;
  if (room === 0) return place.raw;
  if (rows.length === 0 || dice.chance(0.2))
    return replaceAt(place.raw, path, [...rows, drawCase(shape.item, dice.int)]);
  if (dice.chance(0.2))
    return replaceAt(place.raw, path, [...rows, ...Array(Math.min(room, rows.length)).fill(rows[at])]);
  return replaceAt(place.raw, path, rows.toSpliced(at, 0, twinOf(shape.item, rows[at], dice.pick(rows), dice)));
};

/** A row near `row`: jittered, or on the line through it and `other`. Its whole numbers, such as a weight, stay. */
function twinOf(shape: Shape, row: Raw, other: Raw, dice: Dice): Raw {
  const free = (raw: Raw): readonly NumberSlot[] => placeOf(shape, raw, (slot) => !slot.shape.range?.whole).numbers;
  const [own, others] = [free(row), free(other)];
  const share = dice.pick([1 / 2, 1 / 4, -1 / 4, -1]);
  if (row !== other && own.length === others.length && dice.chance(0.5)) {
    return shifted(row, own, (slot, i) => share * (position(others[i].raw) - position(slot.raw)));
  }
  return shifted(row, own, (slot) => (dice.chance(0.8) ? stepFor(slot, dice) : 0));
}

const often = (change: Change, times: number): Change[] => Array(times).fill(change);
const OF_ANY_VALUES = [copyOne, redraw, redraw, ...often(reshape, 4)];
const CHANGES = [
  ...OF_ANY_VALUES,
  ...often(nudgeOne, 6),
  ...often(nudgeTogether, 3),
  ...often(nudgePair, 3),
  ...[jitter, stretch, stretch, copyToAll, copyToAll, copyNearly, jump, jump, jump, round],
];

/** A case one random move away. It is the same case only if several moves in a row changed nothing. */
export function neighbourOf(place: Place, dice: Dice): Raw {
  const changes = place.numbers.length > 0 ? CHANGES : place.slots.length > 0 ? OF_ANY_VALUES : [reshape];
  for (let tries = 0; tries < 8; tries++) {
    const change = dice.pick(changes);
    const changed = change(place, dice);
    // A changed tag changes the shape below it, which `conform` then mends.
    if (changed !== place.raw) return change === redraw || change === copyOne ? conform(place.shape, changed) : changed;
  }
  return place.raw;
}

/** The case reached by going on from `to`, `times` as far as from `from` to `to`. They must have the same slots. */
export function beyond(from: Place, to: Place, times: number): Raw {
  if (from.numbers.length !== to.numbers.length) return to.raw;
  return shifted(to.raw, to.numbers, (slot, i) => times * (position(slot.raw) - position(from.numbers[i].raw)));
}

/** A case with one row fewer or with simpler values, whatever that does to it. */
export function plainerThan(place: Place, dice: Dice): Raw {
  const moves = singleMoves(place.shape, place.raw);
  const [simpler] = moves.length > 0 ? dice.pick(moves)() : [];
  return simpler === undefined || (place.numbers.length > 0 && dice.chance(0.3))
    ? roundedTo(place, dice.scale(2) / 4)
    : simpler;
}

/** Every fraction of the case replaced by the simplest within `slack` of it. */
export function roundedTo({ raw, numbers }: Place, slack: number): Raw {
  return withValues(raw, numbers, (slot) => valueNear(slot, position(slot.raw), slack));
}
