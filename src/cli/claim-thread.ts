import { Worker } from 'node:worker_threads';
import { describeThrown } from '../claims/result.ts';
import type { ClaimSource, Listing, Reply, Requests, WorkerData } from './claim-worker.ts';

const MEMORY_LIMIT_MB = 2048;
const LEAST_LOADING_SECONDS = 60;

/** A worker with claims loaded, as the main thread sees it. A claim that hangs or exits takes only this down. */
export class ClaimThread {
  readonly listing: Promise<Listing>;
  readonly #worker: Worker;
  readonly #pulse = new Int32Array(new SharedArrayBuffer(4));
  readonly #timeout: number;
  #settle: (reply: Reply) => void = () => {};
  #death: string | undefined;

  /** `timeout` is the number of seconds that one case, or one simulation, may take. */
  constructor(source: ClaimSource, timeout: number) {
    this.#timeout = timeout;
    this.#worker = new Worker(new URL('./claim-worker.js', import.meta.url), {
      workerData: { source, pulse: this.#pulse } satisfies WorkerData,
      resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
      stdout: true,
    });
    // What a claim prints must not end up inside --json.
    this.#worker.stdout.on('data', (chunk) => process.stderr.write(chunk));
    this.#worker.on('message', (reply: Reply) => this.#settle(reply));
    this.#worker.on('error', (error) => this.#die(describeThrown(error)));
    this.#worker.on('exit', (code) => this.#die(`the claim's file called process.exit(${code})`));
    this.listing = this.request('list');
  }

  get alive(): boolean {
    return this.#death === undefined;
  }

  /** One request at a time. Rejects with the worker's refusal, or with the reason that it died. */
  async request<Name extends keyof Requests>(
    name: Name,
    ...inputs: Parameters<Requests[Name]>
  ): Promise<ReturnType<Requests[Name]>> {
    if (this.#death !== undefined) throw new Error(this.#death);
    const [what, limit] =
      name === 'list'
        ? ['loading the claims', Math.max(this.#timeout, LEAST_LOADING_SECONDS)]
        : ['one case', this.#timeout];
    let [seen, still] = [Atomics.load(this.#pulse, 0), 0];
    const watch = setInterval(() => {
      const now = Atomics.load(this.#pulse, 0);
      [seen, still] = [now, now === seen ? still + 1 : 0];
      if (still >= limit) this.#die(`${what} took more than ${limit} s (see --timeout)`);
    }, 1000);
    const reply = await new Promise<Reply>((resolve) => {
      this.#settle = resolve;
      this.#worker.postMessage([name, ...inputs]);
    });
    clearInterval(watch);
    if ('refusal' in reply) throw new Error(reply.refusal);
    return reply.answer as ReturnType<Requests[Name]>;
  }

  close(): void {
    this.#die('closed');
  }

  #die(reason: string): void {
    this.#death ??= reason;
    this.#settle({ refusal: this.#death });
    void this.#worker.terminate();
  }
}
