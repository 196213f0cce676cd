// A case that is ready to run, and what running it showed.
import { casesOf } from '../../search/cases.ts';
import type { Raw } from '../../search/shape.ts';
import type { Call } from '../kind/call.ts';
import type { Fault, Search, Trial, Value } from '../kind/kind.ts';
import { isPurely, severityOf, type Tier, type Trait, tierOf } from '../kind/tiers.ts';
import type { Host } from '../process/host.ts';
import type { Declared } from '../subject.ts';
import { type Assessment, assess, threw } from './assess.ts';

/** A subject, and the process that runs it. */
export interface Bench {
  readonly host: Host;
  readonly subject: Declared;
  /** The limit for one call. */
  readonly seconds: number;
}

export interface Attempt {
  readonly search: Search;
  readonly raw: Raw;
  readonly traits: readonly Trait[];
  readonly trial: Trial;
}

export interface Finding extends Attempt {
  readonly fault: Fault;
  /** The results, if they had the right shape. */
  readonly values?: readonly Value[];
  /** The subject's earlier calls in the same process, and whether other subjects had used that process. */
  readonly before?: { readonly calls: readonly Call[]; readonly shared: boolean };
}

/** Most cases of a search are wanted. This many unwanted ones in a row mean that no more will come. */
const MOST_MISSES = 5000;

export function tierOfAttempt({ traits }: Attempt): Tier {
  return tierOf(traits);
}

export function severityOfFinding(finding: Finding): 'fail' | 'warn' {
  return severityOf(tierOfAttempt(finding), threw(finding.fault));
}

/** Undefined if the case is left out, is not wanted, or has no right answer. */
export function attemptAt(
  search: Search,
  raw: Raw,
  wanted: (traits: readonly Trait[]) => boolean = () => true,
): Attempt | undefined {
  const built = search.domain.valueAt(raw)?.value;
  const trial = built && wanted(built.traits) ? built.trial() : undefined;
  return built && trial && { search, raw, traits: built.traits, trial };
}

/** The cases of a search: small ones in order of size, and then random ones. */
export function* attemptsOf(search: Search, seed: number): Generator<Attempt> {
  let [left, misses] = [search.cases, 0];
  for (const raw of casesOf(search.domain.shape, { seed, small: search.small })) {
    const attempt = attemptAt(search, raw, (traits) => isPurely(search.tier, traits));
    if (attempt) yield attempt;
    [left, misses] = attempt ? [left - 1, 0] : [left, misses + 1];
    if (left === 0 || misses === MOST_MISSES) return;
  }
}

export async function runTrial({ host, subject, seconds }: Bench, trial: Trial): Promise<Assessment> {
  return assess(trial, await host.ask(subject.name, trial.calls, seconds));
}
