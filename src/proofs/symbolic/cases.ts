// A case in which every value is unknown.
import { TABLE_SHAPES } from '../../domains/losses.ts';
import { type Rational, rational } from '../../exact/rational.ts';
import {
  fieldsOf,
  type Leaf,
  mapFields,
  type Raw,
  type RawRecord,
  type Scalar,
  type Shape,
} from '../../search/cases/shape.ts';
import { Unsupported } from '../algebra/attempt.ts';
import { and, literal, NEGATIVE, NIL, POSITIVE } from '../algebra/formula.ts';
import { type Atom, constant, type Polynomial } from '../algebra/polynomial.ts';
import { type Definition, unknown } from '../algebra/variables.ts';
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
}

/** Whole numbers are tried one by one up to this many, and otherwise kept unknown. */
const MOST_TRIED = { alone: 128, inList: 8 };

function partAt(
  place: SymbolicPlace,
  atom: Atom | undefined,
  about: Pick<SymbolicPart, 'name' | 'role' | 'facts'>,
  read: (raw: Raw) => Rational,
): Polynomial {
  const part: SymbolicPart = {
    ...about,
    place,
    name: `${JSON.stringify(place)} ${about.name}`,
    value: ({ raw }, [position]) =>
      read(place.reduce((inner: Raw, step) => (inner as RawRecord)[step ?? position], raw)),
  };
  return unknown(part, atom ? [atom] : []);
}

/** A rank that is below `count`. */
function choose(rank: Polynomial, count: number): number {
  for (let chosen = 0; chosen < count; chosen++)
    if (count === 1 || compares(rank, NIL, constant(chosen))) return chosen;
  throw IMPOSSIBLE;
}

export function isTriedInTurn({ complete, range, simplest }: Leaf, place: SymbolicPlace): boolean {
  return (
    complete &&
    (!range || simplest.length <= MOST_TRIED[place.some((step) => typeof step !== 'string') ? 'inList' : 'alone'])
  );
}

function leafAt(leaf: Leaf, place: SymbolicPlace, atom: Atom | undefined): unknown {
  const { range, simplest, description: name } = leaf;
  if (isTriedInTurn(leaf, place)) {
    const rank = partAt(place, atom, { name, role: 'choice' }, (raw) => rational(leaf.rank(raw as Scalar)));
    return simplest[choose(rank, simplest.length)];
  }
  if (!range) throw new Unsupported('a fast-check arbitrary', 'draw from fractions, integers or oneOf');
  const facts: SymbolicPart['facts'] = (value) =>
    and([
      literal(value.sub(constant(range.low)), range.openLow ? POSITIVE : POSITIVE + NIL),
      literal(value.sub(constant(range.high)), range.openHigh ? NEGATIVE : NEGATIVE + NIL),
    ]);
  const value = partAt(place, atom, { name, role: range.whole ? 'whole' : 'fraction', facts }, (raw) =>
    rational(raw as number),
  );
  return range.whole ? new Whole(value, range.low.abs().max(range.high.abs()).toNumber()) : value;
}

/** Whether the list's entries are atoms, whose number a theorem must not depend on. */
export const holdsAtoms = (shape: Shape): boolean =>
  shape.kind === 'list' && (shape.min < shape.max || shape.unordered) && !TABLE_SHAPES.has(shape);

/** Any case of a shape. Its lists of atoms have any length, or if `most` is given, each length up to that. */
export function anyCase(shape: Shape, most: number | undefined, place: SymbolicPlace = [], atom?: Atom): unknown {
  if (shape.kind === 'leaf') return leafAt(shape, place, atom);
  if (shape.kind !== 'list') {
    const tag = shape.kind === 'family' ? { [shape.tag]: leafAt(shape.options, [...place, shape.tag], atom) } : {};
    const fields = fieldsOf(shape, tag as RawRecord);
    return made(
      mapFields(fields, (child, name) =>
        Object.hasOwn(tag, name) ? tag[name] : anyCase(child, most, [...place, name], atom),
      ),
    );
  }
  const { min, max, item } = shape;
  const extra = partAt(place, atom, { name: `length − ${min}`, role: 'choice' }, (raw) =>
    rational((raw as Raw[]).length - min),
  );
  if (TABLE_SHAPES.has(shape) || (holdsAtoms(shape) && most === undefined)) {
    if (atom) throw new Unsupported('a list within each atom, of unknown length', 'give it one length, with tuples');
    if (min === 0 && compares(extra, NIL, constant(0))) return made([]);
    return Column.of(JSON.stringify(place), (index) => anyCase(item, most, [...place, null], index.atom));
  }
  const length = min + choose(extra, Math.min(max, holdsAtoms(shape) ? (most as number) : max) - min + 1);
  return made(Array.from({ length }, (_, i) => anyCase(item, most, [...place, i], atom)));
}
