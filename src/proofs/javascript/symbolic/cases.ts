// A case in which every value is unknown.
import { TABLE_ROWS } from '../../../domains/losses.ts';
import { FEW_SCORERS } from '../../../domains/problems.ts';
import { type Rational, rational } from '../../../exact/rational.ts';
import {
  fieldsOf,
  type Leaf,
  mapFields,
  type Path,
  type Raw,
  type RawRecord,
  type Scalar,
  type Shape,
} from '../../../search/cases/shape.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import { and, type Formula, literal, NEGATIVE, NIL, POSITIVE } from '../../algebra/formula.ts';
import { type Atom, constant, type Polynomial, type Variable } from '../../algebra/polynomial.ts';
import { type Definition, Unknown, unknown } from '../../algebra/variables.ts';
import { greatestLength, isDropped, leastLength } from './bounds.ts';
import { Column } from './lists.ts';
import { compares } from './numbers.ts';
import { IMPOSSIBLE } from './paths.ts';
import { made } from './state.ts';
import { Whole } from './values.ts';

/** The way to a part of a case. Null stands for the position of an atom. */
export type SymbolicPlace = readonly (string | number | null)[];

/** A value of the case, or the rank of an option that was chosen there, or the length of the list there. */
export interface SymbolicPart extends Definition {
  readonly place: SymbolicPlace;
  readonly role: 'fraction' | 'whole' | 'choice';
  /** How many options there are. */
  readonly options?: number;
  /** The greatest absolute value that a test draws. */
  readonly size?: number;
}

/** Which option a path took says nothing about the other values, and without it many paths ask the same question. */
export const isChoice = (condition: Formula): boolean =>
  condition.kind === 'sign' &&
  condition.left.variables.every(
    (each) => each instanceof Unknown && each.atoms.length === 0 && (each.definition as SymbolicPart).role === 'choice',
  );

/** Whole numbers are tried one by one up to this many, and otherwise kept unknown. */
const MOST_TRIED = { alone: 128, inList: 8 };

/** `atoms` has one for each null of the place. */
function partAt(
  place: SymbolicPlace,
  atoms: readonly Atom[],
  about: Omit<SymbolicPart, 'place' | 'value'>,
  read: (raw: Raw) => Rational,
): Polynomial {
  const part: SymbolicPart = {
    ...about,
    place,
    isWhole: about.role === 'whole',
    name: `${JSON.stringify(place)} ${about.name}`,
    value: ({ raw }, positions) =>
      read(placed(place, positions).reduce((inner: Raw, step) => (inner as RawRecord)[step], raw)),
  };
  return unknown(part, atoms);
}

/** The place with a position for each of its atoms. */
export function placed(place: SymbolicPlace, positions: readonly number[]): Path {
  let next = 0;
  return place.map((step) => step ?? positions[next++]);
}

/** A whole number from `least` to `most`. */
function choose(value: Polynomial, least: number, most: number): number {
  for (let chosen = least; chosen <= most; chosen++)
    if (least === most || compares(value, NIL, constant(chosen))) return chosen;
  throw IMPOSSIBLE;
}

export function isTriedInTurn({ complete, range, simplest }: Leaf, place: SymbolicPlace): boolean {
  return (
    complete &&
    (!range || simplest.length <= MOST_TRIED[place.some((step) => typeof step !== 'string') ? 'inList' : 'alone'])
  );
}

function leafAt(leaf: Leaf, place: SymbolicPlace, atoms: readonly Atom[]): unknown {
  const { range, simplest, description } = leaf;
  if (isTriedInTurn(leaf, place)) {
    const about = { name: description, role: 'choice', options: simplest.length } as const;
    const rank = partAt(place, atoms, about, (raw) => rational(leaf.rank(raw as Scalar)));
    return simplest[choose(rank, 0, simplest.length - 1)];
  }
  if (!range) throw new Unsupported('a fast-check arbitrary', 'draw from fractions, integers or oneOf');
  const isFree = isDropped(leaf.bound);
  const above = (value: Polynomial): Formula =>
    literal(value.sub(constant(range.low)), range.openLow ? POSITIVE : POSITIVE + NIL);
  const inRange = (value: Polynomial): Formula =>
    and([above(value), literal(value.sub(constant(range.high)), range.openHigh ? NEGATIVE : NEGATIVE + NIL)]);
  // A default range of fractions lies around 0. The only whole numbers that have one are weights, which stay positive.
  const limits = !isFree ? { facts: inRange } : range.whole ? { facts: above } : { factsWhenScaled: inRange };
  const size = range.low.abs().max(range.high.abs()).toNumber();
  const about = {
    name: `${description} ${isFree}`,
    role: range.whole ? 'whole' : 'fraction',
    size,
    ...limits,
  } as const;
  const value = partAt(place, atoms, about, (raw) => rational(raw as number));
  return range.whole ? new Whole(value, isFree ? Infinity : size) : value;
}

/** A bound on |value| in every case that a test draws. */
export function sizeWhenTested({ terms }: Polynomial): number {
  const sizeOf = (each: Variable): number =>
    (each instanceof Unknown ? (each.definition as Partial<SymbolicPart>).size : undefined) ?? Infinity;
  return terms
    .map(({ coefficient, variables }) =>
      variables.reduce((size, each) => size * sizeOf(each), coefficient.abs().toNumber()),
    )
    .reduce((a, b) => a + b, 0);
}

/** Whether the list's entries are atoms, whose number a theorem must not depend on. */
export const holdsAtoms = (shape: Shape): boolean =>
  shape.kind === 'list' && (shape.min < greatestLength(shape) || shape.unordered) && shape.bound !== TABLE_ROWS;

/** Whether the shape is a class of scorers, or an atom's scores, and a proof takes it to have any size. */
export const hasAnyScorers = ({ bound }: Shape): boolean => bound === FEW_SCORERS && isDropped(bound);

/** Any case of a shape. Its lists of atoms have any length, or if `most` is given, each length up to that. */
export function anyCase(
  shape: Shape,
  most: number | undefined,
  place: SymbolicPlace = [],
  atoms: readonly Atom[] = [],
): unknown {
  if (shape.kind === 'leaf') return leafAt(shape, place, atoms);
  if (shape.kind !== 'list') {
    const tag: Record<string, unknown> = {};
    // The members of a class of scorers differ only in the length of a list, so any one of them will do.
    if (shape.kind === 'family') {
      const { options } = shape;
      tag[shape.tag] = hasAnyScorers(shape) ? options.simplest[0] : leafAt(options, [...place, shape.tag], atoms);
    }
    return made(
      mapFields(fieldsOf(shape, tag as RawRecord), (child, name) =>
        Object.hasOwn(tag, name) ? tag[name] : anyCase(child, most, [...place, name], atoms),
      ),
    );
  }
  const column = (): Column =>
    Column.of(JSON.stringify(place), ({ atom }) => anyCase(shape.item, most, [...place, null], [...atoms, atom]));
  if (hasAnyScorers(shape)) return column();
  const length = partAt(place, atoms, { name: 'length', role: 'choice' }, (raw) => rational((raw as Raw[]).length));
  if (shape.bound === TABLE_ROWS || (holdsAtoms(shape) && most === undefined)) {
    if (atoms.length > 0) {
      throw new Unsupported('a list within each atom, of unknown length', 'give it one length, with tuples');
    }
    return leastLength(shape) === 0 && compares(length, NIL, constant(0)) ? made([]) : column();
  }
  const longest = Math.min(greatestLength(shape), holdsAtoms(shape) ? (most as number) : Infinity);
  return made(
    Array.from({ length: choose(length, leastLength(shape), longest) }, (_, i) =>
      anyCase(shape.item, most, [...place, i], atoms),
    ),
  );
}
