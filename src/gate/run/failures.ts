// From what a search saw to the failures of a report, and its verdict.
import { inputOf } from '../kind/call.ts';
import { claimOf } from '../kind/declared.ts';
import { type Script, snippet } from '../snippets/snippet.ts';
import { type RunningSubject, type Sighting, severityOfSighting, tierOfAttempt } from './attempt.ts';
import { diagnose } from './diagnose.ts';
import type { Exploration } from './explore.ts';
import { type Failure, jsonSafe, type Verdict } from './result.ts';

async function snippetFor({ host, subject }: RunningSubject, script: Script): Promise<string> {
  return snippet({ source: host.source, imports: (await host.start()).imports, name: subject.name }, script);
}

export async function failureOf(sighting: Sighting, exploration: Exploration): Promise<Failure> {
  const { check, explanation, message, calls, input, shown, got, expected, captions } = sighting.fault;
  return {
    check: explanation ?? check,
    tier: tierOfAttempt(sighting),
    severity: severityOfSighting(sighting),
    message,
    traits: sighting.traits,
    input: input ?? inputOf(calls[calls.length - 1]),
    shown,
    got: jsonSafe(got),
    expected: jsonSafe(expected),
    captions,
    ...claimOf(exploration.running.subject),
    diagnosis: await diagnose(sighting, exploration),
    reproduce: await snippetFor(exploration.running, sighting.fault),
  };
}

/** A failure of the run as a whole. Its snippet makes one of the run's calls, and prints the result. */
async function overall(
  { running, observations }: Exploration,
  facts: Pick<Failure, 'check' | 'severity' | 'message' | 'got' | 'expected'>,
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
  if (unmade && !exploration.failed) {
    const outcome = { message: 'nothing was shown', got: unmade[1], expected: 'a decisive comparison' };
    failures.push(await overall(exploration, { check: 'vacuous', severity: 'warn', ...outcome }));
  }
  if (strict) failures = failures.map((failure) => ({ ...failure, severity: 'fail' }));
  if (knownFailure !== undefined) {
    if (failures.length > 0) return { verdict: 'known', failures };
    const outcome = { message: 'it passes now: remove its knownFailure', got: 'pass', expected: knownFailure };
    failures.push(await overall(exploration, { check: 'known-failure', severity: 'fail', ...outcome }));
  }
  if (failures.length === 0) return { verdict: 'pass', failures };
  return { verdict: failures.some(({ severity }) => severity === 'fail') ? 'fail' : 'warn', failures };
}
