// The last resort, for a gap that is small and will not close. Rows make one another hard to place, so it polishes
// cases with as few as will do, and only then fills in the rows between them.
import { measureCase } from './measure.ts';
import { kicked } from './neighbours.ts';
import { placeOf } from './place.ts';
import { type GapAt, type Group, groupsOf, polish } from './polish.ts';
import { refinements, thinned } from './reshape.ts';
import type { Raw } from './shape.ts';
import { withValues } from './slots.ts';
import { leadNamed, type Ranked, type Terrain } from './terrain.ts';

/** A relative gap of 1 has no slope: one side is 0, or the two differ in sign. */
const hasSlope = (ranked: Ranked | undefined): ranked is Ranked => ranked !== undefined && ranked.gap < 1;

function nearest(cases: readonly Raw[], gapAt: GapAt): Ranked | undefined {
  return cases.map((raw) => ({ raw, gap: gapAt(raw) })).sort((a, b) => a.gap - b.gap)[0];
}

/** The best of some choices of two or three of the rows, or of five if so few will not do. */
function skeletonOf({ shape, dice }: Terrain, whole: Ranked, gapAt: GapAt): Ranked {
  for (const length of dice.chance(0.7) ? [2, 3, 5] : [3, 5]) {
    const cuts = Array.from({ length: 40 }, () => thinned(shape, whole.raw, length, dice));
    const best = nearest([...new Map(cuts.map((raw) => [measureCase(shape, raw).fingerprint, raw])).values()], gapAt);
    if (hasSlope(best)) return best;
  }
  return whole;
}

/** The case with one group at its simplest value, as on an axis or with no noise. Held there, a descent takes a new path. */
function onFace({ shape, dice }: Terrain, start: Raw, gapAt: GapAt): (Ranked & { fixed: Group }) | undefined {
  const { numbers } = placeOf(shape, start);
  for (const fixed of dice.shuffled(groupsOf(numbers))) {
    const slots = fixed.map((i) => numbers[i]);
    const raw = withValues(start, slots, (slot) => slot.shape.simplest[0]);
    const moved = raw === start ? undefined : { raw, gap: gapAt(raw), fixed };
    if (hasSlope(moved)) return moved;
  }
  return undefined;
}

export class Pursuit {
  /** The least gap that it has reached. */
  gap: number;
  readonly #name: string;
  readonly #summit: Raw;
  /** The best case with few rows. */
  #best: Ranked | undefined;

  constructor(name: string, summit: Ranked) {
    this.#name = name;
    this.#summit = summit.raw;
    this.gap = summit.gap;
  }

  /** One descent: from the summit at first, and later also from a face of the best case, or from a new start. */
  step(terrain: Terrain, anyStart: () => Raw): void {
    const { shape, dice, look } = terrain;
    const gapAt: GapAt = (raw) => {
      const reading = look(raw);
      const gap = leadNamed(reading, this.#name)?.relative ?? 0;
      // A tie leads nowhere, and a gap below 0 that is no goal comes of rounding.
      return gap > 0 || reading?.isGoal ? gap : Number.POSITIVE_INFINITY;
    };
    const best = this.#best;
    const start =
      best && dice.chance(0.3) ? onFace(terrain, best.raw, gapAt) : this.#newStart(terrain, anyStart, gapAt);
    if (!hasSlope(start)) return;
    const polished = polish(terrain, start, gapAt, {
      singly: true,
      fixed: start.fixed,
      toBeat: 1.5 * (best?.gap ?? 1),
    });
    if (!best || polished.gap < best.gap) this.#best = polished;
    this.gap = Math.min(this.gap, polished.gap);
    if (best && polished.gap > 1.2 * best.gap) return;
    const filled = nearest(refinements(shape, polished.raw), gapAt);
    if (!filled || filled.gap > 0.8 * polished.gap) return;
    this.gap = Math.min(this.gap, polish(terrain, filled, gapAt, { singly: false, toBeat: this.gap }).gap);
  }

  #newStart(terrain: Terrain, anyStart: () => Raw, gapAt: GapAt): (Ranked & { fixed?: Group }) | undefined {
    const { shape, dice } = terrain;
    const isFirst = this.#best === undefined;
    const starts = Array.from({ length: 6 }, () => (dice.chance(0.5) ? anyStart() : kicked(shape, anyStart(), dice)));
    const start = skeletonOf(terrain, nearest(isFirst ? [this.#summit] : starts, gapAt) as Ranked, gapAt);
    return (!isFirst && dice.chance(0.4) && onFace(terrain, start.raw, gapAt)) || start;
  }
}
