import { format } from '../domains/shown.ts';
import { Rational, rational } from '../exact/rational.ts';
import type { Band, Check, Comparison, Side } from './facts.ts';

/** One comparison that a check made. */
export interface Finding {
  readonly fact: Comparison | Band;
  /** The check wanted this fact to be false. */
  readonly negated: boolean;
}

export interface Judgement {
  readonly holds: boolean;
  /** The comparisons that decided it. If it fails, the last is the one to blame. With none, nothing was tested. */
  readonly findings: readonly Finding[];
}

/** None for an exact claim. A tolerance is relative above 1 and absolute below, unless it is `relative` throughout. */
export type Tolerance = { readonly tolerance: number; readonly relative?: boolean } | undefined;

/** Doubles, compared as they are. */
export const NO_TOLERANCE: Tolerance = { tolerance: 0 };

/** Smaller numbers have been through underflow, or are close to it, and have lost digits. */
const LEAST_FULL_DOUBLE = 1e-280;

export type Bound = Finding & { readonly fact: Comparison };

/** The inequalities that a check asserted. */
export function boundsIn(findings: readonly Finding[], relations: readonly string[] = ['≤']): Bound[] {
  return findings.filter((finding): finding is Bound => relations.includes(finding.fact.relation) && !finding.negated);
}

export function judge(check: Check, tolerance: Tolerance): Judgement {
  const findings: Finding[] = [];
  return { holds: decide(check, false, tolerance, findings), findings };
}

/** Whether the check holds. `negated` only marks the findings. */
function decide(check: Check, negated: boolean, tolerance: Tolerance, findings: Finding[]): boolean {
  const inner = (part: Check): boolean => decide(part, negated, tolerance, findings);
  const aside = (part: Check): boolean => decide(part, false, tolerance, []);
  if (typeof check === 'boolean') return inner({ relation: '=', left: check, right: true, label: '' });
  if (isList(check)) return check.every(inner);
  switch (check?.relation) {
    case 'not':
      return !decide(check.check, !negated, tolerance, findings);
    case 'or':
      return check.checks.some(inner);
    case '⇒':
      return !aside(check.premise) || inner(check.conclusion);
    case '⇔':
      return inner({ relation: '=', left: aside(check.first), right: aside(check.second), label: check.label });
    case 'in':
      findings.push({ fact: check, negated });
      return (
        order(check.low, check.statistic, NO_TOLERANCE) <= 0 && order(check.statistic, check.high, NO_TOLERANCE) <= 0
      );
    case '=':
    case '≤':
    case '<':
    case 'same set':
      findings.push({ fact: check, negated });
      return compare(check, tolerance);
    default:
      throw new TypeError(
        (check as unknown) instanceof Promise
          ? 'a check must not be async'
          : `a check must return equal(…), atMost(…), another fact or a list of them, not ${format(check)}`,
      );
  }
}

export function isList<T>(value: T | readonly T[]): value is readonly T[] {
  return Array.isArray(value);
}

function compare({ relation, left, right }: Comparison, tolerance: Tolerance): boolean {
  if (relation === '≤') return order(left, right, tolerance) <= 0;
  if (relation === '<') return order(left, right, tolerance && NO_TOLERANCE) < 0;
  if (relation === '=') return same(left, right, tolerance);
  if (!isList(left) || !isList(right)) throw new TypeError('sameSet compares two lists');
  const within = (some: readonly Side[], all: readonly Side[]): boolean =>
    some.every((a) => all.some((b) => same(a, b, tolerance)));
  return within(left, right) && within(right, left);
}

function same(left: Side, right: Side, tolerance: Tolerance): boolean {
  if (isList(left) && isList(right)) {
    return left.length === right.length && left.every((entry, i) => same(entry, right[i], tolerance));
  }
  if (typeof left === typeof right && (typeof left === 'string' || typeof left === 'boolean')) return left === right;
  return order(left, right, tolerance) === 0;
}

function exactly(side: Side): Rational {
  if (side instanceof Rational || typeof side === 'number' || typeof side === 'string') return rational(side);
  throw new TypeError(`${format(side)} cannot be compared with a number`);
}

export function exactSides(left: Side, right: Side): [Rational, Rational] {
  return [exactly(left), exactly(right)];
}

/** The sign of left − right, which is 0 within the tolerance. NaN and infinities throw: they must not pass. */
export function order(left: Side, right: Side, allowed: Tolerance): number {
  const [a, b] = exactSides(left, right);
  if (allowed === undefined) {
    if (typeof left === 'number' && typeof right === 'number' && !(Number.isInteger(left) && Number.isInteger(right))) {
      throw new TypeError(
        `${left} and ${right} are doubles: compare Rationals, or declare numeric: { tolerance, reason }`,
      );
    }
    return a.compare(b);
  }
  const { tolerance, relative } = allowed;
  const [x, y] = [a.toNumber(), b.toNumber()];
  const size = Math.max(relative ? LEAST_FULL_DOUBLE : 1, Math.abs(x), Math.abs(y));
  return tolerance > 0 && Math.abs(x - y) <= tolerance * size && size < Number.POSITIVE_INFINITY ? 0 : a.compare(b);
}
