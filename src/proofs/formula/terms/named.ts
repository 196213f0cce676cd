// The variables of a formula's polynomials: each has a name in the notation, and a value in a case.
import type { Rational } from '../../../exact/rational.ts';
import { remembered } from '../../algebra/attempt.ts';
import { differenceOf, type Formula } from '../../algebra/formula.ts';
import {
  type Atom,
  constant,
  listOf,
  Polynomial,
  product,
  type Renaming,
  unique,
  Variable,
} from '../../algebra/polynomial.ts';
import { type Definition, Inverse, Step, Unknown } from '../../algebra/variables.ts';

export interface Named extends Definition {
  text(at: readonly string[], inputs: readonly string[]): string;
  /** It is at least 0, and sums to 1 over its last atom. */
  readonly isWeight?: boolean;
  /** It is the size of this set. */
  readonly sizeOf?: string;
}

export const namedOf = (variable: Variable): Named | undefined =>
  variable instanceof Unknown ? (variable.definition as Named) : undefined;

/** A function with a normal form of its own, such as the logarithm. `apply` gives that form. */
export interface Operator extends Named {
  apply(inputs: readonly Polynomial[]): Polynomial;
}

export class Applied extends Unknown {
  override rename(to: Renaming): Polynomial {
    if (!this.atoms.some((atom) => atom in to)) return product([this]);
    return (this.definition as Operator).apply(this.inputs.map((input) => input.rename(to)));
  }
}

/** A sum, a product or an extreme of `body` over some atoms. */
export abstract class Binder extends Variable {
  readonly atoms: readonly Atom[];
  readonly over: readonly Atom[];
  readonly body: Polynomial;
  abstract readonly facts: Formula;

  constructor(over: readonly Atom[], body: Polynomial) {
    super();
    [this.over, this.body] = [over, body];
    this.atoms = body.atoms.filter((atom) => !over.includes(atom));
  }

  /** The same operation on another body. */
  abstract of(over: readonly Atom[], body: Polynomial): Polynomial;

  /** With new names for the bound atoms, which are none of those in use. */
  opened(inUse: readonly Atom[], to: Renaming = {}): { over: Atom[]; body: Polynomial } {
    const free = this.atoms.map((atom) => [atom, to[atom] ?? atom]);
    const over = unusedAtoms(this.over.map(listOf), [...inUse, ...free.map(([, image]) => image)]);
    return { over, body: this.body.rename(Object.fromEntries([...free, ...this.over.map((a, i) => [a, over[i]])])) };
  }

  rename(to: Renaming): Polynomial {
    if (!this.atoms.some((atom) => atom in to)) return product([this]);
    const { over, body } = this.opened([], to);
    return this.of(over, body);
  }
}

/** One atom of each of the sets. No quantifier uses these names. */
export function unusedAtoms(sets: readonly string[], inUse: readonly Atom[]): Atom[] {
  const found: Atom[] = [];
  for (const set of sets) {
    let n = 0;
    while (inUse.includes(`${set}#t${n}`) || found.includes(`${set}#t${n}`)) n++;
    found.push(`${set}#t${n}`);
  }
  return found;
}

/** The polynomials directly inside a variable. */
export function partsOf(variable: Variable): readonly Polynomial[] {
  if (variable instanceof Binder) return [variable.body];
  if (variable instanceof Inverse) return [variable.of];
  if (variable instanceof Step) return [differenceOf(variable.where)];
  return variable instanceof Unknown ? variable.inputs : [];
}

const [within, heights, sizes] = [remembered<readonly Variable[]>(), remembered<number>(), remembered<Polynomial>()];

/** Its variables, and those inside them. */
export function variablesWithin(value: Polynomial): readonly Variable[] {
  return within(value, () =>
    unique(value.variables.flatMap((each) => [each, ...partsOf(each).flatMap(variablesWithin)])),
  );
}

/** How deeply binders are nested in it. */
export function heightOf(value: Polynomial): number {
  return heights(value, () =>
    Math.max(
      0,
      ...value.variables.flatMap((v) => partsOf(v).map((part) => heightOf(part) + Number(v instanceof Binder))),
    ),
  );
}

/** Names for atoms that are to be bound around `body`. They depend only on the sets and on how deep the body is. */
export function boundNames(over: readonly Atom[], body: Polynomial): Atom[] {
  const free = body.atoms.filter((atom) => !over.includes(atom));
  for (let height = heightOf(body); ; height++) {
    const names = over
      .map(listOf)
      .sort()
      .map((set, i) => `${set}#b${height}.${i}`);
    if (!names.some((name) => free.includes(name))) return names;
  }
}

/** The number of members of a set, which is at least 1. The first call for a set declares it. */
export function sizeOf(set: string, declared?: () => Polynomial): Polynomial {
  return sizes(set, () => {
    if (!declared) throw new TypeError(`the set ${set} has no size`);
    return declared();
  });
}

export const sumOf = (values: readonly Polynomial[]): Polynomial => Polynomial.of(values.flatMap(({ terms }) => terms));
export const productOf = (values: readonly Polynomial[]): Polynomial => values.reduce((a, b) => a.mul(b), constant(1));
export const scaled = (value: Polynomial, by: Rational | number | string): Polynomial => value.mul(constant(by));
export const complement = (value: Polynomial): Polynomial => constant(1).sub(value);

/** The variable that a polynomial is, if it is just that. */
export function onlyVariable({ terms }: Polynomial): Variable | undefined {
  const isOne = terms.length === 1 && terms[0].variables.length === 1 && terms[0].coefficient.eq(1);
  return isOne ? terms[0].variables[0] : undefined;
}

export const replaced = (value: Polynomial, variable: Variable, by: Polynomial): Polynomial =>
  value.substitute((each) => (each === variable ? by : undefined));
