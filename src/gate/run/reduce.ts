// From a failed attempt to the smallest calls that show its fault in a new process.

import { casesOf } from '../../search/cases/cases.ts';
import { mapFields, partsOf, type Raw, type RawRecord, replaceAt, type Shape } from '../../search/cases/shape.ts';
import { shrink } from '../../search/cases/shrink.ts';
import type { Call } from '../contract/call.ts';
import type { Fault } from '../contract/probe.ts';
import { processDied } from '../process/host.ts';
import { type Assessment, assess, endedProcess } from './assess.ts';
import { type Attempt, attemptAt, type FailedAttempt, failedAt, type RunningSubject, runAttempt } from './attempt.ts';

const SHRINK_PROBES = 800;
const PLAIN_PROBES = 200;
const FEWER_CLASS_DRAWS = 40;
/** Each hang or crash costs a restart, so shrinking gets only a few, and waits less for each. */
const MOST_RESTARTS = { hang: 4, crash: 12 };
const SHRINK_SECONDS = 0.5;
/** A case that has once taken the whole limit need not take it again to be believed. */
const CONFIRM_SECONDS = 2;
const MOST_HALVINGS = 6;

/** The simplest case with a fault as grave. It gains no traits, so its tier is never less ordinary. */
async function smallest(running: RunningSubject, start: FailedAttempt): Promise<FailedAttempt> {
  const hangs = start.fault.check === 'hang';
  const hurried = hangs ? { ...running, seconds: Math.min(running.seconds, SHRINK_SECONDS) } : running;
  let best = start;
  let probes = running.subject.kind.shrinks ?? SHRINK_PROBES;
  const candidates = (3 * probes) / start.cost;
  let restarts = endedProcess(start.fault) ? MOST_RESTARTS[hangs ? 'hang' : 'crash'] : 1;

  async function fails(raw: FailedAttempt['raw']): Promise<boolean> {
    const attempt = attemptAt(start.search, raw, (traits) => traits.every((trait) => best.traits.includes(trait)));
    if (!attempt) return false;
    probes -= attempt.cost;
    const { fault } = await runAttempt(hurried, attempt);
    if (!fault) return false;
    if (endedProcess(fault)) restarts--;
    const found = failedAt(running, attempt, fault);
    if (endedProcess(fault) !== endedProcess(start.fault) || found.excused !== start.excused) return false;
    if (found.severity === 'warn' && best.severity === 'fail') return false;
    best = found;
    return true;
  }

  // Dropping a class often loses the fault, though other cases of fewer classes have it.
  const classesIn = (raw: Raw): number => (raw as RawRecord).classes as number;
  const { kind, conventions } = running.subject;
  const hasMany = kind.hasFormula && !conventions.classes && classesIn(start.raw) > 3;
  let draws = hasMany && !endedProcess(start.fault) ? FEWER_CLASS_DRAWS : 0;
  for (const raw of draws > 0 ? casesOf(start.search.domain.shape, { seed: 0, small: 0 }) : []) {
    if (draws-- <= 0 || restarts <= 0) break;
    if (classesIn(raw) < classesIn(best.raw)) await fails(raw);
  }

  const sweep = start.search.larger || start.cost > 1 ? 0 : Math.min(probes, 200);
  const isSpent = (calls: number): boolean => calls >= candidates || probes <= 0 || restarts <= 0;
  await shrink(start.search.domain.shape, best.raw, fails, { isSpent, sweep });
  return best;
}

/** The same shape, with room for a table of one row. */
function shortened(shape: Shape, field = ''): Shape {
  if (shape.kind === 'family')
    return { ...shape, members: shape.members.map((member) => mapFields(member, shortened)) };
  if (shape.kind === 'fields') return { ...shape, fields: mapFields(shape.fields, shortened) };
  return shape.kind === 'list' && field === 'rows' ? { ...shape, min: 1 } : shape;
}

/**
 * The same fault on only the rows that matter, though classes then go absent, and with the least logits that show it.
 * It is for the reader: the case that is saved, and its tier, stay as they were.
 */
async function plainest(running: RunningSubject, start: FailedAttempt): Promise<FailedAttempt> {
  const { inputs, shrinks } = running.subject.kind;
  if (!(inputs.logits || inputs.scores) || shrinks || start.search.larger || endedProcess(start.fault)) return start;
  const { classes = 2, rows = [] } = start.raw as { classes?: number; rows?: Raw[] };
  const isLong = inputs.logits !== undefined && Math.max(classes, rows.length) > 2;
  const shape = isLong ? shortened(start.search.domain.shape) : start.search.domain.shape;
  const allowed = [...start.traits, ...(isLong ? ['one class present', 'an absent class'] : [])];
  let [best, raw, probes] = [start, start.raw, PLAIN_PROBES];
  async function fails(next: Raw): Promise<boolean> {
    const attempt =
      probes > 0 && attemptAt(start.search, next, (traits) => traits.every((trait) => allowed.includes(trait)));
    if (!attempt) return false;
    probes -= Math.sqrt(attempt.cost);
    const { fault } = await runAttempt(running, attempt);
    if (fault && endedProcess(fault)) probes = 0;
    if (fault?.check !== start.fault.check) return false;
    [best, raw] = [{ ...start, probe: attempt.probe, fault }, next];
    return true;
  }
  const isSpent = (calls: number): boolean => probes < PLAIN_PROBES / 4 || calls > 3 * PLAIN_PROBES;
  if (isLong) await shrink(shape, raw, fails, { isSpent, sweep: 0 });
  for (const { shape: leaf, raw: value, path } of partsOf(shape, raw)) {
    if (
      leaf.kind !== 'leaf' ||
      typeof value !== 'number' ||
      !path.some((step) => step === 'logits' || step === 'score')
    )
      continue;
    const at = (size: number): number => Math.sign(value as number) * size + 0;
    const shows = async (size: number): Promise<boolean> =>
      leaf.read(at(size)) !== undefined && fails(replaceAt(raw, path, at(size)));
    for (let [low, high] = [2, Math.ceil(Math.abs(value as number))]; high - low > 1; ) {
      const middle = Math.floor((low + high) / 2);
      [low, high] = (await shows(middle)) ? [low, middle] : [middle, high];
    }
  }
  return best;
}

/** What a case shows in a new process that has had these calls first. */
async function afresh(running: RunningSubject, failed: Attempt, before: readonly Call[] = []): Promise<Assessment> {
  const { host, subject, seconds } = running;
  const outcomes = await host.askAfresh(subject.name, before, failed.probe.calls, seconds);
  if (outcomes.slice(0, before.length).some(processDied)) return {};
  return assess(failed, outcomes.slice(before.length));
}

/** A fault that needs earlier calls, with as few of them as a few restarts can find. */
async function withHistory(running: RunningSubject, failed: Attempt, history: readonly Call[]) {
  let found: { fault: Fault; before: readonly Call[] } | undefined;
  async function suffices(before: readonly Call[]): Promise<boolean> {
    const { fault } = await afresh(running, failed, before);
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
  return { ...fault, explanation: 'hidden-state', message, calls: [...before, ...fault.calls] } satisfies Fault;
}

/**
 * The failed attempt as it should be reported. Undefined if a new process does not show it and there is another explanation:
 * other subjects had used the old process, or the machine stalled. The subject must then be searched again, alone.
 */
export async function reduce(running: RunningSubject, failed: FailedAttempt, mayRetry: boolean) {
  const hangs = failed.fault.check === 'hang';
  const brief = hangs ? { ...running, seconds: Math.min(running.seconds, CONFIRM_SECONDS) } : running;
  const small = await smallest(running, failed);
  for (const candidate of new Set([await plainest(running, small), small, failed])) {
    const { fault, values } = await afresh(candidate === failed ? brief : running, candidate);
    if (hangs && candidate === failed && fault?.check === 'hang') return failed;
    if (fault) return failedAt(running, candidate, fault, values);
  }
  if (mayRetry && (hangs || failed.before?.shared)) return undefined;
  const history = failed.before?.calls ?? [];
  const stateful = history.length > 0 && (await withHistory(brief, failed, history));
  const message = `${failed.fault.message}, but not when the same calls were made again`;
  return { ...failed, fault: stateful || { ...failed.fault, message, explanation: 'intermittent' as const } };
}
