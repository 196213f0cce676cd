// The last resort, for a gap that is small and will not close. Rows make one another hard to place, so it polishes
// cases with as few as will do, and only then fills in the rows between them.

import { measureCase } from '../cases/measure.ts';
import type { Raw } from '../cases/shape.ts';
import { HAIR } from './climb.ts';
import { gapNamed, type Ranked, type SearchSpace } from './gap.ts';
import { kicked } from './neighbours.ts';
import { placeOf } from './place.ts';
import { type GapAt, groupsOf, polish, type SlotGroup, SWEEP_HEADWAY, shoved } from './polish.ts';
import { refinements, thinned } from './reshape.ts';
import { withValues } from './slots.ts';

/** A relative gap of 1 has no slope: one side is 0, or the two differ in sign. */
const hasSlope = (ranked: Ranked | undefined): ranked is Ranked => ranked !== undefined && ranked.gap < 1;

function nearest(cases: readonly Raw[], gapAt: GapAt): Ranked | undefined {
  return cases.map((raw) => ({ raw, gap: gapAt(raw) })).sort((a, b) => a.gap - b.gap)[0];
}

/** The best of some choices of two or three of the rows, or of five if so few will not do. */
function skeletonOf({ shape, dice }: SearchSpace, whole: Ranked, gapAt: GapAt): Ranked {
  for (const length of dice.chance(0.7) ? [2, 3, 5] : [3, 5]) {
    const cuts = Array.from({ length: 40 }, () => thinned(shape, whole.raw, length, dice));
    const best = nearest([...new Map(cuts.map((raw) => [measureCase(shape, raw).fingerprint, raw])).values()], gapAt);
    if (hasSlope(best)) return best;
  }
  return whole;
}

/** The case with one group at its simplest value, as on an axis or with no noise. Held there, a descent takes a new path. */
function onFace({ shape, dice }: SearchSpace, start: Raw, gapAt: GapAt): (Ranked & { fixed: SlotGroup }) | undefined {
  const { numbers } = placeOf(shape, start);
  for (const fixed of dice.shuffled(groupsOf(numbers))) {
    const slots = fixed.map((i) => numbers[i]);
    const raw = withValues(start, slots, (slot) => slot.shape.simplest[0]);
    const moved = raw === start ? undefined : { raw, gap: gapAt(raw), fixed };
    if (hasSlope(moved)) return moved;
  }
  return undefined;
}

/**
 * On a narrow ridge no one group can move. So this shoves one, lets the rest make up for it, and goes on while that helps.
 */
function alongRidge(space: SearchSpace, from: Ranked, gapAt: GapAt): Ranked {
  const { shape, dice } = space;
  const { numbers } = placeOf(shape, from.raw);
  const groups = [...groupsOf(numbers), [dice.int(0, numbers.length - 1)]];
  const fixed = dice.pick(groups.filter((group) => group.some((i) => numbers[i]?.shape.rank(numbers[i].raw) > 0)));
  if (!fixed) return from;
  let best = from;
  for (let step = dice.sign() * dice.scale(1), mayTurn = true; ; mayTurn = false) {
    const raw = shoved(shape, best.raw, fixed, step);
    const start = { raw, gap: raw === best.raw ? 1 : gapAt(raw) };
    const next = hasSlope(start) ? polish(space, start, gapAt, { singly: true, fixed, toBeat: best.gap }) : start;
    if (next.gap < (1 - SWEEP_HEADWAY) * best.gap && best.gap > HAIR) [best, step] = [next, 1.5 * step];
    else if (mayTurn) step = -step;
    else return best;
  }
}

export class Pursuit {
  /** The least gap that it has reached. */
  gap: number;
  readonly #name: string;
  #summit: Raw | undefined;
  /** The best polished case of each size. A smaller one may be the better to fill in, whatever its gap. */
  readonly #bests = new Map<number, Ranked>();
  readonly #started = new Set<number>();

  constructor(name: string, summit: Ranked) {
    this.#name = name;
    this.#summit = summit.raw;
    this.gap = summit.gap;
  }

  /** One descent: from the summit at first, and later from one of the best cases, or from a new start. */
  step(space: SearchSpace, anyStart: () => Raw): void {
    const { shape, look } = space;
    const gapAt: GapAt = (raw) => {
      const reading = look(raw);
      const gap = gapNamed(reading, this.#name)?.relative ?? 0;
      // A tie leads nowhere, and a gap below 0 that is no goal comes of rounding.
      return gap > 0 || reading?.isGoal ? gap : Number.POSITIVE_INFINITY;
    };
    const reached = this.#descend(space, anyStart, gapAt);
    if (!reached) return;
    const size = measureCase(shape, reached.raw).values;
    if (reached.gap >= (this.#bests.get(size)?.gap ?? 1)) return;
    this.#bests.set(size, reached);
    const filled = nearest(refinements(shape, reached.raw), gapAt);
    const isWorthIt = filled && filled.gap < 0.8 * reached.gap && filled.gap < 2 * this.gap;
    const last = isWorthIt ? polish(space, filled, gapAt, { singly: false, toBeat: this.gap }) : reached;
    this.gap = Math.min(this.gap, last.gap);
  }

  #descend(space: SearchSpace, anyStart: () => Raw, gapAt: GapAt): Ranked | undefined {
    const { shape, dice } = space;
    const best = dice.chance(0.5) ? dice.pick([...this.#bests.values()]) : undefined;
    if (best && dice.chance(0.6)) return alongRidge(space, best, gapAt);
    const start = best ? onFace(space, best.raw, gapAt) : this.#newStart(space, anyStart, gapAt);
    if (!hasSlope(start)) return undefined;
    const { values, fingerprint } = measureCase(shape, start.raw);
    if (this.#started.has(fingerprint)) return undefined;
    this.#started.add(fingerprint);
    const toBeat = 1.5 * (this.#bests.get(values)?.gap ?? 1);
    return polish(space, start, gapAt, { singly: true, fixed: start.fixed, toBeat });
  }

  #newStart(space: SearchSpace, anyStart: () => Raw, gapAt: GapAt): (Ranked & { fixed?: SlotGroup }) | undefined {
    const { shape, dice } = space;
    const summit = this.#summit;
    this.#summit = undefined;
    const starts = Array.from({ length: 4 }, () => (dice.chance(0.5) ? anyStart() : kicked(shape, anyStart(), dice)));
    const start = skeletonOf(space, nearest(summit === undefined ? starts : [summit], gapAt) as Ranked, gapAt);
    return (summit === undefined && dice.chance(0.3) && onFace(space, start.raw, gapAt)) || start;
  }
}
