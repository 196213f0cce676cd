import type { Raw } from '../cases/shape.ts';
import type { Random } from './random.ts';
import { START } from './tuning.ts';

/** A uniform sample of a stream of cases, which keeps its first few, since those are the simplest. */
export class Reservoir {
  readonly cases: Raw[] = [];
  #seen = 0;

  add(raw: Raw, random: Random): void {
    const at = this.#seen++ < START.sampled ? this.cases.length : random.int(START.keptFirst, this.#seen);
    if (at < START.sampled) this.cases[at] = raw;
  }
}
