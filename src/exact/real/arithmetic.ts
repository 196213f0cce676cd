// What evaluation asks of numbers, and the quickest way to give it: intervals of doubles throughout.
import { ONE, type Rational, ZERO } from '../rational.ts';
import { type Interval, magnitude, repeatedProduct, type Sign, UNDECIDED } from './enclosures.ts';
import { intervals, minus, point } from './interval.ts';

/** An operation may throw `UNDECIDED`, `TooCostly`, or an `UndefinedError` if it surely has no value. */
export interface Arithmetic<T> {
  of(value: Rational): T;
  add(a: T, b: T): T;
  sub(a: T, b: T): T;
  sum(terms: readonly T[]): T;
  neg(a: T): T;
  abs(a: T): T;
  mul(a: T, b: T): T;
  /** a·b + c·d. */
  mulAdd(a: T, b: T, c: T, d: T): T;
  div(a: T, b: T): T;
  min(a: T, b: T): T;
  max(a: T, b: T): T;
  /** A number that is one of the two. */
  either(a: T, b: T): T;
  sqrt(a: T): T;
  exp(a: T): T;
  log(a: T): T;
  power(a: T, b: T): T;
  wholePower(a: T, n: number): T;
  /** For whole numbers 0 ≤ k ≤ n. */
  binomial(n: number, k: number): T;
  /** The same number, as an enclosure if it is a fraction that has grown too long. */
  shortened(a: T): T;
  sign(a: T): Sign;
  /** The sign of a − b. */
  compare(a: T, b: T): Sign;
}

const [zero, one] = [intervals.of(ZERO), point(1)];
const { add, neg, mul, div, max, exp, log } = intervals;
const abs = (a: Interval): Interval => magnitude(intervals, a, zero);

const MOST_FACTORIAL = 100_000;
const factorials = [one];

function factorial(n: number): Interval {
  if (n > MOST_FACTORIAL) throw UNDECIDED;
  for (let i = factorials.length; i <= n; i++) factorials.push(mul(factorials[i - 1], point(i)));
  return factorials[n];
}

/** It leaves ±∞, and whatever has no value, `UNDECIDED`. */
export const roughly: Arithmetic<Interval> = {
  ...intervals,
  of: (value) => (value === ONE ? one : intervals.of(value)),
  sub: minus,
  sum: (terms) => (terms.length === 0 ? zero : terms.reduce(add)),
  abs,
  mulAdd: (a, b, c, d) => add(mul(a, b), mul(c, d)),
  min: (a, b) => neg(max(neg(a), neg(b))),
  either: intervals.hull,
  power: (a, b) => exp(mul(b, log(a))),
  wholePower(a, n) {
    if (n === 0) return one;
    const product = repeatedProduct(intervals, n % 2 === 0 ? abs(a) : a, Math.abs(n));
    return n > 0 ? product : div(one, product);
  },
  binomial: (n, k) => div(factorial(n), mul(factorial(k), factorial(n - k))),
  shortened: (a) => a,
  compare: (a, b) => intervals.sign(minus(a, b)),
};
