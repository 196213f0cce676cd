import { deriveSeed } from '../../search/cases/cases.ts';
import type { Call } from '../contract/call.ts';
import type { Declared } from '../contract/declared.ts';
import { EXAMPLES, exampleSearches } from '../contract/examples.ts';
import type { Host } from '../process/host.ts';
import { endedProcess } from './assess.ts';
import { attemptsOf, type FailedAttempt } from './attempt.ts';
import { coverageOf } from './coverage.ts';
import { Exploration } from './explore.ts';
import { conclude, failureOf } from './failures.ts';
import { reduce } from './reduce.ts';
import type { Failure, SubjectResult } from './result.ts';
import { casesFor, type SavedFailure, savedFailure } from './saved.ts';

export interface CheckOptions {
  readonly seed: number;
  /** Ordinary cases for each subject. Each kind has its own default. */
  readonly runs?: number;
  readonly strict?: boolean;
  /** Seconds for one call. */
  readonly timeout: number;
}

export interface Checked {
  readonly result: SubjectResult;
  readonly toSave: readonly SavedFailure[];
  /** By the clock. */
  readonly seconds: number;
}

/** Throws if nothing could be judged, or if a function with the wrong parameters failed at once. No input is at fault then. */
async function requireSetUp({ running, cases, failedAttempts, observations, unanswered }: Exploration): Promise<void> {
  const [{ host, subject, seconds }, [first]] = [running, failedAttempts];
  const refusal = (why: string): Error =>
    new Error(`${host.source.origin}, subject ${JSON.stringify(subject.name)}: ${why}`);
  if (!first && observations.length === 0) {
    if (unanswered.length > 0) throw refusal(`its reference gave no value on any case: ${unanswered[0]}`);
    if (cases === 0) throw refusal(`${subject.kind.name} has no case with a right value under these conventions`);
  }
  // Python's worker knows a function's parameters. In JavaScript, they show only in what a call reads.
  if (cases === 1 && first?.traits.length === 0 && host.source.language === 'javascript' && !endedProcess(first.fault))
    await host.ask(subject.name, [{ ...(first.fault.calls.at(-1) as Call), aside: 'parameters' }], seconds);
}

/** The failed attempts, each reduced. If one may not be the subject's fault, the search is made again in a new process. */
async function confirmed(explore: () => Promise<Exploration>, retry = true): Promise<[Exploration, FailedAttempt[]]> {
  const exploration = await explore();
  await requireSetUp(exploration);
  const all: FailedAttempt[] = [];
  for (const failed of exploration.failedAttempts) {
    const small = await reduce(exploration.running, failed, retry);
    if (!small) return exploration.running.host.stop().then(() => confirmed(explore, false));
    all.push(small);
  }
  // The failure, if there is one, was found last and is reported first.
  const warns = (failed: FailedAttempt): number => Number(failed.severity === 'warn');
  return [exploration, all.sort((a, b) => warns(a) - warns(b))];
}

/** Checks one subject. Its cases depend on the seed and its name alone, and so not on which others ran, or where. */
export async function checkSubject(
  host: Host,
  subject: Declared,
  saved: readonly SavedFailure[],
  options: CheckOptions,
): Promise<Checked> {
  const began = performance.now();
  const { name, kind, conventions, knownFailure } = subject;
  const running = { host, subject, seconds: subject.timeout ?? options.timeout };
  const runs = options.runs ?? kind.runs;
  const searches = kind.searches(conventions, runs);
  const replays = casesFor(subject, searches, saved, host.source.casesFile);
  const examples = exampleSearches(subject).flatMap((search) => [...attemptsOf(search, 0)]);
  const [exploration, failedAttempts] = await confirmed(() =>
    new Exploration(running, deriveSeed(options.seed, name)).run([...examples, ...replays], searches),
  );
  const found: Failure[] = [];
  for (const failed of failedAttempts) found.push(await failureOf(failed, exploration, runs));
  const { verdict, failures } = await conclude(found, exploration, options.strict);
  const { cases, unanswered, decided, observations } = exploration;
  const remarks = new Set(exploration.remarks);
  if (unanswered.length > 0) remarks.add(`Its reference gave no value on ${unanswered.length} cases: ${unanswered[0]}`);
  const hasGradient = conventions.gradient && observations[0]?.values.some((value) => Object(value).gradient);
  if (hasGradient && verdict !== 'fail' && !decided.has('gradient'))
    remarks.add('The right gradient was never large enough to tell from 0.');
  return {
    result: {
      name,
      kind: kind.name,
      source: host.source.origin,
      verdict,
      cases,
      covered: verdict === 'fail' ? undefined : coverageOf(exploration),
      remarks: remarks.size > 0 ? [...remarks] : undefined,
      knownFailure: knownFailure?.reason,
      statistics: kind.power?.(conventions, runs),
      failures,
    },
    seconds: (performance.now() - began) / 1000,
    toSave: failedAttempts.flatMap((failed, i) =>
      failed.search.name === EXAMPLES ? [] : savedFailure(subject, failed, found[i].input as object),
    ),
  };
}
