import { Worker } from 'node:worker_threads';
import { packageFile } from '../runtime/package-files.ts';
import { type GroupNews, noteGroup } from '../runtime/process-group.ts';
import type { Task } from './lane.ts';
import type { GateSource } from './process/source.ts';
import type { Checked, CheckOptions } from './run/check-subject.ts';

export type LaneRequest = { do: 'prepare'; source: GateSource } | { do: 'check'; task: Task } | { do: 'close' };

export interface LaneReply {
  readonly checked?: Checked;
  readonly refusal?: string;
}

/** A lane on another thread, as the main thread sees it. */
export class ThreadLane {
  readonly #worker: Worker;
  readonly #ended: Promise<unknown>;
  #settle: (reply: LaneReply) => void = () => {};

  constructor(options: CheckOptions) {
    this.#worker = new Worker(packageFile('dist/src/gate/lane-worker.js'), { workerData: options });
    this.#worker.on('message', (message: LaneReply | GroupNews) =>
      'group' in message ? noteGroup(message) : this.#settle(message),
    );
    this.#worker.on('error', (error: Error) => this.#settle({ refusal: error.message }));
    this.#ended = new Promise((resolve) => this.#worker.on('exit', resolve));
  }

  async prepare(source: GateSource): Promise<void> {
    await this.#request({ do: 'prepare', source });
  }

  async check(task: Task): Promise<Checked> {
    return (await this.#request({ do: 'check', task })).checked as Checked;
  }

  async close(): Promise<void> {
    this.#worker.postMessage({ do: 'close' } satisfies LaneRequest);
    await this.#ended;
  }

  async #request(request: LaneRequest): Promise<LaneReply> {
    const reply = await new Promise<LaneReply>((resolve) => {
      this.#settle = resolve;
      this.#worker.postMessage(request);
    });
    if (reply.refusal !== undefined) throw new Error(reply.refusal);
    return reply;
  }
}
