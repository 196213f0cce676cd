// The climbs on one lead: where each starts, and how it goes.

import type { Raw } from '../cases/shape.ts';
import { type ClimbStyle, climb, HAIR } from './climb.ts';
import type { Dice } from './dice.ts';
import type { Gap, Ranked, SearchSpace } from './gap.ts';
import { kicked, roundedTo } from './neighbours.ts';
import { placeOf } from './place.ts';
import { Reservoir } from './reservoir.ts';

const CLOSEST = 6;

export class Climbs {
  readonly name: string;
  /** It has residuals to solve for. */
  isSolvable = false;
  /** In some case, closing its gap was all that was needed. */
  isDirect = false;
  /** In some case its two sides were equal, and not 0. */
  isAttained = false;
  /** Where earlier climbs ended. */
  readonly summits = new Reservoir();
  /** The best of those that did not end at a tie. */
  highest: Ranked | undefined;
  /** The closest of the drawn cases that are no ties, closest first. */
  readonly #closest: Ranked[] = [];
  readonly #ties = new Reservoir();
  readonly #others = new Reservoir();
  /** The share of a gap that a climb must keep closing, or it is given up. */
  readonly #progress: number;
  #climbs = 0;

  constructor(name: string, progress: number) {
    this.name = name;
    this.#progress = progress;
  }

  watch(raw: Raw, { relative, absolute, residuals, isBlocked, isVoid }: Gap, isSmall: boolean, dice: Dice): void {
    this.isDirect ||= !isBlocked;
    this.isAttained ||= relative === 0 && !isVoid;
    this.isSolvable ||= residuals !== undefined;
    const pool = relative === 0 ? this.#ties : this.#others;
    if (!isSmall && pool.cases.length > 0) return;
    pool.add(raw, dice);
    // Where the sides differ in sign, or one is 0, the relative gap is 1 however close they are.
    const gap = Math.abs(relative) < 1 ? relative : 1 + absolute;
    const closest = this.#closest;
    if (relative === 0 || gap >= closest[CLOSEST - 1]?.gap || closest.some((other) => other.gap === gap)) return;
    closest.push({ raw, gap });
    closest.sort((a, b) => a.gap - b.gap).splice(CLOSEST);
  }

  /** Climbs once, from `given` or from a start of its own. No one start or style suits every gap, so each climb differs. */
  climb(space: SearchSpace, given?: Raw): void {
    const { shape, dice, look } = space;
    const turn = this.#climbs++;
    const style: ClimbStyle = {
      measure: !(this.#closest[0]?.gap < 1) || turn % 3 === 1 ? 'absolute' : 'relative',
      allowsTies: turn % 4 === 3,
      frozen: this.#ties.cases.length > 0 && dice.chance(0.5) ? 0.35 : 0,
      growsLate: dice.chance(0.6),
      progress: this.#progress,
    };
    const { raw: summit, lead } = climb(space, given ?? this.#start(space, turn), this.name, style);
    this.summits.add(summit, dice);
    const gap = lead?.relative ?? 0;
    if (Math.abs(gap) > HAIR && !(gap >= (this.highest?.gap ?? Number.NaN))) this.highest = { raw: summit, gap };
    if (!look(summit)?.isGoal) return;
    // A summit has room to spare, which is best shared out among all its values.
    for (let slack = 1 / 4; slack > 1e-4; slack /= 2) look(roundedTo(placeOf(shape, summit), slack));
  }

  #start({ shape, dice }: SearchSpace, turn: number): Raw {
    const near = turn % 2 === 1 ? undefined : turn % 6 === 4 ? this.highest : this.#closest[turn / 2];
    if (near) return near.raw;
    const pool = dice.pick(
      [this.#others, this.#others, this.#ties, this.summits].filter(({ cases }) => cases.length > 0),
    );
    return pool === this.summits ? kicked(shape, dice.pick(pool.cases), dice) : dice.pick(pool.cases);
  }
}
