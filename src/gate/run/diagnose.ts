import { deriveSeed } from '../../search/cases/cases.ts';
import type { Value } from '../contract/answer.ts';
import { TIERS } from '../contract/tiers.ts';
import { endedProcess } from './assess.ts';
import { type Attempt, attemptsOf, type FailedAttempt, runAttempt, tierOfAttempt } from './attempt.ts';
import type { Exploration } from './explore.ts';

/** A fault is often met on the first few cases, which many variants fit. These random ones tell them apart. */
const FURTHER_CASES = 40;

const BY_CHECK: Readonly<Record<string, string>> = {
  'hidden-state': 'it keeps state between calls',
  intermittent: 'it is random, or depends on the time or on something outside its process',
  repeatable: 'it keeps state between calls, or is random',
  'same-seed': 'it draws from a generator that the seed does not set',
};

/** A known wrong variant that would have given every result seen, up to the tier of the fault. */
export async function diagnose(
  failed: FailedAttempt,
  { running, observations, seed }: Exploration,
): Promise<string | undefined> {
  const { search, probe, fault, values } = failed;
  const known = BY_CHECK[fault.explanation ?? fault.check];
  if (known) return known;
  if (!values || !probe.variants) return undefined;
  let candidates = Object.entries(probe.variants())
    .filter(([, fits]) => fits(values))
    .map(([text]) => text);
  if (candidates.length === 0) return undefined;

  const cases = Math.min(FURTHER_CASES, search.cases);
  const limit = TIERS.indexOf(tierOfAttempt(failed));
  function sift(attempt: Attempt, results?: readonly Value[]): void {
    if (!results || TIERS.indexOf(tierOfAttempt(attempt)) > limit) return;
    const variants = attempt.probe.variants?.() ?? {};
    candidates = candidates.filter((text) => variants[text]?.(results) ?? true);
  }
  for (const attempt of attemptsOf({ ...search, cases, small: 0 }, deriveSeed(seed, 'diagnosis'))) {
    const further = await runAttempt(running, attempt);
    sift(attempt, further.values);
    if (candidates.length === 0 || (further.fault && endedProcess(further.fault))) break;
  }
  for (const observation of observations) if (candidates.length > 0) sift(observation, observation.values);
  return candidates[0];
}
