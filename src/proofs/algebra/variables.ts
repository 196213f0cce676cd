// What a polynomial's variables can stand for. Sums are in sums.ts.
import { ONE, type Rational, rational, ZERO } from '../../exact/rational.ts';
import { remembered } from './attempt.ts';
import {
  differenceOf,
  type Formula,
  holdsAt,
  type Literal,
  literal,
  NEGATIVE,
  NIL,
  POSITIVE,
  TRUE,
} from './formula.ts';
import {
  type Atom,
  constant,
  type Point,
  type Polynomial,
  type Renaming,
  unique,
  Variable,
  variable,
} from './polynomial.ts';

/** A function of atoms and numbers, of which a proof knows only its `facts`. */
export interface Definition {
  /** Two definitions with one name must be the same function. */
  readonly name: string;
  readonly isWhole?: boolean;
  facts?(self: Polynomial, atoms: readonly Atom[], inputs: readonly Polynomial[]): Formula;
  /** For a variable without facts: a range around 0, into which any value can be scaled down. */
  factsWhenScaled?(self: Polynomial): Formula;
  /** A drawn value that it leaves as it is, if that meets its facts. It shows the way from a model to a case. */
  drawnAs?(atoms: readonly Atom[], inputs: readonly Polynomial[]): Polynomial;
  /** It is this field of the row, in this list, that a loss table has for the score that is its input. */
  readonly inTable?: { readonly list: string; readonly field: string };
  /** Its value in a real case. */
  value(point: Point, positions: readonly number[], inputs: readonly Rational[]): Rational;
}

const stated = remembered<Formula>();

export class Unknown extends Variable {
  readonly atoms: readonly Atom[];
  readonly definition: Definition;
  readonly at: readonly Atom[];
  readonly inputs: readonly Polynomial[];

  constructor(definition: Definition, at: readonly Atom[], inputs: readonly Polynomial[]) {
    super();
    [this.definition, this.at, this.inputs] = [definition, at, inputs];
    this.atoms = unique([...at, ...inputs.flatMap(({ atoms }) => atoms)]);
  }

  get facts(): Formula {
    return stated(this, () => this.definition.facts?.(this.rename({}), this.at, this.inputs) ?? TRUE);
  }

  rename(to: Renaming): Polynomial {
    const inputs = this.inputs.map((input) => input.rename(to));
    return unknown(
      this.definition,
      this.at.map((atom) => to[atom] ?? atom),
      inputs,
    );
  }

  evaluate(point: Point): Rational {
    const inputs = this.inputs.map((input) => input.evaluate(point));
    return this.definition.value(
      point,
      this.at.map((atom) => point.positions[atom]),
      inputs,
    );
  }
}

export function unknown(of: Definition, at: readonly Atom[] = [], inputs: readonly Polynomial[] = []): Polynomial {
  return variable(JSON.stringify([of.name, at, inputs.map(({ id }) => id)]), () => new Unknown(of, at, inputs));
}

/** 1/`of`, or 0 where `of` is 0. */
export class Inverse extends Variable {
  readonly atoms: readonly Atom[];
  readonly of: Polynomial;

  constructor(of: Polynomial) {
    super();
    [this.of, this.atoms] = [of, of.atoms];
  }

  rename(to: Renaming): Polynomial {
    return inverse(this.of.rename(to));
  }

  evaluate(point: Point): Rational {
    return inverted(this.of.evaluate(point));
  }
}

const inverted = (value: Rational): Rational => (value.sign === 0 ? ZERO : ONE.div(value));

export function inverse(of: Polynomial): Polynomial {
  if (of.constant) return constant(inverted(of.constant));
  return variable(`1/${of.monic.id}`, () => new Inverse(of.monic)).mul(constant(inverted(of.terms[0].coefficient)));
}

/** 1 if two atoms are the same, and otherwise 0. */
export class Same extends Variable {
  readonly atoms: readonly Atom[];

  constructor(atoms: readonly Atom[]) {
    super();
    this.atoms = atoms;
  }

  rename(to: Renaming): Polynomial {
    const [a, b] = this.atoms.map((atom) => to[atom] ?? atom);
    return sameAtom(a, b);
  }

  evaluate({ positions }: Point): Rational {
    return positions[this.atoms[0]] === positions[this.atoms[1]] ? ONE : ZERO;
  }
}

export function sameAtom(a: Atom, b: Atom): Polynomial {
  return a === b ? constant(1) : variable(`same ${JSON.stringify([a, b].sort())}`, () => new Same([a, b]));
}

/** 1 where a literal of the form "left > right" or "left = right" holds, and otherwise 0. */
export class Step extends Variable {
  readonly atoms: readonly Atom[];
  readonly where: Formula & Literal;

  constructor(where: Formula & Literal) {
    super();
    [this.where, this.atoms] = [where, where.atoms];
  }

  rename(to: Renaming): Polynomial {
    return indicator(literal(differenceOf(this.where).rename(to), this.where.signs));
  }

  evaluate(point: Point): Rational {
    return rational(Number(holdsAt(this.where, point)));
  }
}

/** 1 where a literal, TRUE or FALSE holds, and otherwise 0. */
export function indicator(where: Formula): Polynomial {
  if (where.kind !== 'sign') return constant(Number(where === TRUE));
  const [difference, { signs }] = [differenceOf(where), where];
  if (signs & NEGATIVE) return constant(1).sub(indicator(literal(difference, ~signs & (NIL + POSITIVE))));
  if (signs === NIL + POSITIVE)
    return indicator(literal(difference, NIL)).add(indicator(literal(difference, POSITIVE)));
  const [only] = difference.variables;
  if (only instanceof Same && difference.terms.length === 1 && difference.variables.length === 1) {
    return signs === POSITIVE ? only.rename({}) : constant(1).sub(only.rename({}));
  }
  return variable(`step ${where.id}`, () => new Step(where));
}
