// A case that is ready to run, and what running it showed.

import { seeded } from '../../numeric/random.ts';
import { casesOf } from '../../search/cases/cases.ts';
import { drawCase } from '../../search/cases/draw.ts';
import type { Raw, Shape } from '../../search/cases/shape.ts';
import type { Value } from '../contract/answer.ts';
import type { Call } from '../contract/call.ts';
import type { Declared } from '../contract/declared.ts';
import { excuses, isNarrow } from '../contract/known-failure.ts';
import type { Fault, Probe, Search } from '../contract/probe.ts';
import { isPurely, type Trait, tierOf } from '../contract/tiers.ts';
import type { Host } from '../process/host.ts';
import { type Assessment, assess, threw } from './assess.ts';

/** A subject, and the process that runs it. */
export interface RunningSubject {
  readonly host: Host;
  readonly subject: Declared;
  /** The limit for one call. */
  readonly seconds: number;
}

export interface Attempt {
  readonly search: Search;
  readonly raw: Raw;
  readonly traits: readonly Trait[];
  readonly cost: number;
  readonly probe: Probe;
}

/** A fault, and the case on which it was seen. */
export interface FailedAttempt extends Attempt {
  readonly fault: Fault;
  readonly severity: 'fail' | 'warn';
  /** Whether the subject's knownFailure names this fault. The search then goes on, to look for others. */
  readonly excused: boolean;
  /** The results, if they had the right shape. */
  readonly values?: readonly Value[];
  /** The subject's earlier calls in the same process, and whether other subjects had used that process. */
  readonly before?: { readonly calls: readonly Call[]; readonly shared: boolean };
}

/** Most cases of a search are wanted. This many unwanted ones in a row mean that no more will come. */
const MOST_MISSES = 5000;
const MOST_LARGE_DRAWS = 50;

export function failedAt(
  { subject }: RunningSubject,
  attempt: Attempt,
  fault: Fault,
  values?: readonly Value[],
): FailedAttempt {
  const [tier, known] = [tierOf(attempt.traits), subject.knownFailure];
  const severity = fault.severity ?? (tier === 'ordinary' || (tier === 'edge' && !threw(fault)) ? 'fail' : 'warn');
  return { ...attempt, fault, values, severity, excused: isNarrow(known) && excuses(known, fault, attempt.traits) };
}

/** Undefined if the case is left out, is not wanted, or has no right answer. */
export function attemptAt(search: Search, raw: Raw, wanted = (_: readonly Trait[]) => true): Attempt | undefined {
  const built = search.domain.valueAt(raw)?.value;
  const probe = built && wanted(built.traits) ? built.probe() : undefined;
  return built && probe && { search, raw, traits: built.traits, cost: built.cost ?? 1, probe };
}

/** Large cases are drawn one at a time, and only a few, since each draw is costly. */
function* largeCases(shape: Shape, seed: number): Generator<Raw> {
  const random = seeded(seed);
  for (let draw = 0; draw < MOST_LARGE_DRAWS; draw++)
    yield drawCase(shape, (min, max) => min + Math.floor(random() * (max - min + 1)));
}

/** The cases of a search: small ones in order of size, and then random ones. */
export function* attemptsOf(search: Search, seed: number): Generator<Attempt> {
  let [left, misses] = [search.cases, 0];
  const { shape } = search.domain;
  for (const raw of search.larger ? largeCases(shape, seed) : casesOf(shape, { seed, small: search.small })) {
    const attempt = attemptAt(search, raw, (traits) => isPurely(search.tier, traits));
    if (attempt) yield attempt;
    [left, misses] = attempt ? [left - attempt.cost, 0] : [left, misses + 1];
    if (left <= 0 || misses === MOST_MISSES) return;
  }
}

export async function runAttempt({ host, subject, seconds }: RunningSubject, attempt: Attempt): Promise<Assessment> {
  return assess(attempt, await host.ask(subject.name, attempt.probe.calls, seconds));
}
