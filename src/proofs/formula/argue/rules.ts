// The rules of a proof. Each takes a fault, "this value has one of these signs", to a formula that follows from it.
// proofs-notes/rules.md has the proofs.
import { quotient } from '../../algebra/factor.ts';
import {
  and,
  differenceOf,
  type Formula,
  literal,
  mirrored,
  NEGATIVE,
  NIL,
  or,
  POSITIVE,
  quantified,
  type Signs,
  truth,
} from '../../algebra/formula.ts';
import { type Atom, constant, Polynomial, product } from '../../algebra/polynomial.ts';
import { cleared } from '../../algebra/signs.ts';
import { type Inverse, Step } from '../../algebra/variables.ts';
import { AT_LEAST, AT_MOST, evidentSigns, isWithin, NON_ZERO, times } from '../terms/evident.ts';
import { exponential } from '../terms/functions.ts';
import type { Applied } from '../terms/named.ts';
import { reduced, signIs } from '../terms/steps.ts';
import { sumOver } from '../terms/totals.ts';

/** value < 0, value ≤ 0 or value ≠ 0. */
export interface Fault {
  readonly value: Polynomial;
  readonly signs: Signs;
}

/** The fault again, given that some polynomial has one sign. */
export type Given = (sign: Signs) => Formula;

export const forMembers = (kind: 'every' | 'some', over: readonly Atom[], body: Formula): Formula =>
  over.reduceRight((inner, atom) => quantified(kind, atom, inner), body);

/** The sign that a part of a sum must have, if the whole has the fault and not all parts are 0. */
export const blamed = ({ signs }: Fault): Signs => (signs === NON_ZERO ? NON_ZERO : NEGATIVE);

export const someTerm = (fault: Fault, over: readonly Atom[], term: Polynomial): Formula =>
  forMembers('some', over, signIs(term, blamed(fault)));

/** What else can follow from the fault, beside `someTerm`: the value is Σ term + rest. */
export function besideTerms(
  fault: Fault,
  over: readonly Atom[],
  term: Polynomial,
): { rest: Formula; allZero: Formula } {
  // One monomial at a time, as the value's own sums were taken: together, 1/(1 + a) and a/(1 + a) would turn into 1.
  const byMonomial = (): Polynomial => term.mapTerms((each) => sumOver(over, Polynomial.of([each])));
  const atOnce = reduced(fault.value.sub(sumOver(over, term)));
  const rest = atOnce.constant || reduced(term) === term ? atOnce : reduced(fault.value.sub(byMonomial()));
  const allZero =
    fault.signs === AT_MOST ? and([forMembers('every', over, literal(term, NIL)), literal(rest, NIL)]) : truth(false);
  return { rest: literal(rest, blamed(fault)), allZero };
}

/** The value is `part` and the rest. Where it is at most 0, `isNeverZero` says which of the two takes the case of 0. */
export function inTwoParts(fault: Fault, part: Polynomial, isNeverZero: boolean): Formula[] {
  const [own, other] = isNeverZero ? [fault.signs, blamed(fault)] : [blamed(fault), fault.signs];
  return [literal(part, own), literal(reduced(fault.value.sub(part)), other)];
}

export const givenStep =
  ({ value, signs }: Fault, difference: Polynomial): Given =>
  (sign) =>
    literal(
      value.substitute((each) =>
        each instanceof Step && differenceOf(each.where) === difference
          ? constant(Number(each.where.signs === sign))
          : undefined,
      ),
      signs,
    );

export const givenDivisor =
  ({ value, signs }: Fault, divisor: Inverse): Given =>
  (sign) => {
    if (sign === NIL) return literal(value.powersOf(divisor)[0], signs);
    const { numerator, power } = cleared(value, divisor);
    return literal(reduced(numerator), sign === NEGATIVE && power % 2 === 1 ? mirrored(signs) : signs);
  };

export const givenFactor =
  ({ value, signs }: Fault, factor: Polynomial): Given =>
  (sign) =>
    sign === NIL
      ? truth((signs & NIL) !== 0)
      : literal(quotient(value, factor) as Polynomial, sign === NEGATIVE ? mirrored(signs) : signs);

/** For a + b·root, given the sign of a: where the two parts pull apart, the one with the greater square wins. */
export const givenBesideRoot =
  ({ value, signs }: Fault, root: Applied): Given =>
  (sign) => {
    const [a, b] = value.powersOf(root);
    const other = b.mul(product([root]));
    if (sign === NIL) return literal(other, signs);
    const squares = reduced(a.mul(a).sub(other.mul(other)));
    return or([
      and([literal(other, mirrored(sign)), literal(squares, times(sign, signs))]),
      and([truth((sign & signs) !== 0), literal(other, sign + NIL)]),
    ]);
  };

/** exp is increasing, and is 1 at 0. `scale` is positive. */
export const exponentiated = ({ value, signs }: Fault, scale: Polynomial): Formula =>
  literal(exponential(value.mul(scale)).sub(constant(1)), signs);

/** The faults of those three kinds that each follow from a comparison. An equation gives two. */
export function faultsOf(value: Polynomial, signs: Signs): Fault[] {
  const opposite = constant(0).sub(value);
  if (signs === NIL) return [value, opposite].map((each) => ({ value: each, signs: AT_MOST }));
  return [signs !== NON_ZERO && signs & POSITIVE ? { value: opposite, signs: mirrored(signs) } : { value, signs }];
}

/** From a comparison at every member: the sum of its multiples by a weight has the sign that they share, if they do. */
export function summed(every: Formula, weight: Polynomial): Formula | undefined {
  if (every.kind !== 'every' || every.body.kind !== 'sign') return undefined;
  const signs = times(every.body.signs, evidentSigns(weight));
  const isOneSided = isWithin(signs, AT_LEAST) || isWithin(signs, AT_MOST);
  return isOneSided ? literal(sumOver([every.atom], weight.mul(differenceOf(every.body))), signs) : undefined;
}
