// The guided search. It watches the random cases go by, and then spends a budget on the most promising of them.
import { type ClimbStyle, climb, HAIR } from './climb.ts';
import { solveCoincidence } from './coincidences.ts';
import { Dice } from './dice.ts';
import { type Edge, findEdges, revisitEdge } from './edges.ts';
import { measureCase } from './measure.ts';
import { neighbourOf, placeOf, plainerThan, roundedTo } from './neighbours.ts';
import { compareCases } from './order.ts';
import type { Raw, Shape } from './shape.ts';
import { leadNamed, type Reading, type Terrain } from './terrain.ts';

export interface HuntOptions {
  readonly seed: number;
  readonly resolution: number;
  /** The share of a gap that a climb must keep closing, or it is given up. */
  readonly progress: number;
}

type Read = (raw: Raw) => Reading;

interface Method {
  /** Its budget, in looks at small cases for each random case. */
  readonly looks: number;
  readonly step: (terrain: Terrain) => unknown;
}

/** Where to start on one lead. */
interface Starts {
  /** The closest cases that are no ties, closest first. */
  readonly closest: { readonly raw: Raw; readonly gap: number }[];
  readonly ties: Sample;
  readonly others: Sample;
  /** Where earlier climbs ended. */
  readonly summits: Raw[];
  /** The best of those that did not end at a tie. */
  highest?: { readonly raw: Raw; readonly gap: number };
  isSolvable: boolean;
  isDirect: boolean;
  climbs: number;
}

const CLOSEST = 6;
const SAMPLED = 60;
/** A case with this many values costs about twice what a tiny one does. Larger ones are seldom worth starting from. */
const VALUES_PER_LOOK = 12;
const MOST_VALUES_TO_START = 40;
const LOOKS_TO_SIMPLIFY = 2;

/** A uniform sample of a stream of cases, which keeps its first few, since those are the simplest. */
class Sample {
  readonly cases: Raw[] = [];
  #seen = 0;

  add(raw: Raw, dice: Dice): void {
    const at = this.#seen++ < SAMPLED ? this.cases.length : dice.int(SAMPLED / 10, this.#seen);
    if (at < SAMPLED) this.cases[at] = raw;
  }
}

export class Hunt {
  readonly #shape: Shape;
  readonly #options: HuntOptions;
  readonly #dice: Dice;
  readonly #starts = new Map<string, Starts>();
  readonly #admitted = new Sample();
  #leastValues = Number.POSITIVE_INFINITY;
  #firstRegion: string | undefined;
  #hasEdges = false;
  #found: Raw | undefined;

  constructor(shape: Shape, options: HuntOptions) {
    this.#shape = shape;
    this.#options = options;
    this.#dice = new Dice(options.seed);
  }

  /** Takes note of a case that was drawn. */
  watch(raw: Raw, { region, leads }: Reading): void {
    this.#firstRegion ??= region;
    this.#hasEdges ||= region !== this.#firstRegion;
    if (!leads) return;
    const { values } = measureCase(this.#shape, raw);
    this.#leastValues = Math.min(this.#leastValues, values);
    const isSmall = values <= Math.max(MOST_VALUES_TO_START, 2 * this.#leastValues);
    if (isSmall) this.#admitted.add(raw, this.#dice);
    for (const { name, relative, absolute, residuals, isBlocked } of leads) {
      const starts = this.#startsOn(name);
      starts.isDirect ||= !isBlocked;
      starts.isSolvable ||= residuals !== undefined;
      if (isSmall) (relative === 0 ? starts.ties : starts.others).add(raw, this.#dice);
      // Where the sides differ in sign, or one is 0, the relative gap is 1 however close they are.
      const gap = (Math.abs(relative) < 1 ? relative : 1 + absolute) * (isSmall ? 1 : 4);
      const { closest } = starts;
      if (relative === 0 || gap >= closest[CLOSEST - 1]?.gap || closest.some((other) => other.gap === gap)) continue;
      closest.push({ raw, gap });
      closest.sort((a, b) => a.gap - b.gap).splice(CLOSEST);
    }
  }

  /** The simplest goal that it meets. Each method that has something to work on gets its own multiple of `runs` looks. */
  run(read: Read, runs: number): Raw | undefined {
    const dice = this.#dice;
    const leads = [...this.#starts];
    const solvable = leads.filter(([, { isSolvable }]) => isSolvable);
    const [bounds, premises] = [true, false].map((is) => leads.filter(([, { isDirect }]) => isDirect === is));
    const climbing = (among: typeof leads): Method['step'] => {
      let turn = 0;
      return (terrain) => this.#climb(terrain, ...among[turn++ % among.length]);
    };
    if (this.#admitted.cases.length === 0) return undefined;
    return this.#spend(read, runs, [
      { looks: bounds.length > 0 ? 3 : 0, step: climbing(bounds) },
      { looks: premises.length > 0 ? 0.5 : 0, step: climbing(premises) },
      { looks: this.#hasEdges ? 0.5 : 0, step: this.#edgeWalker(() => this.#anyStart()) },
      {
        looks: solvable.some(([, { isDirect }]) => isDirect) ? 0.6 : solvable.length > 0 ? 0.2 : 0,
        step: (terrain) => solveCoincidence(terrain, this.#anyStart(), dice.pick(solvable)[0]),
      },
      // Ties, mirror images and ends of ranges break statements that give no hint of it.
      { looks: 0.1, step: ({ look }) => look(this.#kicked(this.#anyStart())) },
    ]);
  }

  /** From a case that would be a goal if it were not left out, to the nearest edges: it may still be one there. */
  approach(read: Read, runs: number, outsider: Raw): Raw | undefined {
    const start = (): Raw => this.#found ?? (this.#dice.chance(0.7) ? outsider : this.#kicked(outsider));
    return this.#spend(read, runs, [{ looks: 0.2, step: this.#edgeWalker(start) }]);
  }

  /** A goal in a thin region shrinks badly, so after the first one the search goes on a while for a simpler one. */
  #spend(read: Read, runs: number, given: readonly Method[]): Raw | undefined {
    const shape = this.#shape;
    const methods = given.filter(({ looks }) => looks > 0).map((method) => ({ ...method, spent: 0 }));
    let [spent, budget] = [0, runs * methods.reduce((sum, { looks }) => sum + looks, 0)];
    const look: Terrain['look'] = (raw) => {
      if (spent >= budget) return undefined;
      spent += 1 + Math.max(0, measureCase(shape, raw).values - this.#leastValues) / VALUES_PER_LOOK;
      const reading = read(raw);
      if (reading.isGoal && this.#found === undefined) budget = spent + Math.min(budget, LOOKS_TO_SIMPLIFY * runs);
      if (reading.isGoal && compareCases(shape, raw, this.#found ?? raw) <= 0) this.#found = raw;
      return reading;
    };
    while (spent < budget) {
      const method = methods.reduce((a, b) => (b.spent / b.looks < a.spent / a.looks ? b : a));
      const before = spent++;
      method.step({ shape, dice: this.#dice, resolution: this.#options.resolution, look });
      method.spent += spent - before;
    }
    return this.#found;
  }

  #edgeWalker(start: () => Raw): Method['step'] {
    const dice = this.#dice;
    const edges: Edge[] = [];
    return (terrain) => {
      if (edges.length === 0 || dice.chance(0.12)) return edges.push(...findEdges(terrain, start()));
      const borders = edges.filter(({ isBorder }) => isBorder);
      return revisitEdge(terrain, start(), dice.pick(borders.length > 0 && dice.chance(0.7) ? borders : edges));
    };
  }

  #anyStart(): Raw {
    const dice = this.#dice;
    if (this.#found !== undefined && dice.chance(0.7)) return plainerThan(placeOf(this.#shape, this.#found), dice);
    const summits = dice.chance(0.3) ? [...this.#starts.values()].flatMap((starts) => starts.summits) : [];
    const pool = summits.length > 0 ? summits : this.#admitted.cases;
    const [one, other] = [dice.pick(pool), dice.pick(pool)];
    return compareCases(this.#shape, one, other) <= 0 ? one : other;
  }

  #startsOn(name: string): Starts {
    let starts = this.#starts.get(name);
    if (!starts) {
      starts = {
        closest: [],
        ties: new Sample(),
        others: new Sample(),
        summits: [],
        isSolvable: false,
        isDirect: false,
        climbs: 0,
      };
      this.#starts.set(name, starts);
    }
    return starts;
  }

  #kicked(raw: Raw): Raw {
    const moved = neighbourOf(placeOf(this.#shape, raw), this.#dice);
    return this.#dice.chance(0.5) ? this.#kicked(moved) : moved;
  }

  /** No one start or measure suits every gap, so each climb differs from the last. */
  #climb(terrain: Terrain, name: string, starts: Starts): void {
    const { dice } = terrain;
    const { closest, ties, others, summits } = starts;
    const turn = starts.climbs++;
    const near = (turn % 2 === 1 ? undefined : turn % 6 === 4 ? starts.highest : closest[turn / 2])?.raw;
    const pools = [others.cases, others.cases, ties.cases, summits].filter(({ length }) => length > 0);
    const pool = dice.pick(pools) ?? this.#admitted.cases;
    const fresh = near ?? (pool === summits ? this.#kicked(dice.pick(pool)) : dice.pick(pool));
    const start = this.#found === undefined ? fresh : this.#anyStart();
    const isFlat = !(closest[0]?.gap < 1);
    const style: ClimbStyle = {
      measure: isFlat || turn % 3 === 1 ? 'absolute' : 'relative',
      allowsTies: turn % 4 === 3,
      frozen: ties.cases.length > 0 && dice.chance(0.5) ? 0.35 : 0,
      progress: this.#options.progress,
    };
    const summit = climb(terrain, start, name, style);
    if (summits.push(summit) > SAMPLED) summits.shift();
    const gap = leadNamed(terrain.look(summit), name)?.relative ?? 0;
    if (Math.abs(gap) > HAIR && !(gap >= (starts.highest?.gap ?? Number.NaN))) starts.highest = { raw: summit, gap };
    if (this.#found === undefined) return;
    // A summit has room to spare, which is best shared out among all its values.
    for (let slack = 1 / 4; slack > 1e-4; slack /= 2) terrain.look(roundedTo(placeOf(this.#shape, summit), slack));
  }
}
