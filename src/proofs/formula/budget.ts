// Work is counted and not timed, so that a proof does not depend on the machine.
import { allowSteps, stepsRemaining, TooLarge } from '../algebra/attempt.ts';
import { OutOfTime } from '../solver/solver.ts';
import type { Asker } from './argue/ask.ts';

export interface Allowance {
  /** Of algebra. */
  readonly steps: number;
  /** For Z3's answers. */
  readonly patience: number;
}

/** So many steps of algebra take as long as one unit of patience. */
const STEPS_OF_PATIENCE = 20_000;

/** Hands out steps and patience, and counts what is used of them. */
export class Budget {
  readonly #asker: Asker;
  #before = 0;
  #given: number;

  constructor(asker: Asker, steps: number) {
    [this.#asker, this.#given] = [asker, steps];
  }

  get spent(): number {
    return this.#before + this.#given - stepsRemaining() - STEPS_OF_PATIENCE * this.#asker.patience;
  }

  get isSpent(): boolean {
    return stepsRemaining() === 0 || this.#asker.patience < 0;
  }

  /** Undefined if the limits are not enough. */
  async within<T>(limits: Allowance, share: number, run: () => Promise<T>): Promise<T | undefined> {
    this.#before = this.spent;
    this.#given = share * workOf(limits);
    allowSteps(share * limits.steps);
    this.#asker.patience = share * limits.patience;
    try {
      return await run();
    } catch (thrown) {
      if (thrown instanceof TooLarge && !(thrown instanceof OutOfTime)) return undefined;
      throw thrown;
    }
  }
}

export const workOf = ({ steps, patience }: Allowance): number => steps + STEPS_OF_PATIENCE * patience;
