// The climbs on one gap: where each starts, and how it goes.

import type { Raw } from '../cases/shape.ts';
import { type ClimbStyle, climb } from './climb.ts';
import { editableOf } from './editable.ts';
import type { Gap, Ranked, SearchSpace } from './gap.ts';
import { perturbed, roundedTo } from './neighbours.ts';
import { searchPatterns } from './patterns.ts';
import type { Random } from './random.ts';
import { Reservoir } from './reservoir.ts';
import { CLIMBS, NEAR_TIE, REFINEMENT } from './tuning.ts';

const isTurn = (turn: number, [period, at]: readonly [number, number]): boolean => turn % period === at;

const isSharpAt = ({ relative, isVoid }: Gap): boolean => Math.abs(relative) < REFINEMENT.narrowest && !isVoid;

export class Climbs {
  readonly name: string;
  /** It has residuals to solve for. */
  isSolvable = false;
  /** In some case, closing its gap was all that was needed. */
  isDirect = false;
  /** In some case its two sides were equal, or as good as equal, and not 0. */
  isSharp = false;
  /** Drawn cases that are no ties. */
  readonly untied = new Reservoir();
  /** Where earlier climbs ended. */
  readonly ends = new Reservoir();
  /** The best of those that did not end at a tie. */
  best: Ranked | undefined;
  /** The closest of the drawn cases that are no ties, closest first. */
  readonly #closest: Ranked[] = [];
  readonly #ties = new Reservoir();
  /** The share of a gap that a climb must keep closing, or it is given up. */
  readonly #progress: number;
  #turn = 0;
  #lengthened = 0;

  constructor(name: string, progress: number) {
    this.name = name;
    this.#progress = progress;
  }

  watch(raw: Raw, gap: Gap, isSmall: boolean, random: Random): void {
    const { relative, absolute, residuals, isBlocked } = gap;
    this.isDirect ||= !isBlocked;
    this.isSharp ||= isSharpAt(gap);
    this.isSolvable ||= residuals?.() !== undefined;
    const pool = relative === 0 ? this.#ties : this.untied;
    if (!isSmall && pool.cases.length > 0) return;
    pool.add(raw, random);
    // Where the sides differ in sign, or one is 0, the relative gap is 1 however close they are.
    const distance = Math.abs(relative) < 1 ? relative : 1 + absolute;
    const closest = this.#closest;
    if (
      relative === 0 ||
      distance >= closest[CLIMBS.closest - 1]?.distance ||
      closest.some((other) => other.distance === distance)
    )
      return;
    closest.push({ raw, distance });
    closest.sort((a, b) => a.distance - b.distance).splice(CLIMBS.closest);
  }

  /** Climbs once, from `given` or from a start of its own. No one start or style suits every gap, so each climb differs. */
  climb(space: SearchSpace, given?: Raw): void {
    const { shape, random, observe } = space;
    const turn = this.#turn++;
    const style: ClimbStyle = {
      measure: !(this.#closest[0]?.distance < 1) || isTurn(turn, CLIMBS.absolute) ? 'absolute' : 'relative',
      allowsTies: isTurn(turn, CLIMBS.allowsTies),
      frozen: this.#ties.cases.length > 0 && random.chance(CLIMBS.freezes) ? CLIMBS.frozen : 0,
      growsLate: random.chance(CLIMBS.growsLate),
      progress: this.#progress,
    };
    const { raw: end, gap } = climb(space, given ?? this.#start(space, turn), this.name, style);
    this.ends.add(end, random);
    this.isSharp ||= gap !== undefined && isSharpAt(gap);
    const distance = gap?.relative ?? 0;
    if (Math.abs(distance) > NEAR_TIE && !(distance >= (this.best?.distance ?? Number.NaN)))
      this.best = { raw: end, distance };
    if (!observe(end)?.isGoal) return;
    // The end of a climb has room to spare, which is best shared out among all its values.
    for (let slack = CLIMBS.rounding.coarsest; slack > CLIMBS.rounding.finest; slack /= 2)
      observe(roundedTo(editableOf(shape, end), slack));
  }

  /** Tries one long list. A bound that a pattern attains on a few rows may fail on many, so every other try follows a tie. */
  lengthen(space: SearchSpace): void {
    const pool = this.untied.cases.length > 0 ? this.untied : this.#ties;
    searchPatterns(space, space.random.pick(pool.cases), this.name, this.#lengthened++ % 2 === 0);
  }

  #start({ shape, random }: SearchSpace, turn: number): Raw {
    const close = isTurn(turn, CLIMBS.fromClose) ? this.#closest[turn / CLIMBS.fromClose[0]] : undefined;
    const near = isTurn(turn, CLIMBS.fromBest) ? this.best : close;
    if (near) return near.raw;
    const pool = random.pick([this.untied, this.untied, this.#ties, this.ends].filter(({ cases }) => cases.length > 0));
    return pool === this.ends ? perturbed(shape, random.pick(pool.cases), random) : random.pick(pool.cases);
  }
}
