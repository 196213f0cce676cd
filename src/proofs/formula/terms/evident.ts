// The signs that a polynomial may have in any case, as far as the ranges of its variables show them without Z3.
import type { Rational } from '../../../exact/rational.ts';
import { ONE, ZERO } from '../../../exact/rational.ts';
import { remembered } from '../../algebra/attempt.ts';
import { factors } from '../../algebra/factor.ts';
import { ANY_SIGN, mirrored, NEGATIVE, NIL, POSITIVE, type Signs, signOf } from '../../algebra/formula.ts';
import { constant, type Polynomial, product, type Variable } from '../../algebra/polynomial.ts';
import { possibleSigns } from '../../algebra/signs.ts';
import { Inverse, Same, Step, Unknown } from '../../algebra/variables.ts';
import { Binder, onlyVariable, replaced } from './named.ts';

export const SIGNS: readonly Signs[] = [NEGATIVE, NIL, POSITIVE];
export const [AT_MOST, AT_LEAST, NON_ZERO]: readonly Signs[] = [NEGATIVE + NIL, NIL + POSITIVE, NEGATIVE + POSITIVE];
export const isWithin = (signs: Signs, allowed: Signs): boolean => (signs & ~allowed) === 0;

/** Beyond this, only the signs of single terms are looked at. */
const MOST = { terms: 40, variables: 9 };

function combined(a: Signs, b: Signs, rule: (x: Signs, y: Signs) => Signs): Signs {
  let signs = 0;
  for (const x of SIGNS) for (const y of SIGNS) if (x & a && y & b) signs |= rule(x, y);
  return signs;
}

const plus = (a: Signs, b: Signs): Signs =>
  combined(a, b, (x, y) => (x === NIL ? y : y === NIL || x === y ? x : ANY_SIGN));
export const times = (a: Signs, b: Signs): Signs =>
  combined(a, b, (x, y) => (x === NIL || y === NIL ? NIL : x === y ? POSITIVE : NEGATIVE));

/** The signs of a product in which a factor may repeat. */
function ofProduct<T>(start: Signs, parts: readonly T[], signsOf: (part: T) => Signs): Signs {
  return [...new Set(parts)].reduce((signs, part) => {
    const own = signsOf(part);
    const isEven = parts.filter((each) => each === part).length % 2 === 0;
    return times(signs, isEven ? (own & NIL) | (own & NON_ZERO ? POSITIVE : 0) : own);
  }, start);
}

function ofVariable(variable: Variable): Signs {
  if (variable instanceof Step || variable instanceof Same) return AT_LEAST;
  if (variable instanceof Inverse) return evidentSigns(variable.of);
  if (!(variable instanceof Binder)) return possibleSigns(product([variable]), []);
  // No set is empty. Terms that are all positive, or all at least 0, give such a sum, extreme or product.
  const signs = evidentSigns(variable.body);
  if (isWithin(signs, AT_LEAST)) return signs;
  return isWithin(signs, AT_MOST) && !('which' in variable && variable.which === 'prod') ? signs : ANY_SIGN;
}

interface End {
  readonly value: Rational;
  readonly isIncluded: boolean;
}

function endOf(variable: Variable, inwards: Signs): End | undefined {
  if (variable instanceof Step || variable instanceof Same) {
    return { value: inwards === POSITIVE ? ZERO : ONE, isIncluded: true };
  }
  const facts = variable instanceof Unknown ? variable.facts : undefined;
  for (const fact of facts?.kind === 'and' ? facts.parts : facts ? [facts] : []) {
    if (fact.kind === 'sign' && onlyVariable(fact.left) === variable && (fact.signs & ~NIL) === inwards) {
      return { value: fact.right, isIncluded: (fact.signs & NIL) !== 0 };
    }
  }
  return undefined;
}

/** What is affine in a variable is a mean of its values at the two ends, or moves from one end as its slope says. */
function fromEnds(value: Polynomial): Signs {
  for (const variable of value.variables) {
    const [low, high] = [endOf(variable, POSITIVE), endOf(variable, NEGATIVE)];
    const powers = low || high ? value.powersOf(variable) : [];
    if (powers.length !== 2) continue;
    let [inside, atEnds] = [NIL, 0];
    for (const end of [low, high]) {
      const slope = (): Signs => (low ? evidentSigns(powers[1]) : mirrored(evidentSigns(powers[1])));
      const signs = end ? evidentSigns(replaced(value, variable, constant(end.value))) : slope();
      if (signs === ANY_SIGN) return ANY_SIGN;
      inside = plus(inside, signs);
      if (end?.isIncluded) atEnds |= signs;
    }
    return inside | atEnds;
  }
  return ANY_SIGN;
}

const known = remembered<Signs>();

export function evidentSigns(value: Polynomial): Signs {
  if (value.constant) return signOf(value.constant);
  const { monic } = value;
  if (monic !== value) return times(signOf(value.terms[0].coefficient), evidentSigns(monic));
  return known(value, () => {
    const byTerm = value.terms.map(({ coefficient, variables }) =>
      ofProduct(signOf(coefficient), variables, ofVariable),
    );
    const signs = byTerm.reduce(plus) & possibleSigns(value, []);
    const { terms, variables } = value;
    if (SIGNS.includes(signs) || terms.length === 1 || terms.length > MOST.terms || variables.length > MOST.variables) {
      return signs;
    }
    const parts = factors(value);
    return signs & (parts.length > 1 ? ofProduct(POSITIVE, parts, evidentSigns) : fromEnds(value));
  });
}

export const isEvidently = (value: Polynomial, signs: Signs): boolean => isWithin(evidentSigns(value), signs);
