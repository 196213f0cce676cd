import { type Call, inputText, requestLine } from '../contract/call.ts';
import { Connection } from './connection.ts';
import type { CallOutcome, Greeting } from './protocol.ts';
import type { GateSource } from './source.ts';

/** Seconds for one call. */
export const DEFAULT_TIMEOUT = 10;
/** Loading may take this many times the limit for a call: large libraries import slowly. */
const LOAD_FACTOR = { javascript: 6, python: 6, exec: 3 };
const LEAST_LOAD_SECONDS = 10;

/** Memory does not grow with --runs or K. A fault that needs more calls than this is reported without them. */
const MOST_REMEMBERED = { calls: 20_000, characters: 40_000_000 };

/** What the present process has been asked. */
export interface History {
  readonly subject?: string;
  /** The calls of that subject, which is the latest. */
  readonly calls: Call[];
  /** Whether other subjects came before it. */
  readonly shared: boolean;
}

/** The long-lived process of one source. It is started again after a hang or a crash. */
export class Host {
  readonly source: GateSource;
  #history: History = { calls: [], shared: false };
  readonly loadSeconds: number;
  #running: { readonly connection: Connection; readonly greeting: Promise<Greeting> } | undefined;
  #remembered = 0;
  #nextId = 1;
  #closed = false;

  constructor(source: GateSource, timeout: number) {
    this.source = source;
    this.loadSeconds = Math.max(LEAST_LOAD_SECONDS, LOAD_FACTOR[source.language] * timeout);
  }

  /** Starts the process if there is none. Rejects if the source does not load. */
  start(): Promise<Greeting> {
    if (this.#closed) return Promise.reject(new Error('the run has ended'));
    if (!this.#running) {
      const connection = new Connection(this.source);
      const greeting = connection.greeting(this.loadSeconds).catch((error: Error) => {
        throw new Error(`${this.source.origin} did not load: ${error.message}`);
      });
      // It may fail before anyone is waiting.
      greeting.catch(() => {});
      this.#running = { connection, greeting };
    }
    return this.#running.greeting;
  }

  /** The outcome of each call, up to the first hang or crash. `meanwhile` runs while the subject works. */
  async ask(subject: string, calls: readonly Call[], seconds: number, meanwhile?: () => void): Promise<CallOutcome[]> {
    await this.start();
    const firstId = this.#nextId;
    this.#nextId += calls.length;
    let input = '';
    const lines = calls.map((call, i) => {
      if (call !== calls[i - 1]) input = inputText(call, this.source.language !== 'javascript');
      return requestLine(firstId + i, subject, input, call.aside);
    });
    const pending = (this.#running as { connection: Connection }).connection.exchange(lines, firstId, seconds);
    meanwhile?.();
    const outcomes = await pending;
    for (const outcome of outcomes) {
      if ('error' in outcome && outcome.setUp) throw new Error(`${this.source.origin}: ${outcome.error}`);
    }
    const { calls: made } = this.historyOf(subject);
    for (const [i, call] of calls.slice(0, outcomes.length).entries()) {
      this.#remembered = (made.length > 0 ? this.#remembered : 0) + lines[i].length;
      if (made.length < MOST_REMEMBERED.calls && this.#remembered < MOST_REMEMBERED.characters) made.push(call);
    }
    if (outcomes.some(processDied)) await this.stop();
    return outcomes;
  }

  /** As `ask`, in a new process. The `calls` go one at a time, so that each outcome has what that call printed. */
  async askAfresh(subject: string, before: readonly Call[], calls: readonly Call[], seconds: number) {
    await this.stop();
    await this.start();
    const { connection } = this.#running as { connection: Connection };
    const outcomes = before.length > 0 ? await this.ask(subject, before, seconds) : [];
    await connection.printed();
    for (const call of calls) {
      if (this.#running?.connection !== connection) break;
      const [outcome] = await this.ask(subject, [call], seconds);
      // The error of a crash has the output already.
      const crashed = 'cause' in outcome && outcome.cause === 'crash';
      outcomes.push(crashed ? outcome : { ...outcome, printed: (await connection.printed()) || undefined });
    }
    return outcomes;
  }

  historyOf(subject: string): History {
    const latest = this.#history.subject;
    if (latest !== subject) this.#history = { subject, calls: [], shared: latest !== undefined };
    return this.#history;
  }

  /** Ends the process for good, even in the middle of a check. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.stop();
  }

  /** Ends the process. The next call starts a new one. */
  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    this.#history = { calls: [], shared: false };
    await running?.connection.close();
  }
}

export const processDied = (outcome: CallOutcome): boolean => 'cause' in outcome && outcome.cause !== 'exception';
