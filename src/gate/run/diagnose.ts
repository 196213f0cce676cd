import { deriveSeed } from '../../search/cases/cases.ts';
import { TIERS } from '../contract/tiers.ts';
import { processDied } from '../process/host.ts';
import { assess } from './assess.ts';
import { type Attempt, attemptsOf, type FailedAttempt, type RunningSubject, tierOfAttempt } from './attempt.ts';
import type { Exploration, Observation } from './explore.ts';

/** A fault is often met on the first few cases, which many variants fit. These random ones tell them apart. */
const FURTHER_CASES = 40;

const BY_CHECK: Readonly<Record<string, string>> = {
  'hidden-state': 'it keeps state between calls',
  intermittent: 'it is random, or depends on the time or on something outside its process',
  repeatable: 'it keeps state between calls, or is random',
  'same-seed': 'it draws from a generator that the seed does not set',
};

async function observe(
  { host, subject, seconds }: RunningSubject,
  attempts: readonly Attempt[],
): Promise<Observation[]> {
  const calls = attempts.flatMap(({ probe }) => probe.calls);
  const outcomes = await host.ask(subject.name, calls, seconds);
  return attempts.flatMap((attempt) => {
    const own = outcomes.splice(0, attempt.probe.calls.length);
    const values = own.length === 0 || own.some(processDied) ? undefined : assess(attempt, own).values;
    return values ? [{ ...attempt, values }] : [];
  });
}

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
  const further = await observe(running, [
    ...attemptsOf({ ...search, cases, small: 0 }, deriveSeed(seed, 'diagnosis')),
  ]);
  const limit = TIERS.indexOf(tierOfAttempt(failed));
  for (const observation of [...further, ...observations]) {
    if (TIERS.indexOf(tierOfAttempt(observation)) > limit) continue;
    const variants = observation.probe.variants?.() ?? {};
    candidates = candidates.filter((text) => variants[text]?.(observation.values) ?? true);
  }
  return candidates[0];
}
