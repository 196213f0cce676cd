// A worker's own side: it answers requests, and shows that it is not stuck.
import { writeSync } from 'node:fs';

/** A worker's functions. They take and return plain data. */
export type Requests = Record<string, (...inputs: never[]) => unknown>;

/** `uncaught` is what was thrown outside any request. */
export type Reply = { id: number; answer: unknown } | { id: number; refusal: string } | { uncaught: string };

export const PULSE_DESCRIPTOR = 4;
const PULSE_MS = 100;
let lastBeat = 0;

/** Starts the time limit afresh. It is synchronous, so it works from a loop that never yields. */
export function beat(): void {
  if (performance.now() - lastBeat < PULSE_MS) return;
  lastBeat = performance.now();
  writeSync(PULSE_DESCRIPTOR, '.');
}

/** Time that this process spends idle, waiting for `work`, does not count against the limit. */
export function patiently<Result>(work: Promise<Result>): Promise<Result> {
  const pulse = setInterval(beat, PULSE_MS);
  return work.finally(() => clearInterval(pulse));
}

export function serve(requests: Requests): void {
  const { stdout } = process;
  const send = process.send?.bind(process);
  // Users' code must not take the channel for its own.
  process.send = undefined;
  // What was printed leaves first: the process may be ended as soon as it has replied.
  const reply = (message: Reply): unknown => stdout.write('', () => send?.(message));
  process.on('uncaughtException', (error) => reply({ uncaught: String(error) }));
  process.on('message', async ([id, name, ...inputs]: [number, string, ...never[]]) => {
    try {
      reply({ id, answer: await requests[name](...inputs) });
    } catch (error) {
      reply({ id, refusal: error instanceof Error ? error.message : String(error) });
    }
  });
}
