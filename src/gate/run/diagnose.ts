import { deriveSeed } from '../../search/cases/cases.ts';
import { sizeOf, type Value, valueIn } from '../contract/answer.ts';
import { conventionsOf, readConventions } from '../contract/declared.ts';
import { EXAMPLES } from '../contract/examples.ts';
import { FOR_CLASSES } from '../contract/near-misses.ts';
import { TIERS } from '../contract/tiers.ts';
import { endedProcess } from './assess.ts';
import {
  type Attempt,
  attemptAt,
  attemptsOf,
  type FailedAttempt,
  runAttempt,
  severityOfFailure,
  tierOfAttempt,
} from './attempt.ts';
import { Exploration } from './explore.ts';
import { casesFor, savedFailure } from './saved.ts';

/** A fault is often met on the first few cases, which many variants fit. These random ones tell them apart. */
const FURTHER_CASES = 40;

const BY_CHECK: Readonly<Record<string, string>> = {
  'hidden-state': 'it keeps state between calls',
  intermittent: 'it is random, or depends on the time or on something outside its process',
  repeatable: 'it keeps state between calls, or is random',
  'same-seed': 'it draws from a generator that the seed does not set',
};

/** What it says of a subject that it passes under another value of one of these. */
const SAID: Readonly<Record<string, string>> = {
  logitRange: 'it is right only while logits are small: look for a clip, or for a probability that rounds to 0 or 1',
  maxClasses: 'it is right only with few classes',
  epsilon: 'it guards a logarithm or a divisor',
  level: 'its intervals are those of a lower level',
};

/** A known wrong variant that would have given every result seen, up to the tier of the fault. */
async function variantOf(
  failed: FailedAttempt,
  { running, observations, seed }: Exploration,
): Promise<string | undefined> {
  const { search, probe, values } = failed;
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

/** Whether the fault is gone, and none as grave is found, once the subject declares this too. */
async function passesUnder(
  more: object,
  failed: FailedAttempt,
  { running, seed }: Exploration,
  runs: number,
): Promise<boolean> {
  const { kind, written, conventions: before } = running.subject;
  const conventions = readConventions(kind, { ...written, ...more }, before.reference);
  const subject = { ...running.subject, conventions, knownFailure: undefined };
  const searches = kind.searches(conventions, runs).filter(({ larger }) => !larger);
  const again = casesFor(subject, searches, [savedFailure(running.subject, failed, {})], '');
  const trial = await new Exploration({ ...running, subject }, seed, severityOfFailure(failed)).run(
    again.flatMap(({ search, raw }) => attemptAt(search, raw) ?? []),
    searches,
  );
  return !trial.failed && trial.shortfall <= 0 && trial.observations.length > 0;
}

/** The size of a result as a report holds it, where a fraction is text. */
function sizeIn(result: unknown): number {
  const quotient = ([top, bottom = 1]: number[]): number => top / bottom;
  const revived = (_: string, part: unknown): unknown =>
    typeof part === 'object' ? part : quotient(`${part}`.split('/').map(Number));
  return sizeOf(valueIn(JSON.parse(JSON.stringify(result ?? null), revived)));
}

/** The words of a convention under which the subject passes, if there is one. */
async function conventionFor(failed: FailedAttempt, exploration: Exploration, runs: number, mayWeaken: boolean) {
  const { kind, conventions } = exploration.running.subject;
  const scale = Number(
    (((conventions.scale ?? 1) * sizeIn(failed.fault.got)) / sizeIn(failed.fault.expected)).toPrecision(10),
  );
  const scales = Math.abs(scale / (conventions.scale ?? 1) - 1) > 1e-3 ? [Number(scale.toPrecision(3)), scale] : [];
  const table = Object.entries(conventionsOf(kind)).sort(
    ([, a], [, b]) => Number(a.weakens ?? 0) - Number(b.weakens ?? 0),
  );
  for (const [name, { tried = [], weakens }] of table) {
    const values = name === 'scale' ? scales : weakens && !mayWeaken ? [] : tried;
    for (const value of new Set(values)) {
      // The value may not go with the subject's other conventions, or with its parameters.
      const passes =
        value !== conventions[name] && passesUnder({ [name]: value }, failed, exploration, runs).catch(() => false);
      if (await passes) return `${name}: ${JSON.stringify(value)}`;
    }
  }
  return undefined;
}

export async function diagnose(
  failed: FailedAttempt,
  exploration: Exploration,
  runs: number,
): Promise<string | undefined> {
  const { fault, search } = failed;
  const known = BY_CHECK[fault.explanation ?? fault.check];
  if (known || endedProcess(fault) || search.name === EXAMPLES) return known;
  const { weights } = exploration.running.subject.conventions;
  if (weights && fault.check === 'exception' && /weight.*classes/.test(`${fault.got}`)) return FOR_CLASSES;
  const variant = await variantOf(failed, exploration);
  const isVague = variant === undefined || variant.includes('declare tolerance');
  if (search.larger || (!isVague && variant.includes('declare'))) return variant;
  const words = await conventionFor(failed, exploration, runs, isVague && severityOfFailure(failed) === 'fail');
  if (!words) return variant;
  return `${isVague ? (SAID[words.split(':')[0]] ?? 'it is right under another convention') : variant} (if that is meant, declare ${words})`;
}
