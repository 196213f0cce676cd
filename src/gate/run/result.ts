// Verdicts, as plain data.
import type { Power } from '../contract/kind.ts';
import type { Fault } from '../contract/probe.ts';
import type { Tier } from '../contract/tiers.ts';

export type Verdict = 'pass' | 'warn' | 'fail' | 'known';

export interface Failure extends Omit<Fault, 'explanation' | 'severity' | 'input' | 'calls' | 'assertion'> {
  readonly tier: Tier;
  /** What this does to the verdict, after --strict. */
  readonly severity: 'fail' | 'warn';
  /** What makes the input edge or extreme. */
  readonly traits: readonly string[];
  /** Null where no one input is at fault. */
  readonly input: object | null;
  /** `expected` for a reader, where its data would mislead one. */
  readonly expectedInWords?: unknown;
  /** In a result with several numbers, the first that is wrong: "gradient[0][1] is 0, not from 0.24 to 0.26". */
  readonly firstWrong?: string;
  /** The id of a claim of the catalogue. A user's own kind may have none. */
  readonly claim?: string;
  /** What right means for this subject. */
  readonly statement: string;
  readonly diagnosis?: string;
  /** Set if the subject's knownFailure excuses it. */
  readonly known?: true;
  readonly reproduce: string;
  /** A command that runs `reproduce` from a file. */
  readonly rerun?: string;
}

export interface SubjectResult {
  readonly name: string;
  readonly kind: string;
  /** The gate file or the command. */
  readonly source: string;
  readonly verdict: Verdict;
  readonly cases: number;
  /** What was tried: "K 2 to 4, up to 110,000 rows, values only". */
  readonly covered?: string;
  /** What changes no verdict, such as slowness on a large case. */
  readonly remarks?: readonly string[];
  readonly knownFailure?: string;
  readonly statistics?: Power;
  readonly failures: readonly Failure[];
}
