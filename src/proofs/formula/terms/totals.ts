// Sums over any number of sets, in a normal form: a combination of products of totals. A total is the sum of one monomial
// that cannot be split, with its bound atoms named in one way. proofs-notes/rules.md has the rules.
import { ONE, Rational } from '../../../exact/rational.ts';
import { remembered, spend } from '../../algebra/attempt.ts';
import { type Formula, literal } from '../../algebra/formula.ts';
import {
  type Atom,
  constant,
  listOf,
  type Point,
  type Polynomial,
  product,
  type Renaming,
  type Variable,
  variable,
} from '../../algebra/polynomial.ts';
import { Inverse, Same, type Unknown } from '../../algebra/variables.ts';
import { evidentSigns } from './evident.ts';
import { Binder, boundNames, namedOf, scaled, sizeOf, sumOf } from './named.ts';
import { multiplied, reduced } from './steps.ts';

const MOST_ORDERS = 120;

export class Total extends Binder {
  get facts(): Formula {
    return literal(product([this]), evidentSigns(product([this])));
  }

  of(over: readonly Atom[], body: Polynomial): Polynomial {
    return sumOver(over, body);
  }

  evaluate(point: Point): Rational {
    const points = this.over.reduce((found, atom) => found.flatMap((each) => each.each(atom)), [point]);
    spend(points.length * this.body.variables.length);
    return Rational.sum(points.map((each) => this.body.evaluate(each)));
  }
}

const mentions = ({ atoms }: Variable, over: readonly Atom[]): boolean => atoms.some((atom) => over.includes(atom));
const without = <T>(items: readonly T[], item: T): T[] => items.toSpliced(items.indexOf(item), 1);

/** Each way to give the atoms the names, within their own sets. */
export function orders(atoms: readonly Atom[], names: readonly Atom[]): Renaming[] {
  if (atoms.length === 0) return [{}];
  const [first, ...rest] = atoms;
  const found = names
    .filter((name) => listOf(name) === listOf(first))
    .flatMap((name) => orders(rest, without(names, name)).map((to) => ({ [first]: name, ...to })));
  spend(found.length > MOST_ORDERS ? Infinity : found.length);
  return found;
}

/** A product of factors, with the totals among them that `opens` accepts taken into one sum. */
export function flattened(
  variables: readonly Variable[],
  inUse: readonly Atom[],
  opens: (total: Total) => boolean,
): { over: Atom[]; body: Polynomial } {
  const closed = variables.filter((each) => !(each instanceof Total && opens(each)));
  const [over, taken] = [[] as Atom[], [...inUse, ...variables.flatMap(({ atoms }) => atoms)]];
  let body = product(closed);
  for (const total of variables.filter((each): each is Total => !closed.includes(each))) {
    const opened = total.opened([...taken, ...over]);
    over.push(...opened.over);
    body = body.mul(opened.body);
  }
  return { over, body };
}

/** The bound atoms that the factors link to the first. */
function linked(over: readonly Atom[], variables: readonly Variable[]): Atom[] {
  const group = new Set([over[0]]);
  for (const atom of group) {
    for (const { atoms } of variables)
      if (atoms.includes(atom)) for (const other of atoms) if (over.includes(other)) group.add(other);
  }
  return over.filter((atom) => group.has(atom));
}

/** The sum, if one of its atoms can be summed out. */
function withFewerAtoms(over: readonly Atom[], variables: readonly Variable[]): Polynomial | undefined {
  for (const atom of over) {
    const [own, others] = [true, false].map((has) => variables.filter(({ atoms }) => atoms.includes(atom) === has));
    const rest = (factor: Polynomial): Polynomial => sumOver(without(over, atom), product(others).mul(factor));
    if (own.length === 0) return rest(sizeOf(listOf(atom)));
    const same = own.find((each) => each instanceof Same);
    if (same) return rest(product(own).rename({ [atom]: without(same.atoms, atom)[0] }));
    if (own.length === 1 && namedOf(own[0])?.isWeight) {
      const { at } = own[0] as Unknown;
      if (at.indexOf(atom) === at.length - 1) return rest(constant(1));
    }
    const divisors = others.filter(
      (each): each is Inverse => each instanceof Inverse && each.of.variables[0] instanceof Total,
    );
    const inner = divisors.length > 0 ? sumOver([atom], product(own)) : undefined;
    if (inner && divisors.some(({ of }) => of === inner)) return rest(inner);
  }
  return undefined;
}

const named = (over: readonly Atom[], body: Polynomial): Polynomial =>
  variable(`total ${over} ${body.id}`, () => new Total(over, body));

/** Σ of a product in which each factor has a bound atom. `isAveraged` says that the order of those was seen to. */
function sumOfProduct(over: readonly Atom[], variables: readonly Variable[], isAveraged: boolean): Polynomial {
  if (variables.some((each) => each instanceof Total)) {
    const flat = flattened(variables, over, () => true);
    return sumOver([...over, ...flat.over], flat.body);
  }
  const fewer = withFewerAtoms(over, variables);
  if (fewer) return fewer;
  const group = linked(over, variables);
  if (group.length < over.length) {
    const parts = [group, over.filter((atom) => !group.includes(atom))];
    return multiplied(
      ...parts.map((atoms) => sumOver(atoms, product(variables.filter((each) => mentions(each, atoms))))),
    );
  }
  const body = product(variables);
  const names = boundNames(over, body);
  const images = orders(over, names).map((to) => body.rename(to));
  if (images.every(({ terms }) => terms.length === 1)) {
    const first = images.reduce((a, b) => (b.monic.id < a.monic.id ? b : a));
    return scaled(named(names, first.monic), first.terms[0].coefficient);
  }
  // Swapping two atoms turns [a > b] into 1 − [a > b] − [a = b]. The mean over all orders does not depend on the one given.
  return isAveraged ? named(over, body) : summed(names, scaled(sumOf(images), ONE.div(images.length)), true);
}

const known = remembered<Polynomial>();

function summed(over: readonly Atom[], body: Polynomial, isAveraged: boolean): Polynomial {
  if (over.length === 0) return reduced(body);
  const terms = reduced(body).mapTerms(({ coefficient, variables }) => {
    const [inside, outside] = [true, false].map((has) => variables.filter((each) => mentions(each, over) === has));
    const key = `${over} ${inside.map(({ id }) => id)} ${isAveraged}`;
    return known(key, () => sumOfProduct(over, inside, isAveraged)).mul(product(outside, coefficient));
  });
  return reduced(terms);
}

/** Σ body, as each of the atoms runs over its set. */
export const sumOver = (over: readonly Atom[], body: Polynomial): Polynomial => summed(over, body, false);
