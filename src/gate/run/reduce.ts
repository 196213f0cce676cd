// From a finding to the smallest calls that show its fault in a new process.
import { shrink } from '../../search/shrink.ts';
import type { Call } from '../kind/call.ts';
import type { Fault } from '../kind/kind.ts';
import { isLoss } from '../process/host.ts';
import { type Assessment, assess, lostProcess } from './assess.ts';
import { attemptAt, type Bench, type Finding, runTrial, severityOfFinding } from './attempt.ts';

const SHRINK_TRIALS = 800;
/** Each hang or crash costs a restart, so shrinking gets only a few, and waits less for each. */
const MOST_LOSSES = { hang: 4, crash: 12 };
const SHRINK_SECONDS = 0.5;
/** A case that has once taken the whole limit need not take it again to be believed. */
const CONFIRM_SECONDS = 2;
const MOST_HALVINGS = 6;

/** The simplest case with a fault as grave. It gains no traits, so its tier is never less ordinary. */
async function smallest(bench: Bench, start: Finding): Promise<Finding> {
  const hangs = start.fault.check === 'hang';
  const hurried = hangs ? { ...bench, seconds: Math.min(bench.seconds, SHRINK_SECONDS) } : bench;
  let best = start;
  let trials = bench.subject.kind.shrinks ?? SHRINK_TRIALS;
  let losses = lostProcess(start.fault) ? MOST_LOSSES[hangs ? 'hang' : 'crash'] : 1;

  async function fails(raw: Finding['raw']): Promise<boolean> {
    if (trials <= 0 || losses <= 0) return false;
    const attempt = attemptAt(start.search, raw, (traits) => traits.every((trait) => best.traits.includes(trait)));
    if (!attempt) return false;
    trials--;
    const { fault } = await runTrial(hurried, attempt.trial);
    if (!fault) return false;
    if (lostProcess(fault)) losses--;
    const found = { ...attempt, fault };
    if (lostProcess(fault) !== lostProcess(start.fault)) return false;
    if (severityOfFinding(found) === 'warn' && severityOfFinding(best) === 'fail') return false;
    best = found;
    return true;
  }

  await shrink(start.search.domain.shape, start.raw, fails, { calls: 3 * trials, sweep: Math.min(trials, 200) });
  return best;
}

/** What a case shows in a new process that has had these calls first. */
async function afresh(bench: Bench, { trial }: Finding, before: readonly Call[] = []): Promise<Assessment> {
  const { host, subject, seconds } = bench;
  await host.stop();
  const outcomes = await host.ask(subject.name, [...before, ...trial.calls], seconds);
  if (outcomes.slice(0, before.length).some(isLoss)) return {};
  return assess(trial, outcomes.slice(before.length));
}

/** A fault that needs earlier calls, with as few of them as a few restarts can find. */
async function withHistory(bench: Bench, finding: Finding, history: readonly Call[]): Promise<Fault | undefined> {
  let found: { fault: Fault; before: readonly Call[] } | undefined;
  async function suffices(before: readonly Call[]): Promise<boolean> {
    const { fault } = await afresh(bench, finding, before);
    if (fault) found = { fault, before };
    return fault !== undefined;
  }
  const few = (await suffices(history.slice(-1))) || (await suffices(history.slice(0, 1)));
  if (!few && (await suffices(history))) {
    for (let step = 0, calls = history; step < MOST_HALVINGS && calls.length > 1; step++) {
      const middle = Math.ceil(calls.length / 2);
      if (await suffices(calls.slice(middle))) calls = calls.slice(middle);
      else if (await suffices(calls.slice(0, middle))) calls = calls.slice(0, middle);
      else break;
    }
  }
  if (!found) return undefined;
  const { fault, before } = found;
  const message = `${fault.message} after ${before.length} earlier call${before.length === 1 ? '' : 's'}, but right in a new process`;
  return { ...fault, explanation: 'hidden-state', message, calls: [...before, ...fault.calls] };
}

/**
 * The finding as it should be reported. Undefined if a new process does not show it and there is another explanation:
 * other subjects had used the old process, or the machine stalled. The subject must then be searched again, alone.
 */
export async function reduce(bench: Bench, finding: Finding, mayRetry: boolean): Promise<Finding | undefined> {
  const hangs = finding.fault.check === 'hang';
  const brief = hangs ? { ...bench, seconds: Math.min(bench.seconds, CONFIRM_SECONDS) } : bench;
  for (const candidate of new Set([await smallest(bench, finding), finding])) {
    const { fault, values } = await afresh(candidate === finding ? brief : bench, candidate);
    if (hangs && candidate === finding && fault?.check === 'hang') return finding;
    if (fault) return { ...candidate, fault, values };
  }
  if (mayRetry && (hangs || finding.before?.shared)) return undefined;
  const history = finding.before?.calls ?? [];
  const stateful = history.length > 0 ? await withHistory(brief, finding, history) : undefined;
  const message = `${finding.fault.message}, but not when the same calls were made again`;
  return { ...finding, fault: stateful ?? { ...finding.fault, message, explanation: 'intermittent' } };
}
