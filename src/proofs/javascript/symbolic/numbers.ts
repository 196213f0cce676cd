// The methods of Rational, on polynomials.
import { Rational, type RationalLike } from '../../../exact/rational.ts';
import { rounding } from '../../../exact/rounding.ts';
import { UndefinedError } from '../../../exact/undefined-error.ts';
import { spend, Unsupported } from '../../algebra/attempt.ts';
import { factors } from '../../algebra/factor.ts';
import { NEGATIVE, NIL, POSITIVE, type Signs } from '../../algebra/formula.ts';
import { constant, Polynomial } from '../../algebra/polynomial.ts';
import { cancelled, cleared } from '../../algebra/signs.ts';
import { Inverse, inverse } from '../../algebra/variables.ts';
import { decide, signHere } from './paths.ts';
import { isPrimitive, refusal, Thrown, Whole } from './values.ts';

export type Fraction = Rational | Polynomial;

export const isFraction = (value: unknown): value is Fraction =>
  value instanceof Polynomial || value instanceof Rational;

export const isStackOverflow = (error: unknown): boolean =>
  error instanceof RangeError && error.message === 'Maximum call stack size exceeded';

/** Runs trusted code on real values. What it throws, the check may catch. */
export function natively<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    throw isStackOverflow(error) ? error : new Thrown(error);
  }
}

/** Runs code that makes fractions of its inputs. Of a rounded double it would make one that the check did not mean. */
export function exactly<T>(inputs: readonly unknown[], run: () => T): T {
  const before = rounding.doubles;
  const result = natively(run);
  const double = inputs.find((input) => typeof input === 'number' && !Number.isSafeInteger(input));
  if (double === undefined || rounding.doubles === before) return result;
  throw new Unsupported(
    `the rounded double ${double} as a fraction`,
    "write the fraction that is meant, as in '1/3', or a short decimal that bounds an irrational number",
  );
}

/** What `Rational.from` does. */
export function polynomialOf(value: unknown): Polynomial {
  if (value instanceof Polynomial) return value;
  if (value instanceof Whole) return value.value;
  if (!(value instanceof Rational) && !isPrimitive(value)) throw refusal('arithmetic', value);
  return constant(exactly([value], () => Rational.from(value as RationalLike)));
}

/** The value as the check holds it. Its divisors are not 0 in this run, since `reciprocal` has asked. */
export function fractionOf(value: Polynomial): Fraction {
  const simplest = cancelled(value);
  return simplest.constant ?? simplest;
}

export const compares = (a: Polynomial, signs: Signs, b: Polynomial): boolean => decide(signHere(a.sub(b), signs));

export function orderOf(a: Polynomial, b: Polynomial = constant(0)): number {
  return compares(a, POSITIVE, b) ? 1 : compares(a, NIL, b) ? 0 : -1;
}

function reciprocal(value: Polynomial): Polynomial {
  const inner = value.variables.find((each) => each instanceof Inverse);
  if (inner) {
    const { numerator, power } = cleared(value, inner);
    return reciprocal(numerator).mul(raised(inner.of, power));
  }
  const parts = value.constant ? [value] : [constant(value.terms[0].coefficient), ...factors(value)];
  if (parts.some((part) => compares(part, NIL, constant(0)))) throw new Thrown(new UndefinedError('division by zero'));
  return parts.map(inverse).reduce((a, b) => a.mul(b));
}

function raised(base: Polynomial, exponent: number): Polynomial {
  if (exponent < 0) return raised(reciprocal(base), -exponent);
  spend(exponent);
  return Array.from({ length: exponent }).reduce((total: Polynomial) => total.mul(base), constant(1));
}

type Method = (self: Polynomial, ...others: Polynomial[]) => Polynomial | boolean | number;

export const METHODS: Readonly<Record<string, Method>> = {
  add: (a, b) => a.add(b),
  sub: (a, b) => a.sub(b),
  mul: (a, b) => a.mul(b),
  div: (a, b) => a.mul(reciprocal(b)),
  mulAdd: (a, x, b, y) => a.mul(x).add(b.mul(y)),
  neg: (a) => constant(0).sub(a),
  complement: (a) => constant(1).sub(a),
  pow(a, { constant: exponent }) {
    if (exponent?.denominator !== 1n) throw refusal('a power that is not a fixed whole number');
    return raised(a, exponent.toNumber());
  },
  abs: (a) => (compares(a, NEGATIVE, constant(0)) ? constant(0).sub(a) : a),
  min: (a, b) => (compares(a, NEGATIVE, b) ? a : b),
  max: (a, b) => (compares(a, NEGATIVE, b) ? b : a),
  compare: (a, b) => orderOf(a, b),
  eq: (a, b) => compares(a, NIL, b),
  lt: (a, b) => compares(a, NEGATIVE, b),
  le: (a, b) => compares(a, NEGATIVE + NIL, b),
  gt: (a, b) => compares(a, POSITIVE, b),
  ge: (a, b) => compares(a, POSITIVE + NIL, b),
};
