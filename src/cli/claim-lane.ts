import { type ClaimHeading, type ClaimResult, errorResult } from '../claims/result.ts';
import type { VerifyOptions } from '../claims/verify.ts';
import { WORKERS } from '../runtime/package-files.ts';
import type { Lane } from '../runtime/pool.ts';
import { Worker, WorkerDied } from '../runtime/worker.ts';
import type { ClaimRequests, ClaimSource } from './claim-worker.ts';
import type { LeanFolder } from './lean-folder.ts';

/** Loading, and a proof, which keeps its own time, are given at least this long. */
const LEAST_SECONDS = 60;

export interface ClaimLaneOptions extends VerifyOptions {
  readonly prove?: boolean;
  readonly lean?: LeanFolder;
  /** Seconds for one case, simulation or proof. */
  readonly timeout: number;
}

/** A worker with the claims loaded. A claim that takes it down gets the verdict `error`, and the next gets a new one. */
export class ClaimLane implements Lane<ClaimHeading, ClaimResult> {
  readonly #source: ClaimSource;
  readonly #options: ClaimLaneOptions;
  readonly #patience: number;
  #worker!: Worker<ClaimRequests>;
  #listing!: ReturnType<ClaimRequests['load']>;

  constructor(source: ClaimSource, options: ClaimLaneOptions) {
    this.#source = source;
    this.#options = options;
    this.#patience = Math.max(options.timeout, LEAST_SECONDS);
  }

  /** The claims' ids and topics, and their summary. Rejects if the source does not load. */
  prepare(): ReturnType<ClaimRequests['load']> {
    if (!this.#worker?.alive) {
      this.#worker = new Worker(WORKERS.claims, (text) => process.stderr.write(text));
      const loading = this.#worker.within(this.#patience, 'it', this.#worker.request('load', this.#source));
      this.#listing = loading.catch((error: Error) => {
        throw error instanceof WorkerDied ? new Error(`the claims did not load: ${error.message}`) : error;
      });
    }
    return this.#listing;
  }

  /** Only after `prepare`. The catalogue's formulas are read when they are first asked for. */
  headings(ids: readonly string[]): Promise<ClaimHeading[]> {
    return this.#worker.within(this.#patience, 'reading the claims', this.#worker.request('headings', ids));
  }

  /** Judges the claim, or only its case `saved`. Rejects for a fault of the set-up, such as a missing Z3. */
  async check(heading: ClaimHeading, saved?: unknown): Promise<ClaimResult> {
    const [result, { lean }] = [await this.#judge(heading, saved), this.#options];
    if (!lean) return result;
    const exported = await this.prepare()
      .then(() => this.#worker.within(this.#patience, 'writing it', this.#worker.request('lean', result)))
      .catch((error: Error) => ({ reason: error.message }));
    return lean.keep(result, exported);
  }

  async #judge(heading: ClaimHeading, saved: unknown): Promise<ClaimResult> {
    const { prove, lean: _, timeout, ...options } = this.#options;
    if (saved !== undefined)
      return this.#worker.within(timeout, 'one case', this.#worker.request('replay', heading.id, saved));
    const tested = await this.prepare()
      .then(() => this.#worker.within(timeout, 'one case', this.#worker.request('verify', heading.id, options)))
      .catch((error: Error) => errorResult(heading, error.message));
    if (!prove || tested.verdict === 'error') return tested;
    return this.#worker
      .within(this.#patience, 'the proof', this.#worker.request('prove', tested, timeout))
      .catch((error) => {
        if (error instanceof WorkerDied) return errorResult(heading, error.message);
        throw error;
      });
  }

  async close(): Promise<void> {
    await this.#worker?.close();
  }
}
