// A case is plain data with a shape. Enumerating, drawing, shrinking and reading cases all walk that shape,
// so a new domain only says what its leaves are and how to build a value from them.
import type { Rational } from '../../exact/rational.ts';

export type Scalar = Rational | number | string | boolean | null;
export type RawRecord = { readonly [field: string]: Raw };
/** A case before it is built into model objects. `JSON.stringify` saves it and `readCase` restores it. */
export type Raw = Scalar | readonly Raw[] | RawRecord;

/** Randomness for one case. */
export interface Source {
  /** How complicated this case's values may be. Coarse cases are full of ties and zeros. */
  readonly grain: 'coarse' | 'small' | 'fine' | 'large';
  /** A uniform integer from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** What `choose` gave the first time that it was asked in this case. It lets the values of a column agree. */
  once<T>(choose: (source: Source) => T): T;
}

/** The numbers that an ordered leaf holds. */
export interface Range {
  readonly low: Rational;
  readonly high: Rational;
  readonly openLow: boolean;
  readonly openHigh: boolean;
  /** It holds whole numbers, as plain numbers. Otherwise it holds every `Rational` between its ends. */
  readonly whole: boolean;
}

/** A limit that a domain sets, in the words of its user. */
export interface Bound {
  /** "scores in [−100, 100]", "K = 2, 3 and 4" or "ρ₊ + ρ₋ < 1". */
  readonly text: string;
  /** The domain chose it, for its tests, and its user did not write it. No theorem may rest on it. */
  readonly isDefault: boolean;
}

export const byDefault = (text: string): Bound => ({ text, isDefault: true });

/** What any shape may have. */
interface Bounded {
  /** Says what its range, its options or its lengths mean. Print this in their place. */
  readonly bound?: Bound;
}

export interface Leaf<V extends Scalar = Scalar> extends Bounded {
  readonly kind: 'leaf';
  /** What it holds, for messages: "a fraction in [0, 1]". */
  readonly description: string;
  /** The simplest values, in order. Enumeration uses only these. */
  readonly simplest: readonly V[];
  /** Whether `simplest` lists every value. */
  readonly complete: boolean;
  /** Given if its values are numbers that the search may move by any amount. */
  readonly range?: Range;
  /** The position in `simplest`. Any other value gets a greater number, which grows with its complexity. */
  rank(value: V): number;
  draw(source: Source): V;
  /** Simpler values close to this one, for when none of `simplest` will do. */
  near(value: V): V[];
  /** The value that `data` stands for, if it belongs here. */
  read(data: unknown): V | undefined;
  /** The same for a value beyond a default bound. No search draws one, but Z3 may find one and a saved case hold it. */
  readBeyond?(data: unknown): V | undefined;
}

export type FieldShapes = Readonly<Record<string, Shape>>;

export interface Fields extends Bounded {
  readonly kind: 'fields';
  readonly fields: FieldShapes;
}

/** A record whose other fields depend on the value of the field `tag`, such as a dimension. */
export interface Family extends Bounded {
  readonly kind: 'family';
  readonly tag: string;
  readonly options: Leaf;
  /** For each of `options.simplest`, all the fields, the tag first. */
  readonly members: readonly FieldShapes[];
  /** The options are the domain's own business, so a claim need not reach each. */
  readonly optional?: boolean;
}

export interface List extends Bounded {
  readonly kind: 'list';
  readonly item: Shape;
  readonly min: number;
  readonly max: number;
  /** Which of `min` and `max` its user did not write. */
  readonly defaults?: readonly ('min' | 'max')[];
  /** Order means nothing, so enumeration skips permutations. */
  readonly unordered: boolean;
  /** Replaces the usual mix of many short lists and a few long ones. */
  readonly drawLength?: (source: Source) => number;
}

export type Shape = Leaf | Fields | Family | List;

export function fieldsOf(shape: Fields | Family, raw: RawRecord): FieldShapes {
  return shape.kind === 'fields' ? shape.fields : shape.members[shape.options.rank(raw[shape.tag] as Scalar)];
}

/** A shape and all those within it, parents first. */
export function shapesIn(shape: Shape): Shape[] {
  if (shape.kind === 'leaf') return [shape];
  if (shape.kind === 'list') return [shape, ...shapesIn(shape.item)];
  const members = shape.kind === 'fields' ? [shape.fields] : shape.members;
  return [...new Set([shape, ...members.flatMap((fields) => Object.values(fields).flatMap(shapesIn))])];
}

export function mapFields<A, B>(
  record: Readonly<Record<string, A>>,
  convert: (value: A, field: string) => B,
): Record<string, B> {
  const result: Record<string, B> = {};
  for (const field in record) result[field] = convert(record[field], field);
  return result;
}

export type Path = readonly (string | number)[];

/** One node of a case. */
export interface Part {
  readonly shape: Shape;
  readonly raw: Raw;
  readonly path: Path;
}

/** Every node of a case, parents first. */
export function partsOf(shape: Shape, raw: Raw, path: Path = [], found: Part[] = []): Part[] {
  found.push({ shape, raw, path });
  if (shape.kind === 'list') {
    for (const [i, item] of (raw as Raw[]).entries()) partsOf(shape.item, item, [...path, i], found);
  } else if (shape.kind !== 'leaf') {
    const record = raw as RawRecord;
    mapFields(fieldsOf(shape, record), (child, field) => partsOf(child, record[field], [...path, field], found));
  }
  return found;
}

/** A copy of a case with one node replaced. */
export function replaceAt(raw: Raw, path: Path, part: Raw): Raw {
  if (path.length === 0) return part;
  const [step, ...rest] = path;
  if (Array.isArray(raw)) return raw.with(step as number, replaceAt(raw[step as number], rest, part));
  return { ...(raw as RawRecord), [step]: replaceAt((raw as RawRecord)[step], rest, part) };
}
