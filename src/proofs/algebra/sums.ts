// Sums over atoms, by linearity: each becomes a combination of the sums of single monomials.
import { HALF, ONE, Rational, rational } from '../../exact/rational.ts';
import type { Raw, RawRecord } from '../../search/cases/shape.ts';
import { remembered, Unsupported } from './attempt.ts';
import { and, literal, NEGATIVE, NIL, POSITIVE, signOf } from './formula.ts';
import {
  type Atom,
  atomOf,
  constant,
  listOf,
  type Monomial,
  type Point,
  type Polynomial,
  product,
  type Renaming,
  Variable,
  variable,
} from './polynomial.ts';
import { Same, Step, unknown } from './variables.ts';

/** A list is named by its path in the case. One within each atom has the same length in all. */
export function entriesOf(list: string, raw: Raw): readonly Raw[] {
  return (JSON.parse(list) as (string | null)[]).reduce((part, step) => (part as RawRecord)[step ?? 0], raw) as Raw[];
}

/** The masses of a list's atoms are positive, and sum to 1. If it has no weights, any such numbers will do. */
export function massAt(atom: Atom): Polynomial {
  const list = listOf(atom);
  const weightOf = (entry: Raw): Rational => {
    const { weight } = Object(entry);
    const value = typeof weight === 'number' || weight instanceof Rational ? rational(weight) : ONE;
    return value.sign === 1 ? value : ONE;
  };
  const value = ({ raw }: Point, [position]: readonly number[]): Rational => {
    const weights = entriesOf(list, raw).map(weightOf);
    return weights[position].div(Rational.sum(weights));
  };
  const facts = (mass: Polynomial) => and([literal(mass, POSITIVE), literal(mass.sub(constant(1)), NEGATIVE + NIL)]);
  return unknown({ name: `mass of ${list}`, facts, value }, [atom]);
}

/** The names under which a sum runs over one atom, or over two. Nothing else uses them. */
const boundIn = (list: string): Atom[] => [atomOf(list, 'x'), atomOf(list, 'y')];

/** The sum of a monomial over each atom, or over each ordered pair of atoms, which may be the same. */
export class Sum extends Variable {
  readonly atoms: readonly Atom[];
  readonly over: readonly Atom[];
  readonly summand: Polynomial;

  constructor(over: readonly Atom[], summand: Polynomial) {
    super();
    [this.over, this.summand] = [over, summand];
    this.atoms = summand.atoms.filter((atom) => !over.includes(atom));
  }

  rename(to: Renaming): Polynomial {
    const free = Object.fromEntries(this.atoms.map((atom) => [atom, to[atom] ?? atom]));
    if (Object.values(free).some((atom) => boundIn(listOf(atom)).includes(atom))) {
      throw new Unsupported('a sum that is nested too deeply', 'sum over single atoms, or over pairs');
    }
    return total(this.over, this.summand.rename(free));
  }

  evaluate(point: Point): Rational {
    const points = this.over.reduce((found, atom) => found.flatMap((each) => each.each(atom)), [point]);
    return Rational.sum(points.map((each) => this.summand.evaluate(each)));
  }
}

/** Of the steps in one quantity, a product needs only one. Where a variable equals a number, it is that number. */
export function tidied({ coefficient, variables }: Monomial): Polynomial {
  const steps = variables.filter((each) => each instanceof Step);
  for (const step of steps) {
    const { left, right, signs } = step.where;
    const whole = product(
      variables.filter((_, i) => i !== variables.indexOf(step)),
      coefficient,
    );
    const rest = whole.substitute((other) => {
      if (signs === NIL && left === product([other])) return constant(right);
      if (!(other instanceof Step) || other.where.left !== left) return undefined;
      const side = signOf(right.sub(other.where.right));
      if (signs === NIL) return constant(Number(side === other.where.signs));
      return side === NEGATIVE ? undefined : constant(Number(other.where.signs === POSITIVE));
    });
    if (rest !== whole) return rest.mul(product([step])).mapTerms(tidied);
  }
  return product(variables, coefficient);
}

/** Σ summand over one or both of the bound atoms. */
function total(over: readonly Atom[], summand: Polynomial): Polynomial {
  const [x, y] = over;
  return summand.mapTerms(tidied).mapTerms(({ coefficient, variables }) => {
    const count = ({ atoms }: Variable): number => over.filter((atom) => atoms.includes(atom)).length;
    const part = (keep: (each: Variable) => boolean): Polynomial => product(variables.filter(keep));
    const [outside, inside] = [part((each) => count(each) === 0), part((each) => count(each) > 0)];
    const times = (sum: Polynomial): Polynomial => sum.mul(outside).mul(constant(coefficient));
    if (y && variables.every((each) => count(each) < 2)) {
      const [first, second] = over.map((atom) => part(({ atoms }) => atoms.includes(atom)).rename({ [y]: x }));
      return times(total([x], first).mul(total([x], second)));
    }
    const same = variables.find((each) => each instanceof Same && count(each) > 0);
    if (same && count(same) === 2) return times(total([x], inside.rename({ [y]: x })));
    if (same && !y) return times(inside.rename({ [x]: same.atoms.find((atom) => atom !== x) as Atom }));
    if (inside === massAt(x)) return times(constant(1));
    return times(variable(`sum ${over} ${inside.id}`, () => new Sum(over, inside)));
  });
}

const summed = remembered<Polynomial>();

/** Σ summand over the atom. A sum over pairs is made symmetric, so that the order of summing does not show. */
export function sumOver(atom: Atom, summand: Polynomial): Polynomial {
  const [x, y] = boundIn(listOf(atom));
  return summed(`${atom} ${summand.id}`, () =>
    summand.mapTerms(({ coefficient, variables }) => {
      const inner = variables.find(
        (each): each is Sum => each instanceof Sum && each.atoms.includes(atom) && `${each.over}` === x,
      );
      const rest = product(
        variables.filter((_, i) => !inner || i !== variables.indexOf(inner)),
        coefficient,
      ).rename({ [atom]: x });
      if (!inner) return total([x], rest);
      const pair = rest.mul(inner.summand.rename({ [x]: y, [atom]: x }));
      return total([x, y], pair.add(pair.rename({ [x]: y, [y]: x })).mul(constant(HALF)));
    }),
  );
}
