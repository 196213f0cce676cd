// Whether JavaScript takes a value as true. It takes any object so, and therefore a fact that is false.
import { Unsupported } from '../algebra/attempt.ts';
import { TRUE } from '../algebra/formula.ts';
import { ALL, Entries } from './lists.ts';
import { isPrimitive, Opaque } from './values.ts';

const RELATIONS: readonly unknown[] = ['=', '≤', '<', 'same set', 'in', 'not', 'or', '⇒', '⇔'];

/** What the constructors of facts have returned. That of `allOf` is a list, which may hold only booleans. */
export const BUILT_FACTS = new WeakSet<object>();

/** Refuses a fact, and a list that holds one. */
export function refuseFacts(value: unknown): void {
  if (isPrimitive(value)) return;
  if (
    BUILT_FACTS.has(value as object) ||
    RELATIONS.includes(Object.getOwnPropertyDescriptor(value, 'relation')?.value)
  ) {
    throw new Unsupported(
      'a fact used as true or false',
      'it is an object, which is always true. Write list.map(…) for every, anyOf(...list.map(…)) for some, [f, g] ' +
        'for &&, anyOf(f, g) for ||, not(f) for !, and implies(f, g) for if. For a boolean, write a.le(b)',
    );
  }
  if (Array.isArray(value)) value.forEach(refuseFacts);
  if (!(value instanceof Entries)) return;
  value.fold(ALL, (entry) => {
    refuseFacts(entry);
    return TRUE;
  });
}

export function isTruthy(value: unknown): boolean {
  if (value instanceof Opaque && value.type !== 'object' && value.type !== 'function') throw value.refusal('a test');
  refuseFacts(value);
  return Boolean(value);
}
