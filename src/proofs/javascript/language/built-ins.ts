// The built-in functions that a proof may use, and the methods of Rational. Any other has no source, and is refused.
import { Rational } from '../../../exact/rational.ts';
import { UndefinedError } from '../../../exact/undefined-error.ts';
import { spend, Unsupported } from '../../algebra/attempt.ts';
import { Polynomial } from '../../algebra/polynomial.ts';
import { Column, Entries } from '../symbolic/lists.ts';
import { exactly, fractionOf, isFraction, METHODS, natively, polynomialOf } from '../symbolic/numbers.ts';
import { made } from '../symbolic/state.ts';
import { textOf, unreadable } from '../symbolic/text.ts';
import { totalOf } from '../symbolic/totals.ts';
import { isTruthy } from '../symbolic/truth.ts';
import { Count, isPrimitive, Opaque, refusal, Whole } from '../symbolic/values.ts';
import { isList, listMethod, piecesOf } from './list-methods.ts';
import { fieldsOf, get, type Invoke, isLength, itemsOf, opened, realItemsOf, realList, set } from './objects.ts';
import { typeOf } from './operators.ts';
import type { Callable } from './source.ts';

/** Runs in place of a function. It may return `AS_WRITTEN`, to have the function's own code run after all. */
export type StandIn = (inputs: readonly unknown[], self: unknown, call: Invoke) => unknown;
export const AS_WRITTEN = Symbol('as written');

export const BUILT_INS = new Map<unknown, StandIn>();

const methodsOf = (owner: object): [string, Callable][] =>
  Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([name, { value }]) =>
    typeof value === 'function' && name !== 'constructor' ? [[name, value]] : [],
  );

const STEPS_OF_ARITHMETIC = 4;

const isReal = (value: unknown): boolean => value instanceof Rational || isPrimitive(value);

for (const [name, method] of methodsOf(Rational.prototype)) {
  BUILT_INS.set(method, (inputs, self) => {
    spend(STEPS_OF_ARITHMETIC);
    if (self instanceof Rational && inputs.every(isReal)) return exactly(inputs, () => method.apply(self, [...inputs]));
    if (!isFraction(self)) throw refusal(`${name} on what is no Rational`, self);
    if (inputs.length > method.length) {
      throw new Unsupported(`${name} with an argument too many`, 'make one call for each, as in a.max(b).max(c)');
    }
    if (name === 'toString' || name === 'toJSON') return textOf([self]);
    if (name === 'ifLess') {
      const isLess = METHODS.lt(polynomialOf(self), polynomialOf(inputs[0]));
      return fractionOf(polynomialOf(inputs[isLess ? 1 : 2]));
    }
    if (!Object.hasOwn(METHODS, name)) {
      throw new Unsupported(name, 'a proof cannot follow doubles, so stay with add, mul, div, pow, lt and eq');
    }
    if (name === 'pow' ? typeof inputs[0] !== 'number' : name === 'mulAdd' && inputs.filter(isFraction).length < 3) {
      throw refusal(`${name} with such inputs`, ...inputs);
    }
    const operands = Array.from({ length: method.length }, (_, i) => polynomialOf(inputs[i]));
    const result = METHODS[name](polynomialOf(self), ...operands);
    return result instanceof Polynomial ? fractionOf(result) : result;
  });
}

for (const [name, method] of methodsOf(Array.prototype)) {
  BUILT_INS.set(method, (inputs, self, call) => listMethod(self, name, inputs, call));
}

/** These depend on nothing but their inputs, and run as they are if those are primitive. */
const PURE = [
  ...[Math, Number, Number.prototype, String.prototype].flatMap(methodsOf).filter(([name]) => name !== 'random'),
  ...[Number, BigInt].map((fn): [string, Callable] => [fn.name, fn as Callable]),
];

for (const [name, fn] of PURE) {
  BUILT_INS.set(fn, (inputs, self) => {
    if (inputs[0] instanceof Whole && /^is(Finite|Integer|SafeInteger)$/.test(name)) return true;
    const used = fn === Number || fn === BigInt ? inputs.slice(0, 1) : inputs;
    if (!used.every(isPrimitive) || !(isPrimitive(self) || self === Math || self === Number))
      throw refusal(name, ...used);
    const result = natively(() => fn.apply(self, [...used]));
    return isPrimitive(result) ? result : made(realList(result, name));
  });
}

/** What JSON.stringify writes, in pieces. */
function jsonOf(value: unknown, call: Invoke): unknown[] {
  if (isFraction(value)) return ['"', value, '"'];
  if (value instanceof Entries) return [value.map((entry) => jsonOf(entry, call))];
  if (value instanceof Opaque && value.type !== 'object' && value.type !== 'function') return [unreadable()];
  if (['string', 'number', 'boolean'].includes(typeof value) || value === null) return [JSON.stringify(value)];
  const object = opened(value, 'JSON.stringify');
  if ('toJSON' in object || ![Object.prototype, Array.prototype].includes(Object.getPrototypeOf(object))) {
    throw refusal('JSON.stringify');
  }
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Array.isArray(value)
    ? Array.from(value, (entry) => jsonOf(entry, call))
    : fieldsOf(value, call).map(([key, entry]) => [`${JSON.stringify(key)}:`, ...jsonOf(entry, call)]);
  return [open, ...parts.flatMap((part, i) => (i === 0 ? part : [',', ...part])), close];
}

function listOfLength(length: unknown): unknown[] | Entries {
  if (length instanceof Count) return Column.of(length.list, () => undefined);
  if (!isLength(length)) throw refusal('making a list of this length', length);
  return made(Array(length));
}

function lookUp(method: Callable): StandIn {
  return ([key], self) => {
    if (!isPrimitive(key)) throw refusal('a key that is not primitive', key);
    return natively(() => method.call(self, key));
  };
}

const OTHERS: [unknown, StandIn][] = [
  [Rational.from, ([value]) => fractionOf(polynomialOf(value))],
  [Rational.sum, ([list]) => totalOf(list)],
  [Boolean, ([value]) => isTruthy(value)],
  [String, (inputs) => textOf(piecesOf(inputs.length > 0 ? inputs[0] : ''))],
  [JSON.stringify, (inputs, _, call) => (inputs.length === 1 ? textOf(jsonOf(inputs[0], call)) : AS_WRITTEN)],
  [
    Array,
    (inputs) => (inputs.length === 1 && !(inputs[0] instanceof Count) ? listOfLength(inputs[0]) : uncounted(inputs)),
  ],
  [Array.isArray, ([value]) => isList(value)],
  [
    Array.from,
    ([source, convert, ...extra], self, call) => {
      if (extra.length > 0 || (typeOf(self) === 'function' && self !== Array)) return AS_WRITTEN;
      if (convert !== undefined && typeOf(convert) !== 'function') throw refusal('Array.from without a function');
      const hasOnlyLength =
        Object.getPrototypeOf(source ?? 0) === Object.prototype &&
        `${Reflect.ownKeys(source as object).map(String)}` === 'length';
      const items = itemsOf(hasOnlyLength ? listOfLength(get(source, 'length', call)) : source);
      const each = (entry: unknown, i: unknown): unknown =>
        convert === undefined ? entry : call(convert, undefined, [entry, i]);
      return items instanceof Entries ? items.map(each) : made(Array.from(items, each));
    },
  ],
  [Object.keys, ([object]) => made(Object.keys(opened(object, 'Object.keys')))],
  [Object.values, ([object], _, call) => made(fieldsOf(object, call).map(([, value]) => value))],
  [Object.entries, ([object], _, call) => made(fieldsOf(object, call).map(made))],
  [
    Object.fromEntries,
    ([entries]) => {
      const object = made({});
      for (const entry of realItemsOf(entries, 'Object.fromEntries')) {
        const [key, value] = realList(entry, 'Object.fromEntries');
        set(object, key, value);
      }
      return object;
    },
  ],
  [
    Object.assign,
    ([target, ...sources], _, call) => {
      opened(target, 'Object.assign');
      for (const source of sources) for (const [key, value] of fieldsOf(source, call)) set(target, key, value);
      return target;
    },
  ],
  ...[Map.prototype.get, Map.prototype.has, Set.prototype.has].map((fn): [unknown, StandIn] => [fn, lookUp(fn)]),
];

/** Array(n) has holes, which `map` skips, so for an unknown n it is no Column. */
function uncounted(inputs: readonly unknown[]): never {
  throw new Unsupported(
    `Array() with ${inputs.length === 1 ? 'the number of atoms' : 'entries'}`,
    'map over clean.eta, or use Array.from({ length })',
  );
}

for (const [fn, standIn] of OTHERS) BUILT_INS.set(fn, standIn);

/** The errors that a check may make. Their messages cannot be read. */
export const ERRORS: readonly unknown[] = [Error, RangeError, TypeError, UndefinedError];
