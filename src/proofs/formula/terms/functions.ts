// Logarithms, exponentials and roots, in a normal form. So that the laws for products need no conditions, `logarithm` is
// log |a| with 0 at 0, and `root` is √|a|. Where the user's log or sqrt differs from those is the business of lower/.
import { Rational, rational, ZERO } from '../../../exact/rational.ts';
import { and, type Formula, literal, NEGATIVE, NIL, or, POSITIVE, TRUE } from '../../algebra/formula.ts';
import {
  constant,
  type Monomial,
  type Polynomial,
  product,
  unique,
  type Variable,
  variable,
} from '../../algebra/polynomial.ts';
import { inverse } from '../../algebra/variables.ts';
import { AT_LEAST, AT_MOST, evidentSigns, isEvidently, NON_ZERO } from './evident.ts';
import { Applied, type Operator, onlyVariable, scaled, sumOf } from './named.ts';
import { byFactors, chosen, isRoot, lifted, magnitude, multiplied, raised, step } from './steps.ts';

/** exp(n·t) is the nth power of exp(t) up to this n. */
const GREATEST_MULTIPLE = 6;
const GREATEST_TRIAL_DIVISOR = 200n;

const applied = (operator: Operator, inputs: readonly Polynomial[]): Polynomial =>
  variable(`${operator.name} ${inputs.map(({ id }) => id)}`, () => new Applied(operator, [], inputs));

export const isLogarithm = (each: Variable | undefined): each is Applied =>
  each instanceof Applied && each.definition === LOG;
export const isExponential = (each: Variable | undefined): each is Applied =>
  each instanceof Applied && each.definition === EXP;

/** Values in a case are rounded. They only guide the search for a proof, and check the lowering. */
const rounded = (f: (a: number) => number, a: Rational): Rational =>
  Rational.ofDouble(Math.max(-1e300, Math.min(1e300, f(Rational.nearestDouble(a)))));

/** Bounds of 9 digits on a positive number of which a double has 13 right. */
function near(self: Polynomial, value: number): Formula {
  if (!(value > 1e-300 && value < 1e300)) return TRUE;
  const bound = (factor: number): Polynomial => self.sub(constant((value * factor).toPrecision(11)));
  return and([literal(bound(1 - 1e-9), POSITIVE), literal(bound(1 + 1e-9), NEGATIVE)]);
}

const LOG: Operator = {
  name: 'log',
  text: (_, [a]) => `log(${a})`,
  apply: ([a]) => logarithm(a),
  value: (_, __, [a]) => (a.sign === 0 ? ZERO : rounded(Math.log, a.abs())),
  facts(self, _, [a]) {
    if (a.constant) return near(self, Math.log(Rational.nearestDouble(a.constant)));
    const size = isEvidently(a, AT_LEAST) ? a : isEvidently(a, AT_MOST) ? scaled(a, -1) : a.mul(a);
    return literal(self, evidentSigns(size.sub(constant(1))) | (evidentSigns(a) & NIL));
  },
};

const EXP: Operator = {
  name: 'exp',
  text: (_, [a]) => `exp(${a})`,
  apply: ([a]) => exponential(a),
  value: (_, __, [a]) => rounded((t) => Math.max(1e-300, Math.exp(t)), a),
  facts: (self, _, [a]) =>
    and([
      literal(self, POSITIVE),
      literal(self.sub(constant(1)), evidentSigns(a)),
      a.constant ? near(self, Math.exp(Rational.nearestDouble(a.constant))) : TRUE,
    ]),
};

const ROOT: Operator = {
  name: 'root',
  text: (_, [a]) => `sqrt(${a})`,
  apply: ([a]) => root(a),
  value: (_, __, [a]) => rounded(Math.sqrt, a.abs()),
  facts(self, _, [a]) {
    const squareIs = (sign: 1 | -1, impossible: number): Formula[] =>
      isEvidently(a, impossible) ? [] : [literal(self.mul(self).sub(scaled(a, sign)), NIL)];
    const squares = isEvidently(a, AT_LEAST) ? squareIs(1, 0) : [...squareIs(1, AT_MOST), ...squareIs(-1, 0)];
    return and([literal(self, isEvidently(a, NON_ZERO) ? POSITIVE : AT_LEAST), or(squares)]);
  },
};

/** The small primes of a fraction's size, and what is left of it, each with its power. */
function primesOf(value: Rational): [Polynomial, number][] {
  return [value.abs().numerator, value.denominator].flatMap((whole, isBelow) => {
    const found: [Polynomial, number][] = [];
    let rest = whole;
    for (let prime = 2n; prime <= GREATEST_TRIAL_DIVISOR && rest > 1n; prime++) {
      let power = 0;
      for (; rest % prime === 0n; rest /= prime) power++;
      if (power > 0) found.push([constant(prime), isBelow ? -power : power]);
    }
    if (rest > 1n) found.push([constant(rest), isBelow ? -1 : 1]);
    return found;
  });
}

export function logarithm(value: Polynomial): Polynomial {
  return byFactors(value, (lead, parts) => {
    if (lead.sign === 0) return constant(0);
    const bases = unique(parts.map(({ of }) => of));
    const whereNoneIsZero = (term: Polynomial, own?: Polynomial): Polynomial =>
      multiplied(term, ...bases.filter((base) => base !== own).map((base) => step(base, NON_ZERO)));
    return sumOf([
      ...primesOf(lead).map(([prime, power]) => whereNoneIsZero(scaled(applied(LOG, [prime]), power))),
      ...parts.map(({ of, power }) => whereNoneIsZero(scaled(logOfFactor(of), power), of)),
    ]);
  });
}

function logOfFactor(factor: Polynomial): Polynomial {
  const only = onlyVariable(factor);
  if (isExponential(only)) return only.inputs[0];
  return only && isRoot(only) ? scaled(logarithm(only.inputs[0]), '1/2') : applied(LOG, [factor]);
}

export function root(value: Polynomial): Polynomial {
  return byFactors(value, (lead, parts) => {
    if (lead.sign === 0) return constant(0);
    const ofPrimes = primesOf(lead).map(([prime, power]) =>
      multiplied(raised(prime, Math.floor(power / 2)), power % 2 === 0 ? constant(1) : applied(ROOT, [prime])),
    );
    const ofParts = parts.map(({ of, power }) => {
      const own = isExponential(onlyVariable(of)) ? exponential(scaled(logarithm(of), '1/2')) : applied(ROOT, [of]);
      return raised(own, power);
    });
    return multiplied(constant(1), ...ofPrimes, ...ofParts);
  });
}

/** exp(c·log |a|) = |a|ᶜ where a is not 0, if c is a small multiple of ½. */
export function asPower({ coefficient, variables }: Monomial): { base: Polynomial; value: Polynomial } | undefined {
  const [only] = variables;
  const halves = coefficient.mul(2);
  if (variables.length !== 1 || !isLogarithm(only) || halves.denominator !== 1n) return undefined;
  if (coefficient.abs().gt(GREATEST_MULTIPLE)) return undefined;
  const [base] = only.inputs;
  const value =
    coefficient.denominator === 1n
      ? raised(magnitude(base), coefficient.toNumber())
      : raised(root(base), halves.toNumber());
  return { base, value };
}

export function expOfTerm(term: Monomial): Polynomial {
  const power = asPower(term);
  if (power) return chosen(step(power.base, NIL), constant(1), power.value);
  const size = term.coefficient.abs();
  const count = size.numerator <= GREATEST_MULTIPLE ? size.numerator : 1n;
  const base = applied(EXP, [product(term.variables, size.div(rational(count)))]);
  return raised(term.coefficient.sign === 1 ? base : inverse(base), Number(count));
}

export function exponential(value: Polynomial): Polynomial {
  return lifted(value, ({ terms }) => multiplied(constant(1), ...terms.map(expOfTerm)));
}

/** The greatest of several numbers, as one variable. */
export function greatestOf(values: readonly Polynomial[]): Polynomial {
  const inputs = unique(values).sort((a, b) => a.id - b.id);
  return inputs.length === 1 ? inputs[0] : applied(GREATEST, inputs);
}

const GREATEST: Operator = {
  name: 'max',
  text: (_, inputs) => `max(${inputs.join(', ')})`,
  apply: greatestOf,
  value: (_, __, inputs) => inputs.reduce((a, b) => a.max(b)),
  facts: (self, _, inputs) =>
    and([
      ...inputs.map((each) => literal(self.sub(each), AT_LEAST)),
      or(inputs.map((each) => literal(self.sub(each), NIL))),
    ]),
};
