import { type Call, requestLine } from '../call.ts';
import { Connection } from './connection.ts';
import type { Greeting, Outcome } from './protocol.ts';
import type { GateSource } from './source.ts';

/** Seconds for one call. */
export const DEFAULT_TIMEOUT = 10;
/** Loading may take this many times the limit for a call: large libraries import slowly. */
const LOAD_FACTOR = { javascript: 6, python: 6, exec: 3 };
const LEAST_LOAD_SECONDS = 10;

/** The long-lived process of one source. It is started again after a hang or a crash. */
export class Host {
  readonly source: GateSource;
  /** The calls that the present process has had, by subject. */
  history = new Map<string, Call[]>();
  readonly #timeout: number;
  #running: { readonly connection: Connection; readonly greeting: Promise<Greeting> } | undefined;
  #nextId = 1;

  constructor(source: GateSource, timeout: number) {
    this.source = source;
    this.#timeout = timeout;
  }

  /** Starts the process if there is none. Rejects if the source does not load. */
  start(): Promise<Greeting> {
    if (!this.#running) {
      const { language, origin } = this.source;
      const connection = new Connection(this.source);
      const seconds = Math.max(LEAST_LOAD_SECONDS, LOAD_FACTOR[language] * this.#timeout);
      const greeting = connection.greeting(seconds).catch((error: Error) => {
        throw new Error(`${origin} did not load: ${error.message}`);
      });
      // It may fail before anyone is waiting.
      greeting.catch(() => {});
      this.#running = { connection, greeting };
    }
    return this.#running.greeting;
  }

  /** The outcome of each call, up to the first hang or crash. `meanwhile` runs while the subject works. */
  async ask(subject: string, calls: readonly Call[], seconds: number, meanwhile?: () => void): Promise<Outcome[]> {
    await this.start();
    const firstId = this.#nextId;
    this.#nextId += calls.length;
    const lines = calls.map((call, i) => requestLine(firstId + i, subject, call));
    const pending = (this.#running as { connection: Connection }).connection.exchange(lines, firstId, seconds);
    meanwhile?.();
    const outcomes = await pending;
    if (!this.history.has(subject)) this.history.set(subject, []);
    this.history.get(subject)?.push(...calls.slice(0, outcomes.length));
    if (outcomes.some(isLoss)) await this.stop();
    return outcomes;
  }

  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    this.history = new Map();
    await running?.connection.close();
  }
}

export function isLoss(outcome: Outcome): boolean {
  return 'cause' in outcome && outcome.cause !== 'exception';
}
