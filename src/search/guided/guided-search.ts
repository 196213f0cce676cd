// The guided search. It watches the random cases go by, and then spends a budget on the most promising of them.

import { measureCase } from '../cases/measure.ts';
import { compareCases } from '../cases/order.ts';
import type { Raw, Shape } from '../cases/shape.ts';
import { Climbs } from './climbs.ts';
import { solveCoincidence } from './coincidences.ts';
import { Dice } from './dice.ts';
import { type Edge, findEdges, revisitEdge } from './edges.ts';
import type { Observation, SearchSpace } from './gap.ts';
import { kicked, plainerThan } from './neighbours.ts';
import { placeOf } from './place.ts';
import { Pursuit } from './pursuit.ts';
import { Reservoir } from './reservoir.ts';

export interface GuidedSearchOptions {
  readonly seed: number;
  readonly resolution: number;
  /** The share of a gap that a climb must keep closing, or it is given up. */
  readonly progress: number;
}

type Read = (raw: Raw) => Observation;

interface Method {
  /** Its budget, in looks at small cases for each random case. */
  readonly looks: number;
  readonly step: (space: SearchSpace) => unknown;
}

/** A case with this many values costs about twice what a tiny one does. Larger ones are seldom worth starting from. */
const VALUES_PER_LOOK = 12;
const MOST_VALUES_TO_START = 30;
const LOOKS_TO_SIMPLIFY = 2;
/** After this many walks that met no edge worth a second visit, the rest of their budget is saved. */
const FRUITLESS_WALKS = 12;
const LOOKS_TO_PURSUE = 12;
const PURSUIT_HEADWAY = 0.1;

/** How many looks for each random case a pursuit may take without closing a share `PURSUIT_HEADWAY` of this gap. */
const patienceAt = (gap: number): number => (gap < 1e-5 || gap > 0.5 ? 0 : gap > 0.3 ? 1 : 4);

export class GuidedSearch {
  readonly #shape: Shape;
  readonly #options: GuidedSearchOptions;
  readonly #dice: Dice;
  readonly #ascents = new Map<string, Climbs>();
  readonly #admitted = new Reservoir();
  #leastValues = Number.POSITIVE_INFINITY;
  #firstRegion: string | undefined;
  #hasEdges = false;
  #found: Raw | undefined;

  constructor(shape: Shape, options: GuidedSearchOptions) {
    this.#shape = shape;
    this.#options = options;
    this.#dice = new Dice(options.seed);
  }

  /** Takes note of a case that was drawn, and has this many values. */
  watch(raw: Raw, values: number, { region, gaps }: Observation): void {
    this.#firstRegion ??= region;
    this.#hasEdges ||= region !== this.#firstRegion;
    if (!gaps) return;
    this.#leastValues = Math.min(this.#leastValues, values);
    const isSmall = values <= Math.max(MOST_VALUES_TO_START, 2 * this.#leastValues);
    if (isSmall) this.#admitted.add(raw, this.#dice);
    for (const lead of gaps) {
      const ascent = this.#ascents.get(lead.name) ?? new Climbs(lead.name, this.#options.progress);
      this.#ascents.set(lead.name, ascent);
      ascent.watch(raw, lead, isSmall, this.#dice);
    }
  }

  /** The simplest goal that it meets. Each method that has something to work on gets its own multiple of `runs` looks. */
  run(read: Read, runs: number): Raw | undefined {
    if (this.#admitted.cases.length === 0) return undefined;
    const dice = this.#dice;
    const ascents = [...this.#ascents.values()];
    /** A method that takes the ascents in turn. */
    const onEach = (
      among: readonly Climbs[],
      looks: number,
      step: (space: SearchSpace, ascent: Climbs) => void,
    ): Method => {
      let turn = 0;
      return { looks: among.length > 0 ? looks : 0, step: (space) => step(space, among[turn++ % among.length]) };
    };
    const climb = (space: SearchSpace, ascent: Climbs): void =>
      ascent.climb(space, this.#found === undefined ? undefined : this.#anyStart());
    const solve = (space: SearchSpace, { name }: Climbs): void => solveCoincidence(space, this.#anyStart(), name);
    const [direct, blocked] = [true, false].map((is) => ascents.filter(({ isDirect }) => isDirect === is));
    const solvable = (among: readonly Climbs[]): Climbs[] => among.filter(({ isSolvable }) => isSolvable);

    this.#spend(read, runs, [
      onEach(direct, 2.5, climb),
      onEach(blocked, 0.25, climb),
      onEach(solvable(direct), 1.5, solve),
      onEach(solvable(blocked), 0.15, solve),
      { looks: this.#hasEdges ? 0.8 : 0, step: this.#edgeWalker(() => this.#anyStart()) },
      // Ties, mirror images and ends of ranges break statements that give no hint of it.
      { looks: 0.1, step: ({ shape, look }) => look(kicked(shape, this.#anyStart(), dice)) },
    ]);
    for (const ascent of direct) this.#persist(read, runs, ascent);
    return this.#found;
  }

  /** Pursues the best summit while that makes headway. Where a bound is attained, that is all that it would reach. */
  #persist(read: Read, runs: number, ascent: Climbs): void {
    if (this.#found !== undefined || ascent.isAttained || !ascent.highest) return;
    const pursuit = new Pursuit(ascent.name, ascent.highest);
    let [mark, markedAt] = [pursuit.gap, 0];
    const step = (space: SearchSpace): void => {
      if (this.#found === undefined) pursuit.step(space, () => this.#anyStart());
      else ascent.climb(space, this.#anyStart());
    };
    const isOver = (spent: number): boolean => {
      if (pursuit.gap < (1 - PURSUIT_HEADWAY) * mark) [mark, markedAt] = [pursuit.gap, spent];
      return this.#found === undefined && spent - markedAt >= runs * patienceAt(pursuit.gap);
    };
    this.#spend(read, runs, [{ looks: LOOKS_TO_PURSUE, step }], isOver);
  }

  /** From a case that would be a goal if it were not left out, to the nearest edges: it may still be one there. */
  approach(read: Read, runs: number, outsider: Raw): Raw | undefined {
    const start = (): Raw =>
      this.#found ?? (this.#dice.chance(0.7) ? outsider : kicked(this.#shape, outsider, this.#dice));
    let turn = 0;
    return this.#spend(read, runs, [
      { looks: 0.15, step: (space) => findEdges(space, start(), turn++) },
      { looks: 0.15, step: this.#edgeWalker(start) },
    ]);
  }

  /** A goal in a thin region shrinks badly, so after the first one the search goes on a while for a simpler one. */
  #spend(read: Read, runs: number, given: readonly Method[], isOver?: (spent: number) => boolean): Raw | undefined {
    const shape = this.#shape;
    const methods = given.filter(({ looks }) => looks > 0).map((method) => ({ ...method, spent: 0 }));
    let [spent, budget] = [0, runs * methods.reduce((sum, { looks }) => sum + looks, 0)];
    /** Where the present method's own budget ends. One long climb would otherwise leave nothing for the others. */
    let share = 0;
    const look: SearchSpace['look'] = (raw) => {
      if (spent >= budget || (spent >= share && this.#found === undefined)) return undefined;
      const extra = Math.max(0, measureCase(shape, raw).values - this.#leastValues) / VALUES_PER_LOOK;
      // Sums of fractions, and checks over pairs, grow faster than the case does.
      spent += 1 + extra + extra ** 2 / 8;
      const reading = read(raw);
      if (reading.isGoal && this.#found === undefined) budget = spent + Math.min(budget, LOOKS_TO_SIMPLIFY * runs);
      if (reading.isGoal && compareCases(shape, raw, this.#found ?? raw) <= 0) this.#found = raw;
      return reading;
    };
    while (spent < budget && !isOver?.(spent)) {
      const method = methods.reduce((a, b) => (b.spent / b.looks < a.spent / a.looks ? b : a));
      share = spent + runs * method.looks - method.spent;
      const before = spent++;
      method.step({ shape, dice: this.#dice, resolution: this.#options.resolution, look });
      method.spent += spent - before;
    }
    return this.#found;
  }

  #edgeWalker(start: () => Raw): Method['step'] {
    const dice = this.#dice;
    const edges: Edge[] = [];
    let turn = 0;
    return (space) => {
      if (edges.length === 0 && turn >= FRUITLESS_WALKS) return undefined;
      if (edges.length === 0 || dice.chance(turn < 6 ? 0.3 : 0.06))
        return edges.push(...findEdges(space, start(), turn++));
      const borders = edges.filter(({ isBorder }) => isBorder);
      return revisitEdge(space, start(), dice.pick(borders.length > 0 && dice.chance(0.7) ? borders : edges));
    };
  }

  #anyStart(): Raw {
    const dice = this.#dice;
    if (this.#found !== undefined && dice.chance(0.7)) return plainerThan(placeOf(this.#shape, this.#found), dice);
    const summits = dice.chance(0.3) ? [...this.#ascents.values()].flatMap(({ summits }) => summits.cases) : [];
    const pool = summits.length > 0 ? summits : this.#admitted.cases;
    const [one, other] = [dice.pick(pool), dice.pick(pool)];
    return compareCases(this.#shape, one, other) <= 0 ? one : other;
  }
}
