// The methods of lists that a proof may use.
import { TRUE, truth } from '../../algebra/formula.ts';
import { ALL, Column, Entries, increments, joined, termOf, uncatchable } from '../symbolic/lists.ts';
import { natively } from '../symbolic/numbers.ts';
import { decide } from '../symbolic/paths.ts';
import { cellOf, made, requireWritable } from '../symbolic/state.ts';
import { textOf } from '../symbolic/text.ts';
import { totalOf } from '../symbolic/totals.ts';
import { isTruthy } from '../symbolic/truth.ts';
import { isPrimitive, type Opaque, refusal, Thrown } from '../symbolic/values.ts';
import { type Invoke, Iteration, realList, sparseList, walk } from './objects.ts';
import { identical, typeOf } from './operators.ts';

type Callback = (...inputs: unknown[]) => unknown;

export const isList = (value: unknown): boolean => value instanceof Entries || Array.isArray(value);

/** The lists, and the values that are no lists, one after another. */
export function flattened(parts: readonly unknown[]): unknown[] | Entries {
  const lists = parts.map((part) => (part instanceof Entries ? part : isList(part) ? realList(part, 'flat') : [part]));
  if (!lists.some((list) => list instanceof Entries)) return made(lists.flat());
  const filled = lists.filter((list) => list instanceof Entries || list.length > 0);
  return filled.length === 1 ? filled[0] : joined(filled);
}

function onAtoms(list: Entries, name: string, inputs: readonly unknown[], call: Invoke): unknown {
  const [first, second] = inputs;
  const each = (entry: unknown, index: Opaque): unknown => call(first, undefined, [entry, index, list]);
  const always = (test: (entry: unknown, index: Opaque) => boolean): boolean =>
    decide(uncatchable(() => list.map(test)).fold(ALL, (met) => truth(met as boolean)));
  const asList = (value: unknown): unknown => (isList(value) ? value : [value]);
  switch (`${name}/${inputs.length}`) {
    case 'map/1':
      return list.map(each);
    case 'forEach/1':
      return void list.map(each);
    case 'filter/1':
      return list.expand((entry, index) => (isTruthy(each(entry, index)) ? [entry] : []));
    case 'flatMap/1':
      return list.expand((entry, index) => asList(each(entry, index)));
    case 'flat/0':
      return list.expand(asList);
    case 'every/1':
      return always((entry, index) => isTruthy(each(entry, index)));
    case 'some/1':
      return !always((entry, index) => !isTruthy(each(entry, index)));
    case 'includes/1':
      if (Number.isNaN(first)) break;
      return !always((entry) => !identical(entry, first));
    case 'concat/1':
      return flattened([list, first]);
    case 'reduce/2':
      return totalOf(
        increments(list, (total, entry, index) => call(first, undefined, [total, entry, index, list])),
        termOf(second),
      );
    case 'reduce/1': {
      // The first entry is not passed to the callback, so this is a sum only if the callback adds the entry itself.
      const added = increments(list, (total, entry, index) =>
        termOf(call(first, undefined, [total, entry, index, list])).sub(termOf(entry)),
      );
      if (!(list instanceof Column) || added.fold(ALL, (rest) => truth(!termOf(rest).terms.length)) !== TRUE) break;
      return totalOf(list);
    }
    case 'keys/0':
      return made(new Iteration(list.map((_, index) => index)));
    case 'entries/0':
      return made(new Iteration(list.map((entry, index) => made([index, entry]))));
  }
  throw list.refusal(name);
}

const TESTS = ['filter', 'every', 'some', 'find', 'findIndex', 'findLast', 'findLastIndex'];
const CALLS_BACK = [...TESTS, 'map', 'forEach', 'flatMap', 'reduce', 'reduceRight', 'sort', 'toSorted'];
const TAKES_HOLES = ['fill', 'keys', 'entries'];
const CHANGES = ['push', 'pop', 'shift', 'unshift', 'fill', 'reverse', 'sort', 'splice'];
const MAKES = ['map', 'filter', 'slice', 'with', 'toReversed', 'toSorted', 'toSpliced', 'splice'];

/** Methods that run as they are, and the positions of the inputs that they read as numbers. */
// biome-ignore format: a table
const NUMBERS_AT: Readonly<Record<string, readonly number[]>> = {
  at: [0], slice: [0, 1], with: [0], toReversed: [], toSpliced: [0, 1], splice: [0, 1],
  push: [], pop: [], shift: [], unshift: [], fill: [1, 2], reverse: [],
};

function onRealList(list: unknown[], name: string, inputs: readonly unknown[], call: Invoke): unknown {
  const [first, ...others] = inputs;
  const callback: Callback = (...values) => call(first, undefined, values);
  const run = (...values: readonly unknown[]): unknown => {
    const result = (Array.prototype[name as never] as Callback).apply(list, values as unknown[]);
    return MAKES.includes(name) ? made(result as object) : result;
  };
  if (CHANGES.includes(name)) requireWritable(cellOf(list), `a list with ${name}`);
  if (Object.hasOwn(NUMBERS_AT, name)) {
    if (NUMBERS_AT[name].every((at) => isPrimitive(inputs[at]))) return natively(() => run(...inputs));
  } else if (name === 'reduce' || name === 'reduceRight') {
    if (list.length + others.length === 0) throw new Thrown(new TypeError('an empty list has nothing to reduce'));
    return run(callback, ...others);
  } else if (name === 'concat') return flattened([list, ...inputs]);
  else if (others.length === 0) {
    if (TESTS.includes(name)) return run((...values: unknown[]) => isTruthy(callback(...values)));
    switch (name) {
      case 'map':
      case 'forEach':
        return run(callback);
      case 'flatMap':
        return flattened(list.flatMap((...values) => [flattened([callback(...values)])]));
      case 'flat':
        if (first !== undefined) break;
        return flattened(list.flatMap((entry) => [entry]));
      case 'sort':
      case 'toSorted':
        return run((a: unknown, b: unknown) => {
          const order = callback(a, b);
          if (typeof order !== 'number') throw refusal(name, order);
          if (name === 'sort') requireWritable(cellOf(list), 'a list with sort');
          return order;
        });
      case 'includes':
      case 'indexOf': {
        if (first === undefined || Number.isNaN(first)) break;
        const found = list.findIndex((entry) => identical(entry, first));
        return name === 'indexOf' ? found : found !== -1;
      }
      case 'join':
      case 'toString':
        if (first !== undefined && typeOf(first) !== 'string') break;
        return textOf(piecesOf(list, name === 'join' ? first : undefined));
      case 'keys':
        return made(new Iteration(walk(list, (_, i) => i)));
      case 'entries':
        return made(new Iteration(walk(list, (entry, i) => made([i, entry]))));
    }
  }
  throw refusal(name, ...inputs);
}

/** The values whose texts, one after another, make this value's text. */
export function piecesOf(value: unknown, separator: unknown = ','): unknown[] {
  if (value instanceof Entries) return [value.map((entry) => textOf(piecesOf(entry)))];
  if (!Array.isArray(value)) return [value];
  return realList(value, 'join').flatMap((entry, i) => [i === 0 ? '' : separator, ...piecesOf(entry ?? '')]);
}

export function listMethod(self: unknown, name: string, inputs: readonly unknown[], call: Invoke): unknown {
  if (CALLS_BACK.includes(name) && typeOf(inputs[0]) !== 'function') throw refusal(`${name} without a function`);
  if (self instanceof Entries) return onAtoms(self, name, inputs, call);
  return onRealList((TAKES_HOLES.includes(name) ? sparseList : realList)(self, name), name, inputs, call);
}
