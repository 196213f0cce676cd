// Narrows one gap along one direction at a time. A climb's random moves come near a minimum; this finds it to several digits.

import type { Raw, Shape } from '../cases/shape.ts';
import { editableOf } from './editable.ts';
import type { Ranked, SearchSpace } from './gap.ts';
import { converted, type NumberSlot, position, valueNear, withValues } from './slots.ts';
import { COORDINATES, NEAR_TIE, SLACK, WIDEST } from './tuning.ts';

/** The distance left in a case. It is Infinity for one that is no use, and for all once the budget is spent. */
export type DistanceAt = (raw: Raw) => number;

/** Some numbers of a case, by their places in it. */
export type SlotGroup = readonly number[];

/** A way to move a group, with the length of step that suits it at present. */
interface Direction {
  readonly group: SlotGroup;
  readonly to: (at: number, step: number, all: readonly number[]) => number;
  step: number;
}

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Each column, and each coordinate of all the vectors. */
export function groupsOf(numbers: readonly NumberSlot[]): SlotGroup[] {
  const members = (keyOf: (slot: NumberSlot) => unknown): SlotGroup[] =>
    [...new Set(numbers.map(keyOf))].map((key) => [...numbers.keys()].filter((i) => keyOf(numbers[i]) === key));
  const all = [...members(({ column }) => column), ...members(({ path }) => path.at(-1))];
  return [...new Map(all.map((group) => [`${group}`, group])).values()];
}

function directionsOf(group: SlotGroup, { shape: { range } }: NumberSlot): Direction[] {
  const scale: Direction = { group, step: COORDINATES.firstScale, to: (at, step) => at * Math.exp(step) };
  const spread: Direction = {
    group,
    step: COORDINATES.firstScale,
    to: (at, step, all) => at + (at - meanOf(all)) * Math.expm1(step),
  };
  const width = Math.min(range.high.sub(range.low).toNumber(), WIDEST);
  const shift: Direction = {
    group,
    step: range.whole ? 1 : width * COORDINATES.firstShift,
    to: (at, step) => at + step,
  };
  if (range.whole) return group.length > 1 ? [scale, spread] : [scale, shift];
  return group.length > 1 ? [shift, spread, scale] : [shift];
}

/** The case after one step. Values that are close together stay in order, and equal ones stay equal. */
function stepped(raw: Raw, slots: readonly NumberSlot[], { to }: Direction, step: number): Raw {
  const from = slots.map((slot) => position(slot.raw));
  const targets = from.map((at) => to(at, step, from));
  const sorted = targets.toSorted((a, b) => a - b);
  const spacings = sorted.slice(1).map((target, i) => target - sorted[i] || Number.POSITIVE_INFINITY);
  const slack = Math.min(
    Math.max(...targets.map((target, i) => Math.abs(target - from[i]))) * SLACK.usual,
    Math.min(...spacings) * SLACK.spacing,
  );
  return withValues(raw, slots, (slot, i) => (targets[i] === from[i] ? undefined : valueNear(slot, targets[i], slack)));
}

/** The case with a group moved by this share of a first step. */
export function displaced(shape: Shape, raw: Raw, group: SlotGroup, share: number): Raw {
  const { numbers } = editableOf(shape, raw);
  const slots = group.map((i) => numbers[i]);
  const [direction] = directionsOf(group, slots[0]);
  return stepped(raw, slots, direction, share * direction.step);
}

export interface CoordinateStyle {
  /** It moves single numbers as well as whole groups. */
  readonly singly: boolean;
  /** These numbers stay as they are. */
  readonly fixed?: SlotGroup;
  /** A search whose distance would not reach this at its present pace is given up. */
  readonly toBeat: number;
}

/** The best case that it reaches from `start`, with the same number of rows. */
export function searchCoordinates(
  { shape, random }: SearchSpace,
  start: Ranked,
  distanceAt: DistanceAt,
  { singly, fixed = [], toBeat }: CoordinateStyle,
): Ranked {
  let best = start;
  let { numbers } = editableOf(shape, start.raw);
  const slotsIn = (group: SlotGroup): NumberSlot[] => group.map((i) => numbers[i]);
  /** The sign of the change in the gap. The case is kept if that is below `most`. */
  const attempt = (raw: Raw, most = 0): number => {
    const distance = raw === best.raw ? best.distance : distanceAt(raw);
    const change =
      Math.abs(distance - best.distance) < COORDINATES.negligible * Math.abs(best.distance)
        ? 0
        : Math.sign(distance - best.distance);
    if (change < most) [best, numbers] = [{ raw, distance }, editableOf(shape, raw).numbers];
    return change;
  };
  const singles = singly ? [...numbers.keys()].map((i) => [i]) : [];
  const groups = [groupsOf(numbers).filter(({ length }) => length > 1 || !singly), singles]
    .flatMap((some) => random.shuffled(some))
    .map((group) => group.filter((i) => !fixed.includes(i)))
    .filter(({ length }) => length > 0);
  let directions = groups.flatMap((group) => directionsOf(group, numbers[group[0]]));

  /** Most extremes lie at an end of a range, or where values are equal. A value that does not matter is made simple. */
  const tryCorners = (): void => {
    for (const group of groups) {
      const { simplest, range } = numbers[group[0]].shape;
      const to = (value: NumberSlot['raw']): Raw =>
        withValues(best.raw, slotsIn(group), (slot) => converted(slot, value));
      if (attempt(to(simplest[0] as NumberSlot['raw']), 1) < 0) continue;
      for (const value of [numbers[group[0]].raw, range.low, range.high]) attempt(to(value));
    }
  };
  /** Whether the direction still matters. */
  const follow = (direction: Direction): boolean => {
    const take = (): number => attempt(stepped(best.raw, slotsIn(direction.group), direction, direction.step));
    const ahead = take();
    if (ahead >= 0) {
      direction.step *= -1;
      const behind = take();
      if (behind >= 0) {
        direction.step /= COORDINATES.cut;
        return ahead > 0 || behind > 0;
      }
    }
    do direction.step *= 2;
    while (take() < 0);
    direction.step /= COORDINATES.cut;
    return true;
  };

  tryCorners();
  for (let idle = 0; idle < COORDINATES.idleSweeps && best.distance > NEAR_TIE; ) {
    const before = best.distance;
    directions = directions.filter(follow);
    idle = best.distance < (1 - COORDINATES.progress) * before ? 0 : idle + 1;
    if (best.distance * (best.distance / before) ** COORDINATES.sweepsAhead > toBeat) break;
    if (idle === 1) tryCorners();
  }
  return best;
}
