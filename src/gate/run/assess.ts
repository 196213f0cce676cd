// From what a subject sent back to a fault, or to values that a kind can judge.

import { mapFields } from '../../search/cases/shape.ts';
import { sole, someEntry, type Value, valueIn } from '../contract/answer.ts';
import type { Dimensions, ResultShape } from '../contract/assertion.ts';
import { rowCount } from '../contract/call.ts';
import { LARGE_SIZES } from '../contract/large.ts';
import type { Fault, Probe, Search } from '../contract/probe.ts';
import { processDied } from '../process/host.ts';
import type { CallOutcome } from '../process/protocol.ts';

export const withCommas = (count: number): string => `${count}`.replace(/\B(?=(\d{3})+$)/g, ',');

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
/** Correct code may run out of these on the largest cases. */
const EXHAUSTED = /memory|alloc|call stack|recursion|invalid (typed )?array length|too (big|large)/i;

export const threw = ({ check }: Fault): boolean => check in MESSAGES;
export const endedProcess = ({ check }: Fault): boolean => check === 'hang' || check === 'crash';

function readNumber(data: unknown): number | undefined {
  if (typeof data === 'number') return data;
  return NON_FINITE.includes(data as string) ? Number(data) : undefined;
}

const isDimensions = (shape: ResultShape): shape is Dimensions => shape === 'any' || Array.isArray(shape);

/** null may stand where anything goes, and is a wrong value elsewhere. A binary label may be a boolean. */
function readEntry(data: unknown): number | undefined {
  return data === null ? Number.NaN : typeof data === 'boolean' ? Number(data) : readNumber(data);
}

function readNested(data: unknown): Value | undefined {
  if (data === null || typeof data !== 'object') return readEntry(data);
  const parts = Array.isArray(data) ? data.map(readNested) : mapFields(data as Record<string, unknown>, readNested);
  return Object.values(parts).includes(undefined) ? undefined : (parts as Value);
}

/** Named parts may also come as a list, in their order. Python marks a loss that is no tensor, and so has no gradient. */
function readValue(data: unknown, shape: ResultShape): Value | undefined {
  if (!isDimensions(shape)) {
    const names = Object(data).untracked === true ? ['value'] : Object.keys(shape);
    const listed = Array.isArray(data) ? data : names.map((name) => Object(data)[name]);
    const parts = names.map((name, i) => readValue(listed[i], shape[name]));
    if (listed.length !== names.length || parts.includes(undefined) || typeof parts[1] === 'number') return undefined;
    return Object.fromEntries(names.map((name, i) => [name, parts[i] as Value]));
  }
  if (shape === 'any') return data == null ? undefined : readNested(data);
  if (shape.length === 0) return readNumber(sole(data));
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
  if (shape === 'any') return 'numbers, alone or in lists';
  if (shape.length > 1) return `${shape.join(' × ')} numbers, as nested lists`;
  return shape.length === 0 ? 'a number' : `a list of ${shape[0]} number${shape[0] === 1 ? '' : 's'}`;
}

/** A reference need not return its gradient. It has no value if it has numbers, and none is finite. */
function readReference(data: unknown, shape: ResultShape): Value | undefined {
  const value =
    (isDimensions(shape) ? undefined : readValue(data, shape)) ?? readValue(Object(data).value ?? data, 'any');
  if (value === undefined) return undefined;
  return someEntry(valueIn(value), Number.isFinite) || !someEntry(valueIn(value), () => true) ? value : undefined;
}

/** `outcomes` may end early, at a hang or a crash. */
export function assess({ probe, search }: { probe: Probe; search: Search }, outcomes: CallOutcome[]): Assessment {
  const values: Value[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    const [call, shape] = [probe.calls[i], probe.shapeOf(i)];
    const value = 'result' in outcome ? (call.aside ? readReference : readValue)(outcome.result, shape) : undefined;
    if (value !== undefined) {
      values.push(value);
      continue;
    }
    const isExcused = ({ cause, error }: { cause: string; error: string }): boolean =>
      call.aside !== undefined || cause !== 'exception' || (rowCount(call) > LARGE_SIZES[0] && EXHAUSTED.test(error));
    if ('error' in outcome && search.larger && isExcused(outcome)) {
      const whose = call.aside ? ' of the reference' : '';
      return { remark: `A call${whose} with ${withCommas(rowCount(call))} rows gave no result: ${outcome.error}` };
    }
    const text = 'error' in outcome ? outcome.error : JSON.stringify(outcome.result);
    if (call.aside && processDied(outcome)) throw new Error(`the reference of a subject gave no answer: ${text}`);
    if (call.aside) return { unanswered: 'error' in outcome ? text : `it returned ${text.slice(0, 200)}` };
    const about = { expected: probe.expectedOf(i, values), calls: probe.calls.slice(0, i + 1) };
    const got = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : 'error' in outcome ? text : outcome.result;
    const [check, message] =
      'error' in outcome ? [outcome.cause, MESSAGES[outcome.cause]] : ['shape', `it must return ${shapeText(shape)}`];
    const { printed, traceback } = outcome;
    return { fault: { check, message, got, ...about, printed, traceback, assertion: { form: 'shape', shape } } };
  }
  const fault = probe.judge(values);
  const last = fault && outcomes[probe.calls.indexOf(fault.calls[fault.calls.length - 1], fault.calls.length - 1)];
  return { values, fault: fault && { ...fault, printed: last?.printed } };
}
