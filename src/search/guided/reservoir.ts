import type { Raw } from '../cases/shape.ts';
import type { Dice } from './dice.ts';

const SAMPLED = 60;

/** A uniform sample of a stream of cases, which keeps its first few, since those are the simplest. */
export class Reservoir {
  readonly cases: Raw[] = [];
  #seen = 0;

  add(raw: Raw, dice: Dice): void {
    const at = this.#seen++ < SAMPLED ? this.cases.length : dice.int(SAMPLED / 10, this.#seen);
    if (at < SAMPLED) this.cases[at] = raw;
  }
}
