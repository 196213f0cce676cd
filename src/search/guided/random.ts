import seedrandom from 'seedrandom';
import { DECADES } from './tuning.ts';

/** The seeded choices of a guided search. */
export class Random {
  /** Uniform in [0, 1). */
  readonly unit: () => number;

  constructor(seed: number) {
    this.unit = seedrandom.alea(`${seed}`);
  }

  /** From `min` to `max`, both included. */
  readonly int = (min: number, max: number): number => min + Math.floor(this.unit() * (max - min + 1));

  chance(probability: number): boolean {
    return this.unit() < probability;
  }

  /** For two choices with no reason to prefer one. */
  either(): boolean {
    return this.chance(1 / 2);
  }

  pick<T>(values: readonly T[]): T {
    return values[this.int(0, values.length - 1)];
  }

  /** From 1 down to 10^−`decades`, the larger scales more often. */
  scale(decades: number): number {
    return 10 ** (-decades * this.unit() ** DECADES.skew);
  }

  sign(): number {
    return this.either() ? 1 : -1;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.unit() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}
