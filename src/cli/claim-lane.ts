import { type ClaimHeading, type ClaimResult, errorResult } from '../claims/result.ts';
import type { VerifyOptions } from '../claims/verify.ts';
import { WORKERS } from '../runtime/package-files.ts';
import type { Lane } from '../runtime/pool.ts';
import { Worker, WorkerDied } from '../runtime/worker.ts';
import type { ClaimRequests, ClaimSource } from './claim-worker.ts';

const LEAST_LOADING_SECONDS = 60;

export interface ClaimLaneOptions extends VerifyOptions {
  readonly prove?: boolean;
  /** Seconds for one case, simulation or proof. */
  readonly timeout: number;
}

/** A worker with the claims loaded. A claim that takes it down gets the verdict `error`, and the next gets a new one. */
export class ClaimLane implements Lane<ClaimHeading, ClaimResult> {
  readonly #source: ClaimSource;
  readonly #options: ClaimLaneOptions;
  #worker!: Worker<ClaimRequests>;
  #listing!: ReturnType<ClaimRequests['load']>;

  constructor(source: ClaimSource, options: ClaimLaneOptions) {
    this.#source = source;
    this.#options = options;
  }

  /** The claims and their summary. Rejects if the source does not load. */
  prepare(): ReturnType<ClaimRequests['load']> {
    if (!this.#worker?.alive) {
      this.#worker = new Worker(WORKERS.claims, (text) => process.stderr.write(text));
      const seconds = Math.max(this.#options.timeout, LEAST_LOADING_SECONDS);
      this.#listing = this.#worker.within(seconds, 'loading', this.#worker.request('load', this.#source));
    }
    return this.#listing;
  }

  /** Judges the claim, or only its case `saved`. Rejects for a fault of the set-up, such as a missing Z3. */
  async check(heading: ClaimHeading, saved?: unknown): Promise<ClaimResult> {
    const { prove, timeout, ...options } = this.#options;
    try {
      await this.prepare().catch(({ message }) => Promise.reject(new WorkerDied(message)));
      const worker = this.#worker;
      if (saved !== undefined)
        return await worker.within(timeout, 'one case', worker.request('replay', heading.id, saved));
      const tested = await worker.within(timeout, 'one case', worker.request('verify', heading.id, options));
      return prove ? await worker.within(timeout, 'the proof', worker.request('prove', tested, timeout)) : tested;
    } catch (error) {
      if (error instanceof WorkerDied) return errorResult(heading, error.message);
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#worker?.close();
  }
}
