// Comparing what came back with the right answer.
import { Rational } from '../../exact/rational.ts';
import { allowance, type Conventions } from './conventions.ts';
import type { Assertion, Value } from './kind.ts';

/** Exact where the right value is rational. */
export type Quantity = Rational | number;
/** A quantity, the labels that are right, or null where anything goes. */
export type Entry = Quantity | readonly number[] | null;
export type Answer = Quantity | readonly Entry[];

export function toDouble(quantity: Quantity): number {
  return quantity instanceof Rational ? quantity.toNumber() : quantity;
}

export function isList(answer: Answer): answer is readonly Entry[] {
  return Array.isArray(answer);
}

/** Fractions as text, for a report. */
export function plainAnswer(answer: Answer): unknown {
  return JSON.parse(JSON.stringify(answer));
}

function missOf(got: number, right: Entry, within: (size: number) => number, entry?: number): Assertion | undefined {
  if (right === null) return undefined;
  if (typeof right === 'object' && !(right instanceof Rational)) {
    return right.includes(got) ? undefined : { form: 'among', entry: entry ?? 0, allowed: right };
  }
  const value = toDouble(right);
  const [low, high] = [value - within(value), value + within(value)];
  return got >= low && got <= high ? undefined : { form: 'between', entry, low, high };
}

/** The first assertion that `got` breaks, if any. `rounding` is an error that no correct code could avoid. */
export function miss(got: Value, right: Answer, conventions: Conventions, rounding = 0): Assertion | undefined {
  const within = (size: number): number => Math.max(allowance(size, conventions), rounding);
  if (!isList(right)) return missOf(got as number, right, within);
  for (const [i, entry] of right.entries()) {
    const broken = missOf((got as readonly number[])[i], entry, within, i);
    if (broken) return broken;
  }
  return undefined;
}
