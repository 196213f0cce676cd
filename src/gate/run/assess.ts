// From what a subject sent back to a fault, or to values that a kind can judge.
import type { Fault, Trial, Value } from '../kind/kind.ts';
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
export const lostProcess = ({ check }: Fault): boolean => check === 'hang' || check === 'crash';

function readNumber(data: unknown): number | undefined {
  if (typeof data === 'number') return data;
  return NON_FINITE.includes(data as string) ? Number(data) : undefined;
}

function readValue(data: unknown, length: number | undefined): Value | undefined {
  if (length === undefined) return readNumber(data);
  if (!Array.isArray(data) || data.length !== length) return undefined;
  // null may stand where anything goes, and is a wrong value elsewhere. A binary label may be a boolean.
  const entries = data.map((entry) =>
    entry === null ? Number.NaN : typeof entry === 'boolean' ? Number(entry) : readNumber(entry),
  );
  return entries.includes(undefined) ? undefined : (entries as number[]);
}

/** `outcomes` may end early, at a hang or a crash. */
export function assess(trial: Trial, outcomes: readonly Outcome[]): Assessment {
  const values: Value[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    const length = trial.lengthOf(i);
    const value = 'result' in outcome ? readValue(outcome.result, length) : undefined;
    if (value !== undefined) {
      values.push(value);
      continue;
    }
    const common = {
      calls: trial.calls.slice(0, i + 1),
      expected: trial.expectedOf(i),
      assertion: { form: 'shape', length } as const,
    };
    if ('error' in outcome) {
      return { fault: { ...common, check: outcome.cause, message: MESSAGES[outcome.cause], got: outcome.error } };
    }
    const text = JSON.stringify(outcome.result);
    const got = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : outcome.result;
    const message = `it must return ${length === undefined ? 'a number' : `a list of ${length} number${length === 1 ? '' : 's'}`}`;
    return { fault: { ...common, check: 'shape', message, got } };
  }
  return { values, fault: trial.judge(values) };
}
