// One run of a callback stands for its runs on all atoms, and may be repeated later. That is right only if the
// callback changes nothing that outlives it, and if nothing that it read changes afterwards.
import { Unsupported } from '../../algebra/attempt.ts';

/** A variable, or the contents of an object. */
export interface Cell {
  readonly owner: object | undefined;
  frozen: boolean;
}

const cells = new WeakMap<object, Cell>();
let current: object | undefined;

/** Runs code that may change only what it makes itself. */
export function isolated<T>(run: () => T): T {
  const outer = current;
  current = {};
  try {
    return run();
  } finally {
    current = outer;
  }
}

export const currentOwner = (): object | undefined => current;

export function made<T extends object>(object: T): T {
  cells.set(object, { owner: current, frozen: false });
  return object;
}

/** Undefined for an object that is older than the run. */
export const cellOf = (object: object): Cell | undefined => cells.get(object);

export function freeze<T extends object>(object: T): T {
  const cell = cells.get(object);
  if (cell) cell.frozen = true;
  return object;
}

export function noteRead(cell: Cell | undefined): void {
  if (cell && cell.owner !== current) cell.frozen = true;
}

export function requireWritable(cell: Cell | undefined, name: string, counts = false): void {
  if (cell && cell.owner === current && !cell.frozen) return;
  throw new Unsupported(
    `changing ${name}, which keeps state between atoms or between cases`,
    'return values instead, and add them with sum',
    counts,
  );
}
