// What came back, and the right answer. Both may nest: a matrix, an interval, a value with its gradient.
import { Rational } from '../../exact/rational.ts';
import { mapFields, type Path } from '../../search/cases/shape.ts';
import type { ResultShape } from './assertion.ts';

type Nested<T> = T | readonly Nested<T>[] | { readonly [field: string]: Nested<T> };

/** What one call returned, once it is known to have the right shape. */
export type Value = Nested<number>;
/** Exact where it is rational. */
export type RightNumber = Rational | number;

/** Any of these labels is right. */
export class AnyLabel {
  readonly labels: readonly number[];

  constructor(labels: readonly number[]) {
    this.labels = labels;
  }

  toJSON(): readonly number[] {
    return this.labels;
  }
}

/** Any number from `low` to `high` is right. A report shows `centre`. */
export class Span {
  readonly centre: RightNumber;
  readonly low: number;
  readonly high: number;

  constructor(centre: RightNumber, others: readonly number[]) {
    this.centre = centre;
    this.low = Math.min(toDouble(centre), ...others);
    this.high = Math.max(toDouble(centre), ...others);
  }

  toJSON(): unknown {
    if (this.low === -Infinity && this.high === Infinity) return null;
    return this.centre instanceof Rational ? this.centre.toJSON() : this.centre;
  }
}

/** Null stands where anything goes. */
type Entry = RightNumber | Span | AnyLabel | null;
export type Answer = Nested<Entry>;

export function toDouble(number: RightNumber): number {
  return number instanceof Rational ? number.toNumber() : number;
}

export const ANY_FINITE: Span = new Span(0, [-Infinity, Infinity]);

export function boundsOf(entry: RightNumber | Span): [low: number, high: number] {
  return entry instanceof Span ? [entry.low, entry.high] : [toDouble(entry), toDouble(entry)];
}

export const isNumber = (part: unknown): part is RightNumber => typeof part === 'number' || part instanceof Rational;

export const isBounded = (part: unknown): part is RightNumber | Span => isNumber(part) || part instanceof Span;

const isEntry = (part: Answer): part is Entry =>
  typeof part !== 'object' || part === null || isBounded(part) || part instanceof AnyLabel;

/** The answer with each entry changed. `change` also gets what each of the `others` has in that place. */
export function mapEntries(
  answer: Answer,
  change: (entry: Entry, others: readonly Answer[]) => Answer,
  others: readonly Answer[] = [],
): Answer {
  if (isEntry(answer)) return change(answer, others);
  const below = (part: Answer, step: string | number): Answer =>
    mapEntries(part, change, others.length > 0 ? others.map((other) => partAt(other, [step])) : others);
  return Array.isArray(answer) ? answer.map(below) : mapFields(answer as Record<string, Answer>, below);
}

export function partAt(answer: Answer, path: Path): Answer {
  return path.reduce<Answer>((part, step) => (part as Record<string, Answer> | null)?.[step] ?? null, answer);
}

const partsIn = (answer: object): Answer[] => (Array.isArray(answer) ? answer : Object.values(answer));

export function someEntry(answer: Answer, test: (entry: Entry) => boolean): boolean {
  return isEntry(answer) ? test(answer) : partsIn(answer).some((part) => someEntry(part, test));
}

export function isFiniteThroughout(answer: Answer): boolean {
  return !someEntry(answer, (entry) => typeof entry === 'number' && !Number.isFinite(entry));
}

export function times(answer: Answer, factor: number): Answer {
  const scaled = (entry: Entry): Entry => {
    if (entry instanceof Span)
      return new Span(toDouble(entry.centre) * factor, [entry.low * factor, entry.high * factor]);
    return isNumber(entry) ? toDouble(entry) * factor : entry;
  };
  return factor === 1 ? answer : mapEntries(answer, scaled);
}

/** The greatest size of any entry. */
export function sizeOf(answer: Answer): number {
  if (answer instanceof Span) return sizeOf(answer.centre);
  if (isEntry(answer)) return isNumber(answer) ? Math.abs(toDouble(answer)) : 0;
  return partsIn(answer).reduce<number>((size, part) => Math.max(size, sizeOf(part)), 0);
}

/** The loss in a result that may have a gradient too. */
export const valueIn = <T extends Answer>(answer: T): T => (partAt(answer, ['value']) as T | null) ?? answer;

/** The answer, widened to take in each of the others. */
export function spanning(answer: Answer, others: readonly Answer[]): Answer {
  const widen = (entry: Entry, alike: readonly Answer[]): Entry => {
    if (!isNumber(entry) || !Number.isFinite(toDouble(entry))) return entry;
    const numbers = alike.filter(isNumber).map(toDouble);
    const known = numbers.filter((each) => !Number.isNaN(each));
    return new Span(entry, numbers.length < alike.length ? [-Infinity, Infinity] : known);
  };
  return mapEntries(answer, widen, others);
}

export function shapeOf(answer: Answer): ResultShape {
  const dimensions = (part: Answer): number[] => (Array.isArray(part) ? [part.length, ...dimensions(part[0])] : []);
  if (isEntry(answer) || Array.isArray(answer)) return dimensions(answer);
  return mapFields(answer as Record<string, Answer>, dimensions);
}

/** The answer for a reader, if its JSON would mislead one or say too little. */
export function answerInWords(answer: Answer): Answer | undefined {
  if (!someEntry(answer, (entry) => entry instanceof AnyLabel || entry instanceof Span)) return undefined;
  const words = (entry: Entry): unknown => {
    if (entry instanceof AnyLabel) return entry.labels.join(' or ');
    if (!(entry instanceof Span)) return entry;
    if (entry.toJSON() === null) return null;
    return entry.low < entry.high ? `${entry.low} to ${entry.high}` : entry.centre;
  };
  return mapEntries(answer, words as () => Answer);
}

/** A list of one element stands for that element. */
export const sole = <T>(data: T): T => (Array.isArray(data) && data.length === 1 ? sole(data[0]) : data);

/** The result with its numbers put right. */
export function mended(got: Value, right: Answer): Value {
  const put = (entry: Answer, [own]: readonly Answer[]): Answer => {
    // A wrong label is never nearly right, so any variant that gives it explains it.
    if (entry instanceof AnyLabel) return entry.labels.includes(own as number) ? own : Number.NaN;
    return entry instanceof Span ? toDouble(entry.centre) : isNumber(entry) ? toDouble(entry) : own;
  };
  return mapEntries(right, put, [got]) as Value;
}

/** The greatest finite width of any entry. */
export const widthOf = (answer: Answer): number =>
  sizeOf(mapEntries(answer, (entry) => (entry instanceof Span && entry.high < Infinity ? entry.high - entry.low : 0)));
