// Turns "this value has such a sign" into a formula with no steps and no inverses, and factors where it can.
import { remembered, spend } from './attempt.ts';
import { factors, quotient } from './factor.ts';
import {
  ANY_SIGN,
  and,
  differenceOf,
  type Formula,
  literal,
  mirrored,
  NEGATIVE,
  NIL,
  or,
  POSITIVE,
  type Signs,
  signOf,
  truth,
} from './formula.ts';
import { constant, type Polynomial, product, unique } from './polynomial.ts';
import { Inverse, Step, Unknown } from './variables.ts';

/** The signs that remain possible for a monic polynomial, given bounds on it in `given` and in its variables' facts. */
export function possibleSigns(value: Polynomial, given: readonly Formula[]): Signs {
  const asked = literal(value, POSITIVE);
  if (asked.kind !== 'sign') return ANY_SIGN;
  spend(1 + given.length + value.variables.length);
  let signs = ANY_SIGN;
  const learn = (fact: Formula): void => {
    if (fact.kind === 'and') fact.parts.forEach(learn);
    if (fact.kind !== 'sign' || fact.left !== asked.left) return;
    const order = fact.right.compare(asked.right);
    if (order === 0) signs &= fact.signs;
    else if (order < 0 && !(fact.signs & POSITIVE)) signs &= NEGATIVE;
    else if (order > 0 && !(fact.signs & NEGATIVE)) signs &= POSITIVE;
  };
  given.forEach(learn);
  for (const each of value.variables) if (each instanceof Unknown) learn(each.facts);
  return signs;
}

/** Goes through the possible signs of a monic polynomial. Signs that lead to the same formula share one case. */
function bySign(value: Polynomial, given: readonly Formula[], then: (sign: Signs) => Formula): Formula {
  const possible = possibleSigns(value, given);
  const signs = [NEGATIVE, NIL, POSITIVE].filter((sign) => sign & possible);
  const results = signs.map(then);
  return or(
    unique(results).map((result) => {
      const shared = signs.reduce((total, sign, i) => total + (results[i] === result ? sign : 0), 0);
      return shared === possible ? result : and([literal(value, shared), result]);
    }),
  );
}

/** value·qᵏ, where k is the highest power of 1/q in it. That is right where q is not 0. */
export function cleared(value: Polynomial, inverse: Inverse): { numerator: Polynomial; power: number } {
  const powers = value.powersOf(inverse);
  return { numerator: powers.reduce((total, next) => total.mul(inverse.of).add(next)), power: powers.length - 1 };
}

/** A formula that says the same as `literal(value, signs)` wherever `given` holds. */
export function hasSign(value: Polynomial, signs: Signs, given: readonly Formula[]): Formula {
  if (value.constant) return truth((signOf(value.constant) & signs) !== 0);
  const step = value.variables.find((each) => each instanceof Step);
  if (step) {
    const difference = differenceOf(step.where);
    return bySign(difference, given, (sign) => {
      const settled = value.substitute((each) =>
        each instanceof Step && differenceOf(each.where) === difference
          ? constant(Number(each.where.signs === sign))
          : undefined,
      );
      return hasSign(settled, signs, [...given, literal(difference, sign)]);
    });
  }
  const inverse = value.variables.find((each) => each instanceof Inverse);
  if (inverse) {
    const { numerator, power } = cleared(value, inverse);
    return bySign(inverse.of, given, (sign) =>
      sign === NIL
        ? hasSign(value.powersOf(inverse)[0], signs, given)
        : hasSign(numerator, sign === NEGATIVE && power % 2 === 1 ? mirrored(signs) : signs, given),
    );
  }
  const [factor] = factors(value);
  const rest = quotient(value, factor) as Polynomial;
  return bySign(factor, given, (sign) =>
    sign === NIL ? truth((signs & NIL) !== 0) : hasSign(rest, sign === NEGATIVE ? mirrored(signs) : signs, given),
  );
}

const simplified = remembered<Polynomial>();

/** With q·(1/q) replaced by 1, for each q that is not 0. An attempt must keep to one way of telling that. */
export function cancelled(value: Polynomial, isNotZero: (divisor: Polynomial) => boolean = () => true): Polynomial {
  return simplified(value, () => {
    for (const inverse of value.variables.filter((each) => each instanceof Inverse)) {
      const powers = value.powersOf(inverse);
      const top = isNotZero(inverse.of) && quotient(powers[powers.length - 1], inverse.of);
      if (!top) continue;
      const [higher, lower] = [1, 2].map((less) => product(Array(powers.length - less).fill(inverse)));
      return cancelled(value.sub(powers[powers.length - 1].mul(higher)).add(top.mul(lower)), isNotZero);
    }
    return value;
  });
}
