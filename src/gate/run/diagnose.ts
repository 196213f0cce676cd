import { deriveSeed } from '../../search/cases/cases.ts';
import { type Answer, partAt, sizeOf, type Value, valueIn } from '../contract/answer.ts';
import { readConventions } from '../contract/declared.ts';
import { EXAMPLES } from '../contract/examples.ts';
import { FOR_CLASSES } from '../contract/near-misses.ts';
import { conventionsOf } from '../contract/shared-conventions.ts';
import { TIERS, type Tier, tierOf } from '../contract/tiers.ts';
import { endedProcess } from './assess.ts';
import { type Attempt, attemptsOf, type FailedAttempt, runAttempt } from './attempt.ts';
import { Exploration } from './explore.ts';
import { casesFor, savedFailure } from './saved.ts';

/** A fault is often met on the first few cases, which many variants fit. These random ones tell them apart. */
const FURTHER_CASES = 40;

const DETACHED = 'the gradient is 0: the loss is detached from its input';
const BY_CHECK: Readonly<Record<string, string>> = {
  'hidden-state': 'it keeps state between calls',
  intermittent: 'it is random, or depends on the time or on something outside its process',
  repeatable: 'it keeps state between calls, or is random',
  'same-seed': 'it draws from a generator that the seed does not set',
};

const isBeyond = (tier: Tier, { traits }: Attempt): boolean => TIERS.indexOf(tier) > TIERS.indexOf(tierOf(traits));

/** A known wrong variant that would have given every result seen, up to the tier of the fault. */
async function variantOf(failed: FailedAttempt, { running, observations, seed }: Exploration) {
  const { search, probe, values } = failed;
  if (!values || !probe.variants) return undefined;
  let candidates = Object.entries(probe.variants(values)).flatMap(([text, fits]) => (fits() ? text : []));
  if (candidates.length === 0) return undefined;

  const cases = Math.min(FURTHER_CASES, search.cases);
  function sift(attempt: Attempt, results?: readonly Value[]): void {
    if (!results || isBeyond(tierOf(attempt.traits), failed)) return;
    const variants = attempt.probe.variants?.(results) ?? {};
    candidates = candidates.filter((text) => variants[text]?.() ?? true);
  }
  for (const attempt of attemptsOf({ ...search, cases, small: 0 }, deriveSeed(seed, 'diagnosis'))) {
    const further = await runAttempt(running, attempt);
    sift(attempt, further.values);
    if (candidates.length === 0 || (further.fault && endedProcess(further.fault))) break;
  }
  for (const observation of observations) if (candidates.length > 0) sift(observation, observation.values);
  return candidates[0];
}

/** Whether the fault is gone, and none as grave is found up to its tier, once the subject declares this too. */
async function passesUnder(more: object, failed: FailedAttempt, { running, seed }: Exploration, runs: number) {
  const { kind, written, conventions: before } = running.subject;
  const conventions = readConventions(kind, { ...written, ...more }, before.reference);
  const subject = { ...running.subject, conventions, knownFailure: undefined };
  const searches = kind.searches(conventions, runs).filter(({ larger, tier }) => !larger && !isBeyond(tier, failed));
  const saved = casesFor(subject, searches, [savedFailure(running.subject, failed, {})], '');
  const trial = await new Exploration({ ...running, subject }, seed, failed.severity).run(saved, searches);
  // It would be no help to hide a wrong gradient in a wider tolerance.
  if (failed.fault.check === 'gradient' && !trial.decided.has('gradient')) return false;
  return !trial.failed && trial.shortfall <= 0 && trial.observations.length > 0;
}

/** The words of a convention under which the subject passes, if there is one, and what that says of the subject. */
async function conventionFor(failed: FailedAttempt, exploration: Exploration, runs: number, mayWeaken: boolean) {
  const { kind, conventions } = exploration.running.subject;
  const [got, expected] = [failed.fault.got, failed.fault.expected].map((each) => sizeOf(valueIn(each as Answer)));
  const scale = ((conventions.scale ?? 1) * got) / expected;
  const scales = Math.abs(got / expected - 1) > 1e-3 ? [3, 10].map((digits) => Number(scale.toPrecision(digits))) : [];
  // A reference replaces all that says which function is meant, so such a convention could only blur the comparison.
  const counts = (name: string): boolean => !conventions.reference || ['labels', 'gradient', 'scale'].includes(name);
  const table = Object.entries(conventionsOf(kind)).filter(([name, { weakens }]) =>
    weakens ? mayWeaken : counts(name),
  );
  for (const [name, { tried = [], says }] of table.sort(([, a], [, b]) => Number(!!a.weakens) - Number(!!b.weakens))) {
    for (const value of new Set(name === 'scale' ? scales : tried)) {
      // The value may not go with the subject's other conventions, or with its parameters.
      const passes =
        value !== conventions[name] && passesUnder({ [name]: value }, failed, exploration, runs).catch(() => false);
      if (await passes) return { says, words: `${name}: ${JSON.stringify(value)}` };
    }
  }
  return undefined;
}

export async function diagnose(failed: FailedAttempt, exploration: Exploration, runs: number) {
  const { fault, search } = failed;
  const known = BY_CHECK[fault.explanation ?? fault.check];
  if (known || endedProcess(fault) || search.name === EXAMPLES) return known;
  const { weights } = exploration.running.subject.conventions;
  if (weights && fault.check === 'exception' && /weight.*classes/.test(`${fault.got}`)) return FOR_CLASSES;
  const seen = [fault.got as Value, ...exploration.observations.flatMap(({ values }) => values.slice(-1))];
  if (fault.check === 'gradient' && seen.every((result) => sizeOf(partAt(result, ['gradient'])) === 0)) return DETACHED;
  const variant = await variantOf(failed, exploration);
  const isVague = variant === undefined || variant.includes('declare tolerance');
  if (search.larger || (!isVague && variant.includes('declare'))) return variant;
  const meant = await conventionFor(failed, exploration, runs, isVague);
  const said = isVague ? (meant?.says ?? 'it is right under another convention') : variant;
  return meant ? `${said} (if that is meant, declare ${meant.words})` : variant;
}
