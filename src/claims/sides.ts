// How the two sides of a comparison stand to each other.
import { format } from '../domains/shown.ts';
import { Rational, rational } from '../exact/rational.ts';
import { type Comparison, type Difference, type Evaluated, isList, type Side } from '../logic/check.ts';

/** None for an exact claim. */
export type Tolerance =
  | {
      readonly tolerance: number;
      /** Otherwise it is relative above 1, and absolute below. */
      readonly relative?: boolean;
      /** Sides that differ by no more than this, and get no tolerance, cannot be told apart. */
      readonly rounding?: number;
      /** Whether two sides may have the absolute part of the tolerance. All may by default. */
      readonly admits?: (left: number, right: number) => boolean;
    }
  | undefined;

/** Doubles, compared as they are. */
export const NO_TOLERANCE: Tolerance = { tolerance: 0 };

/** Smaller numbers have been through underflow, or are close to it, and have lost digits. */
export const LEAST_FULL_DOUBLE = 1e-280;
/** Doubles this close have too few digits in their difference. */
const CANCELLED = 1e-9;

export class UndeclaredDoubles extends TypeError {}

export function exactly(side: Side): Rational {
  if (side instanceof Rational || typeof side === 'number' || typeof side === 'string') return rational(side);
  throw new TypeError(`${format(side)} cannot be compared with a number`);
}

/** NaN and infinite doubles throw: they must not pass. */
export function doubleOf(side: Side): number {
  return typeof side === 'number' && Number.isFinite(side) ? side : Rational.nearestDouble(exactly(side));
}

/** The sign of left − right: 0 within the tolerance, which a strict inequality does not get. */
export function order(left: Side, right: Side, allowed: Tolerance, isStrict = false): Difference['sign'] {
  const areDoubles = typeof left === 'number' && typeof right === 'number';
  if (allowed === undefined) {
    const sign = exactly(left).compare(exactly(right)) as -1 | 0 | 1;
    if (!areDoubles || (Number.isInteger(left) && Number.isInteger(right))) return sign;
    throw new UndeclaredDoubles(
      `${left} and ${right} are doubles: compare Rationals, or declare numeric: { tolerance, reason }`,
    );
  }
  const { relative, rounding, admits } = allowed;
  const tolerance = isStrict ? 0 : allowed.tolerance;
  const [x, y] = [doubleOf(left), doubleOf(right)];
  const floor = relative || (admits && !admits(x, y)) ? LEAST_FULL_DOUBLE : 1;
  const share = Math.abs(x - y) / Math.max(floor, Math.abs(x), Math.abs(y));
  if (tolerance > 0 && share <= tolerance) return 0;
  if (tolerance === 0 && rounding !== undefined && share <= rounding) return undefined;
  return (areDoubles || x !== y ? Math.sign(x - y) + 0 : exactly(left).compare(exactly(right))) as -1 | 0 | 1;
}

export function differenceBetween(left: Side, right: Side, allowed: Tolerance): Difference {
  const [x, y] = [doubleOf(left), doubleOf(right)];
  const size = Math.abs(x) + Math.abs(y);
  if (!Number.isFinite(size)) {
    const sign = exactly(left).compare(exactly(right)) as -1 | 0 | 1;
    return { sign, relative: sign, absolute: sign, isVoid: false };
  }
  let absolute = x - y;
  if (Math.abs(absolute) <= CANCELLED * size && (typeof left !== 'number' || typeof right !== 'number')) {
    const [a, b] = [exactly(left), exactly(right)];
    absolute = a.eq(b) ? 0 : Rational.nearestDouble(a.sub(b));
  }
  const sign = allowed ? order(left, right, allowed) : (Math.sign(absolute) as -1 | 0 | 1);
  return { sign, relative: absolute / (size || 1), absolute, isVoid: size === 0 };
}

export function differenceOf(fact: Comparison | Evaluated, allowed: Tolerance): Difference {
  return 'difference' in fact ? fact.difference : differenceBetween(fact.left, fact.right, allowed);
}

/** The numbers that two sides pair up. Undefined if they are words, booleans or lists that do not match. */
export function pairsIn(left: Side, right: Side): [Side, Side][] | undefined {
  if (!isList(left) && !isList(right)) {
    return [left, right].some((side) => side instanceof Rational || typeof side === 'number')
      ? [[left, right]]
      : undefined;
  }
  if (!isList(left) || !isList(right) || left.length !== right.length) return undefined;
  const pairs = left.map((entry, i) => pairsIn(entry, right[i]));
  return pairs.includes(undefined) ? undefined : (pairs.flat() as [Side, Side][]);
}

/** The smaller side over the greater, were left ≤ right true. It is 0 where no constant factor could close the gap. */
export function ratioOf({ relative, isVoid }: Difference): number {
  return isVoid || Math.abs(relative) >= 1 ? 0 : (1 + relative) / (1 - relative);
}
