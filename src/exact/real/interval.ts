// Enclosures in doubles, rounded outwards. The exponent is kept apart, so that exp(±1e12) is a number like any other.
//
// The greater end of an interval has a size within 2^±200, and the other is 0 or above 2^−450. So no operation on ends
// overflows or underflows, and each has a relative error of at most 2^−53.
import { Rational } from '../rational.ts';
import { bitLength } from '../words.ts';
import { type Enclosures, type Interval, type Sign, TooCostly, UNDECIDED } from './enclosures.ts';

const TWOS = [1];
while (TWOS.length < 1024) TWOS.push(2 * TWOS[TWOS.length - 1]);
const twoTo = (n: number): number => (n < 0 ? 1 / TWOS[-n] : TWOS[n]);

const [LARGE, SMALL, NEGLIGIBLE] = [200, -200, -450].map(twoTo);
/** For one correctly rounded operation. */
const ONE_ROUNDING = twoTo(-52);
/** For a few of them, or for a function of `Math`. Those are not correctly rounded, but err by less than one unit. */
const LOOSELY = twoTo(-49);
/** Sums of two exponents must be exact. */
const MOST_EXPONENT = 4e15;
const MOST_ARGUMENT = 1e15;

/** The nearest double of a fraction is slow to find unless it is this short. */
const SHORT = 1n << 40n;

const NOTHING: Interval = { low: 0, high: 0, exponent: 0 };

function outwards(from: number, to: number, exponent: number, error: number): Interval {
  const low = from - Math.abs(from) * error;
  const high = to + Math.abs(to) * error;
  const isUsual = exponent === 0 && (low > SMALL ? high < LARGE : high < -SMALL && low > -LARGE);
  return isUsual ? { low, high, exponent } : rescaled(low, high, exponent);
}

function rescaled(from: number, to: number, exponent: number): Interval {
  const size = Math.max(-from, to);
  if (size === 0) return NOTHING;
  const total = exponent + Math.round(Math.log2(size));
  if (total > MOST_EXPONENT) throw new TooCostly('a number is too large to work with');
  if (total < -MOST_EXPONENT) return { low: from < 0 ? -1 : 0, high: to > 0 ? 1 : 0, exponent: -MOST_EXPONENT };
  const kept = Math.abs(total) < 200 ? 0 : total;
  const factor = twoTo(exponent - kept);
  const lower = (end: number): number => {
    const scaled = end * factor;
    return Math.abs(scaled) > NEGLIGIBLE ? scaled : end < 0 ? -NEGLIGIBLE : 0;
  };
  return { low: lower(from), high: -lower(-to), exponent: kept };
}

/** A lower bound on end·2^shift, for shift ≤ 0. */
function shiftedDown(end: number, shift: number): number {
  if (shift >= -300) return end * twoTo(shift);
  return end < 0 ? end * twoTo(-300) : 0;
}

function atExponent(a: Interval, exponent: number): Interval {
  if (a.exponent === exponent) return a;
  const shift = a.exponent - exponent;
  return { low: shiftedDown(a.low, shift), high: -shiftedDown(-a.high, shift), exponent };
}

/** `combine` gets both at one exponent. That of 0 is no guide, so it takes the other's. */
function aligned(
  a: Interval,
  b: Interval,
  combine: (a: Interval, b: Interval, exponent: number) => Interval,
): Interval {
  if (a.exponent === b.exponent) return combine(a, b, a.exponent);
  if (a === NOTHING || b === NOTHING) return combine(a, b, a.exponent + b.exponent);
  const exponent = Math.max(a.exponent, b.exponent);
  return combine(atExponent(a, exponent), atExponent(b, exponent), exponent);
}

const plus = (a: Interval, b: Interval, exponent: number): Interval =>
  outwards(a.low + b.low, a.high + b.high, exponent, ONE_ROUNDING);
const greater = (a: Interval, b: Interval, exponent: number): Interval =>
  outwards(Math.max(a.low, b.low), Math.max(a.high, b.high), exponent, 0);
const both = (a: Interval, b: Interval, exponent: number): Interval =>
  outwards(Math.min(a.low, b.low), Math.max(a.high, b.high), exponent, 0);

function spanning(p: number, q: number, r: number, s: number, exponent: number): Interval {
  return outwards(Math.min(p, q, r, s), Math.max(p, q, r, s), exponent, ONE_ROUNDING);
}

/** A double, which is taken as exact. */
export function point(value: number): Interval {
  return outwards(value, value, 0, 0);
}

const LN2 = outwards(Math.LN2, Math.LN2, 0, ONE_ROUNDING);

function ofFraction(value: Rational): Interval {
  if (value.sign === 0) return NOTHING;
  const { denominator } = value;
  const quotient = denominator < SHORT ? Rational.nearestDouble(value) : Number(value.numerator) / Number(denominator);
  if (Math.abs(quotient) > SMALL && Math.abs(quotient) < LARGE) return outwards(quotient, quotient, 0, LOOSELY / 2);
  const [top, bottom] = [value.abs().numerator, denominator].map((part) => Math.max(0, bitLength(part) - 100));
  const leading = Number(value.numerator >> BigInt(top)) / Number(denominator >> BigInt(bottom));
  return outwards(leading, leading, top - bottom, LOOSELY / 2);
}

function exp(a: Interval): Interval {
  const { low, high } = a.exponent < 0 ? atExponent(a, 0) : a;
  const isVast = a.exponent > 0;
  if (!isVast && low > -100 && high < 100) return outwards(Math.exp(low), Math.exp(high), 0, LOOSELY);
  if (scaledBy(high, isVast ? a.exponent : 0) < -MOST_ARGUMENT) return { low: 0, high: 1, exponent: -MOST_ARGUMENT };
  if (low > (isVast ? 0 : MOST_ARGUMENT)) throw new TooCostly('exp of more than 1e15 is too large to work with');
  if (isVast || high > MOST_ARGUMENT) throw UNDECIDED;
  // e^a = 2^n·e^(a − n·log 2).
  const n = Math.round(high / Math.LN2);
  const rest = intervals.add(a, intervals.mul(point(-n), LN2));
  return outwards(rest.low < -300 ? 0 : Math.exp(rest.low), Math.exp(rest.high), n, LOOSELY);
}

/** For f increasing, with |f(x) − x| ≤ x² near 0. */
function nearIdentity(f: (x: number) => number, a: Interval): Interval {
  if (a.exponent < 0) return outwards(a.low, a.high, a.exponent, ONE_ROUNDING);
  if (a.exponent > 0 || a.low <= -1 || a.high > 1) throw UNDECIDED;
  return outwards(f(a.low), f(a.high), 0, LOOSELY);
}

function sign({ low, high }: Interval): Sign {
  return low > 0 ? 1 : high < 0 ? -1 : low === high ? 0 : undefined;
}

export function minus(a: Interval, b: Interval): Interval {
  if (a.exponent !== b.exponent) return intervals.add(a, intervals.neg(b));
  return outwards(a.low - b.high, a.high - b.low, a.exponent, ONE_ROUNDING);
}

export const intervals: Enclosures<Interval> = {
  of: ofFraction,
  add: (a, b) => (a.exponent === b.exponent ? plus(a, b, a.exponent) : aligned(a, b, plus)),
  neg: (a) => (a === NOTHING ? a : { low: -a.high, high: -a.low, exponent: a.exponent }),
  mul(a, b) {
    if (a === NOTHING || b === NOTHING) return NOTHING;
    const exponent = a.exponent + b.exponent;
    if (a.low >= 0 && b.low >= 0) return outwards(a.low * b.low, a.high * b.high, exponent, ONE_ROUNDING);
    return spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high, exponent);
  },
  div(a, b) {
    if (!sign(b)) throw UNDECIDED;
    return spanning(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high, a.exponent - b.exponent);
  },
  max(a, b) {
    // Aligning would blur a small positive number beside a large negative one.
    if (a.low >= 0 && b.high <= 0) return a;
    return b.low >= 0 && a.high <= 0 ? b : aligned(a, b, greater);
  },
  hull: (a, b) => aligned(a, b, both),
  sqrt({ low, high, exponent }) {
    if (low < 0) throw UNDECIDED;
    const half = Math.floor(exponent / 2);
    const odd = twoTo(exponent - 2 * half);
    return outwards(Math.sqrt(low * odd), Math.sqrt(high * odd), half, ONE_ROUNDING);
  },
  exp,
  log({ low, high, exponent }) {
    if (low <= 0) throw UNDECIDED;
    const ofEnds = outwards(Math.log(low), Math.log(high), 0, LOOSELY);
    return exponent === 0 ? ofEnds : intervals.add(ofEnds, intervals.mul(point(exponent), LN2));
  },
  expm1: (a) => nearIdentity(Math.expm1, a),
  log1p: (a) => nearIdentity(Math.log1p, a),
  sign,
  rough: (a) => a,
};

/** x·2^exponent as a double, which may be 0 or infinite. */
export function scaledBy(x: number, exponent: number): number {
  if (exponent === 0 || x === 0) return x;
  const half = Math.max(-1000, Math.min(1000, Math.round(exponent / 2)));
  return x * twoTo(half) * 2 ** (exponent - half);
}

export function middle({ low, high, exponent }: Interval): number {
  return scaledBy((low + high) / 2, exponent);
}

/** Its width over its size: about 10^−n if n digits are known, and at least 1 if its sign is not. */
export function blur({ low, high }: Interval): number {
  return low === high ? 0 : (high - low) / Math.max(-low, high);
}
