import type { Rational } from '../../exact/rational.ts';
import { measureCase } from '../cases/measure.ts';
import type { Raw } from '../cases/shape.ts';
import { type Gap, gapNamed, type SearchSpace } from './gap.ts';
import { beyond, neighbourOf } from './neighbours.ts';
import { type Place, placeOf, shifted, stepFor } from './place.ts';
import { borrowed, position, type Slot, slotsOf, valueNear, withValues } from './slots.ts';

export interface ClimbStyle {
  readonly measure: 'relative' | 'absolute';
  /** Most bounds are attained in some dull way, as with no noise. A climb that may end on a tie usually ends there. */
  readonly allowsTies: boolean;
  /** The share of the columns that stay as they are, which closes some of the paths to those ties. */
  readonly frozen: number;
  /** Rows are added only once the present ones are well placed, since every row makes the others harder to place. */
  readonly growsLate: boolean;
  /** A step counts as progress if it closes this share of the gap. */
  readonly progress: number;
}

/** A gap that has shrunk this far without closing is only nearing a tie. */
export const HAIR = 1e-7;
const REMEMBERED = 8;

/**
 * On a ridge, or against a hypothesis, no small move helps. So this moves one value, and searches along a second for
 * the best way to make up for it.
 */
function slide({ dice }: SearchSpace, { raw, numbers }: Place, gapAt: (raw: Raw) => number): Raw {
  const [first, second] = [dice.pick(numbers), dice.pick(numbers)];
  if (first === second || first.shape.range.whole !== second.shape.range.whole) return raw;
  const step = stepFor(first, dice) / 4;
  const moved = shifted(raw, [first], () => step);
  const caseAt = (offset: number, slack: number): Raw =>
    withValues(moved, [second], () => valueNear(second, position(second.raw) + offset, Math.abs(slack) / 4));
  let [best, offset, gap] = [moved, 0, gapAt(moved)];
  for (let [by, halvings] = [2 * step, 0]; halvings < 8; by /= 2, halvings++) {
    for (const side of [by, -by]) {
      const candidate = caseAt(offset + side, by);
      const next = gapAt(candidate);
      if (next >= gap) continue;
      // An overshoot is likelier than not, so the next step goes back first.
      [best, offset, gap, by] = [candidate, offset + side, next, -side];
      break;
    }
    if (offset === 0 && (halvings > 0 || gap === Number.POSITIVE_INFINITY)) break;
  }
  return best;
}

/** Each column at each end of its range, and at its simplest. Most extremes lie there, and such cases are quick to judge. */
function cornersOf({ numbers }: Place): ((place: Place) => Raw)[] {
  const columns = new Map(numbers.map(({ column, shape }) => [column, shape]));
  return [...columns].flatMap(([column, { simplest, range }]) => {
    const ends = range.whole ? [] : [range.low, range.high].filter((end) => !end.eq(simplest[0] as Rational));
    return [...ends, simplest[0]].map((value) => ({ raw, numbers: now }: Place) => {
      const group = now.filter((slot) => slot.column === column);
      return withValues(raw, group, (slot) => borrowed(slot, value));
    });
  });
}

/** Follows one lead from `start`, keeping each move that does not widen its gap, until no progress comes. */
export function climb(space: SearchSpace, start: Raw, name: string, style: ClimbStyle): { raw: Raw; lead?: Gap } {
  const { shape, dice, look } = space;
  const columns = new Set(slotsOf(shape, start).map(({ column }) => column));
  const frozen = new Set([...columns].filter(() => dice.chance(style.frozen)));
  const isFree = ({ column }: Slot): boolean => !frozen.has(column) || frozen.size === columns.size;
  const gapOf = (lead: Gap | undefined): number =>
    !lead || (lead.relative === 0 && !style.allowsTies) ? Number.POSITIVE_INFINITY : lead[style.measure];

  let place = placeOf(shape, start, isFree);
  let reached = gapNamed(look(start), name);
  let gap = gapOf(reached);
  let [mark, idle, isRolling] = [gap, 0, false];
  let widest = 0;
  const trail = [place];
  const corners = cornersOf(place);
  const isProgress = (from: number, to: number): boolean =>
    Number.isFinite(from) ? to < from - style.progress * Math.abs(from) : to < from;

  const sizeOf = (raw: Raw): number => measureCase(shape, raw).values;
  const patience = Math.min(120, 20 + 6 * place.slots.length);
  const gapAt = (raw: Raw): number => gapOf(gapNamed(look(raw), name));
  /** A step that helped is tried again, twice as long. Now and then the direction of several steps is. */
  function proposal(): Raw {
    const corner = dice.chance(0.3) ? corners.splice(dice.int(0, corners.length - 1), 1)[0] : undefined;
    if (corner) return corner(place);
    if (isRolling) return beyond(trail[trail.length - 2], place, 2);
    if (dice.chance(0.1)) return beyond(dice.pick(trail), place, dice.scale(1));
    const isStuck = idle > patience / 4 && place.numbers.length > 1 && dice.chance(0.2);
    return isStuck ? slide(space, place, gapAt) : place.raw;
  }

  while (idle++ < patience) {
    const proposed = proposal();
    const raw = proposed === place.raw ? neighbourOf(place, dice) : proposed;
    if (style.growsLate && idle < patience / 3 && sizeOf(raw) > sizeOf(place.raw)) continue;
    const reading = look(raw);
    if (!reading) break;
    const lead = gapNamed(reading, name);
    const next = gapOf(lead);
    isRolling = false;
    if (!lead || next > gap || next === Number.POSITIVE_INFINITY) continue;
    const moved = placeOf(shape, raw, isFree);
    // A larger case is slower to judge, so it must earn its size.
    if (moved.slots.length > place.slots.length && !isProgress(gap, next)) continue;
    isRolling = next < gap;
    if (isRolling && trail.push(moved) > REMEMBERED) trail.shift();
    [place, gap, reached] = [moved, next, lead];
    if (isProgress(mark, gap)) [mark, idle] = [gap, 0];
    widest = Math.max(widest, lead.absolute);
    if (lead.relative > 0 && Math.min(lead.relative, lead.absolute / widest) < HAIR) break;
  }
  return { raw: place.raw, lead: reached };
}
