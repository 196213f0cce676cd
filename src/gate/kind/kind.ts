// What a kind of subject must say. Searching, shrinking, diagnosis and reports are the same for all kinds.
import type { Domain, Shown } from '../../domains/domain.ts';
import type { Call } from './call.ts';
import type { Conventions, Options } from './conventions.ts';
import type { Tier, Trait } from './tiers.ts';

/** What one call returned, once it is known to have the right shape. */
export type Value = number | readonly number[];

/** A number among the results: the result of a call, or an entry of it. */
export type Place = readonly [call: number, entry?: number];

/** What a snippet asserts. It is about the last result, unless it says otherwise. */
export type Assertion =
  | { readonly form: 'shape'; readonly length?: number }
  | { readonly form: 'between'; readonly entry?: number; readonly low: number; readonly high: number }
  | { readonly form: 'among'; readonly entry: number; readonly allowed: readonly number[] }
  | { readonly form: 'labels'; readonly classes: number }
  /** The last two results are equal. */
  | { readonly form: 'same' }
  /** Over the last `calls` results, this many rows of class `from` got the label `to`. */
  | {
      readonly form: 'count';
      readonly calls: number;
      readonly from: number;
      readonly to: number;
      readonly low: number;
      readonly high: number;
    }
  /** Two numbers, each a place or the difference of two, do not have opposite signs. Calls count from the end. */
  | { readonly form: 'order'; readonly clean: readonly Place[]; readonly noisy: readonly Place[] };

export interface Fault {
  readonly check: string;
  /** Set if the case alone does not show the fault in a new process. It then names the check in the report. */
  readonly explanation?: 'hidden-state' | 'intermittent';
  /** What is wrong, in a sentence. */
  readonly message: string;
  /** The calls that show it, in order. */
  readonly calls: readonly Call[];
  /** The input to report, if it is not that of the last call. */
  readonly input?: object;
  /** The case for a reader, if the last call does not say enough. */
  readonly shown?: Shown;
  readonly got: unknown;
  readonly expected: unknown;
  readonly assertion: Assertion;
}

/** The calls that one case needs, and what to make of their results. */
export interface Trial {
  readonly calls: readonly Call[];
  /** How long a list the call must return, or undefined for a number. */
  lengthOf(call: number): number | undefined;
  /** The right outcome of a call, for the report of an exception. */
  expectedOf(call: number): unknown;
  judge(values: readonly Value[]): Fault | undefined;
  /** Which of the kind's `decisive` comparisons these results made. */
  decided?(values: readonly Value[]): readonly string[];
  /** Known wrong variants, each with a test of whether it would have given these results. */
  variants?(): Readonly<Record<string, (values: readonly Value[]) => boolean>>;
}

export interface Case {
  readonly traits: readonly Trait[];
  /** Undefined where there is no right answer. It is separate because it costs far more than `traits`. */
  trial(): Trial | undefined;
}

export interface Search<Data = unknown> {
  /** Saved cases name the search that they belong to. */
  readonly name: string;
  /** Cases of other tiers are passed over. */
  readonly tier: Tier;
  readonly domain: Domain<Case>;
  /** How many cases to try. */
  readonly cases: number;
  /** How many of the smallest cases to look through before the random ones. */
  readonly small: number;
  /** Steers a drawn case towards a fault, with the subject's help. `tryCase` gives a case's results, if it has any. */
  steer?(start: Data, tryCase: (data: Data) => Promise<readonly Value[] | undefined>): Promise<Data>;
}

export interface Kind {
  readonly name: string;
  /** Labels run from 0 to K − 1. */
  readonly multiclass?: boolean;
  readonly weighted?: boolean;
  /** Its own conventions. */
  readonly options?: Options;
  /** Replaces the tolerance that `precision` sets. */
  readonly tolerance?: number;
  /** The default number of ordinary cases. */
  readonly runs: number;
  /** The most cases that shrinking may try, if they are costly. */
  readonly shrinks?: number;
  /** The claim of the catalogue that a fault breaks, and what right means. */
  claim(conventions: Conventions): { readonly id: string; readonly statement: string };
  searches(conventions: Conventions, runs: number): readonly Search[];
  /** Comparisons that a run must have made, or it has shown nothing: each with the message for its absence. */
  decisive?(conventions: Conventions): Readonly<Record<string, string>>;
  /** For a statistical test: what it can see. */
  power?(conventions: Conventions, runs: number): Power;
  /** A correct subject for `noisecheck init`: its inputs, and its body in each language. */
  readonly starter: {
    readonly conventions?: Readonly<Record<string, string | boolean>>;
    readonly inputs: readonly string[];
    readonly typescript: string;
    readonly python: string;
  };
}

export interface Power {
  /** An upper bound on the chance that a correct subject fails a run. */
  readonly falseAlarm: number;
  /** A rate that is off by this much is caught with chance `power` or more. */
  readonly detectableBias: number;
  readonly power: number;
}
