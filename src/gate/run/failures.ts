// From what a search saw to the failures of a report, and its verdict.
import type { Path } from '../../search/cases/shape.ts';
import { partAt, sole, type Value } from '../contract/answer.ts';
import { inputOf } from '../contract/call.ts';
import { claimOf } from '../contract/declared.ts';
import { EXAMPLES } from '../contract/examples.ts';
import { excuses } from '../contract/known-failure.ts';
import type { Fault } from '../contract/probe.ts';
import { type Script, snippet } from '../snippets/snippet.ts';
import { inPython } from '../starter.ts';
import { type FailedAttempt, type RunningSubject, severityOfFailure, tierOfAttempt } from './attempt.ts';
import { diagnose } from './diagnose.ts';
import type { Exploration } from './explore.ts';
import { type Failure, jsonSafe, type Verdict } from './result.ts';

async function snippetFor({ host, subject }: RunningSubject, script: Script): Promise<string> {
  return snippet({ source: host.source, imports: (await host.start()).imports, name: subject.name }, script);
}

/** A convention that is suggested is spelt as the subject's file would have it. */
function inLanguage(text: string | undefined, { host }: RunningSubject): string | undefined {
  if (host.source.language !== 'python') return text;
  return text?.replace(/declare (\w+): ([^ )]+)/g, (_, name, value) => `declare ${inPython(name, value)}`);
}

function firstWrongIn({ assertion, got }: Fault): string | undefined {
  if (assertion.form !== 'between' || assertion.path.length === 0) return undefined;
  const { path, minus, low, high } = assertion;
  const place = (steps: Path): string => steps.map((step) => (typeof step === 'number' ? `[${step}]` : step)).join('');
  const at = (steps: Path): number => sole(partAt(got as Value, steps)) as number;
  const [what, value] = minus ? [`${place(path)} − ${place(minus)}`, at(path) - at(minus)] : [place(path), at(path)];
  return `${what} is ${value}, not ${high - low === Infinity ? 'finite' : `from ${low} to ${high}`}`;
}

export async function failureOf(failed: FailedAttempt, exploration: Exploration, runs: number): Promise<Failure> {
  const { fault, traits } = failed;
  const { check, explanation, message, input, shown, got, expected, expectedInWords, captions } = fault;
  const calls = fault.calls.filter(({ aside }) => !aside);
  return {
    check: explanation ?? check,
    tier: tierOfAttempt(failed),
    severity: severityOfFailure(failed),
    message,
    traits,
    input: input ?? inputOf(calls[calls.length - 1]),
    shown,
    got: jsonSafe(got),
    expected: jsonSafe(expected),
    expectedInWords,
    firstWrong: firstWrongIn(fault),
    captions,
    ...(failed.search.name === EXAMPLES
      ? { statement: 'what its example expects' }
      : claimOf(exploration.running.subject)),
    diagnosis: inLanguage(await diagnose(failed, exploration, runs), exploration.running),
    known: excuses(exploration.running.subject.knownFailure, fault, traits) || undefined,
    printed: fault.printed,
    traceback: fault.traceback,
    reproduce: await snippetFor(exploration.running, { ...fault, calls }),
  };
}

/** A failure of the run as a whole. Its snippet makes one of the run's calls, and prints the result. */
async function overall(
  { running, observations }: Exploration,
  facts: Pick<Failure, 'check' | 'severity' | 'message' | 'got' | 'expected' | 'known'>,
): Promise<Failure> {
  const reproduce = await snippetFor(running, { calls: observations.at(0)?.probe.calls.slice(-1) ?? [] });
  return { ...facts, tier: 'ordinary', traits: [], input: null, ...claimOf(running.subject), reproduce };
}

/** The verdict, and `found` with any failure of the run as a whole. */
export async function conclude(
  found: readonly Failure[],
  exploration: Exploration,
  strict = false,
): Promise<{ verdict: Verdict; failures: Failure[] }> {
  const { kind, conventions, knownFailure } = exploration.running.subject;
  let failures = [...found];
  const unmade = Object.entries(kind.decisive?.(conventions) ?? {}).find(([each]) => !exploration.decided.has(each));
  const silent = exploration.shortfall > 0;
  if ((unmade || silent) && !found.some(({ severity, known }) => severity === 'fail' && !(silent && known))) {
    const known = excuses(knownFailure, { check: 'vacuous' }, []) || undefined;
    const outcome = silent
      ? {
          message: 'its reference gave no value on most ordinary inputs',
          got: exploration.unanswered[0],
          expected: 'a value',
        }
      : { message: 'nothing was shown', got: unmade?.[1], expected: 'a decisive comparison' };
    const failure = await overall(exploration, {
      check: 'vacuous',
      severity: silent ? 'fail' : 'warn',
      known,
      ...outcome,
    });
    failures = silent ? [failure, ...failures] : [...failures, failure];
  }
  if (strict) failures = failures.map((failure) => ({ ...failure, severity: 'fail' }));
  const gravest = (): Verdict => {
    const open = failures.filter(({ known }) => !known);
    if (open.length > 0) return open.some(({ severity }) => severity === 'fail') ? 'fail' : 'warn';
    return failures.length > 0 ? 'known' : 'pass';
  };
  if (knownFailure && gravest() !== 'fail' && !failures.some(({ known }) => known)) {
    const message = `${failures.length > 0 ? 'its known fault is gone' : 'it passes now'}: remove its knownFailure`;
    const outcome = { message, got: gravest(), expected: knownFailure.reason };
    failures.unshift(await overall(exploration, { check: 'known-failure', severity: 'fail', ...outcome }));
  }
  return { verdict: gravest(), failures: failures.sort((a, b) => Number(a.known ?? 0) - Number(b.known ?? 0)) };
}
