// The guided search. It watches the random cases go by, and then spends a budget on the most promising of them.

import { measureCase } from '../cases/measure.ts';
import { compareCases } from '../cases/order.ts';
import type { Raw, Shape } from '../cases/shape.ts';
import { Climbs } from './climbs.ts';
import { solveCoincidence } from './coincidences.ts';
import { type Edge, findEdges, revisitEdge } from './edges.ts';
import { editableOf } from './editable.ts';
import type { Observation, SearchSpace } from './gap.ts';
import { perturbed, simplerThan } from './neighbours.ts';
import { Random } from './random.ts';
import { Refinements } from './refinements.ts';
import { Reservoir } from './reservoir.ts';
import { BUDGET, COST, EDGES, START } from './tuning.ts';

export interface GuidedSearchOptions {
  readonly seed: number;
  readonly resolution: number;
  /** The share of a gap that a climb must keep closing, or it is given up. */
  readonly progress: number;
}

type Observe = (raw: Raw) => Observation;

interface Method {
  /** In small cases for each random case. */
  readonly budget: number;
  readonly step: (space: SearchSpace) => unknown;
}

export class GuidedSearch {
  readonly #shape: Shape;
  readonly #options: GuidedSearchOptions;
  readonly #random: Random;
  readonly #climbsByGap = new Map<string, Climbs>();
  readonly #admitted = new Reservoir();
  #leastValues = Number.POSITIVE_INFINITY;
  #firstRegion: string | undefined;
  #hasEdges = false;
  #found: Raw | undefined;

  constructor(shape: Shape, options: GuidedSearchOptions) {
    this.#shape = shape;
    this.#options = options;
    this.#random = new Random(options.seed);
  }

  /** Takes note of a case that was drawn, and has this many values. */
  watch(raw: Raw, values: number, { region, gaps }: Observation): void {
    this.#firstRegion ??= region;
    this.#hasEdges ||= region !== this.#firstRegion;
    if (!gaps) return;
    this.#leastValues = Math.min(this.#leastValues, values);
    const isSmall = values <= Math.max(START.mostValues, START.mostGrowth * this.#leastValues);
    if (isSmall) this.#admitted.add(raw, this.#random);
    for (const gap of gaps) {
      const climbs = this.#climbsByGap.get(gap.name) ?? new Climbs(gap.name, this.#options.progress);
      this.#climbsByGap.set(gap.name, climbs);
      climbs.watch(raw, gap, isSmall, this.#random);
    }
  }

  /** The simplest goal that it meets. Each method that has something to work on gets its own multiple of `runs` cases. */
  run(observe: Observe, runs: number): Raw | undefined {
    if (this.#admitted.cases.length === 0) return undefined;
    const random = this.#random;
    const all = [...this.#climbsByGap.values()];
    /** A method that takes the gaps in turn. */
    const onEach = (
      among: readonly Climbs[],
      budget: number,
      step: (space: SearchSpace, climbs: Climbs) => void,
    ): Method => {
      let turn = 0;
      return { budget: among.length > 0 ? budget : 0, step: (space) => step(space, among[turn++ % among.length]) };
    };
    const climb = (space: SearchSpace, climbs: Climbs): void =>
      climbs.climb(space, this.#found === undefined ? undefined : this.#anyStart());
    const solve = (space: SearchSpace, { name }: Climbs): void => solveCoincidence(space, this.#anyStart(), name);
    const [direct, blocked] = [true, false].map((is) => all.filter(({ isDirect }) => isDirect === is));
    const solvable = (among: readonly Climbs[]): Climbs[] => among.filter(({ isSolvable }) => isSolvable);

    this.#spend(observe, runs, [
      onEach(direct, BUDGET.climbs, climb),
      onEach(blocked, BUDGET.climbs * BUDGET.blockedShare, climb),
      onEach(solvable(direct), BUDGET.coincidences, solve),
      onEach(solvable(blocked), BUDGET.coincidences * BUDGET.blockedShare, solve),
      { budget: this.#hasEdges ? BUDGET.edges : 0, step: this.#edgeMethod(() => this.#anyStart()) },
      {
        budget: BUDGET.perturbations,
        step: ({ shape, observe }) => observe(perturbed(shape, this.#anyStart(), random)),
      },
    ]);
    const lengthen = (space: SearchSpace, climbs: Climbs): void =>
      this.#found === undefined ? climbs.lengthen(space) : climb(space, climbs);
    const isOver = (spent: number): boolean => this.#found === undefined && spent >= runs * BUDGET.patterns.begun;
    if (this.#found === undefined) this.#spend(observe, runs, [onEach(direct, BUDGET.patterns.most, lengthen)], isOver);
    const sharpGaps = direct.filter(({ isSharp }) => isSharp).length;
    for (const climbs of direct) this.#refine(observe, runs, climbs, sharpGaps);
    return this.#found;
  }

  #refine(observe: Observe, runs: number, climbs: Climbs, sharpGaps: number): void {
    if (this.#found !== undefined) return;
    const refinements = new Refinements(climbs, sharpGaps);
    const step = (space: SearchSpace): void => {
      if (this.#found === undefined) refinements.step(space, () => this.#anyStart());
      else climbs.climb(space, this.#anyStart());
    };
    const isOver = (spent: number): boolean => this.#found === undefined && refinements.isOverAt(spent / runs);
    this.#spend(observe, runs, [{ budget: BUDGET.refinement, step }], isOver);
  }

  /** From a case that would be a goal if it were not left out, to the nearest edges: it may still be one there. */
  approach(observe: Observe, runs: number, excluded: Raw): Raw | undefined {
    const start = (): Raw =>
      this.#found ?? (this.#random.chance(START.fromGoal) ? excluded : perturbed(this.#shape, excluded, this.#random));
    let turn = 0;
    return this.#spend(observe, runs, [
      { budget: BUDGET.approach, step: (space) => this.#visitEdges(space, start(), turn++) },
      { budget: BUDGET.approach, step: this.#edgeMethod(start) },
    ]);
  }

  /** A goal in a thin region shrinks badly, so after the first one the search goes on a while for a simpler one. */
  #spend(
    observe: Observe,
    runs: number,
    given: readonly Method[],
    isOver?: (spent: number) => boolean,
  ): Raw | undefined {
    const shape = this.#shape;
    const methods = given.filter(({ budget }) => budget > 0).map((method) => ({ ...method, spent: 0 }));
    let [spent, total] = [0, runs * methods.reduce((sum, { budget }) => sum + budget, 0)];
    /** Where the present method's own budget ends. One long climb would otherwise leave nothing for the others. */
    let share = 0;
    const observeWithinBudget: SearchSpace['observe'] = (raw) => {
      if (spent >= total || (spent >= share && this.#found === undefined)) return undefined;
      const extra = Math.max(0, measureCase(shape, raw).values - this.#leastValues) / COST.values;
      const observation = observe(raw);
      spent += Math.max(1 + extra + extra ** 2 / COST.quadraticFrom, observation.cost ?? 0);
      if (observation.isGoal && this.#found === undefined) total = spent + Math.min(total, BUDGET.simplifying * runs);
      if (observation.isGoal && compareCases(shape, raw, this.#found ?? raw) <= 0) this.#found = raw;
      return observation;
    };
    while (spent < total && !isOver?.(spent)) {
      const method = methods.reduce((a, b) => (b.spent / b.budget < a.spent / a.budget ? b : a));
      share = spent + runs * method.budget - method.spent;
      const before = spent++;
      method.step({ shape, random: this.#random, resolution: this.#options.resolution, observe: observeWithinBudget });
      method.spent += spent - before;
    }
    return this.#found;
  }

  /** Finding an edge takes dozens of cases and another visit takes one, so that of a hypothesis gets several at once. */
  #visitEdges(space: SearchSpace, start: Raw, turn: number): Edge[] {
    const edges = findEdges(space, start, turn);
    for (const edge of edges.filter(({ isOfHypothesis }) => isOfHypothesis && this.#admitted.cases.length > 0)) {
      for (let visits = 0; visits < EDGES.firstVisits; visits++)
        revisitEdge(space, this.#smallOf(this.#admitted.cases), edge);
    }
    return edges;
  }

  #edgeMethod(start: () => Raw): Method['step'] {
    const random = this.#random;
    const edges: Edge[] = [];
    let turn = 0;
    return (space) => {
      if (edges.length === 0 && turn >= EDGES.fruitless) return undefined;
      if (edges.length === 0 || random.chance(turn < EDGES.seeks.firstTurns ? EDGES.seeks.first : EDGES.seeks.later))
        return edges.push(...this.#visitEdges(space, start(), turn++));
      const ofHypotheses = edges.filter(({ isOfHypothesis }) => isOfHypothesis);
      return revisitEdge(
        space,
        start(),
        random.pick(ofHypotheses.length > 0 && random.chance(EDGES.prefersHypothesis) ? ofHypotheses : edges),
      );
    };
  }

  #anyStart(): Raw {
    const random = this.#random;
    if (this.#found !== undefined && random.chance(START.fromGoal))
      return simplerThan(editableOf(this.#shape, this.#found), random);
    const ends = random.chance(START.fromClimbEnd)
      ? [...this.#climbsByGap.values()].flatMap(({ ends }) => ends.cases)
      : [];
    return this.#smallOf(ends.length > 0 ? ends : this.#admitted.cases);
  }

  /** A random one, more often simple than not. */
  #smallOf(pool: readonly Raw[]): Raw {
    const [one, other] = [this.#random.pick(pool), this.#random.pick(pool)];
    return compareCases(this.#shape, one, other) <= 0 ? one : other;
  }
}
