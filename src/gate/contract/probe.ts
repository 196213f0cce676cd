// A search draws cases. Each case is a probe: some calls of the subject, and a judgement of their results.
import type { Domain } from '../../domains/domain.ts';
import type { Shown } from '../../domains/shown.ts';
import type { Path } from '../../search/cases/shape.ts';
import { type Answer, shapeOf, type Value } from './answer.ts';
import type { Assertion, ResultShape } from './assertion.ts';
import type { Call } from './call.ts';
import { miss } from './compare.ts';
import type { Conventions } from './conventions.ts';
import type { Tier, Trait } from './tiers.ts';

export interface Fault {
  readonly check: string;
  /** Set if the case alone does not show the fault in a new process. It then names the check in the report. */
  readonly explanation?: 'hidden-state' | 'intermittent';
  /** Set if it only warns, whatever its tier. */
  readonly severity?: 'warn';
  /** What is wrong, in a sentence. */
  readonly message: string;
  /** The calls that show it, in order. */
  readonly calls: readonly Call[];
  /** The input to report, if it is not that of the last call. */
  readonly input?: object;
  /** The case for a reader, if the last call does not say enough. */
  readonly shown?: Shown;
  readonly got: unknown;
  /** An `Answer`, or words. */
  readonly expected: unknown;
  /** What the call printed, and where it raised its exception. */
  readonly printed?: string;
  readonly traceback?: string;
  /** What a reader should call those two, where neither is a right value. */
  readonly captions?: readonly [got: string, expected: string];
  readonly assertion: Assertion;
}

export interface Probe {
  readonly calls: readonly Call[];
  /** What a call must return. */
  shapeOf(call: number): ResultShape;
  /** The right outcome of a call, for the report of an exception. */
  expectedOf(call: number, earlier?: readonly Value[]): unknown;
  judge(values: readonly Value[]): Fault | undefined;
  /** Whether results that have passed call for the search's `sequel`. */
  isDoubtful?(values: readonly Value[]): boolean;
  /** Which of the kind's `decisive` comparisons these results made. */
  decided?(values: readonly Value[]): readonly string[];
  /** Known wrong variants, each with a test of whether it would have given these results. */
  variants?(values: readonly Value[]): Readonly<Record<string, () => boolean>>;
}

export interface Case {
  readonly traits: readonly Trait[];
  /** How many small cases it is worth, in a search and in shrinking. */
  readonly cost?: number;
  /** Undefined where there is no right answer. It is separate because it costs far more than `traits`. */
  probe(): Probe | undefined;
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
  /** A further case to try, if the results of this one leave a doubt. */
  sequel?(data: Data): object | undefined;
  /** Ever larger versions of a case, to try while the subject is quick. A hang in this search is only a remark. */
  larger?(data: Data): Data[];
  /** Steers a drawn case towards a fault, with the subject's help. `tryCase` gives a case's results, if it has any. */
  steer?(start: Data, tryCase: (data: Data) => Promise<readonly Value[] | undefined>): Promise<Data>;
}

interface Plan<T> extends Partial<Search> {
  traits?(value: T): readonly Trait[];
  cost?(value: T): number;
}

/** A search that probes these values. Unless its plan says otherwise, it has one random, ordinary case. */
export function searchOf<T>(
  name: string,
  values: Domain<T>,
  probe: (value: T) => Probe | undefined,
  plan: Plan<NoInfer<T>> = {},
): Search {
  const { traits = () => [], cost } = plan;
  const domain = values.map((value) => ({ traits: traits(value), cost: cost?.(value), probe: () => probe(value) }));
  return { name, tier: 'ordinary', cases: 1, small: 0, ...plan, domain };
}

/** The probe of one call with a known answer. `describe` says what is wrong, given the place. */
export function exactProbe(
  call: Call,
  expected: Answer,
  { tolerance }: Conventions,
  describe: (place: Path) => Pick<Fault, 'message' | 'shown'>,
): Probe {
  function judge([got]: readonly Value[]): Fault | undefined {
    const assertion = miss(got, expected, tolerance);
    return assertion && { check: 'value', calls: [call], got, expected, assertion, ...describe(assertion.path) };
  }
  return { calls: [call], shapeOf: () => shapeOf(expected), expectedOf: () => expected, judge };
}
