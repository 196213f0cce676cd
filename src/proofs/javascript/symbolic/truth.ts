// Whether JavaScript takes a value as true. It takes any object so, and therefore a fact that is false.
import { Unsupported } from '../../algebra/attempt.ts';
import { TRUE, truth } from '../../algebra/formula.ts';
import { ALL, Entries } from './lists.ts';
import { isPrimitive, Opaque } from './values.ts';

const RELATIONS: readonly unknown[] = ['=', '≤', '<', 'same set', 'in', 'not', 'or', '⇒', '⇔'];

const isFact = (value: unknown): boolean =>
  !isPrimitive(value) && RELATIONS.includes(Object.getOwnPropertyDescriptor(value, 'relation')?.value);

/** Whether it is a fact, a list that holds one, or a list of booleans, which a check may return as well. */
function isCheck(value: unknown): boolean {
  const isPart = (entry: unknown): boolean => typeof entry === 'boolean' || isCheck(entry);
  if (value instanceof Entries) return value.fold(ALL, (entry) => truth(!isPart(entry))) !== TRUE;
  if (!Array.isArray(value)) return isFact(value);
  const entries = value.flat();
  return value.some(isCheck) || (entries.length > 0 && entries.every(isPart));
}

export function refuseFacts(value: unknown): void {
  if (!isCheck(value)) return;
  throw new Unsupported(
    'a fact used as true or false',
    'it is an object, as a list is, and so always true. Write list.map(…) for every, anyOf(...list.map(…)) for some, ' +
      '[f, g] for &&, anyOf(f, g) for ||, not(f) for !, and implies(f, g) for if. For a boolean, write a.le(b)',
  );
}

export function isTruthy(value: unknown): boolean {
  if (value instanceof Opaque && value.type !== 'object' && value.type !== 'function') throw value.refusal('a test');
  refuseFacts(value);
  return Boolean(value);
}
