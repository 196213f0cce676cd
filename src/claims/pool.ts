import { type ClaimHeading, type ClaimResult, errorResult } from './result.ts';
import { ClaimThread } from './thread.ts';
import type { VerifyOptions } from './verify.ts';
import type { ClaimSource, Listing } from './worker.ts';

/** Threads that share out the claims of one source. Each claim has its own seed, so their number changes no result. */
export class ClaimPool {
  readonly #start: () => ClaimThread;
  readonly #threads: ClaimThread[];

  constructor(source: ClaimSource, timeout: number) {
    this.#start = () => new ClaimThread(source, timeout);
    this.#threads = [this.#start()];
  }

  /** Rejects if the source does not load. */
  get listing(): Promise<Listing> {
    return this.#threads[0].listing;
  }

  /** The thread in a slot, started afresh if a claim has killed it. */
  async thread(slot = 0): Promise<ClaimThread> {
    if (!this.#threads[slot]?.alive) this.#threads[slot] = this.#start();
    await this.#threads[slot].listing;
    return this.#threads[slot];
  }

  /** The results, in the order of `claims`. `onResult` gets each as it arrives. */
  async verify(
    claims: readonly ClaimHeading[],
    options: VerifyOptions,
    jobs: number,
    onResult: (result: ClaimResult, index: number) => void,
  ): Promise<ClaimResult[]> {
    const results: ClaimResult[] = [];
    const waiting = claims.entries();
    const work = async (slot: number): Promise<void> => {
      for (const [index, heading] of waiting) {
        try {
          results[index] = await (await this.thread(slot)).request('verify', heading.id, options);
        } catch (error) {
          results[index] = errorResult(heading, (error as Error).message);
        }
        onResult(results[index], index);
      }
    };
    await Promise.all(Array.from({ length: Math.min(jobs, claims.length) }, (_, slot) => work(slot)));
    return results;
  }

  close(): void {
    for (const thread of this.#threads) thread.close();
  }
}
