import { deriveSeed } from '../../search/cases.ts';
import { inputOf } from '../kind/call.ts';
import type { Host } from '../process/host.ts';
import { snippet } from '../snippets/snippet.ts';
import type { Declared } from '../subject.ts';
import { attemptAt, type Bench, type Finding, severityOfFinding, tierOfAttempt } from './attempt.ts';
import { diagnose } from './diagnose.ts';
import { Exploration } from './explore.ts';
import { reduce } from './reduce.ts';
import { type Failure, jsonSafe, type SubjectResult, type Verdict } from './result.ts';
import { casesFor, type SavedCase } from './saved.ts';

const LONGEST_SAVED_INPUT = 1000;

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
  readonly toSave: readonly SavedCase[];
}

/** The findings, each reduced. Undefined if one of them may not be the subject's fault. */
async function reduced(bench: Bench, findings: readonly Finding[], mayRetry: boolean): Promise<Finding[] | undefined> {
  const all: Finding[] = [];
  for (const finding of findings) {
    const small = await reduce(bench, finding, mayRetry);
    if (!small) return undefined;
    all.push(small);
  }
  // The failure, if there is one, was found last and is reported first.
  return all.sort((a, b) => Number(severityOfFinding(a) === 'warn') - Number(severityOfFinding(b) === 'warn'));
}

/** Checks one subject. Its cases depend on the seed and its name alone, and so not on which others ran, or where. */
export async function checkSubject(
  host: Host,
  subject: Declared,
  saved: readonly SavedCase[],
  options: CheckOptions,
): Promise<Checked> {
  const { name, kind, conventions, knownFailure } = subject;
  const { imports } = await host.start();
  const bench = { host, subject, seconds: subject.timeout ?? options.timeout };
  const seed = deriveSeed(options.seed, name);
  const runs = options.runs ?? kind.runs;
  const searches = kind.searches(conventions, runs);
  const replays = casesFor(subject, searches, saved, host.source.casesFile).flatMap(
    ({ search, raw }) => attemptAt(search, raw) ?? [],
  );

  async function search(mayRetry: boolean): Promise<{ exploration: Exploration; findings: Finding[] }> {
    const exploration = new Exploration(bench, seed);
    await exploration.run(replays, searches);
    const findings = await reduced(bench, exploration.findings, mayRetry);
    if (findings) return { exploration, findings };
    await host.stop();
    return search(false);
  }
  const { exploration, findings } = await search(true);

  const { id: claim, statement } = kind.claim(conventions);
  const failures: Failure[] = [];
  for (const finding of findings) {
    const { check, explanation, message, calls, input, shown, got, expected } = finding.fault;
    failures.push({
      check: explanation ?? check,
      tier: tierOfAttempt(finding),
      severity: options.strict ? 'fail' : severityOfFinding(finding),
      message,
      traits: finding.traits,
      input: input ?? inputOf(calls[calls.length - 1]),
      shown,
      got: jsonSafe(got),
      expected: jsonSafe(expected),
      claim,
      statement,
      diagnosis: await diagnose(bench, finding, exploration.observations, deriveSeed(seed, 'diagnosis')),
      reproduce: snippet({ source: host.source, imports, name }, finding.fault),
    });
  }

  /** A failure of the run as a whole. Its snippet makes one of the run's calls, and prints the result. */
  function overall(
    check: string,
    severity: Failure['severity'],
    message: string,
    outcome: Pick<Failure, 'got' | 'expected'>,
  ): Failure {
    const calls = exploration.observations.at(0)?.trial.calls.slice(-1) ?? [];
    const reproduce = snippet({ source: host.source, imports, name }, { calls });
    return {
      check,
      tier: 'ordinary',
      severity,
      message,
      traits: [],
      input: null,
      ...outcome,
      claim,
      statement,
      reproduce,
    };
  }
  const unmade = Object.entries(kind.decisive?.(conventions) ?? {}).find(([each]) => !exploration.decided.has(each));
  if (unmade && !exploration.failed) {
    const outcome = { got: unmade[1], expected: 'a decisive comparison' };
    failures.push(overall('vacuous', options.strict ? 'fail' : 'warn', 'nothing was shown', outcome));
  }

  let verdict: Verdict = failures.some(({ severity }) => severity === 'fail')
    ? 'fail'
    : failures.length > 0
      ? 'warn'
      : 'pass';
  if (knownFailure !== undefined && verdict === 'pass') {
    const message = 'it passes now: remove its knownFailure';
    failures.push(overall('known-failure', 'fail', message, { got: 'pass', expected: knownFailure }));
    verdict = 'fail';
  } else if (knownFailure !== undefined) verdict = 'known';

  const statistics = kind.power?.(conventions, runs);
  return {
    result: {
      name,
      kind: kind.name,
      source: host.source.origin,
      verdict,
      cases: exploration.cases,
      knownFailure,
      statistics,
      failures,
    },
    toSave: findings.map(({ search, raw }, i) => ({
      subject: name,
      kind: kind.name,
      conventions,
      search: search.name,
      case: raw,
      input:
        JSON.stringify(failures[i].input).length <= LONGEST_SAVED_INPUT ? (failures[i].input as object) : undefined,
    })),
  };
}
