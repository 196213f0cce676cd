// Whether doubles took part in a case, and whether their rounding can explain its failure.
import { hasFewBits } from '../exact/doubles.ts';
import { type Nudge, noted, rounding } from '../exact/rounding.ts';
import type { Check, Side } from '../logic/check.ts';
import type { ForAllClaim } from './claim.ts';
import { type Judgement, judge } from './judge.ts';
import { differenceBetween, exactly, pairsIn, type Tolerance } from './sides.ts';

/** `losses` if the only doubles are the values of the logistic or the exponential loss. */
export type Doubles = 'doubles' | 'losses' | undefined;

/** Sides this close are within rounding: relative above 1, and absolute below. */
const ROUNDING = 1e-12;
/** Doubles are moved by up to this many units in their last place. A boolean gives no gap, so it takes more runs. */
const NUDGES = { units: 64, runs: 16, runsForBoolean: 80 };
/** A gap that such a move changes by this share of itself is made of rounding errors. */
const UNSTEADY = 0.25;
const ROUNDED_FUNCTIONS =
  'exp expm1 log log1p log2 log10 pow sqrt cbrt hypot sin cos tan asin acos atan sinh cosh tanh atanh';
/** The denominator of a rounded double is a multiple of this, and that of a decimal has as many fives as twos. */
const MANY_BITS = 2n ** 40n;

/** A result, and the doubles that took part in it. They are not counted again afterwards. */
export function withDoubles<T>(run: () => T): [T, Doubles] {
  const { doubles, losses, hasConstants } = rounding;
  try {
    const result = run();
    return [result, rounding.doubles > doubles ? 'doubles' : rounding.losses > losses ? 'losses' : undefined];
  } finally {
    rounding.doubles = doubles;
    rounding.losses = losses;
    rounding.hasConstants = hasConstants;
  }
}

/** Runs a case with every double that can be seen moved. A check on whole numbers may meet its first in `Math`. */
function nudged<T>(run: () => T, nudge: Nudge): [T, Doubles] {
  const functions = Math as unknown as Record<string, (...inputs: number[]) => number>;
  const originals = ROUNDED_FUNCTIONS.split(' ').map((name) => [name, functions[name]] as const);
  for (const [name, original] of originals) {
    functions[name] = (...inputs) => {
      const value = original(...inputs);
      return Number.isFinite(value) && !hasFewBits(value) ? noted(value, true) : value;
    };
  }
  rounding.nudge = nudge;
  try {
    return withDoubles(run);
  } finally {
    rounding.nudge = undefined;
    for (const [name, original] of originals) functions[name] = original;
  }
}

/**
 * Up or down, or not at all, by the double's own digits: equal doubles stay equal. A boolean hides its arithmetic, in
 * which even an exact double is rounded, and a small one may be added to 1.
 */
function nudgeOf(round: number, isBoolean: boolean): Nudge {
  // Each pair of runs has its own size, between half a unit and the most.
  const share = (Number.EPSILON / 2) * (2 * NUDGES.units) ** (((round >> 1) * 0.382) % 1);
  const bits = new Float64Array(1);
  const words = new Int32Array(bits.buffer);
  return (value, isRounded) => {
    if (!isRounded && !isBoolean) return value;
    bits[0] = value;
    const mixed = Math.imul(Math.imul(words[0] ^ words[1], 0x9e3779b1) ^ (round >> 1), 0x85ebca6b) >>> 16;
    const size = isBoolean && round % 4 >= 2 ? Math.max(1, Math.abs(value)) : value;
    return value + size * share * ((mixed % 3) - 1) * (round % 2 === 0 ? 1 : -1);
  };
}

/** The pairs of numbers in the comparison that is to blame. There are none if that is a boolean. */
function blamedPairs({ findings }: Judgement): NonNullable<ReturnType<typeof pairsIn>> {
  const fact = findings.at(-1)?.fact;
  return (fact && 'left' in fact && pairsIn(fact.left, fact.right)) || [];
}

function gapOf(judgement: Judgement): number {
  const gaps = blamedPairs(judgement).map(([left, right]) => differenceBetween(left, right, undefined).absolute);
  return gaps.reduce((widest, gap) => (Math.abs(gap) > Math.abs(widest) ? gap : widest), 0);
}

export interface Failure extends Judgement {
  readonly check: Check;
  readonly doubles: Doubles;
}

export interface Circumstances extends Pick<ForAllClaim, 'numeric' | 'hasRoundedConstants'> {
  /** Runs and judges the case again. It gives nothing if the case is then left out, or throws. */
  again(tolerance: Tolerance): Judgement | undefined;
}

function hasRoundedGap([left, right]: readonly Side[]): boolean {
  let { denominator } = exactly(left).sub(exactly(right));
  while (denominator % 10n === 0n) denominator /= 10n;
  return denominator % MANY_BITS === 0n;
}

/** The doubles behind a failed case, and whether it fails by no more than their rounding. If not, what is to blame. */
export function examineFailure(
  failure: Failure,
  { numeric, hasRoundedConstants, again }: Circumstances,
): Pick<Failure, 'doubles' | 'findings'> & { isRounding: boolean } {
  const pairs = blamedPairs(failure);
  let doubles = numeric && pairs.flat().some((side) => typeof side === 'number') ? 'doubles' : failure.doubles;
  if (hasRoundedConstants && pairs.some(hasRoundedGap)) doubles ??= 'doubles';
  if (pairs.length === 0)
    doubles ??= nudged(
      () => again(numeric),
      (value) => value,
    )[1];
  if (!doubles) return { doubles, findings: failure.findings, isRounding: false };

  const lenient = { tolerance: 0, ...numeric, rounding: ROUNDING };
  const clear = judge(failure.check, lenient);
  if (clear.truth !== false) return { doubles, findings: failure.findings, isRounding: true };
  const [gap, isBoolean] = [gapOf(clear), blamedPairs(clear).length === 0];
  const isRounding = [...Array(isBoolean ? NUDGES.runsForBoolean : NUDGES.runs).keys()].some((round) => {
    const [other] = nudged(() => again(lenient), nudgeOf(round, isBoolean));
    if (other?.truth !== false) return other !== undefined;
    const isSameBlame = other.findings.length === clear.findings.length;
    return isSameBlame && gap !== 0 && Math.abs(gapOf(other) - gap) > UNSTEADY * Math.abs(gap);
  });
  return { doubles, findings: clear.findings, isRounding };
}
