// An enclosure is an interval that is sure to hold a real number. There are two kinds: interval.ts and long-interval.ts.
import type { Rational } from '../rational.ts';

/** Undefined where the enclosure holds 0 and something else. */
export type Sign = -1 | 0 | 1 | undefined;

/** The interval [low, high]·2^exponent. */
export interface Interval {
  readonly low: number;
  readonly high: number;
  readonly exponent: number;
}

/** Each operation throws `UNDECIDED` unless it has a finite value on the whole of its arguments. */
export interface Enclosures<T> {
  of(value: Rational): T;
  add(a: T, b: T): T;
  neg(a: T): T;
  mul(a: T, b: T): T;
  div(a: T, b: T): T;
  max(a: T, b: T): T;
  /** It holds both. */
  hull(a: T, b: T): T;
  sqrt(a: T): T;
  exp(a: T): T;
  log(a: T): T;
  /** exp(a) − 1 and log(1 + a), for |a| ≤ ½. They stay sharp however small a is. */
  expm1(a: T): T;
  log1p(a: T): T;
  sign(a: T): Sign;
  /** The same in doubles. */
  rough(a: T): Interval;
}

/** The enclosures are too wide to go on, as when a divisor may or may not be 0. It is one object, since it is common. */
export const UNDECIDED: Error = new Error('the enclosures are too wide to decide this');

/** The work was refused before it was done. It says nothing about the value. */
export class TooCostly extends Error {
  override readonly name = 'TooCostly';
}

export function magnitude<T>(kind: Enclosures<T>, a: T, zero: T): T {
  const sign = kind.sign(a);
  if (sign === undefined) return kind.max(kind.max(a, kind.neg(a)), zero);
  return sign < 0 ? kind.neg(a) : a;
}

/** a^n for a whole n ≥ 1, by squaring. */
export function repeatedProduct<T>(kind: Enclosures<T>, a: T, n: number): T {
  if (n === 1) return a;
  const half = repeatedProduct(kind, a, Math.floor(n / 2));
  const square = kind.mul(half, half);
  return n % 2 === 0 ? square : kind.mul(square, a);
}
