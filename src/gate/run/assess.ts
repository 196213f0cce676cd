// From what a subject sent back to a fault, or to values that a kind can judge.
import { someEntry, type Value } from '../contract/answer.ts';
import type { Dimensions, ResultShape } from '../contract/assertion.ts';
import { rowCount } from '../contract/call.ts';
import type { Fault, Probe, Search } from '../contract/probe.ts';
import { processDied } from '../process/host.ts';
import type { CallOutcome } from '../process/protocol.ts';
import { withCommas } from './coverage.ts';

export interface Assessment {
  /** Present if every call returned the right shape. */
  readonly values?: readonly Value[];
  readonly fault?: Fault;
  /** Why a large case has no results. */
  readonly remark?: string;
  /** Why the subject's reference gave no value, so that nothing can be judged. */
  readonly unanswered?: string;
}

const NON_FINITE = ['NaN', 'Infinity', '-Infinity'];
const MESSAGES = { exception: 'it raised an exception', hang: 'it did not return', crash: 'its process ended' };
const MOST_SHOWN = 2000;

export const threw = ({ check }: Fault): boolean => check in MESSAGES;
export const endedProcess = ({ check }: Fault): boolean => check === 'hang' || check === 'crash';

function readNumber(data: unknown): number | undefined {
  if (typeof data === 'number') return data;
  return NON_FINITE.includes(data as string) ? Number(data) : undefined;
}

const isDimensions = (shape: ResultShape): shape is Dimensions => Array.isArray(shape);

/** null may stand where anything goes, and is a wrong value elsewhere. A binary label may be a boolean. */
function readEntry(data: unknown): number | undefined {
  return data === null ? Number.NaN : typeof data === 'boolean' ? Number(data) : readNumber(data);
}

/** Named parts may also come as a list, in their order. */
function readValue(data: unknown, shape: ResultShape): Value | undefined {
  if (!isDimensions(shape)) {
    const names = Object.keys(shape);
    const listed = Array.isArray(data) ? data : names.map((name) => Object(data)[name]);
    const parts = names.map((name, i) => readValue(listed[i], shape[name]));
    if (listed.length !== names.length || parts.includes(undefined)) return undefined;
    return Object.fromEntries(names.map((name, i) => [name, parts[i] as Value]));
  }
  if (shape.length === 0) return readNumber(data);
  const [length, ...inner] = shape;
  if (!Array.isArray(data) || data.length !== length) return undefined;
  const entries = data.map((entry) => (inner.length > 0 ? readValue(entry, inner) : readEntry(entry)));
  return entries.includes(undefined) ? undefined : (entries as Value[]);
}

function shapeText(shape: ResultShape): string {
  if (!isDimensions(shape)) {
    const parts = Object.entries(shape).map(([name, part]) => `${name}: ${shapeText(part)}`);
    return `{ ${parts.join(', ')} }`;
  }
  if (shape.length > 1) return `${shape.join(' × ')} numbers, as nested lists`;
  return shape.length === 0 ? 'a number' : `a list of ${shape[0]} number${shape[0] === 1 ? '' : 's'}`;
}

/** A reference may return a gradient too, which is not used. It has no value if it has no finite number. */
function readReference(data: unknown, shape: ResultShape): Value | undefined {
  const value = readValue(Object(data).value ?? data, shape);
  return value !== undefined && someEntry(value, Number.isFinite) ? value : undefined;
}

const outputOf = (outcome: CallOutcome): Pick<Fault, 'printed' | 'traceback'> => ({
  printed: outcome.printed,
  traceback: 'error' in outcome ? outcome.traceback : undefined,
});

/** `outcomes` may end early, at a hang or a crash. */
export function assess(
  { probe, search }: { probe: Probe; search: Search },
  outcomes: readonly CallOutcome[],
): Assessment {
  const values: Value[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    const [call, shape] = [probe.calls[i], probe.shapeOf(i)];
    const value = 'result' in outcome ? (call.aside ? readReference : readValue)(outcome.result, shape) : undefined;
    if (value !== undefined) {
      values.push(value);
      continue;
    }
    if ('error' in outcome && search.larger) {
      const whose = call.aside ? ' of the reference' : '';
      return { remark: `A call${whose} with ${withCommas(rowCount(call))} rows gave no result: ${outcome.error}` };
    }
    const text = 'error' in outcome ? outcome.error : JSON.stringify(outcome.result);
    if (call.aside && processDied(outcome)) throw new Error(`the reference of a subject gave no answer: ${text}`);
    if (call.aside)
      return { unanswered: 'error' in outcome ? text : `it returned ${text.slice(0, 200)}, for ${shapeText(shape)}` };
    const what =
      'error' in outcome
        ? { check: outcome.cause, message: MESSAGES[outcome.cause], got: text }
        : {
            check: 'shape',
            message: `it must return ${shapeText(shape)}`,
            got: text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : outcome.result,
          };
    const right = { expected: probe.expectedOf(i, values), expectedInWords: probe.inWords?.(i, values) };
    const calls = probe.calls.slice(0, i + 1);
    return { fault: { ...what, ...right, ...outputOf(outcome), calls, assertion: { form: 'shape', shape } } };
  }
  const fault = probe.judge(values);
  const last = fault && outcomes[probe.calls.indexOf(fault.calls[fault.calls.length - 1], fault.calls.length - 1)];
  return { values, fault: fault && { ...fault, ...(last && outputOf(last)) } };
}
