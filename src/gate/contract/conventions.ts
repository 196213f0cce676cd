// What a subject declares about itself: how its labels are coded, how precise it is, which loss it computes.
import * as v from 'valibot';
import { suggestion } from '../../runtime/nearest.ts';
import { PRECISIONS, type Precision } from './precision.ts';

export type ConventionValue = string | number | boolean | readonly unknown[] | undefined;

/** Inputs by name, and what the subject must return for them. */
export type Example = Readonly<Record<string, unknown> & { expect: unknown }>;

/** A subject's conventions, with the defaults filled in. */
export interface Conventions {
  readonly labels: '01' | 'pm1';
  readonly weights: boolean;
  readonly transition: 'rows' | 'columns';
  readonly precision: Precision;
  readonly tolerance: number;
  readonly maxClasses?: number;
  readonly classes?: number;
  readonly minRows?: number;
  readonly scale?: number;
  readonly epsilon?: number;
  readonly ignoreLabel?: number;
  readonly whenEmpty?: number;
  readonly logitRange?: number;
  readonly maskedLogit?: number;
  readonly gradient?: boolean;
  readonly formula?: string;
  readonly examples?: readonly Example[];
  /** Set if the subject has a reference. */
  readonly reference?: true;
  readonly [own: string]: ConventionValue;
}

export interface Convention<T extends ConventionValue = ConventionValue> {
  readonly schema: v.GenericSchema<unknown, T>;
  /** What it may be, for messages and the docs. */
  readonly values: string;
  readonly fallback?: T;
  readonly required?: true;
  /** What a required convention is for a subject with a reference, which need not declare it. */
  readonly withReference?: T;
  /** Values under which a subject that has failed is tried again, in case its author meant one of them. */
  readonly tried?: readonly T[];
  /** Those values ask less of a subject, so they are tried only for a fault that has no name. */
  readonly weakens?: true;
}

export type ConventionTable = Readonly<Record<string, Convention>>;
export type ValuesIn<Table> = { readonly [Name in keyof Table]: Table[Name] extends Convention<infer T> ? T : never };

const mustBe =
  (values: string) =>
  ({ input }: v.BaseIssue<unknown>): string =>
    `must be ${values}, not ${JSON.stringify(input)}`;

/** One of the listed values. The first is the default. */
export function choice<const T extends string | boolean>(choices: readonly T[]): Convention<T> {
  const values = `one of ${choices.map((each) => JSON.stringify(each)).join(', ')}`;
  const message = (issue: v.BaseIssue<unknown>): string => {
    const hint = suggestion(`${issue.input}`, choices.map(String), '');
    return mustBe(values)(issue) + (hint.startsWith('did') && typeof choices[0] === 'string' ? `: ${hint}` : '');
  };
  return { schema: v.custom<T>((data) => choices.includes(data as T), message), values, fallback: choices[0] };
}

/** A number that `accepts` takes. `values` says which those are. */
export function numeric<Fallback extends number | undefined = undefined>(
  values: string,
  accepts: (value: number) => boolean,
  fallback?: Fallback,
): Convention<Fallback extends number ? number : number | undefined> {
  return { schema: v.pipe(v.number(mustBe(values)), v.check(accepts, mustBe(values))), values, fallback } as never;
}

export function wholeFrom<Fallback extends number | undefined = undefined>(
  min: number,
  max: number,
  fallback?: Fallback,
): ReturnType<typeof numeric<Fallback>> {
  const accepts = (value: number): boolean => Number.isInteger(value) && value >= min && value <= max;
  return numeric(`a whole number from ${min} to ${max}`, accepts, fallback);
}

export function required<T extends ConventionValue>(
  convention: Convention<T>,
  withReference?: NonNullable<T>,
): Convention<NonNullable<T>> & { readonly required: true } {
  return { ...(convention as Convention<NonNullable<T>>), fallback: undefined, required: true, withReference };
}

/** One of the listed values, each of which is tried on a subject that has failed. */
export function meant<const T extends string | boolean>(choices: readonly T[]): Convention<T> {
  return { ...choice(choices), tried: choices };
}

export function listOf<T>(values: string, accepts: (entry: unknown) => boolean): Convention<readonly T[] | undefined> {
  return { schema: v.custom<T[]>((data) => Array.isArray(data) && data.every(accepts), `must be ${values}`), values };
}

export const weaker = <C>(convention: C, ...tried: number[]): C => ({ ...convention, tried, weakens: true });

/** Every kind accepts these. */
export const SHARED_CONVENTIONS = {
  labels: meant(['01', 'pm1']),
  weights: choice([false, true]),
  transition: choice(['rows', 'columns']),
  precision: choice(Object.keys(PRECISIONS) as Precision[]),
  tolerance: numeric('a number that is not negative', (value) => value >= 0),
  arrays: choice(['lists', 'numpy', 'torch']),
  examples: listOf<Example>('a list of inputs, each with "expect"', (entry) => Object(entry).expect != null),
};

export const CLASS_CONVENTIONS = { classes: wholeFrom(2, 1000), maxClasses: weaker(wholeFrom(2, 1000), 4) };
/** For a kind that cannot afford ten classes unasked. */
export const FOUR_CLASSES = { maxClasses: wholeFrom(2, 1000, 4) };
export const MIN_ROWS = { minRows: wholeFrom(1, 1000) };
export const MIN_LABELLERS = { minLabellers: wholeFrom(1, 35) };
export const SCALE = { scale: numeric('a number other than 0', (value) => value !== 0 && Number.isFinite(value), 1) };
const epsilon = numeric('a number from 0 to 0.01', (value) => value >= 0 && value <= 0.01, 0);
export const EPSILON = { epsilon: weaker(epsilon, 1e-15, 1e-12, 1e-10, 1e-8, 1e-7, 1e-6) };
const logitRange = numeric('a number from 1 to 100', (value) => value >= 1 && value <= 100, 20);
export const LOGIT_RANGE = { logitRange: weaker(logitRange, 10, 5, 3) };
export const MISSING = { missing: choice([false, true]) };

/** A binary label, 0 or 1, in the subject's coding. */
export function coded(label: number, { labels }: Conventions): number {
  return labels === 'pm1' ? 2 * label - 1 : label;
}

/** How far a result may be from a value of this size: relative above 1, and absolute below. */
export function allowance(size: number, { tolerance }: Conventions): number {
  return tolerance * Math.max(1, Math.abs(size));
}
