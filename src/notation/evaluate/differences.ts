// How two numbers compare, in the form that the search reads.
import { Rational } from '../../exact/rational.ts';
import { roughly } from '../../exact/real/arithmetic.ts';
import type { Interval, Sign } from '../../exact/real/enclosures.ts';
import { blur, middle, scaledBy } from '../../exact/real/interval.ts';
import type { Real, Reals } from '../../exact/real/reals.ts';
import type { Difference } from '../../logic/check.ts';

export interface Measured extends Difference {
  /** Its sign is known, and its size to a few digits. */
  readonly isSharp: boolean;
}

const SHARP = 1e-4;

export const UNKNOWN: Measured = { sign: undefined, relative: 0, absolute: 0, isVoid: false, isSharp: false };
/** Mostly a member that is compared with itself. As a gap of 0, it would hide those of all the other pairs. */
export const NO_GUIDE: Measured = { ...UNKNOWN, isVoid: true };
export const EQUAL: Measured = { ...UNKNOWN, sign: 0, isSharp: true };
const VOID: Measured = { ...EQUAL, isVoid: true };

/** Keeps a size within the doubles, and away from 0. */
function signed(sign: -1 | 1, size: number, most: number): number {
  return sign * Math.min(Math.max(Math.abs(size), Number.MIN_VALUE), most);
}

function measured(sign: Sign, gap: Interval, left: Interval, right: Interval): Measured {
  if (sign === undefined) return UNKNOWN;
  if (sign === 0) return roughly.sign(left) === 0 ? VOID : EQUAL;
  const twice = (side: Interval): number => scaledBy(Math.abs(side.low + side.high), side.exponent - gap.exponent);
  return {
    sign,
    relative: signed(sign, (gap.low + gap.high) / (twice(left) + twice(right)), 1),
    absolute: signed(sign, middle(gap), Number.MAX_VALUE),
    isVoid: false,
    isSharp: blur(gap) < SHARP,
  };
}

export function roughDifference(left: Interval, right: Interval): Measured {
  const gap = roughly.sub(left, right);
  return measured(roughly.sign(gap), gap, left, right);
}

export function realDifference<T>(reals: Reals<T>, left: Real<T>, right: Real<T>): Measured {
  if (left instanceof Rational && right instanceof Rational && left.eq(right)) return left.sign === 0 ? VOID : EQUAL;
  if (typeof left === 'number' || typeof right === 'number') {
    const sign = reals.compare(left, right) as -1 | 0 | 1;
    return { ...EQUAL, sign, relative: sign, absolute: sign * Number.MAX_VALUE };
  }
  const gap = reals.sub(left, right) as Exclude<Real<T>, number>;
  return measured(reals.sign(gap), reals.rough(gap), reals.rough(left), reals.rough(right));
}
