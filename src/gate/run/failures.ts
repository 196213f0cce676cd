// From what a search saw to the failures of a report, and its verdict.
import type { Path } from '../../search/cases/shape.ts';
import { type Answer, answerInWords, partAt, sole, type Value } from '../contract/answer.ts';
import { inputOf } from '../contract/call.ts';
import { claimOf } from '../contract/declared.ts';
import { EXAMPLES } from '../contract/examples.ts';
import { excuses } from '../contract/known-failure.ts';
import type { Fault } from '../contract/probe.ts';
import { tierOf } from '../contract/tiers.ts';
import { snippet } from '../snippets/snippet.ts';
import { inPython } from '../starter.ts';
import type { FailedAttempt } from './attempt.ts';
import { diagnose } from './diagnose.ts';
import type { Exploration } from './explore.ts';
import type { Failure, Verdict } from './result.ts';

/** Data in which fractions, NaN and the infinities are text. JSON would turn the last two into null. */
function jsonSafe(data: unknown): unknown {
  const text = (_: string, value: unknown): unknown =>
    typeof value === 'number' && !Number.isFinite(value) ? `${value}` : value;
  return data === undefined ? data : JSON.parse(JSON.stringify(data, text));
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
  const [{ fault, traits }, { host, subject }] = [failed, exploration.running];
  const { explanation, assertion: _, calls: all, ...facts } = fault;
  const calls = all.filter(({ aside }) => !aside);
  return {
    ...facts,
    check: explanation ?? fault.check,
    tier: tierOf(traits),
    severity: failed.severity,
    traits,
    input: fault.input ?? inputOf(calls[calls.length - 1]),
    got: jsonSafe(fault.got),
    expected: jsonSafe(fault.expected),
    expectedInWords: jsonSafe(answerInWords(fault.expected as Answer)),
    firstWrong: firstWrongIn(fault),
    ...(failed.search.name === EXAMPLES ? { statement: 'what its example expects' } : claimOf(subject)),
    // A convention that is suggested is spelt as the subject's file would have it.
    diagnosis: (await diagnose(failed, exploration, runs))?.replace(/declare (\w+): ([^ )]+)/g, (words, name, value) =>
      host.source.language === 'python' ? `declare ${inPython(name, value)}` : words,
    ),
    known: excuses(subject.knownFailure, fault, traits) || undefined,
    reproduce: await snippet(host, subject.name, { ...fault, calls }),
  };
}

/** The verdict, and `found` with any failure of the run as a whole. */
export async function conclude(
  found: readonly Failure[],
  exploration: Exploration,
  strict = false,
): Promise<{ verdict: Verdict; failures: Failure[] }> {
  const { running, observations, decided, shortfall, unanswered } = exploration;
  const { name, kind, conventions, knownFailure } = running.subject;
  /** A failure of the run as a whole. Its snippet makes one of the run's calls, and prints the result. */
  async function overall(check: string, message: string, got: unknown, expected: string): Promise<Failure> {
    const reproduce = await snippet(running.host, name, { calls: observations.at(0)?.probe.calls.slice(-1) ?? [] });
    const known = (check === 'vacuous' && excuses(knownFailure, { check }, [])) || undefined;
    const facts = { check, message, got, expected, known, reproduce, ...claimOf(running.subject) };
    return { ...facts, severity: 'fail', tier: 'ordinary', traits: [], input: null };
  }
  let failures = [...found];
  const unmade = Object.entries(kind.decisive?.(conventions) ?? {}).find(([each]) => !decided.has(each));
  const grave = found.filter(({ severity }) => severity === 'fail');
  if (shortfall > 0 && grave.every(({ known }) => known)) {
    const message = 'its reference gave no value on most ordinary inputs';
    failures.unshift(await overall('vacuous', message, unanswered[0], 'a value'));
  } else if (unmade && grave.length === 0) {
    const failure = await overall('vacuous', 'nothing was shown', unmade[1], 'a decisive comparison');
    failures.push({ ...failure, severity: 'warn' });
  }
  if (strict) failures = failures.map((failure) => ({ ...failure, severity: 'fail' }));
  const gravest = (): Verdict => {
    const open = failures.filter(({ known }) => !known);
    if (open.length > 0) return open.some(({ severity }) => severity === 'fail') ? 'fail' : 'warn';
    return failures.length > 0 ? 'known' : 'pass';
  };
  if (knownFailure && gravest() !== 'fail' && !failures.some(({ known }) => known)) {
    const message = `${failures.length > 0 ? 'its known fault is gone' : 'it passes now'}: remove its knownFailure`;
    failures.unshift(await overall('known-failure', message, gravest(), knownFailure.reason));
  }
  return { verdict: gravest(), failures: failures.sort((a, b) => Number(a.known ?? 0) - Number(b.known ?? 0)) };
}
