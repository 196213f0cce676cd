// The ways to change a case at random, for a search that keeps the changes that help.
import { rational } from '../../exact/rational.ts';
import { sourceOf } from '../cases/draw.ts';
import { singleMoves } from '../cases/moves.ts';
import { conform } from '../cases/read-case.ts';
import type { Raw, Shape } from '../cases/shape.ts';
import { type Editable, editableOf, shifted, stepFor } from './editable.ts';
import type { Random } from './random.ts';
import { changeRows } from './rows.ts';
import { converted, isSame, type NumberSlot, position, type Slot, valueNear, withValues } from './slots.ts';
import { DECADES, MOVE, MOVE_WEIGHTS, SLACK } from './tuning.ts';

/** A move that does not apply gives the case back. */
type Change = (current: Editable, random: Random) => Raw;

/** A random number, and those that may have to move with it: its column, its equals, its row, or all of its kind. */
export function groupOf({ numbers }: Editable, random: Random): NumberSlot[] {
  const first = random.pick(numbers);
  const row = (slot: Slot): string => slot.path.slice(0, -1).join();
  const belongs = random.pick<(slot: NumberSlot) => boolean>([
    (slot) => slot.column === first.column,
    (slot) => slot.column === first.column && isSame(slot.raw, first.raw),
    (slot) => slot.shape.range.whole === first.shape.range.whole && isSame(slot.raw, first.raw),
    (slot) => slot.shape.range.whole === first.shape.range.whole && row(slot) === row(first),
    (slot) => slot.shape === first.shape,
    (slot) => slot.shape === first.shape && random.either(),
  ]);
  return [first, ...numbers.filter((slot) => slot !== first && belongs(slot))];
}

const nudgeOne: Change = ({ raw, numbers }, random) =>
  shifted(raw, [random.pick(numbers)], (slot) => stepFor(slot, random));

const nudgeTogether: Change = (current, random) => {
  const group = groupOf(current, random);
  const step = stepFor(group[0], random);
  return shifted(current.raw, group, () => step);
};

/** Two values by related steps, which follows a boundary such as p + q = 1. */
const nudgePair: Change = ({ raw, numbers }, random) => {
  const pair = [random.pick(numbers), random.pick(numbers)];
  const [first, second] = pair.map((slot) => stepFor(slot, random));
  const isAlike = pair[0].shape.range.whole === pair[1].shape.range.whole;
  const steps = [first, isAlike ? first * random.pick([1, -1, MOVE.pairRatio * (2 * random.unit() - 1)]) : second];
  return shifted(raw, pair, (_, i) => steps[i]);
};

const jitter: Change = (current, random) => {
  const group = groupOf(current, random);
  const step = stepFor(group[0], random);
  return shifted(current.raw, group, () => step * (2 * random.unit() - 1));
};

/** Stretches a group about 0, about an end of its range, or about its own middle. */
const stretch: Change = (current, random) => {
  const group = groupOf(current, random);
  const { low, high, whole } = group[0].shape.range;
  const middle = group.reduce((total, slot) => total + position(slot.raw), 0) / group.length;
  const centre = whole ? 0 : random.pick([0, low.toNumber(), high.toNumber(), middle, middle]);
  const factor = random.either() ? random.pick(MOVE.factors) : 1 + random.sign() * random.scale(DECADES.medium);
  return shifted(current.raw, group, (slot) => (factor - 1) * (position(slot.raw) - centre));
};

const copyOne: Change = ({ raw, slots }, random) => {
  const slot = random.pick(slots);
  const alike = slots.filter((other) => other.shape === slot.shape);
  return withValues(raw, [slot], () =>
    converted(slot, random.pick(random.chance(MOVE.copiesAlike) ? alike : slots).raw),
  );
};

const copyToAll: Change = (current, random) => {
  const group = groupOf(current, random);
  return withValues(current.raw, group, (slot) => converted(slot, group[0].raw));
};

/** Puts a value beside another, or opposite it in their range. */
const copyNearly: Change = ({ raw, numbers }, random) => {
  const slot = random.pick(numbers);
  const other = random.pick(numbers.filter(({ shape }) => shape.range.whole === slot.shape.range.whole));
  const { low, high } = other.shape.range;
  if (random.chance(MOVE.mirrors)) return withValues(raw, [slot], () => converted(slot, low.add(high).sub(other.raw)));
  const step = stepFor(other, random) * MOVE.short;
  return withValues(raw, [slot], () => valueNear(slot, position(other.raw) + step, Math.abs(step) * SLACK.loose));
};

/** Spaces a column evenly, in its present order, between its own extremes or over its whole range. */
const spaceEvenly: Change = ({ raw, numbers }, random) => {
  const { column, shape } = random.pick(numbers);
  const group = numbers.filter((slot) => slot.column === column).sort((a, b) => position(a.raw) - position(b.raw));
  const own = [group[0].raw, group[group.length - 1].raw];
  const [from, to] = (
    shape.range.whole || random.chance(MOVE.keepsExtremes) ? own : [shape.range.low, shape.range.high]
  ).map(position);
  const step = (to - from) / (group.length - 1);
  return withValues(raw, group, (slot, i) => valueNear(slot, from + i * step, step * SLACK.spacing));
};

/** To a simple value or an end of the range. */
const jump: Change = (current, random) => {
  const group = random.chance(MOVE.jumpsAlone) ? [random.pick(current.numbers)] : groupOf(current, random);
  const { simplest, range } = group[0].shape;
  const target = random.pick([
    range.low,
    range.high,
    simplest[random.int(0, Math.min(simplest.length, MOVE.simpleValues) - 1)],
  ]);
  return withValues(
    current.raw,
    group,
    (slot) => converted(slot, target) ?? valueNear(slot, rational(target as number).toNumber(), 0),
  );
};

/** To the simplest value close by, where an optimum or a touching point often lies. */
const round: Change = (current, random) => {
  const slack = Math.abs(stepFor(random.pick(current.numbers), random)) * SLACK.usual;
  return withValues(current.raw, groupOf(current, random), (slot) => valueNear(slot, position(slot.raw), slack));
};

const redraw: Change = ({ raw, slots }, random) => {
  const slot = random.pick(slots);
  return withValues(raw, [slot], () => slot.shape.draw(sourceOf(random.int)));
};

const weighted = (changes: Partial<Record<keyof typeof MOVE_WEIGHTS, Change>>): Change[] =>
  Object.entries(changes).flatMap(([name, change]) => Array(MOVE_WEIGHTS[name as keyof typeof changes]).fill(change));
const OF_ANY_VALUES = weighted({ copyOne, redraw, changeRows });
const CHANGES = [
  ...OF_ANY_VALUES,
  ...weighted({ nudgeOne, nudgeTogether, nudgePair, spaceEvenly, jitter, stretch, copyToAll, copyNearly, jump, round }),
];

/** A case one random move away. It is the same case only if several moves in a row changed nothing. */
export function neighbourOf(current: Editable, random: Random): Raw {
  const changes = current.numbers.length > 0 ? CHANGES : current.slots.length > 0 ? OF_ANY_VALUES : [changeRows];
  for (let tries = 0; tries < MOVE.tries; tries++) {
    const change = random.pick(changes);
    const changed = change(current, random);
    // A changed tag changes the shape below it, which `conform` then mends.
    if (changed !== current.raw)
      return change === redraw || change === copyOne ? conform(current.shape, changed) : changed;
  }
  return current.raw;
}

/** The case reached by going on from `to`, `times` as far as from `from` to `to`. They must have the same slots. */
export function beyond(from: Editable, to: Editable, times: number): Raw {
  if (from.numbers.length !== to.numbers.length) return to.raw;
  return shifted(to.raw, to.numbers, (slot, i) => times * (position(slot.raw) - position(from.numbers[i].raw)));
}

/** A case with one row fewer or with simpler values, whatever that does to it. */
export function simplerThan(current: Editable, random: Random): Raw {
  const moves = singleMoves(current.shape, current.raw);
  const [simpler] = moves.length > 0 ? random.pick(moves)() : [];
  return simpler === undefined || (current.numbers.length > 0 && random.chance(MOVE.rounds))
    ? roundedTo(current, random.scale(DECADES.medium) * MOVE.short)
    : simpler;
}

/** Every fraction of the case replaced by the simplest within `slack` of it. */
export function roundedTo({ raw, numbers }: Editable, slack: number): Raw {
  return withValues(raw, numbers, (slot) => valueNear(slot, position(slot.raw), slack));
}

/** A case a few random moves away. */
export function perturbed(shape: Shape, raw: Raw, random: Random): Raw {
  const moved = neighbourOf(editableOf(shape, raw), random);
  return random.either() ? perturbed(shape, moved, random) : moved;
}
