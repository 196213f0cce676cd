// What a subject declares about itself: how its labels are coded, how precise it is, which loss it computes.
import * as v from 'valibot';
import { suggestion } from '../../runtime/nearest.ts';
import { PRECISIONS, type Precision } from './precision.ts';

export type ConventionValue = string | number | boolean | readonly unknown[] | undefined;

/** A subject's conventions, with the defaults filled in. */
export interface Conventions extends Partial<ValuesIn<typeof SHARED>> {
  readonly labels: '01' | 'pm1';
  readonly weights: boolean;
  readonly precision: Precision;
  readonly tolerance: number;
  readonly formula?: string;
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
  /** What it says of a subject that passes under one of those. */
  readonly says?: string;
  /** Those values ask less of a subject, so they are tried last, and only for a fault that has no name. */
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

type Numeric<Fallback> = Convention<Fallback extends number ? number : number | undefined>;

/** A number that `accepts` takes. `values` says which those are. */
export function numeric<F = undefined>(values: string, accepts: (value: number) => boolean, fallback?: F): Numeric<F> {
  return { schema: v.pipe(v.number(mustBe(values)), v.check(accepts, mustBe(values))), values, fallback } as never;
}

export function between<F = undefined>(min: number, max: number, fallback?: F): Numeric<F> {
  return numeric(`a number from ${min} to ${max}`, (value) => value >= min && value <= max, fallback);
}

export function wholeFrom<F = undefined>(min: number, max: number, fallback?: F): Numeric<F> {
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
export function meant<const T extends string | boolean>(choices: readonly T[], says?: string): Convention<T> {
  return { ...choice(choices), tried: choices, says };
}

export function listOf<T>(values: string, accepts: (entry: unknown) => boolean): Convention<readonly T[] | undefined> {
  return { schema: v.custom<T[]>((data) => Array.isArray(data) && data.every(accepts), `must be ${values}`), values };
}

export const weaker = <C>(own: C, tried: number[], says: string): C => ({ ...own, tried, says, weakens: true });

export const declares = (conventions: Conventions, name: string): boolean => (conventions[name] ?? false) !== false;

/** A binary label, 0 or 1, in the subject's coding. */
export function coded(label: number, { labels }: Conventions): number {
  return labels === 'pm1' ? 2 * label - 1 : label;
}

/** How far a result may be from a value of this size: relative above 1, and absolute below. */
export function allowance(size: number, { tolerance }: Conventions): number {
  return tolerance * Math.max(1, Math.abs(size));
}

const EPSILONS = [2 ** -52, 1e-15, 1e-12, 1e-10, 1e-9, 1e-8, 1e-7, 2 ** -23, 1e-6, 1e-5, 1e-4, 1e-3];
const factor = numeric('a number other than 0', (value) => value !== 0 && Number.isFinite(value), 1);
const CLIPS = 'it is right only while logits are small: look for a clip, or for a probability that rounds to 0 or 1';

/** Inputs by name, and what the subject must return for them. */
export type Example = Readonly<Record<string, unknown> & { expect: unknown }>;

export const SHARED = {
  labels: meant(['01', 'pm1'], 'it reads labels in the other coding'),
  weights: choice([false, true]),
  transition: choice(['rows', 'columns']),
  precision: choice(Object.keys(PRECISIONS) as Precision[]),
  tolerance: numeric('a number that is not negative', (value) => value >= 0),
  arrays: choice(['lists', 'numpy', 'torch']),
  examples: listOf<Example>('a list of inputs, each with "expect"', (entry) => Object(entry).expect != null),
  classes: wholeFrom(2, 1000),
  maxClasses: weaker(wholeFrom(2, 1000), [4], 'it is right only with few classes'),
  minRows: wholeFrom(1, 1000),
  minLabellers: wholeFrom(1, 35),
  classWeights: choice([false, true]),
  ignoreLabel: numeric('a whole number', Number.isSafeInteger),
  whenEmpty: numeric('a finite number', Number.isFinite),
  input: choice(['logits', 'probabilities']),
  targets: choice(['labels', 'soft']),
  reduction: meant(['mean', 'sum', 'none', 'rows']),
  gradient: { ...choice([false, true]), tried: [true] },
  maskedLogit: numeric('a finite negative number, such as -1e9', (value) => value < 0 && value > -Infinity),
  epsilon: weaker(between(0, 0.01, 0), EPSILONS, 'it adds an epsilon in a logarithm or a divisor, or clips'),
  logitRange: weaker(between(1, 100, 20), [10, 5, 3], CLIPS),
  scale: { ...factor, says: 'it is a multiple of the right value' },
};
