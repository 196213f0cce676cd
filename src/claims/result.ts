// Results are plain data. They cross processes, and `--json` prints them as they are.
import type { Shown } from '../domains/shown.ts';
import type { NamedValue } from '../logic/check.ts';
import { unicode } from '../notation/print/unicode.ts';
import { placeOf, usersFrames } from '../runtime/stack.ts';
import type { Claim, Erratum, Expectation, Numeric, Syntax } from './claim.ts';
import { rangesOf } from './ranges.ts';

export type { NamedValue };

export const CASE_VERSION = 1;

/** A case in the form that `--case` replays. */
export interface SavedCase {
  readonly version: typeof CASE_VERSION;
  readonly values: unknown;
}

export interface ShownCase extends Shown {
  /** The comparison that decided the case, if it is more specific than the claim's statement. */
  readonly part?: string;
  /** A long fraction also has a decimal that it is `about`. */
  readonly sides: readonly (NamedValue & { readonly about?: string })[];
  /** What a claim of existence built. */
  readonly constructed?: string;
  readonly case?: SavedCase;
}

export interface HypothesisResult {
  readonly name: string;
  readonly needed: true | 'not-found';
  readonly counterexample?: ShownCase;
  /** No counterexample was found, but without the hypothesis the check throws or has no value in this case. */
  readonly undefinedWithout?: ShownCase & { readonly reason: string };
}

export interface StatisticResult {
  readonly name: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  /** The band belongs to a wrong constant, and the statistic should miss it. */
  readonly shouldMiss: boolean;
}

/** What became of proving a claim from its own check. */
export interface TheoremResult {
  readonly status: 'proved' | 'bounded' | 'refuted' | 'unknown' | 'unsupported';
  /** For `bounded`, the most atoms that the proof covers. Without it, it covers any number. */
  readonly atoms?: number;
  /** For `bounded`, the default bounds of the domain on which the proof rests, such as "K = 2, 3 and 4". */
  readonly within?: readonly string[];
  /** How many questions Z3 answered. */
  readonly obligations?: number;
  /** For a formula, the outline of its proof. */
  readonly argument?: readonly string[];
  readonly reason?: string;
}

export interface ClaimHeading {
  readonly id: string;
  readonly topic: string;
  readonly statement: string;
  /** `numeric` if doubles took part, whether or not the claim declares a tolerance. */
  readonly evidence: 'exact' | 'certified' | 'numeric' | 'statistical';
  readonly expected: Expectation;
  /** The names of its hypotheses. */
  readonly assumes: readonly string[];
  /** What each value and size may be. One that speaks for itself has no name. A simulation has none. */
  readonly ranges: readonly NamedValue[];
  /** Where a formula starts in its file. */
  readonly line?: number;
  /** A formula's `define` and `let` lines. */
  readonly definitions?: readonly string[];
  /** A formula's tree, from which pages print it. `--json` leaves it out. */
  readonly syntax?: Syntax;
  readonly remark?: string;
  readonly erratum?: Erratum;
}

export interface ClaimResult extends ClaimHeading {
  readonly verdict: 'holds' | 'refuted' | 'vacuous' | 'error';
  /** Listed and random cases that met the hypotheses. */
  readonly cases: number;
  /** How many of them differ, counted up to 100,000. */
  readonly distinctCases: number;
  /** Further cases that met them, from the guided search. */
  readonly guidedCases?: number;
  readonly mostAtoms?: number;
  /** Where an inequality came closest to failing: `ratio` is 1 for equal sides, and above 1 within a tolerance. */
  readonly closest?: ShownCase & { readonly ratio: number };
  readonly nonTrivialCases?: number;
  /** Of a formula: the greatest size of each set, and of each unbounded variable, in a non-trivial case. */
  readonly reached?: readonly { readonly name: string; readonly greatest: number }[];
  /** Cases whose sides could not be told apart, and so counted as equal. */
  readonly undecidedCases?: number;
  /** Cases that were passed over, as they would have taken more work than the limit. */
  readonly costlyCases?: number;
  /** The domain is finite, and every case was tried. */
  readonly exhaustive?: boolean;
  /** The smallest failing case, or for `error` the smallest throwing one. */
  readonly counterexample?: ShownCase;
  /** Why the verdict is `vacuous` or `error`. */
  readonly reason?: string;
  /** The audit of each hypothesis. Only a claim that holds is audited. */
  readonly hypotheses: readonly HypothesisResult[];
  readonly tight?: true | 'not-found';
  /** A case of equality, or the last case of the sequence `tightAlong`. */
  readonly tightCase?: ShownCase;
  readonly tightAlong?: string;
  /** The smallest instance of a claim of existence. */
  readonly example?: ShownCase;
  readonly numeric?: Numeric;
  readonly statistical?: {
    readonly falseAlarm: number;
    readonly power: string;
    readonly statistics: readonly StatisticResult[];
  };
  /** True for a theorem. False if a theorem was expected, and its proof was not found. */
  readonly proved?: boolean;
  readonly theorem?: TheoremResult;
  /** Lean's kernel accepted the theorem or the counterexample. */
  readonly checkedBy?: 'lean';
  /** Under `--lean`: its file, and why there is none or why Lean has not checked it. */
  readonly lean?: { readonly file?: string; readonly reason?: string };
}

export function headingOf(claim: Claim): ClaimHeading {
  const { id, topic, statement, expected, remark, erratum } = claim;
  const heading = { id, topic, statement, expected, remark, erratum };
  if ('statistical' in claim) return { ...heading, evidence: 'statistical', assumes: [], ranges: [] };
  const { hooks, numeric, assuming = {}, domain } = claim;
  const evidence = hooks?.evidence ?? (numeric ? 'numeric' : 'exact');
  const [ranges, definitions] = [
    hooks?.ranges ?? rangesOf(domain.shape),
    hooks?.syntax.definitions.map((each) => unicode.definition(each)),
  ];
  return {
    ...heading,
    evidence,
    assumes: Object.keys(assuming),
    ranges,
    definitions,
    syntax: hooks?.syntax,
    line: claim.formula?.place.line,
  };
}

export function isAsExpected({ verdict, expected, proved }: ClaimResult): boolean {
  return verdict === (expected === 'proved' ? 'holds' : expected) && proved !== false;
}

export function errorResult(heading: ClaimHeading, reason: string): ClaimResult {
  return { ...heading, verdict: 'error', cases: 0, distinctCases: 0, reason, hypotheses: [] };
}

export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error
    ? `${thrown.name}: ${thrown.message}${placeOf(usersFrames(thrown))}`
    : `thrown: ${String(thrown)}`;
}
