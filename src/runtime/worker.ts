import { packageFile } from './package-files.ts';
import { type ProcessGroup, startGroup } from './process-group.ts';
import { PULSE_DESCRIPTOR, type Reply, type Requests } from './serve.ts';

/** Several workers may run away at once, so each gets a modest heap, unless the user has chosen one. */
const HEAP = /--max.old.space.size/.test(process.env.NODE_OPTIONS ?? '') ? [] : ['--max-old-space-size=2048'];
/** A large case outlives the default, and is then copied by each collection. */
const YOUNG_HEAP = '--max-semi-space-size=64';
/** How V8 begins the page of native frames that it prints when a heap or an array can grow no more. */
const OUT_OF_MEMORY = /<--- Last few GCs --->|# Fatal error in , line 0/;

/** The worker hung, crashed or was closed, as against refusing a request. */
export class WorkerDied extends Error {}

/** A process that calls `serve`. Whatever it does, only it and what it started go down. */
export class Worker<Served extends Requests> {
  readonly #group: ProcessGroup;
  readonly #requests: { resolve(answer: unknown): void; reject(error: Error): void }[] = [];
  #death: WorkerDied | undefined;
  #silentSeconds = 0;

  /** `onOutput` gets what it prints, which so stays out of this process's stdout. */
  constructor(file: string, onOutput?: (text: string) => void) {
    const args = [...HEAP, YOUNG_HEAP, packageFile(file)];
    this.#group = startGroup(process.execPath, args, ['ignore', 'pipe', 'pipe', 'ipc', 'pipe'], {
      serialization: 'advanced',
    });
    const { leader } = this.#group;
    for (const stream of [leader.stdout, leader.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        if (!OUT_OF_MEMORY.test(text)) return onOutput?.(text);
        stream.destroy();
        void this.close('it ran out of memory');
      });
    }
    leader.stdio[PULSE_DESCRIPTOR]?.on('data', () => {
      this.#silentSeconds = 0;
    });
    leader.on('message', (reply: Reply) => {
      if ('uncaught' in reply) void this.close(reply.uncaught);
      else if ('refusal' in reply) this.#requests[reply.id].reject(new Error(reply.refusal));
      else this.#requests[reply.id].resolve(reply.answer);
    });
    leader.on('error', (error) => this.close(error.message));
    leader.on('exit', (code, signal) =>
      this.close(signal ? `its process was killed by ${signal}` : `its process exited with code ${code}`),
    );
  }

  get alive(): boolean {
    return this.#death === undefined;
  }

  /** Rejects with what the worker's function threw, or with `WorkerDied`. */
  request<Name extends keyof Served>(
    name: Name,
    ...inputs: Parameters<Served[Name]>
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      const id = this.#requests.push({ resolve, reject }) - 1;
      this.#group.leader.send([id, name, ...inputs], () => {});
    });
  }

  /** Ends the worker if it goes `seconds` without a `beat` before it answers. Ticks are counted, so a suspended machine costs none. */
  within<Answer>(seconds: number, what: string, answer: Promise<Answer>): Promise<Answer> {
    this.#silentSeconds = 0;
    const clock = setInterval(() => {
      if (++this.#silentSeconds > seconds) void this.close(`${what} took more than ${seconds} s (see --timeout)`);
    }, 1000);
    return answer.finally(() => clearInterval(clock));
  }

  async close(reason = 'the run has ended'): Promise<void> {
    this.#death ??= new WorkerDied(reason);
    await this.#group.end();
    for (const stream of this.#group.leader.stdio) stream?.destroy();
    for (const { reject } of this.#requests) reject(this.#death);
  }
}
