// From what a subject sent back to a fault, or to values that a kind can judge.
import type { Value } from '../kind/answer.ts';
import type { Dimensions, ResultShape } from '../kind/assertion.ts';
import type { Fault, Probe } from '../kind/probe.ts';
import type { Outcome } from '../process/protocol.ts';

export interface Assessment {
  /** Present if every call returned the right shape. */
  readonly values?: readonly Value[];
  readonly fault?: Fault;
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

/** `outcomes` may end early, at a hang or a crash. */
export function assess(probe: Probe, outcomes: readonly Outcome[]): Assessment {
  const values: Value[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    const shape = probe.shapeOf(i);
    const value = 'result' in outcome ? readValue(outcome.result, shape) : undefined;
    if (value !== undefined) {
      values.push(value);
      continue;
    }
    const common = {
      calls: probe.calls.slice(0, i + 1),
      expected: probe.expectedOf(i),
      assertion: { form: 'shape', shape } as const,
    };
    if ('error' in outcome) {
      return { fault: { ...common, check: outcome.cause, message: MESSAGES[outcome.cause], got: outcome.error } };
    }
    const text = JSON.stringify(outcome.result);
    const got = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : outcome.result;
    return { fault: { ...common, check: 'shape', message: `it must return ${shapeText(shape)}`, got } };
  }
  return { values, fault: probe.judge(values) };
}
