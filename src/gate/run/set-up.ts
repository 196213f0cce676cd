// Some searches end badly because the subject is declared wrongly. No input is at fault then, so none is reported.
import { tierOfAttempt } from './attempt.ts';
import type { Exploration } from './explore.ts';

/** Throws if nothing could be judged, or if a function with the wrong parameters failed at once. */
export async function requireSetUp({
  running,
  cases,
  failedAttempts,
  observations,
  unanswered,
}: Exploration): Promise<void> {
  const { host, subject, seconds } = running;
  const [first] = failedAttempts;
  const refusal = (why: string): Error =>
    new Error(`${host.source.origin}, subject ${JSON.stringify(subject.name)}: ${why}`);
  if (!first && observations.length === 0) {
    if (unanswered.length > 0) throw refusal(`its reference gave no value on any case: ${unanswered[0]}`);
    if (cases === 0) throw refusal(`${subject.kind.name} has no case with a right value under these conventions`);
  }
  // Python's worker knows a function's parameters. In JavaScript, they show only in what a call reads.
  if (first && cases === 1 && tierOfAttempt(first) === 'ordinary' && host.source.language === 'javascript') {
    const { check, calls } = first.fault;
    if (check === 'hang' || check === 'crash') return;
    await host.ask(subject.name, [{ ...calls[calls.length - 1], aside: 'parameters' }], seconds);
  }
}
