// Branches and quotients as polynomials. Each function here is exact for all values, with 1/0 read as 0.
import { ONE, type Rational } from '../../../exact/rational.ts';
import { remembered } from '../../algebra/attempt.ts';
import { factors, quotient } from '../../algebra/factor.ts';
import {
  FALSE,
  type Formula,
  literal,
  mirrored,
  NEGATIVE,
  NIL,
  POSITIVE,
  type Signs,
  TRUE,
} from '../../algebra/formula.ts';
import { constant, type Monomial, type Polynomial, product, type Variable } from '../../algebra/polynomial.ts';
import { cancelled, cleared } from '../../algebra/signs.ts';
import { tidied } from '../../algebra/sums.ts';
import { Inverse, indicator, inverse, Same, Step } from '../../algebra/variables.ts';
import { AT_LEAST, AT_MOST, evidentSigns, isEvidently, isWithin, NON_ZERO, SIGNS } from './evident.ts';
import { Applied, complement, onlyVariable, productOf, replaced, scaled, sumOf } from './named.ts';

/** A function of more branches than this keeps them inside. */
const MOST_LIFTED = 4;

export const isChoice = (variable: Variable): boolean => variable instanceof Step || variable instanceof Same;
export const isRoot = (variable: Variable): variable is Applied =>
  variable instanceof Applied && variable.definition.name === 'root';

/** What two factors of a monomial come to, if that is simpler. */
function merged(a: Variable, b: Variable): Polynomial | undefined {
  if (a === b && a instanceof Same) return product([a]);
  if (a === b && isRoot(a)) return magnitude(a.inputs[0]);
  return a instanceof Inverse && onlyVariable(a.of) === b ? step(a.of, NON_ZERO) : undefined;
}

function reducedTerm(term: Monomial): Polynomial {
  const { coefficient, variables } = term;
  for (const [i, a] of variables.entries()) {
    for (const [j, b] of variables.entries()) {
      const both = i !== j && merged(a, b);
      if (both)
        return both
          .mul(
            product(
              variables.filter((_, k) => k !== i && k !== j),
              coefficient,
            ),
          )
          .mapTerms(reducedTerm);
    }
  }
  return tidied(term);
}

const [simplest, steps] = [remembered<Polynomial>(), remembered<Polynomial>()];

/** With repeated steps, squares of roots and q·(1/q) simplified. */
export function reduced(value: Polynomial): Polynomial {
  if (!value.variables.some((each) => isChoice(each) || isRoot(each) || each instanceof Inverse)) return value;
  return simplest(value, () => cancelled(value.mapTerms(reducedTerm), isNeverZero));
}

const isNeverZero = (value: Polynomial): boolean => isEvidently(value, NON_ZERO);

export const multiplied = (...values: Polynomial[]): Polynomial => values.reduce((a, b) => reduced(a.mul(b)));

/** `yes` where `choice` is 1, and `no` where it is 0. */
export const chosen = (choice: Polynomial, yes: Polynomial, no: Polynomial): Polynomial =>
  no.add(multiplied(choice, yes.sub(no)));

/** f(value), with the branches of the value outside f. `plain` is f. */
export function lifted(value: Polynomial, plain: (value: Polynomial) => Polynomial): Polynomial {
  const choices = value.variables.filter(isChoice);
  if (choices.length === 0 || choices.length > MOST_LIFTED) return plain(value);
  const [yes, no] = [1, 0].map((bit) => lifted(replaced(value, choices[0], constant(bit)), plain));
  return chosen(product([choices[0]]), yes, no);
}

/** 1 where the value has one of the signs, and otherwise 0. */
export function step(value: Polynomial, signs: Signs): Polynomial {
  return steps(`${value.id} ${signs}`, () => lifted(value, (each) => plainStep(each, signs)));
}

function plainStep(value: Polynomial, signs: Signs): Polynomial {
  const possible = evidentSigns(value);
  if (isWithin(possible, signs) || (possible & signs) === 0) return constant(Number((possible & signs) !== 0));
  const divisor = value.variables.find((each): each is Inverse => each instanceof Inverse && isNeverZero(each.of));
  if (divisor) {
    const { numerator, power } = cleared(value, divisor);
    return step(power % 2 === 1 ? multiplied(numerator, divisor.of) : reduced(numerator), signs);
  }
  const [factor] = factors(value);
  const rest = quotient(value, factor) as Polynomial;
  if (!rest.constant) {
    const withSign = (sign: Signs): Polynomial =>
      sign === NIL ? constant(Number((signs & NIL) !== 0)) : step(rest, sign === POSITIVE ? signs : mirrored(signs));
    return sumOf(SIGNS.map((sign) => multiplied(step(factor, sign), withSign(sign))));
  }
  // Where only two signs are possible, one step tells them apart.
  const left = SIGNS.filter((sign) => sign & possible);
  if (left.length === 3) return indicator(literal(value, signs));
  const told = possible & NIL ? NIL : value.terms[0].coefficient.sign === 1 ? POSITIVE : NEGATIVE;
  return signs & told ? indicator(literal(value, told)) : complement(indicator(literal(value, told)));
}

/** max(value, 0). At 0 either step will do, so it takes the shorter. */
export function positivePart(value: Polynomial): Polynomial {
  const [strict, weak] = [POSITIVE, AT_LEAST].map((signs) => step(value, signs));
  return multiplied(weak.terms.length < strict.terms.length ? weak : strict, value);
}

export function magnitude(value: Polynomial): Polynomial {
  return isEvidently(value, AT_MOST) ? scaled(value, -1) : scaled(positivePart(value), 2).sub(value);
}

/** A monic factor of a numerator or, with the power −1, of a denominator. */
export interface Factor {
  readonly of: Polynomial;
  readonly power: 1 | -1;
}

/** f(value), where `combine` gives f of a constant times factors. The product is 0 where any factor is. */
export function byFactors(
  value: Polynomial,
  combine: (lead: Rational, parts: readonly Factor[]) => Polynomial,
): Polynomial {
  const visit = (rest: Polynomial, below: readonly Factor[]): Polynomial => {
    const divisor = rest.variables.find((each) => each instanceof Inverse);
    if (!divisor) {
      const above = factors(rest).map((of): Factor => ({ of, power: 1 }));
      return combine(rest.constant ?? rest.terms[0].coefficient, [...above, ...below]);
    }
    const { numerator, power } = cleared(rest, divisor);
    const usual = visit(numerator, [...below, ...Array<Factor>(power).fill({ of: divisor.of, power: -1 })]);
    const [atZero] = rest.powersOf(divisor);
    if (atZero.terms.length === 0 || isNeverZero(divisor.of)) return usual;
    return chosen(step(divisor.of, NIL), visit(atZero, below), usual);
  };
  return lifted(value, (each) => visit(each, []));
}

export function reciprocal(value: Polynomial): Polynomial {
  return byFactors(value, (lead, parts) => {
    if (lead.sign === 0) return constant(0);
    return reduced(scaled(productOf(parts.map(({ of, power }) => (power === 1 ? inverse(of) : of))), ONE.div(lead)));
  });
}

/** For a whole exponent. */
export function raised(base: Polynomial, exponent: number): Polynomial {
  if (exponent < 0) return raised(reciprocal(base), -exponent);
  if (exponent < 2) return exponent === 0 ? constant(1) : base;
  return multiplied(raised(base, Math.ceil(exponent / 2)), raised(base, Math.floor(exponent / 2)));
}

/** That the value has one of the signs, without factors whose sign is evident. */
export function signIs(value: Polynomial, signs: Signs): Formula {
  const possible = evidentSigns(value);
  if (isWithin(possible, signs) || (possible & signs) === 0) return possible & signs ? TRUE : FALSE;
  const common = value.terms[0].variables.find(
    (each) => isEvidently(product([each]), POSITIVE) && value.terms.every(({ variables }) => variables.includes(each)),
  );
  return common ? signIs(quotient(value, product([common])) as Polynomial, signs) : literal(value, signs);
}
