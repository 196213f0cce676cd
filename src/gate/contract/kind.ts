// What a kind of subject must say. Searching, shrinking, diagnosis and reports are the same for all kinds.
import type { Conventions, ConventionTable, ConventionValue, ValuesIn } from './conventions.ts';
import type { Inputs } from './input.ts';
import type { Search } from './probe.ts';

/**
 * A `per-row` result is a list with an entry for each row, in the order given. A `loss` is a number or such a list,
 * alone or with its gradient, as the conventions say.
 */
export const RESULT_FORMS = ['number', 'per-row', 'list', 'interval', 'matrix', 'loss', 'any'] as const;
export type ResultForm = (typeof RESULT_FORMS)[number];

/** What every kind declares, whether or not it has a formula. */
export interface Signature<Name extends string, Own extends ConventionTable, In extends Inputs, Form> {
  readonly name: Name;
  readonly inputs: In;
  /** The form of the result, and its words in the docs. */
  readonly result: readonly [form: Form, words: string];
  /** Its own conventions. */
  readonly conventions?: Own;
  /** Shared conventions that make no sense for it, though its inputs would allow them. */
  readonly lacks?: readonly string[];
  /** Labels run from 0 to K − 1, and the kind has the conventions that choose K. */
  readonly multiclass?: boolean | ((conventions: Conventions) => boolean);
  /** Conventions that follow from the declared ones. */
  implied?(conventions: Conventions & ValuesIn<Own>): Partial<Conventions>;
  /** Why these conventions do not go together, if they do not. */
  refusal?(conventions: Conventions & ValuesIn<Own>): string | undefined;
  /** Replaces the tolerance that `precision` sets. */
  readonly tolerance?: number;
  /** What right means, whatever the conventions. */
  readonly meaning: string;
  /** The claim of the catalogue that a fault breaks, and what right means here if `meaning` says too little. */
  claim?(conventions: Conventions & ValuesIn<Own>): { readonly id?: string; readonly statement?: string };
  /** The body of a correct subject in each language, for `noisecheck init`. */
  readonly starter?: {
    readonly conventions?: Readonly<Record<string, ConventionValue>>;
    readonly typescript: string;
    /** What that takes from `noisecheck/estimators`. */
    readonly imports?: string;
    readonly python: string;
    /** Its reference in each language, as one expression. */
    readonly reference?: { readonly typescript: string; readonly python: string };
  };
}

export interface Kind<
  Name extends string = string,
  Own extends ConventionTable = ConventionTable,
  In extends Inputs = Inputs,
  Form extends ResultForm = ResultForm,
> extends Signature<Name, Own, In, Form> {
  /** Whether each input has a right value, which a subject's reference can replace. */
  readonly hasFormula?: true;
  /** The default number of ordinary cases. */
  readonly runs: number;
  /** The most cases that shrinking may try, if they are costly. */
  readonly shrinks?: number;
  searches(conventions: Conventions & ValuesIn<Own>, runs: number): readonly Search[];
  /** Comparisons that a run must have made, or it has shown nothing: each with the message for its absence. */
  decisive?(conventions: Conventions & ValuesIn<Own>): Readonly<Record<string, string>>;
  /** For a statistical test: what it can see. */
  power?(conventions: Conventions & ValuesIn<Own>, runs: number): Power;
}

export interface Power {
  /** An upper bound on the chance that a correct subject fails a run. */
  readonly falseAlarm: number;
  /** A rate that is off by this much is caught with chance `power` or more. */
  readonly detectableBias: number;
  readonly power: number;
  /** What is caught with that chance, in words, if it is not a rate that is off. */
  readonly detects?: string;
}

export type NoConventions = Record<never, never>;

/** A kind that has no right value for an input, and so brings its own searches. This only keeps its types. */
export function kindWithoutFormula<
  const Name extends string,
  In extends Inputs,
  Form extends ResultForm,
  Own extends ConventionTable = NoConventions,
>(kind: Kind<Name, Own, In, Form>): Kind<Name, Own, In, Form> {
  return kind;
}

export function isMulticlass({ multiclass }: Pick<Kind, 'multiclass'>, conventions: Conventions): boolean {
  return typeof multiclass === 'function' ? multiclass(conventions) : multiclass === true;
}
