// The ways to change a case at random, for a search that keeps the changes that help.
import { rational } from '../../exact/rational.ts';
import { sourceOf } from '../cases/draw.ts';
import { singleMoves } from '../cases/moves.ts';
import { conform } from '../cases/read-case.ts';
import type { Raw, Shape } from '../cases/shape.ts';
import type { Dice } from './dice.ts';
import { type Place, placeOf, shifted, stepFor } from './place.ts';
import { reshape } from './reshape.ts';
import { borrowed, isSame, type NumberSlot, position, type Slot, valueNear, withValues } from './slots.ts';

/** A move that does not apply gives the case back. */
type Change = (place: Place, dice: Dice) => Raw;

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

/** Spaces a column evenly, in its present order, between its own extremes or over its whole range. */
const spaceEvenly: Change = ({ raw, numbers }, dice) => {
  const { column, shape } = dice.pick(numbers);
  const group = numbers.filter((slot) => slot.column === column).sort((a, b) => position(a.raw) - position(b.raw));
  const own = [group[0].raw, group[group.length - 1].raw];
  const [from, to] = (shape.range.whole || dice.chance(0.6) ? own : [shape.range.low, shape.range.high]).map(position);
  const step = (to - from) / (group.length - 1);
  return withValues(raw, group, (slot, i) => valueNear(slot, from + i * step, step / 50));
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

const often = (change: Change, times: number): Change[] => Array(times).fill(change);
const OF_ANY_VALUES = [copyOne, redraw, redraw, ...often(reshape, 5)];
const CHANGES = [
  ...OF_ANY_VALUES,
  ...often(nudgeOne, 6),
  ...often(nudgeTogether, 3),
  ...often(nudgePair, 3),
  ...[spaceEvenly, jitter, stretch, stretch, copyToAll, copyToAll, copyNearly, jump, jump, jump, round],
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

/** A case a few random moves away. */
export function kicked(shape: Shape, raw: Raw, dice: Dice): Raw {
  const moved = neighbourOf(placeOf(shape, raw), dice);
  return dice.chance(0.5) ? kicked(shape, moved, dice) : moved;
}
