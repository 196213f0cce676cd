import type { StdioOptions } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { type ProcessGroup, startGroup } from '../../runtime/process-group.ts';
import { type CallOutcome, type Greeting, messageIn, readGreeting, readOutcome } from './protocol.ts';
import type { GateSource } from './source.ts';

const LONGEST_LINE = 2 ** 25;
const KEPT_OUTPUT = 4000;
const TICK_MS = 50;
/** How many ticks a dead process's pipes may stay open, held by something that it started. */
const LINGER_TICKS = 10;

/** One process that speaks the protocol. Once it has hung or crashed, it is of no more use. */
export class Connection {
  readonly #source: GateSource;
  readonly #group: ProcessGroup;
  readonly #requests: Writable;
  #onLine: (line: string) => boolean = () => false;
  #death: string | undefined;
  #closed = false;
  #onClose: () => void = () => {};
  #stray = '';
  #printed = '';

  constructor(source: GateSource) {
    const ownPipes = source.language === 'javascript';
    this.#source = source;
    const stdio: StdioOptions = ownPipes ? ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'] : 'pipe';
    this.#group = startGroup(source.program, source.args, stdio, { shell: source.language === 'exec' });
    const { leader } = this.#group;
    this.#requests = leader.stdio[ownPipes ? 3 : 0] as Writable;
    for (const stream of leader.stdio) stream?.on('error', () => {});
    this.#readLines(leader.stdio[ownPipes ? 4 : 1] as Readable);
    for (const stream of ownPipes ? [leader.stdout, leader.stderr] : [leader.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => this.#keep(text));
    }
    leader.on('error', (error: NodeJS.ErrnoException) => {
      this.#death ??= `${source.program} ${error.code === 'ENOENT' ? 'was not found' : `cannot be run (${error.code})`}`;
    });
    leader.on('exit', (code, signal) => {
      this.#death ??= signal ? `the process was killed by ${signal}` : `the process exited with code ${code}`;
      void this.#group.end();
    });
    leader.on('close', () => {
      this.#closed = true;
      this.#onClose();
    });
  }

  /** Rejects with the reason that the subjects did not load. Call it at once, and once. */
  async greeting(seconds: number): Promise<Greeting> {
    let message: Record<string, unknown> | undefined;
    const loss = await this.#listen(seconds, (line) => {
      message = messageIn(line, 'protocol');
      return message ? 'done' : 'stray';
    });
    if (message) return readGreeting(message);
    const late = `it listed no subjects within ${seconds} s (see --timeout)`;
    throw new Error(this.#explained(loss === 'hang' ? late : `${this.#death} before it listed its subjects`));
  }

  /** Sends all the lines, whose ids count up from `firstId`. The outcomes end early at a hang or a crash. */
  async exchange(lines: readonly string[], firstId: number, seconds: number): Promise<CallOutcome[]> {
    const outcomes: CallOutcome[] = [];
    [this.#stray, this.#printed] = ['', ''];
    this.#requests.cork();
    for (const line of lines) this.#requests.write(`${line}\n`);
    this.#requests.uncork();
    const loss = await this.#listen(seconds, (line) => {
      const message = messageIn(line, 'id');
      if (message?.id !== firstId + outcomes.length || !('result' in message || 'error' in message)) return 'stray';
      this.#stray = '';
      return outcomes.push(readOutcome(message)) === lines.length ? 'done' : 'more';
    });
    if (!loss) return outcomes;
    const error = this.#explained(loss === 'hang' ? `no answer within ${seconds} s` : `${this.#death}`);
    await this.close();
    return [...outcomes, { error, cause: loss }];
  }

  /** The end of what was printed since the last exchange began. */
  async printed(): Promise<string> {
    // It was written before the reply, but to another pipe. A whole turn of the event loop reads all that waits there.
    await setImmediate();
    await setImmediate();
    return this.#printed.trimEnd();
  }

  async close(): Promise<void> {
    await this.#group.end();
    for (const stream of this.#group.leader.stdio) stream?.destroy();
  }

  /** Time is counted in ticks of this thread, so that its own work, or a suspended machine, is not held against the subject. */
  #listen(seconds: number, take: (line: string) => 'stray' | 'more' | 'done'): Promise<'hang' | 'crash' | undefined> {
    return new Promise((resolve) => {
      let [silent, lingered] = [0, 0];
      const finish = (loss?: 'hang' | 'crash'): void => {
        clearInterval(clock);
        [this.#onLine, this.#onClose] = [() => false, () => {}];
        resolve(loss);
      };
      const clock = setInterval(() => {
        if (this.#death !== undefined) {
          if (++lingered > LINGER_TICKS) finish('crash');
        } else if (++silent * TICK_MS > seconds * 1000 + TICK_MS) finish('hang');
      }, TICK_MS);
      this.#onClose = () => finish('crash');
      this.#onLine = (line) => {
        const state = take(line);
        if (state === 'done') finish();
        if (state === 'more') silent = 0;
        return state !== 'stray';
      };
      if (this.#closed) finish('crash');
    });
  }

  #keep(text: string): void {
    const whole = this.#printed + text;
    this.#printed = whole.length > KEPT_OUTPUT ? `…${whole.slice(-KEPT_OUTPUT)}` : whole;
  }

  #readLines(stream: Readable): void {
    let start = '';
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = start + lines[0];
      start = lines.pop() as string;
      if (start.length > LONGEST_LINE) start = start.slice(-LONGEST_LINE / 2);
      for (const line of lines) {
        if (this.#onLine(line) || line.trim() === '') continue;
        this.#stray = line.slice(0, 200);
        this.#keep(`${line}\n`);
      }
    });
  }

  #explained(reason: string): string {
    const exec = this.#source.language === 'exec';
    const parts = [reason];
    if (exec && this.#stray) parts.push(`Its last line was not the message that was due: ${this.#stray}`);
    else if (exec && this.#death === undefined) parts.push('Each message must end its line and be flushed');
    if (this.#death !== undefined && this.#printed.trim()) parts.push(`Its output ended:\n${this.#printed.trim()}`);
    return parts.join('. ');
  }
}
