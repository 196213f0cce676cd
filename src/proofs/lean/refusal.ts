/** A formula cannot be carried over to Lean. The message says why, in the user's terms. */
export class Refusal extends Error {}

/** Work is counted and not timed, so that a result is the same on every machine. */
export class Budget {
  #left: number;
  readonly #reason: string;

  constructor(amount: number, reason: string) {
    this.#left = amount;
    this.#reason = reason;
  }

  spend(amount = 1): void {
    this.#left -= amount;
    if (this.#left < 0) throw new Refusal(this.#reason);
  }
}
