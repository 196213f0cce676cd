// Comparing what came back with the right answer. Both may nest: a matrix, an interval, a value with its gradient.
import { Rational } from '../../exact/rational.ts';
import { mapFields } from '../../search/shape.ts';
import type { Assertion, Dimensions, ResultShape } from './assertion.ts';
import { allowance, type Conventions } from './conventions.ts';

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

/** Null stands where anything goes. */
export type Answer = Nested<RightNumber | AnyLabel | null>;

export function toDouble(number: RightNumber): number {
  return number instanceof Rational ? number.toNumber() : number;
}

function isEntry(answer: Answer): answer is RightNumber | AnyLabel | null {
  return typeof answer !== 'object' || answer === null || answer instanceof Rational || answer instanceof AnyLabel;
}

export function shapeOf(answer: Answer): ResultShape {
  const dimensions = (part: Answer): Dimensions => (Array.isArray(part) ? [part.length, ...dimensions(part[0])] : []);
  if (isEntry(answer) || Array.isArray(answer)) return dimensions(answer);
  return mapFields(answer as Record<string, Answer>, dimensions);
}

/** Fractions as text, for a report. */
export function plainAnswer(answer: Answer): unknown {
  return JSON.parse(JSON.stringify(answer));
}

type Miss = Extract<Assertion, { path: unknown }>;

/** The first assertion that `got` breaks, if any. `rounding` is an error that no correct code could avoid. */
export function miss(got: Value, right: Answer, conventions: Conventions, rounding = 0): Miss | undefined {
  if (right === null) return undefined;
  if (right instanceof AnyLabel) {
    return right.labels.includes(got as number) ? undefined : { form: 'among', path: [], allowed: right.labels };
  }
  if (isEntry(right)) {
    const value = toDouble(right as RightNumber);
    const within = Math.max(allowance(value, conventions), rounding);
    const [low, high] = [value - within, value + within];
    return (got as number) >= low && (got as number) <= high ? undefined : { form: 'between', path: [], low, high };
  }
  const [parts, rights] = [got as Record<string, Value>, right as Record<string, Answer>];
  for (const step of Array.isArray(right) ? right.keys() : Object.keys(right)) {
    const broken = miss(parts[step], rights[step], conventions, rounding);
    if (broken) return { ...broken, path: [step, ...broken.path] };
  }
  return undefined;
}
