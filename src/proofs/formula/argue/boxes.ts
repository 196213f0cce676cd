// Polynomials of high degree in a few bounded variables, on which Z3 is slow. On a box, such a polynomial is a weighted mean
// of its Bernstein coefficients. If those have one sign, a comparison with 0 becomes one of the variables with the box's ends.
import { ONE, type Rational, ZERO } from '../../../exact/rational.ts';
import { remembered, spend } from '../../algebra/attempt.ts';
import { quotient } from '../../algebra/factor.ts';
import {
  and,
  differenceOf,
  type Formula,
  type Literal,
  literal,
  literalsOf,
  mapLiterals,
  mirrored,
  NEGATIVE,
  NIL,
  negation,
  or,
  POSITIVE,
  type Signs,
  truth,
} from '../../algebra/formula.ts';
import { constant, type Polynomial, product, unique, type Variable } from '../../algebra/polynomial.ts';
import { AT_LEAST, AT_MOST, SIGNS } from '../terms/evident.ts';
import { onlyVariable } from '../terms/named.ts';

interface Side {
  readonly variable: Variable;
  readonly low: Rational;
  readonly high: Rational;
}

/** Boxes are used if some polynomial has the first degree, and then for all that have the second. */
const DEGREE = { high: 5, least: 3 };
const MOST = { variables: 3, boxes: 12, coefficients: 2000 };
const UNIT = [ZERO, ONE];

const degreeOf = ({ terms }: Polynomial): number => terms[0].variables.length;
const isWorthIt = (value: Polynomial, degree: number): boolean =>
  degreeOf(value) >= degree && value.variables.length <= MOST.variables;

/** The Bernstein coefficients on [low, high] of c₀ + c₁x + …. By Horner's scheme, with each step one degree higher. */
function inBernsteinForm(powers: readonly Rational[], { low, high }: Side): Rational[] {
  spend(3 * powers.length ** 2);
  return powers.reduceRight<Rational[]>((before, c) => {
    const n = before.length;
    return Array.from({ length: n + 1 }, (_, k) => {
      if (n === 0) return c;
      const [left, right] = [before[k]?.mul(low).mul(n - k), before[k - 1]?.mul(high).mul(k)];
      return (left ?? ZERO)
        .add(right ?? ZERO)
        .div(n)
        .add(c);
    });
  }, []);
}

/** Each coefficient, with its position along each side as a share of the degree. */
function coefficientsOn(value: Polynomial, box: readonly Side[]): { value: Rational; at: number[] }[] | undefined {
  const powerOf = (variables: readonly Variable[], side: Side): number =>
    variables.filter((v) => v === side.variable).length;
  const lengths = box.map((side) => 1 + Math.max(...value.terms.map(({ variables }) => powerOf(variables, side))));
  const strides = lengths.map((_, i) => lengths.slice(0, i).reduce((a, b) => a * b, 1));
  const count = lengths.reduce((a, b) => a * b);
  if (count > MOST.coefficients) return undefined;
  const table: Rational[] = Array(count).fill(ZERO);
  for (const { coefficient, variables } of value.terms)
    table[box.reduce((place, side, i) => place + strides[i] * powerOf(variables, side), 0)] = coefficient;
  const along = (place: number, i: number): number => Math.floor(place / strides[i]) % lengths[i];
  for (const [i, side] of box.entries()) {
    for (const start of [...table.keys()].filter((place) => along(place, i) === 0)) {
      const places = Array.from({ length: lengths[i] }, (_, k) => start + k * strides[i]);
      const line = inBernsteinForm(
        places.map((place) => table[place]),
        side,
      );
      for (const [k, place] of places.entries()) table[place] = line[k];
    }
  }
  return table.map((each, place) => ({ value: each, at: box.map((_, i) => along(place, i) / (lengths[i] - 1)) }));
}

const from = ({ variable }: Side, end: Rational, signs: Signs): Formula =>
  literal(product([variable]).sub(constant(end)), signs);

/** What the comparison says inside the box, if the coefficients tell. One counts unless a variable is at an end that it is not at. */
function onBox(value: Polynomial, signs: Signs, box: readonly Side[]): Formula | undefined {
  const counting = coefficientsOn(value, box)?.filter((each) => each.value.sign !== 0);
  if (!counting || counting.some((each) => each.value.sign !== counting[0].value.sign)) return undefined;
  const isNotZero = or(
    unique(counting.map(({ at }) => at.map((share) => (share === 0 || share === 1 ? share : 0.5)).join())).map((key) =>
      and(
        key
          .split(',')
          .flatMap((share, i) => [
            ...(share === '0' ? [] : [from(box[i], box[i].low, POSITIVE)]),
            ...(share === '1' ? [] : [from(box[i], box[i].high, NEGATIVE)]),
          ]),
      ),
    ),
  );
  const sign = counting[0].value.sign === 1 ? POSITIVE : NEGATIVE;
  return or([and([truth((sign & signs) !== 0), isNotZero]), and([truth((NIL & signs) !== 0), negation(isNotZero)])]);
}

class Boxes {
  readonly #cuts = new Map<Variable, Rational[]>();
  readonly #divisors: Polynomial[];

  /** The boxes end at the numbers with which the question compares each variable. */
  constructor(literals: readonly Literal[]) {
    for (const { left, right } of literals) {
      const only = onlyVariable(left);
      if (only) this.#cuts.set(only, [...(this.#cuts.get(only) ?? []), right]);
    }
    this.#divisors = unique(literals.map(differenceOf).filter((each) => degreeOf(each) < DEGREE.least));
  }

  /** It follows from `literal(value, signs)`, and says nothing where no box tells the sign. */
  consequence(value: Polynomial, signs: Signs): Formula {
    if (value.constant || !isWorthIt(value, DEGREE.least)) return literal(value, signs);
    const singles = value.variables.map((each) => product([each]));
    const differences = singles.flatMap((a, i) => singles.slice(0, i).map((b) => a.sub(b)));
    const factor = [...differences, ...this.#divisors].find((each) => quotient(value, each));
    if (factor) {
      const rest = quotient(value, factor) as Polynomial;
      const given = (sign: Signs): Formula =>
        sign === NIL ? truth((signs & NIL) !== 0) : this.consequence(rest, sign === POSITIVE ? signs : mirrored(signs));
      return or(SIGNS.map((sign) => and([literal(factor, sign), given(sign)])));
    }
    const boxes = value.variables.reduce<Side[][]>(
      (found, variable) => found.flatMap((box) => this.#sidesOf(variable).map((side) => [...box, side])),
      [[]],
    );
    const told = (boxes.length > MOST.boxes ? [] : boxes).flatMap((box) => {
      const says = onBox(value, signs, box);
      const inside = and(box.flatMap((side) => [from(side, side.low, AT_LEAST), from(side, side.high, AT_MOST)]));
      return says ? [{ inside, says }] : [];
    });
    return and(told.map(({ inside, says }) => or([negation(inside), says])));
  }

  #sidesOf(variable: Variable): Side[] {
    const own = this.#cuts.get(variable) ?? [];
    const cuts = (own.every((each) => each.eq(own[0])) ? [...own, ...UNIT] : own).toSorted((a, b) => a.compare(b));
    return cuts.flatMap((high, i) => (i > 0 && high.gt(cuts[i - 1]) ? [{ variable, low: cuts[i - 1], high }] : []));
  }
}

const known = remembered<Formula>();

/** A consequence of the question, without its polynomials of high degree in few variables. */
export function byBoxes(question: Formula): Formula {
  return known(question, () => {
    const literals = literalsOf(question);
    if (!literals.some(({ left }) => isWorthIt(left, DEGREE.high))) return question;
    const boxes = new Boxes(literals);
    return mapLiterals(question, (each) => boxes.consequence(differenceOf(each), each.signs));
  });
}
