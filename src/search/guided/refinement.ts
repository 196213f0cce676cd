// The last resort, for a gap that is small and will not close. Rows make one another hard to place, so it improves
// cases with as few as will do, and only then fills in the rows between them.

import { measureCase } from '../cases/measure.ts';
import type { Raw } from '../cases/shape.ts';
import { type DistanceAt, displaced, groupsOf, type SlotGroup, searchCoordinates } from './coordinate-search.ts';
import { editableOf } from './editable.ts';
import { gapNamed, type Ranked, type SearchSpace } from './gap.ts';
import { perturbed } from './neighbours.ts';
import { mirrored, subdivisions, thinned } from './rows.ts';
import { withValues } from './slots.ts';
import { isNear, movedAway, type Tie } from './ties.ts';
import { COORDINATES, DECADES, NEAR_TIE, REFINEMENT } from './tuning.ts';

/** A relative gap of 1 has no slope: one side is 0, or the two differ in sign. */
const hasSlope = (ranked: Ranked | undefined): ranked is Ranked => ranked !== undefined && ranked.distance < 1;

function nearest(cases: readonly Raw[], distanceAt: DistanceAt): Ranked | undefined {
  return cases.map((raw) => ({ raw, distance: distanceAt(raw) })).sort((a, b) => a.distance - b.distance)[0];
}

/** The best of some choices of a few of the rows, as few as leave a slope. */
function withFewRows({ shape, random }: SearchSpace, whole: Ranked, distanceAt: DistanceAt): Ranked {
  for (const length of REFINEMENT.lengths.slice(random.chance(REFINEMENT.triesLeast) ? 0 : 1)) {
    const cuts = Array.from({ length: REFINEMENT.cuts }, () => thinned(shape, whole.raw, length, random));
    const best = nearest(
      [...new Map(cuts.map((raw) => [measureCase(shape, raw).fingerprint, raw])).values()],
      distanceAt,
    );
    if (hasSlope(best)) return best;
  }
  return whole;
}

/** The case with one group at its simplest value, as on an axis or with no noise. Held there, a search takes a new path. */
function withGroupHeld(
  { shape, random }: SearchSpace,
  start: Raw,
  distanceAt: DistanceAt,
): (Ranked & { fixed: SlotGroup }) | undefined {
  const { numbers } = editableOf(shape, start);
  for (const fixed of random.shuffled(groupsOf(numbers))) {
    const slots = fixed.map((i) => numbers[i]);
    const raw = withValues(start, slots, (slot) => slot.shape.simplest[0]);
    const moved = raw === start ? undefined : { raw, distance: distanceAt(raw), fixed };
    if (hasSlope(moved)) return moved;
  }
  return undefined;
}

/** Where no one group can move alone, this displaces one, lets the rest make up for it, and goes on while that helps. */
function byDisplacing(space: SearchSpace, from: Ranked, distanceAt: DistanceAt): Ranked {
  const { shape, random } = space;
  const { numbers } = editableOf(shape, from.raw);
  const groups = [...groupsOf(numbers), [random.int(0, numbers.length - 1)]];
  const fixed = random.pick(groups.filter((group) => group.some((i) => numbers[i]?.shape.rank(numbers[i].raw) > 0)));
  if (!fixed) return from;
  let best = from;
  for (let step = random.sign() * random.scale(DECADES.narrow), mayTurn = true; ; mayTurn = false) {
    const raw = displaced(shape, best.raw, fixed, step);
    const start = { raw, distance: raw === best.raw ? 1 : distanceAt(raw) };
    const next = hasSlope(start)
      ? searchCoordinates(space, start, distanceAt, { singly: true, fixed, toBeat: best.distance })
      : start;
    if (next.distance < (1 - COORDINATES.progress) * best.distance && best.distance > NEAR_TIE)
      [best, step] = [next, REFINEMENT.growth * step];
    else if (mayTurn) step = -step;
    else return best;
  }
}

export class Refinement {
  /** The best case that it has reached, and whether its rows are few enough to be moved singly. */
  #best: (Ranked & { singly: boolean }) | undefined;
  readonly #name: string;
  readonly #ties: readonly Tie[];
  #first: Raw | undefined;
  /** The best case of each size. A smaller one may be the better to fill in, whatever its gap. */
  readonly #bests = new Map<number, Ranked>();
  readonly #started = new Set<number>();

  constructor(name: string, ties: readonly Tie[], first?: Raw) {
    this.#name = name;
    this.#ties = ties;
    this.#first = first;
  }

  get distance(): number {
    return this.#best?.distance ?? 1;
  }

  /** One coordinate search: from the given case at first, and later from one of the best cases, or from a new start. */
  step(space: SearchSpace, anyStart: () => Raw): void {
    const { shape } = space;
    const distanceAt = this.#distanceIn(space, this.#ties);
    const reached = this.#search(space, anyStart, distanceAt);
    if (!reached) return;
    const size = measureCase(shape, reached.raw).values;
    if (reached.distance >= (this.#bests.get(size)?.distance ?? 1)) return;
    this.#bests.set(size, reached);
    const filled = nearest(subdivisions(shape, reached.raw), distanceAt);
    const isWorthIt =
      filled &&
      filled.distance < REFINEMENT.subdividedShare * reached.distance &&
      filled.distance < REFINEMENT.subdividedRivalry * this.distance;
    const last = isWorthIt
      ? searchCoordinates(space, filled, distanceAt, { singly: false, toBeat: this.distance })
      : reached;
    if (last.distance < this.distance) this.#best = { ...last, singly: !isWorthIt };
  }

  /** A bound may fail just beside a tie. So once the other values are well placed, the best case is let go there. */
  approachTies(space: SearchSpace): void {
    if (!this.#best || this.#ties.length === 0) return;
    searchCoordinates(space, this.#best, this.#distanceIn(space, []), { singly: this.#best.singly, toBeat: 1 });
  }

  #distanceIn({ shape, observe }: SearchSpace, avoided: readonly Tie[]): DistanceAt {
    return (raw) => {
      if (avoided.some((tie) => isNear(shape, raw, tie))) return Number.POSITIVE_INFINITY;
      const observation = observe(raw);
      const distance = gapNamed(observation, this.#name)?.relative ?? 0;
      // A tie cannot be improved, and a gap below 0 that is no goal comes of rounding.
      return distance > 0 || observation?.isGoal ? distance : Number.POSITIVE_INFINITY;
    };
  }

  #search(space: SearchSpace, anyStart: () => Raw, distanceAt: DistanceAt): Ranked | undefined {
    const { shape, random } = space;
    const best = random.either() ? random.pick([...this.#bests.values()]) : undefined;
    if (best && random.chance(REFINEMENT.mirrors)) {
      const raw = mirrored(shape, best.raw, random);
      const start = raw === best.raw ? undefined : { raw, distance: distanceAt(raw) };
      const isWorthIt = hasSlope(start) && start.distance < REFINEMENT.rivalry * this.distance;
      return isWorthIt
        ? searchCoordinates(space, start, distanceAt, { singly: true, toBeat: this.distance })
        : undefined;
    }
    if (best && random.chance(REFINEMENT.displaces)) return byDisplacing(space, best, distanceAt);
    const start = best ? withGroupHeld(space, best.raw, distanceAt) : this.#newStart(space, anyStart, distanceAt);
    if (!hasSlope(start)) return undefined;
    const { values, fingerprint } = measureCase(shape, start.raw);
    if (this.#started.has(fingerprint)) return undefined;
    this.#started.add(fingerprint);
    const toBeat = REFINEMENT.rivalry * (this.#bests.get(values)?.distance ?? 1);
    return searchCoordinates(space, start, distanceAt, { singly: true, fixed: start.fixed, toBeat });
  }

  #newStart(
    space: SearchSpace,
    anyStart: () => Raw,
    distanceAt: DistanceAt,
  ): (Ranked & { fixed?: SlotGroup }) | undefined {
    const { shape, random } = space;
    const first = this.#first;
    this.#first = undefined;
    const starts = Array.from({ length: REFINEMENT.starts }, () =>
      random.either() ? anyStart() : perturbed(shape, anyStart(), random),
    );
    const away = (first === undefined ? starts : [first]).map((raw) => movedAway(space, raw, this.#ties));
    const start = withFewRows(space, nearest(away, distanceAt) as Ranked, distanceAt);
    return (
      (first === undefined && random.chance(REFINEMENT.holdsGroup) && withGroupHeld(space, start.raw, distanceAt)) ||
      start
    );
  }
}
