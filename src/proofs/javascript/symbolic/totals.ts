// Sums and extremes of lists of unknown length.
import { type greatest, least } from '../../../exact/vector.ts';
import { and, literal, NEGATIVE, NIL, POSITIVE, quantified } from '../../algebra/formula.ts';
import { constant, type Point, type Polynomial } from '../../algebra/polynomial.ts';
import { Inverse, unknown } from '../../algebra/variables.ts';
import { type Column, foldAny, TOTAL, termOf } from './lists.ts';
import { compares, type Fraction, fractionOf } from './numbers.ts';

export function totalOf(list: unknown, start: Polynomial = constant(0)): Fraction {
  const total = foldAny(list, TOTAL, termOf).add(start);
  // A sum may bring out an inverse that was under a condition. `fractionOf` must not cancel that of 0.
  const zeros = total.variables.filter((each) => each instanceof Inverse && compares(each.of, NIL, constant(0)));
  return fractionOf(
    zeros.length > 0 ? total.substitute((each) => (zeros.includes(each) ? constant(0) : undefined)) : total,
  );
}

/** A number that bounds every entry, and that some entry equals. */
export function extremeOf(column: Column, which: typeof least | typeof greatest): Fraction {
  const { atom, value } = column.formula();
  if (value.atoms.length === 0) return totalOf([value]);
  const side = which === least ? POSITIVE : NEGATIVE;
  return unknown({
    name: `${which.name} ${value.id}`,
    facts: (self) =>
      and([
        quantified('every', atom, literal(value.sub(self), side + NIL)),
        quantified('some', atom, literal(value.sub(self), NIL)),
      ]),
    value: (point: Point) => which(point.each(atom).map((each) => value.evaluate(each))),
  });
}
