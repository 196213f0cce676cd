// Reading and changing objects. No getter, setter or proxy ever runs unseen.
import { types } from 'node:util';
import { Rational } from '../../../exact/rational.ts';
import { Distribution } from '../../../model/distribution.ts';
import { spend, Unsupported } from '../../algebra/attempt.ts';
import { Polynomial } from '../../algebra/polynomial.ts';
import { Column, Entries, withoutHoles } from '../symbolic/lists.ts';
import { isFraction, natively, orderOf } from '../symbolic/numbers.ts';
import { firstOf } from '../symbolic/paths.ts';
import { cellOf, noteRead, requireWritable } from '../symbolic/state.ts';
import { unreadable } from '../symbolic/text.ts';
import { Count, isPrimitive, Opaque, refusal } from '../symbolic/values.ts';
import { Arguments } from './scope.ts';

export type Invoke = (fn: unknown, self: unknown, inputs: readonly unknown[]) => unknown;

export type Items = IterableIterator<unknown> | Entries;

/** What `keys()` and `entries()` give. It can be gone through once. */
export class Iteration extends Opaque {
  readonly type = 'object';
  #items: Items | undefined;

  constructor(items: Items) {
    super();
    this.#items = items;
  }

  refusal(operation: string): Unsupported {
    return new Unsupported(`${operation} on an iterator`, 'spread it into a list, once');
  }

  take(): Items {
    requireWritable(cellOf(this), 'an iterator');
    const items = this.#items;
    if (!items) throw this.refusal('a second pass');
    this.#items = undefined;
    return items;
  }
}

/** Like JavaScript's iterators, it sees each entry and the length as they are when it comes to them. */
export function* walk(list: readonly unknown[], item: (entry: unknown, index: number) => unknown): Generator<unknown> {
  for (let i = 0; i < list.length; i++) {
    spend(1);
    yield item(list[i], i);
  }
}

/** The value as an ordinary object, whose contents are about to be read. */
export function opened(value: unknown, operation: string): Record<PropertyKey, unknown> {
  if (
    isPrimitive(value) ||
    value instanceof Opaque ||
    types.isProxy(value) ||
    isFraction(value) ||
    value instanceof Error
  ) {
    throw refusal(operation, value);
  }
  noteRead(cellOf(value as object));
  return value as Record<PropertyKey, unknown>;
}

export function describe(object: object, key: PropertyKey): PropertyDescriptor | undefined {
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    if (types.isProxy(owner)) throw refusal('a proxy');
    const found = Object.getOwnPropertyDescriptor(owner, key);
    if (found) return found;
  }
  return undefined;
}

function methodOf(object: object, key: string): unknown {
  const found = describe(object, key);
  if (found?.get) throw refusal(`reading ${key}`);
  return found?.value;
}

function ofFraction(fraction: Rational | Polynomial, key: string): unknown {
  if (key === 'sign') return fraction instanceof Rational ? fraction.sign : orderOf(fraction);
  if (key === 'numerator' || key === 'denominator') {
    if (fraction instanceof Rational) return fraction[key];
    throw new Unsupported(key, 'a proof is about real numbers, so use add, mul, div and comparisons');
  }
  if (Object.hasOwn(Rational.from(0), key)) throw refusal(`the private field ${key}`);
  return methodOf(Rational.prototype, key);
}

function ofList(list: Entries, key: unknown): unknown {
  if (typeof key === 'string' && key !== 'length' && Number.isNaN(Number(key))) return methodOf([], key);
  if (!(list instanceof Column)) throw list.refusal(key === 'length' ? key : '[…]');
  return key === 'length' ? new Count(list.list) : list.at(key === 0 ? firstOf(list.list) : key);
}

export function get(target: unknown, key: unknown, call: Invoke): unknown {
  if (target instanceof Entries) return ofList(target, key);
  if (typeof key !== 'string' && typeof key !== 'number') throw refusal('[…] of an ordinary list or object', key);
  if (target instanceof Polynomial || target instanceof Rational) return ofFraction(target, `${key}`);
  if (target instanceof Error && key === 'message') return unreadable();
  if (target instanceof Arguments && key === 'length') return target.inputs.length;
  if (target instanceof Count || target === undefined || target === null) throw refusal(`reading ${key}`, target);
  const found = describe(isPrimitive(target) ? Object(target) : opened(target, `reading ${key}`), key);
  if (!found?.get) return found?.value;
  // An older distribution may have computed its lists already, from atoms that have changed since.
  if (isDistribution(target) && !cellOf(target) && !Object.hasOwn(target, key))
    return natively(() => target[key as 'eta']);
  return call(found.get, target, []);
}

export const isDistribution = (value: unknown): value is Distribution =>
  Object.getPrototypeOf(value ?? 0) === Distribution.prototype;

const MOST_ENTRIES = 100_000;

export const isLength = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MOST_ENTRIES;

export function set(target: unknown, key: unknown, value: unknown): void {
  if (typeof key !== 'string' && typeof key !== 'number') throw refusal('assigning […]', key);
  const object = opened(target, `assigning ${key}`);
  requireWritable(cellOf(object), `the field ${key}`);
  const found = describe(object, key);
  const isIndex = isLength(Number(key)) && `${Number(key)}` === `${key}`;
  const fits = !Array.isArray(object) || (key === 'length' ? isLength(value) : isIndex);
  if ((found && !found.writable) || !fits) throw refusal(`assigning ${key}`, value);
  object[key] = value;
}

/** The own enumerable fields. */
export function fieldsOf(target: unknown, call: Invoke): [string, unknown][] {
  return Object.keys(opened(target, 'listing fields')).map((key) => [key, get(target, key, call)]);
}

/** What going through a value yields. */
export function itemsOf(value: unknown): Items {
  if (value instanceof Iteration) return value.take();
  return value instanceof Entries ? value : walk(sparseList(value, 'going through'), (entry) => entry);
}

export function realItemsOf(value: unknown, operation: string): IterableIterator<unknown> {
  const items = itemsOf(value);
  if (items instanceof Entries) throw items.refusal(operation);
  return items;
}

/** An ordinary list, which may have holes. */
export function sparseList(value: unknown, operation: string): unknown[] {
  const list = opened(value, operation);
  if (!Array.isArray(list) || Object.getPrototypeOf(list) !== Array.prototype)
    throw refusal(`${operation} what is no list`);
  return list;
}

export const realList = (value: unknown, operation: string): unknown[] => withoutHoles(sparseList(value, operation));
