import type { Rational } from '../../exact/rational.ts';
import type { Raw } from '../../search/cases/shape.ts';
import { listOf, type Point, type Variable } from '../algebra/polynomial.ts';
import { entriesOf } from '../algebra/sums.ts';
import { positionOf } from './instance.ts';

/** A real case, at which formulas can be evaluated. */
export function pointOf(raw: Raw): Point {
  const values = new Map<string, Rational>();
  const at = (positions: Point['positions']): Point => ({
    raw,
    positions: new Proxy(positions, { get: (known, atom: string) => known[atom] ?? Math.max(0, positionOf(atom)) }),
    each: (atom) => entriesOf(listOf(atom), raw).map((_, i) => at({ ...positions, [atom]: i })),
    valueOf(variable: Variable) {
      const key = `${variable.id} ${variable.atoms.map((atom) => positions[atom])}`;
      if (!values.has(key)) values.set(key, variable.evaluate(this));
      return values.get(key) as Rational;
    },
  });
  return at({});
}
