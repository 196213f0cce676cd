// Numbers as the notation has them: real, infinite, or without a value.
import { ONE, type Rational } from '../../../exact/rational.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import {
  and,
  differenceOf,
  FALSE,
  type Formula,
  NEGATIVE,
  NIL,
  negation,
  or,
  POSITIVE,
  type Signs,
  TRUE,
} from '../../algebra/formula.ts';
import { constant, type Polynomial } from '../../algebra/polynomial.ts';
import { AT_MOST } from '../terms/evident.ts';
import { indicatorOf } from '../terms/folds.ts';
import { exponential, logarithm, root } from '../terms/functions.ts';
import { scaled } from '../terms/named.ts';
import { chosen, magnitude, multiplied, positivePart, raised, reciprocal, signIs, step } from '../terms/steps.ts';

/** Wherever `fails` is false the number has a value: +∞ where `above`, −∞ where `below`, and otherwise `value`. */
export interface Extended {
  readonly value: Polynomial;
  readonly above: Formula;
  readonly below: Formula;
  /** It may also hold where there is a value, and then there is no proof. */
  readonly fails: Formula;
}

export interface Truth {
  readonly holds: Formula;
  readonly fails: Formula;
}

const GREATEST_EXPONENT = 400;

export const real = (value: Polynomial, fails: Formula = FALSE): Extended => ({
  value,
  above: FALSE,
  below: FALSE,
  fails,
});
export const infinite = ({ above, below }: Extended): Formula => or([above, below]);
export const notReal = (a: Extended): Formula => or([a.fails, infinite(a)]);

/** `and`, which sees that two signs of one value exclude each other: 0·log 0 is then plainly finite. */
export function both(a: Formula, b: Formula): Formula {
  if (b.kind === 'or') return or(b.parts.map((part) => both(a, part)));
  if (a.kind !== 'sign' || b.kind !== 'sign' || differenceOf(a) !== differenceOf(b)) return and([a, b]);
  return signIs(differenceOf(a), a.signs & b.signs);
}

/** That it has one of the signs. */
export function signed(a: Extended, signs: Signs): Formula {
  const finite = and([negation(infinite(a)), signIs(a.value, signs)]);
  return or([finite, signs & POSITIVE ? a.above : FALSE, signs & NEGATIVE ? a.below : FALSE]);
}

export const negated = ({ value, above, below, fails }: Extended): Extended => ({
  value: scaled(value, -1),
  above: below,
  below: above,
  fails,
});

export function plus(a: Extended, b: Extended): Extended {
  const [above, below] = [or([a.above, b.above]), or([a.below, b.below])];
  const fails = or([a.fails, b.fails, both(a.above, b.below), both(a.below, b.above)]);
  return { value: a.value.add(b.value), above, below, fails };
}

/** 0·∞ is 0, as is 0 times whatever `value` the infinite factor has. */
export function times(a: Extended, b: Extended): Extended {
  const towards = (sign: Signs, opposite: Signs): Formula =>
    or(
      [
        [a, b],
        [b, a],
      ].flatMap(([x, y]) =>
        infinite(y) === FALSE ? [] : [both(signed(x, sign), y.above), both(signed(x, opposite), y.below)],
      ),
    );
  const [above, below] = [towards(POSITIVE, NEGATIVE), towards(NEGATIVE, POSITIVE)];
  return { value: multiplied(a.value, b.value), above, below, fails: or([a.fails, b.fails]) };
}

export const divided = (a: Extended, b: Extended): Extended =>
  times(a, real(reciprocal(b.value), or([notReal(b), signIs(b.value, NIL)])));

export function compared(a: Extended, relation: '=' | '≤' | '<', b: Extended): Truth {
  const finite = and([
    negation(infinite(a)),
    negation(infinite(b)),
    signIs(a.value.sub(b.value), { '=': NIL, '≤': AT_MOST, '<': NEGATIVE }[relation]),
  ]);
  const beyond = {
    '=': [and([a.above, b.above]), and([a.below, b.below])],
    '≤': [a.below, b.above],
    '<': [and([a.below, negation(b.below)]), and([b.above, negation(a.above)])],
  }[relation];
  return { holds: or([...beyond, finite]), fails: or([a.fails, b.fails]) };
}

/** Only the branch that is taken needs a value. */
export function branch({ holds, fails }: Truth, yes: Extended, no: Extended): Extended {
  const either = (field: 'above' | 'below' | 'fails'): Formula =>
    yes[field] === no[field] ? yes[field] : or([both(holds, yes[field]), both(negation(holds), no[field])]);
  const value = chosen(indicatorOf(holds), yes.value, no.value);
  return { value, above: either('above'), below: either('below'), fails: or([fails, either('fails')]) };
}

export function greater(a: Extended, b: Extended): Extended {
  const fails = or([a.fails, b.fails]);
  if (or([infinite(a), infinite(b)]) === FALSE) return real(b.value.add(positivePart(a.value.sub(b.value))), fails);
  return branch(compared(a, '≤', b), b, a);
}

export const absolute = (a: Extended): Extended => ({
  value: magnitude(a.value),
  above: infinite(a),
  below: FALSE,
  fails: a.fails,
});

export function log(a: Extended): Extended {
  return {
    value: logarithm(a.value),
    above: a.above,
    below: signed(a, NIL),
    fails: or([a.fails, signed(a, NEGATIVE)]),
  };
}

export function exp(a: Extended): Extended {
  return {
    value: chosen(indicatorOf(a.below), constant(0), exponential(a.value)),
    above: a.above,
    below: FALSE,
    fails: a.fails,
  };
}

export function sqrt(a: Extended): Extended {
  return { value: root(a.value), above: a.above, below: FALSE, fails: or([a.fails, signed(a, NEGATIVE)]) };
}

/** A negative base counts as having no value unless the exponent is a fixed whole number. */
export function power(base: Extended, exponent: Extended): Extended {
  const [a, b] = [base.value, exponent.value];
  const ofParts = or([notReal(base), notReal(exponent), both(signIs(b, NEGATIVE), signIs(a, NIL))]);
  const fixed = b.constant;
  if (fixed && fixed.denominator <= 2n && fixed.abs().gt(GREATEST_EXPONENT))
    throw new Unsupported('so high a power', `keep it below ${GREATEST_EXPONENT}`);
  if (fixed?.denominator === 1n) return real(raised(a, fixed.toNumber()), ofParts);
  const fails = or([ofParts, signIs(a, NEGATIVE)]);
  if (fixed?.denominator === 2n) return real(raised(root(a), Number(fixed.numerator)), fails);
  return real(chosen(step(a, NIL), step(b, NIL), exponential(multiplied(b, logarithm(a)))), fails);
}

export function choose(n: Extended, k: Rational): Extended {
  if (k.denominator !== 1n) return real(constant(0), TRUE);
  if (k.gt(GREATEST_EXPONENT)) throw new Unsupported('so large a choice', `keep it below ${GREATEST_EXPONENT}`);
  let value = constant(Number(k.sign >= 0));
  for (let i = 0; k.gt(i); i++) value = multiplied(value, scaled(n.value.sub(constant(i)), ONE.div(i + 1)));
  return real(value, notReal(n));
}
