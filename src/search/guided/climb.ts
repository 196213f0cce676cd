import type { Rational } from '../../exact/rational.ts';
import { measureCase } from '../cases/measure.ts';
import type { Raw } from '../cases/shape.ts';
import { type Editable, editableOf, shifted, stepFor } from './editable.ts';
import { type Gap, gapNamed, type SearchSpace } from './gap.ts';
import { beyond, neighbourOf } from './neighbours.ts';
import { converted, position, type Slot, slotsOf, valueNear, withValues } from './slots.ts';
import { CLIMB, DECADES, MOVE, NEAR_TIE, SLACK } from './tuning.ts';

export interface ClimbStyle {
  readonly measure: 'relative' | 'absolute';
  /** Most bounds are attained in some trivial way, as with no noise. A climb that may end on a tie usually ends there. */
  readonly allowsTies: boolean;
  /** The share of the columns that stay as they are, which closes some of the paths to those ties. */
  readonly frozen: number;
  /** Rows are added only once the present ones are well placed, since every row makes the others harder to place. */
  readonly growsLate: boolean;
  /** A step counts as progress if it closes this share of the gap. */
  readonly progress: number;
}

/**
 * Where two values must move together, as against a hypothesis, no single move helps. So this moves one value, and searches along a second for
 * the best way to make up for it.
 */
function compensatedMove({ random }: SearchSpace, { raw, numbers }: Editable, distanceAt: (raw: Raw) => number): Raw {
  const [first, second] = [random.pick(numbers), random.pick(numbers)];
  if (first === second || first.shape.range.whole !== second.shape.range.whole) return raw;
  const step = stepFor(first, random) * MOVE.short;
  const moved = shifted(raw, [first], () => step);
  const caseAt = (offset: number, slack: number): Raw =>
    withValues(moved, [second], () => valueNear(second, position(second.raw) + offset, Math.abs(slack) * SLACK.loose));
  let [best, offset, distance] = [moved, 0, distanceAt(moved)];
  for (let [by, halvings] = [2 * step, 0]; halvings < CLIMB.halvings; by /= 2, halvings++) {
    for (const side of [by, -by]) {
      const candidate = caseAt(offset + side, by);
      const next = distanceAt(candidate);
      if (next >= distance) continue;
      // An overshoot is likelier than not, so the next step goes back first.
      [best, offset, distance, by] = [candidate, offset + side, next, -side];
      break;
    }
    if (offset === 0 && (halvings > 0 || distance === Number.POSITIVE_INFINITY)) break;
  }
  return best;
}

/** Each column at each end of its range, and at its simplest. Most extremes lie there, and such cases are quick to judge. */
function cornersOf({ numbers }: Editable): ((current: Editable) => Raw)[] {
  const columns = new Map(numbers.map(({ column, shape }) => [column, shape]));
  return [...columns].flatMap(([column, { simplest, range }]) => {
    const ends = range.whole ? [] : [range.low, range.high].filter((end) => !end.eq(simplest[0] as Rational));
    return [...ends, simplest[0]].map((value) => ({ raw, numbers: now }: Editable) => {
      const group = now.filter((slot) => slot.column === column);
      return withValues(raw, group, (slot) => converted(slot, value));
    });
  });
}

/** Follows one gap from `start`, keeping each move that does not widen it, until no progress comes. */
export function climb(space: SearchSpace, start: Raw, name: string, style: ClimbStyle): { raw: Raw; gap?: Gap } {
  const { shape, random, observe } = space;
  const columns = new Set(slotsOf(shape, start).map(({ column }) => column));
  const frozen = new Set([...columns].filter(() => random.chance(style.frozen)));
  const isFree = ({ column }: Slot): boolean => !frozen.has(column) || frozen.size === columns.size;
  const distanceOf = (gap: Gap | undefined): number =>
    !gap || (gap.relative === 0 && !style.allowsTies) ? Number.POSITIVE_INFINITY : gap[style.measure];

  let current = editableOf(shape, start, isFree);
  let reached = gapNamed(observe(start), name);
  let distance = distanceOf(reached);
  let [mark, idle, hasJustImproved] = [distance, 0, false];
  let widest = 0;
  const recent = [current];
  const corners = cornersOf(current);
  const isProgress = (from: number, to: number): boolean =>
    Number.isFinite(from) ? to < from - style.progress * Math.abs(from) : to < from;

  const sizeOf = (raw: Raw): number => measureCase(shape, raw).values;
  const patience = Math.min(CLIMB.patience.most, CLIMB.patience.least + CLIMB.patience.perValue * current.slots.length);
  const distanceAt = (raw: Raw): number => distanceOf(gapNamed(observe(raw), name));
  /** A step that helped is tried again, twice as long. Now and then the direction of several steps is. */
  function proposal(): Raw {
    const corner = random.chance(CLIMB.corner) ? corners.splice(random.int(0, corners.length - 1), 1)[0] : undefined;
    if (corner) return corner(current);
    if (hasJustImproved) return beyond(recent[recent.length - 2], current, 2);
    if (random.chance(CLIMB.extrapolates)) return beyond(random.pick(recent), current, random.scale(DECADES.narrow));
    const isStuck =
      idle > patience * CLIMB.stuckAfter && current.numbers.length > 1 && random.chance(CLIMB.compensates);
    return isStuck ? compensatedMove(space, current, distanceAt) : current.raw;
  }

  while (idle++ < patience) {
    const proposed = proposal();
    const raw = proposed === current.raw ? neighbourOf(current, random) : proposed;
    if (style.growsLate && idle < patience * CLIMB.growsAfter && sizeOf(raw) > sizeOf(current.raw)) continue;
    const observation = observe(raw);
    if (!observation) break;
    const gap = gapNamed(observation, name);
    const next = distanceOf(gap);
    hasJustImproved = false;
    if (!gap || next > distance || next === Number.POSITIVE_INFINITY) continue;
    const moved = editableOf(shape, raw, isFree);
    // A larger case is slower to judge, so it must earn its size.
    if (moved.slots.length > current.slots.length && !isProgress(distance, next)) continue;
    hasJustImproved = next < distance;
    if (hasJustImproved && recent.push(moved) > CLIMB.remembered) recent.shift();
    [current, distance, reached] = [moved, next, gap];
    if (isProgress(mark, distance)) [mark, idle] = [distance, 0];
    widest = Math.max(widest, gap.absolute);
    if (gap.relative > 0 && Math.min(gap.relative, gap.absolute / widest) < NEAR_TIE) break;
  }
  return { raw: current.raw, gap: reached };
}
