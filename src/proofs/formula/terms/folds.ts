// The greatest value, the least value and the product over a set of any size.
import type { Rational } from '../../../exact/rational.ts';
import { remembered } from '../../algebra/attempt.ts';
import {
  and,
  differenceOf,
  type Formula,
  literal,
  NEGATIVE,
  NIL,
  or,
  POSITIVE,
  quantified,
  type Signs,
} from '../../algebra/formula.ts';
import {
  type Atom,
  constant,
  listOf,
  type Point,
  type Polynomial,
  product,
  variable,
} from '../../algebra/polynomial.ts';
import { AT_LEAST, AT_MOST, evidentSigns, isEvidently, NON_ZERO } from './evident.ts';
import { exponential, logarithm } from './functions.ts';
import { Binder, boundNames, complement } from './named.ts';
import { multiplied, step } from './steps.ts';
import { sumOver } from './totals.ts';

type Which = 'min' | 'max' | 'prod';

const stated = remembered<Formula>();

export class Fold extends Binder {
  readonly which: Which;

  constructor(which: Which, atom: Atom, body: Polynomial) {
    super([atom], body);
    this.which = which;
  }

  /** Its body at a member. */
  at(atom: Atom): Polynomial {
    return this.body.rename({ [this.over[0]]: atom });
  }

  /** An extreme bounds every value, and some value equals it. A product has the facts of proofs-notes/rules.md. */
  get facts(): Formula {
    return stated(this, () => {
      const [self, atom] = [product([this]), `${listOf(this.over[0])}#e${this.id}`];
      const body = this.at(atom);
      const where = (kind: 'every' | 'some', value: Polynomial, signs: Signs): Formula =>
        quantified(kind, atom, literal(value, signs));
      const sign = literal(self, evidentSigns(self));
      if (this.which !== 'prod') {
        return and([
          sign,
          where('every', self.sub(body), this.which === 'max' ? AT_LEAST : AT_MOST),
          where('some', self.sub(body), NIL),
        ]);
      }
      const ofLogs = literal(self.sub(exponential(sumOver([atom], logarithm(body)))), NIL);
      return and([
        sign,
        or([
          and([literal(self, NIL), where('some', body, NIL)]),
          and([literal(self, NON_ZERO), where('every', body, NON_ZERO)]),
        ]),
        or([where('some', body, NEGATIVE), literal(self, NIL), ofLogs]),
        or([
          where('some', body, NEGATIVE),
          where('some', complement(body), NEGATIVE),
          where('every', body.sub(self), AT_LEAST),
        ]),
      ]);
    });
  }

  of([atom]: readonly Atom[], body: Polynomial): Polynomial {
    return foldOver(this.which, atom, body);
  }

  evaluate(point: Point): Rational {
    const values = point.each(this.over[0]).map((each) => this.body.evaluate(each));
    return values.reduce((a, b) => (this.which === 'prod' ? a.mul(b) : a[this.which](b)));
  }
}

export function foldOver(which: Which, atom: Atom, body: Polynomial): Polynomial {
  if (which !== 'prod' && !body.atoms.includes(atom)) return body;
  if (which === 'prod' && isEvidently(body, POSITIVE)) return exponential(sumOver([atom], logarithm(body)));
  const [name] = boundNames([atom], body);
  const bound = body.rename({ [atom]: name });
  return variable(`${which} ${name} ${bound.id}`, () => new Fold(which, name, bound));
}

/**
 * 1 where a formula holds, and otherwise 0. "Some member has P" says that the count of such members is positive, or that the
 * greatest [P] is. A count can be argued about term by term. Inside another sum it cannot, and Z3 makes more of an extreme.
 */
export function indicatorOf(formula: Formula, counts: boolean = formula.atoms.length === 0): Polynomial {
  if (formula.kind === 'sign') return step(differenceOf(formula), formula.signs);
  if ('parts' in formula) {
    const parts = formula.parts.map((part) => indicatorOf(part, counts));
    return formula.kind === 'and'
      ? multiplied(constant(1), ...parts)
      : complement(multiplied(constant(1), ...parts.map(complement)));
  }
  const [inner, isSome] = [indicatorOf(formula.body, counts), formula.kind === 'some'];
  if (!counts) return step(foldOver(isSome ? 'max' : 'min', formula.atom, inner), POSITIVE);
  return step(sumOver([formula.atom], isSome ? inner : complement(inner)), isSome ? NON_ZERO : NIL);
}
