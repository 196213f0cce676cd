// A user's own cases, each with the result that it expects.
import { record } from '../../domains/compose.ts';
import { type Value, valueIn } from './answer.ts';
import type { Data } from './call.ts';
import { missIn } from './compare.ts';
import type { Example } from './conventions.ts';
import type { Declared } from './declared.ts';
import { callOf, inputsFor } from './input.ts';
import { type Probe, type Search, searchOf } from './probe.ts';

export const EXAMPLES = 'examples';

const camel = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
const isData = (data: unknown): boolean =>
  data === null || Number.isFinite(data) || (Array.isArray(data) && data.every(isData));

function probeOf({ expect, ...given }: Example, number: number, { kind, conventions }: Declared): Probe {
  const values = Object.fromEntries(Object.entries(given).map(([name, data]) => [camel(name), data as Data]));
  const names = inputsFor(kind.inputs, conventions).map(([name]) => name);
  const refusal = (why: string): Error => new Error(`example ${number} ${why}`);
  if (`${Object.keys(values).sort()}` !== `${names.toSorted()}`) {
    throw refusal(`has (${Object.keys(given).join(', ')}), but the inputs are (${names.join(', ')})`);
  }
  const right = (conventions.gradient && valueIn(expect as Value) === expect ? { value: expect } : expect) as Value;
  const parts = conventions.gradient ? Object.values(right) : [right];
  if (![...Object.values(values), ...parts].every(isData)) throw refusal('must hold finite numbers, or lists of them');
  const call = callOf(kind.inputs, conventions, values);
  const lengths = Object.values(call.rows).map((column) => (Array.isArray(column) ? column.length : Number.NaN));
  if (!lengths.every((length) => length === lengths[0])) {
    throw refusal(`needs lists of one length for ${Object.keys(call.rows).join(', ')}`);
  }
  return {
    calls: [call],
    shapeOf: () => (conventions.gradient ? { value: 'any', gradient: 'any' } : 'any'),
    expectedOf: () => right,
    judge([got]) {
      const assertion = missIn(call, got, right, conventions);
      const message = `not what example ${number} expects`;
      return assertion && { check: 'value', message, calls: [call], got, expected: right, assertion };
    },
  };
}

/** Throws if an example does not fit the subject's inputs. */
export function exampleSearches(subject: Declared): Search[] {
  return (subject.conventions.examples ?? []).map((example, i) => {
    const probe = probeOf(example, i + 1, subject);
    return searchOf(EXAMPLES, record({}), () => probe);
  });
}
