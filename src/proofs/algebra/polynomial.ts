// Polynomials with rational coefficients, in a normal form: equal polynomials are one object.
import { ONE, Rational, type RationalLike, rational, ZERO } from '../../exact/rational.ts';
import type { Raw } from '../../search/cases/shape.ts';
import { MOST_IDS, nextId, remembered, spend } from './attempt.ts';

/** The name of any one entry of a list of unknown length, as "list#tag". Two names may stand for the same entry. */
export type Atom = string;
export type Renaming = Readonly<Record<Atom, Atom>>;

export const atomOf = (list: string, tag: string | number): Atom => `${list}#${tag}`;
export const listOf = (atom: Atom): string => atom.slice(0, atom.lastIndexOf('#'));

/** A real case, and a position for each atom. Formulas are evaluated only to compare them with the check. */
export interface Point {
  readonly raw: Raw;
  readonly positions: Readonly<Record<Atom, number>>;
  /** This point with the atom at each of its positions in turn. */
  each(atom: Atom): Point[];
  valueOf(variable: Variable): Rational;
}

export abstract class Variable {
  readonly id = nextId();
  /** The atoms on which it depends. */
  abstract readonly atoms: readonly Atom[];
  abstract rename(to: Renaming): Polynomial;
  abstract evaluate(point: Point): Rational;
}

/** A coefficient times variables, which are sorted and may repeat. */
export interface Monomial {
  readonly coefficient: Rational;
  readonly variables: readonly Variable[];
}

export const unique = <T>(items: readonly T[]): T[] => [...new Set(items)];

/** Higher degrees first. Products keep this order, which long division needs. */
function byDegree({ variables: a }: Monomial, { variables: b }: Monomial): number {
  if (a.length !== b.length) return b.length - a.length;
  const differs = a.findIndex((variable, i) => variable !== b[i]);
  return differs === -1 ? 0 : a[differs].id - b[differs].id;
}

const MOST_TERMS = 10_000;
/** With several variables, Z3 seldom decides anything about a higher power, and takes long to give up. */
const GREATEST_POWER = 18;
const [known, monics, sums, differences, products] = Array.from({ length: 5 }, remembered<Polynomial>);

/** One number for two. */
const both = (a: Polynomial, b: Polynomial): number => a.id * MOST_IDS + b.id;

export class Polynomial {
  readonly id = nextId();
  readonly terms: readonly Monomial[];
  readonly variables: readonly Variable[];
  readonly atoms: readonly Atom[];
  /** Two polynomials of which it was once the product, up to a constant. It is only a hint for factoring. */
  madeFrom: readonly Polynomial[] = [];

  private constructor(terms: readonly Monomial[]) {
    this.terms = terms;
    this.variables = unique(terms.flatMap(({ variables }) => variables));
    this.atoms = unique(this.variables.flatMap(({ atoms }) => atoms));
    const isHigh = ({ variables }: Monomial): boolean =>
      variables.some((each, i) => each === variables[i + GREATEST_POWER]);
    if (this.variables.length > 1 && terms.some(isHigh)) spend(Infinity);
  }

  static of(monomials: readonly Monomial[]): Polynomial {
    spend(monomials.reduce((steps, { variables }) => steps + 4 + 2 * variables.length, 0));
    const merged: Monomial[] = [];
    for (const term of monomials.toSorted(byDegree)) {
      const like = merged.length > 0 && byDegree(merged[merged.length - 1], term) === 0 ? merged.pop() : undefined;
      merged.push(like ? { ...term, coefficient: term.coefficient.add(like.coefficient) } : term);
    }
    const terms = merged.filter(({ coefficient }) => coefficient.sign !== 0);
    const key = terms.map(({ coefficient, variables }) => `${coefficient}:${variables.map(({ id }) => id)}`).join(' ');
    return known(key, () => new Polynomial(terms));
  }

  /** Its value, if it has no variables. */
  get constant(): Rational | undefined {
    return this.variables.length > 0 ? undefined : (this.terms[0]?.coefficient ?? ZERO);
  }

  /** The multiple of it whose first coefficient is 1. */
  get monic(): Polynomial {
    return monics(this, () => this.mul(constant(ONE.div(this.terms[0].coefficient))));
  }

  add(other: Polynomial): Polynomial {
    return sums(both(this, other), () => Polynomial.of([...this.terms, ...other.terms]));
  }

  sub(other: Polynomial): Polynomial {
    return differences(both(this, other), () => this.add(other.mul(constant(-1))));
  }

  mul(other: Polynomial): Polynomial {
    return products(both(this, other), () => {
      const count = this.terms.length * other.terms.length;
      spend(count > MOST_TERMS ? Infinity : 10 * count);
      const times = (a: Monomial, b: Monomial): Monomial => ({
        coefficient: a.coefficient.mul(b.coefficient),
        variables: [...a.variables, ...b.variables].sort((x, y) => x.id - y.id),
      });
      const result = Polynomial.of(this.terms.flatMap((a) => other.terms.map((b) => times(a, b))));
      if (!this.constant && !other.constant) result.monic.madeFrom = [this, other];
      return result;
    });
  }

  /** The coefficients of 1, v, v², … */
  powersOf(variable: Variable): Polynomial[] {
    const powers: Monomial[][] = [];
    for (const { coefficient, variables } of this.terms) {
      const others = variables.filter((each) => each !== variable);
      powers[variables.length - others.length] ??= [];
      powers[variables.length - others.length].push({ coefficient, variables: others });
    }
    return Array.from(powers, (terms = []) => Polynomial.of(terms));
  }

  /** Σ convert(term). */
  mapTerms(convert: (term: Monomial) => Polynomial): Polynomial {
    return Polynomial.of(this.terms.flatMap((term) => convert(term).terms));
  }

  /** With each variable for which `replace` gives a polynomial replaced by it. */
  substitute(replace: (variable: Variable) => Polynomial | undefined): Polynomial {
    const images = new Map(this.variables.map((variable) => [variable, replace(variable)]));
    return this.mapTerms(({ coefficient, variables }) =>
      variables.reduce<Polynomial>(
        (result, variable) => images.get(variable)?.mul(result) ?? result,
        product(
          variables.filter((variable) => !images.get(variable)),
          coefficient,
        ),
      ),
    );
  }

  rename(to: Renaming): Polynomial {
    const moves = ({ atoms }: Variable | Polynomial): boolean => atoms.some((atom) => atom in to);
    if (!moves(this)) return this;
    return known(`${this.id} ${JSON.stringify(to)}`, () =>
      this.substitute((variable) => (moves(variable) ? variable.rename(to) : undefined)),
    );
  }

  evaluate(point: Point): Rational {
    return Rational.sum(
      this.terms.map(({ coefficient, variables }) => variables.reduce((a, b) => a.mul(point.valueOf(b)), coefficient)),
    );
  }
}

/** The variables must be in the order in which a monomial lists them. */
export function product(variables: readonly Variable[], coefficient: Rational = ONE): Polynomial {
  return Polynomial.of([{ coefficient, variables }]);
}

export function constant(value: RationalLike): Polynomial {
  return known(`= ${rational(value)}`, () => product([], rational(value)));
}

/** The polynomial that is just the variable with this key. The key must say everything about what it stands for. */
export function variable(key: string, make: () => Variable): Polynomial {
  return known(`variable ${key}`, () => product([make()]));
}
