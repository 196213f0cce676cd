// What one attempt at a proof remembers, how much work it may do, and how it stops.

/** The check did something that has no translation. The check's own `catch` never sees this. */
export class Unsupported extends Error {
  /** It looked at the number or the order of the atoms, so a proof for a few atoms would say little. */
  readonly counts: boolean;
  readonly operation: string;

  constructor(operation: string, advice: string, counts = false) {
    super(`${operation}: ${advice}`);
    [this.counts, this.operation] = [counts, operation];
  }
}

export class TooLarge extends Error {}

export const MOST_IDS: number = 2 ** 26;

const tables: Map<unknown, unknown>[] = [];
let stepsLeft = 0;
let lastId = 0;
let calls = 0;
let lastMoment = 0;

/** Steps are a rough count, so an attempt also ends when it has used this much processor time. */
const microsecondsFor = (steps: number): number => 5e6 + 2 * steps;

/** A function that makes each key's value once in an attempt. Equal terms are therefore one object. */
export function remembered<V>(): <W extends V>(key: unknown, make: () => W) => W {
  const table = new Map<unknown, V>();
  tables.push(table);
  return <W extends V>(key: unknown, make: () => W): W => {
    const found = table.get(key);
    if (found !== undefined || table.has(key)) return found as W;
    const value = make();
    table.set(key, value);
    return value;
  };
}

export function nextId(): number {
  if (++lastId >= MOST_IDS) spend(Infinity);
  return lastId;
}

/** Work is counted in steps and not in seconds, so that a busy machine gives the same answer. */
export function spend(steps: number): void {
  stepsLeft -= steps;
  const isLate = ++calls % 1024 === 0 && process.cpuUsage().user > lastMoment;
  if (stepsLeft < 0 || isLate) throw new TooLarge('its formulas grow too large, or it has too many branches');
}

export function beginAttempt(steps: number): void {
  for (const table of tables) table.clear();
  lastId = 0;
  allowSteps(steps);
}

export const stepsRemaining = (): number => Math.max(0, stepsLeft);

export function allowSteps(steps: number): void {
  [stepsLeft, lastMoment] = [steps, process.cpuUsage().user + microsecondsFor(steps)];
}
