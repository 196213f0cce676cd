// The refinements of one gap: where each starts, and how long they go on.

import type { Raw } from '../cases/shape.ts';
import type { Climbs } from './climbs.ts';
import type { SearchSpace } from './gap.ts';
import { Refinement } from './refinement.ts';
import { findTies, type Tie } from './ties.ts';
import { REFINEMENT, TIES } from './tuning.ts';

export class Refinements {
  readonly #climbs: Climbs;
  /** Where the climbs ended best, unless that was beside a tie. */
  readonly #first: Climbs['best'];
  readonly #sharpPatience: number;
  #ties: readonly Tie[] | undefined;
  #current: Refinement | undefined;
  #ended = 0;
  /** The distance at the last progress, and what had been spent by then. */
  #mark = { distance: 1, spent: 0 };
  #isStalled = false;
  #isOver: boolean;

  /** `sharpGaps` is how many of the claim's gaps have a tie or a limit. */
  constructor(climbs: Climbs, sharpGaps: number) {
    this.#sharpPatience = REFINEMENT.sharpPatience / Math.max(1, sharpGaps);
    this.#climbs = climbs;
    const { best } = climbs;
    this.#first = best && best.distance >= REFINEMENT.narrowest ? best : undefined;
    this.#isOver = this.#patience === 0;
  }

  /** A tie or a limit has been met, by the climbs or by a refinement. */
  get #isSharp(): boolean {
    return this.#climbs.isSharp || this.#ended > 0;
  }

  /** What may be spent without progress. */
  get #patience(): number {
    if (this.#isSharp) return this.#sharpPatience;
    const distance = Math.min(this.#first?.distance ?? 1, this.#current?.distance ?? 1);
    return REFINEMENT.patience.find(({ upTo }) => distance <= upTo)?.budget ?? 0;
  }

  step(space: SearchSpace, anyStart: () => Raw): void {
    const { name, isSharp, untied } = this.#climbs;
    this.#ties ??= isSharp ? findTies(space, name, space.random.shuffled(untied.cases).slice(0, TIES.cases)) : [];
    this.#current ??= new Refinement(name, this.#ties, this.#ended === 0 ? this.#first?.raw : undefined);
    if (this.#isStalled) {
      this.#current.approachTies(space);
      this.#isOver = true;
    } else this.#current.step(space, anyStart);
  }

  /** Takes note of what has been spent, in small cases for each random case. */
  isOverAt(spent: number): boolean {
    const distance = this.#current?.distance ?? 1;
    if (distance < REFINEMENT.narrowest) {
      [this.#current, this.#mark] = [undefined, { distance: 1, spent }];
      this.#isOver ||= ++this.#ended === REFINEMENT.restarts;
    } else if (distance < (1 - REFINEMENT.progress) * this.#mark.distance) this.#mark = { distance, spent };
    const isSpent = this.#isSharp && spent >= REFINEMENT.sharpLimit * this.#patience;
    this.#isStalled = isSpent || spent - this.#mark.spent >= this.#patience;
    return this.#isOver;
  }
}
