import { type ClaimHeading, type ClaimResult, errorResult } from '../claims/result.ts';
import type { VerifyOptions } from '../claims/verify.ts';
import { Prover } from '../proofs/prover.ts';
import { ClaimThread } from './claim-thread.ts';
import type { ClaimSource, Listing } from './claim-worker.ts';

export interface PoolOptions extends VerifyOptions {
  readonly jobs: number;
  readonly prove?: boolean;
}

/** Threads that share out the claims of one source. Each claim has its own seed, so their number changes no result. */
export class ClaimPool {
  readonly #source: ClaimSource;
  readonly #timeout: number;
  readonly #threads: ClaimThread[];

  constructor(source: ClaimSource, timeout: number) {
    this.#source = source;
    this.#timeout = timeout;
    this.#threads = [new ClaimThread(source, timeout)];
  }

  /** Rejects if the source does not load. */
  get listing(): Promise<Listing> {
    return this.#threads[0].listing;
  }

  /** The thread in a slot, started afresh if a claim has killed it. */
  async thread(slot = 0): Promise<ClaimThread> {
    if (!this.#threads[slot]?.alive) this.#threads[slot] = new ClaimThread(this.#source, this.#timeout);
    await this.#threads[slot].listing;
    return this.#threads[slot];
  }

  /** The results, in the order of `claims`. `onResult` gets each as it arrives. */
  async verify(
    claims: readonly ClaimHeading[],
    { jobs, prove, ...options }: PoolOptions,
    onResult: (result: ClaimResult, index: number) => void,
  ): Promise<ClaimResult[]> {
    const results: ClaimResult[] = [];
    const waiting = claims.entries();
    const work = async (slot: number): Promise<void> => {
      const prover = prove ? new Prover(this.#timeout) : undefined;
      for (const [index, heading] of waiting) {
        try {
          const thread = await this.thread(slot);
          const tested = await thread.request('verify', heading.id, options);
          results[index] = prover ? await prover.prove(tested, await thread.request('proof', heading.id)) : tested;
        } catch (error) {
          results[index] = errorResult(heading, (error as Error).message);
        }
        onResult(results[index], index);
      }
      prover?.close();
    };
    await Promise.all(Array.from({ length: Math.min(jobs, claims.length) }, (_, slot) => work(slot)));
    return results;
  }

  close(): void {
    for (const thread of this.#threads) thread.close();
  }
}
