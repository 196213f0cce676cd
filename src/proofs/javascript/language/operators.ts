// JavaScript's operators. They run on primitive values; on anything else, only the cases here are allowed.
import { types } from 'node:util';
import { Rational } from '../../../exact/rational.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import { NEGATIVE, NIL, POSITIVE } from '../../algebra/formula.ts';
import { constant, Polynomial } from '../../algebra/polynomial.ts';
import { sameAtom } from '../../algebra/variables.ts';
import { Entries } from '../symbolic/lists.ts';
import { compares, isFraction, natively } from '../symbolic/numbers.ts';
import { cellOf } from '../symbolic/state.ts';
import { Text, textOf } from '../symbolic/text.ts';
import { isTruthy, refuseFacts } from '../symbolic/truth.ts';
import { Count, Index, isPrimitive, Opaque, refusal, Whole } from '../symbolic/values.ts';
import { describe, opened } from './objects.ts';

export const typeOf = (value: unknown): string => (value instanceof Opaque ? value.type : typeof value);

const ON_PRIMITIVES: Readonly<Record<string, (a: number, b: number) => unknown>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
};

const SIGNS: Readonly<Record<string, number>> = {
  '<': NEGATIVE,
  '<=': NEGATIVE + NIL,
  '===': NIL,
  '>=': NIL + POSITIVE,
  '>': POSITIVE,
};

function onWholes(operator: string, a: unknown, b: unknown): unknown {
  if (![a, b].every((each) => each instanceof Whole || Number.isFinite(each))) throw refusal(operator, a, b);
  const [x, y] = [a, b].map((each) =>
    each instanceof Whole ? each.value : constant(Rational.ofDouble(each as number)),
  );
  if (operator in SIGNS) return compares(x, SIGNS[operator], y);
  const [p, q] = [a, b].map((each) =>
    each instanceof Whole ? each.bound : Number.isInteger(each) ? Math.abs(each as number) : Number.NaN,
  );
  const bound = operator === '*' ? p * q : p + q;
  const method = ({ '+': 'add', '-': 'sub', '*': 'mul' } as const)[operator];
  if (!method || !Number.isSafeInteger(bound)) throw refusal(operator, a, b);
  return new Whole(x[method](y), bound);
}

/** `===`. A proof does not keep track of which equal objects are one object, unless they are older than the run. */
export function identical(a: unknown, b: unknown): boolean {
  if (typeof a === 'boolean' || typeof b === 'boolean') refuseFacts(typeof a === 'boolean' ? b : a);
  if (typeOf(a) !== typeOf(b) || a === null || b === null) return a === b;
  if (isPrimitive(a) && isPrimitive(b)) return a === b;
  if (a instanceof Index && b instanceof Index && a.list === b.list) {
    return compares(sameAtom(a.atom, b.atom), POSITIVE, constant(0));
  }
  if (a instanceof Count && (b === 0 || (b instanceof Count && a.list === b.list))) return b !== 0;
  if (a instanceof Whole || b instanceof Whole) return onWholes('===', a, b) as boolean;
  if (a instanceof Text) return a.equals(b);
  if (typeOf(a) !== 'object' && typeOf(a) !== 'function') throw refusal('===', a, b);
  const isTracked = (value: unknown): boolean =>
    !isFraction(value) && !(value instanceof Opaque) && !Array.isArray(value) && !(value instanceof Error);
  if (isTracked(a) && isTracked(b) && !(cellOf(a as object) && cellOf(b as object))) return a === b;
  throw new Unsupported('comparing objects by identity', 'compare fractions with eq');
}

function isInstance(value: unknown, type: unknown): boolean {
  const isPlain =
    typeof type === 'function' && describe(type, Symbol.hasInstance)?.value === Object[Symbol.hasInstance];
  const prototype = isPlain ? Object.getOwnPropertyDescriptor(type, 'prototype')?.value : undefined;
  if (isPrimitive(prototype)) throw refusal('instanceof what is no class', type);
  if (value === null || !['object', 'function'].includes(typeOf(value))) return false;
  const real = value instanceof Polynomial ? Rational.from(0) : value instanceof Entries ? [] : value;
  if (real instanceof Opaque || types.isProxy(real)) throw refusal('instanceof', real);
  return Object.prototype.isPrototypeOf.call(prototype, real as object);
}

export function binary(operator: string, a: unknown, b: unknown): unknown {
  if (operator === '===' || operator === '!==') return identical(a, b) === (operator === '===');
  if ((operator === '==' || operator === '!=') && (b === null || typeOf(a) === typeOf(b))) {
    return identical(b === null ? (a ?? null) : a, b) === (operator === '==');
  }
  if (operator === 'instanceof') return isInstance(a, b);
  if (operator === 'in' && typeof a === 'string' && !isPrimitive(b) && !isFraction(b)) {
    if (!(b instanceof Opaque)) return describe(opened(b, 'in'), a) !== undefined;
    if (b instanceof Entries && Number.isNaN(Number(a))) return a in [];
  }
  if (operator in ON_PRIMITIVES) {
    if (isPrimitive(a) && isPrimitive(b)) return natively(() => ON_PRIMITIVES[operator](a as number, b as number));
    if (operator === '+' && [a, b].some((each) => typeOf(each) === 'string') && ![a, b].some(isFraction)) {
      return textOf([a, b]);
    }
    if (a instanceof Whole || b instanceof Whole) return onWholes(operator, a, b);
  }
  throw refusal(`the operator ${operator}`, a, b);
}

/** `a && b`, `a || b` or `a ?? b`. */
export function logical(operator: string, left: unknown, right: () => unknown): unknown {
  if (operator === '??') return left ?? right();
  return isTruthy(left) === (operator === '&&') ? right() : left;
}

export function unary(operator: string, value: unknown): unknown {
  if (operator === '!') return !isTruthy(value);
  if (operator === 'void') return undefined;
  if (operator === 'typeof') return typeOf(value);
  if (operator === '-' && value instanceof Whole) return binary('-', 0, value);
  if (operator === '-' && isPrimitive(value)) return natively(() => -(value as number));
  if (operator === '+' && isPrimitive(value)) return natively(() => +(value as number));
  throw refusal(`the operator ${operator}`, value);
}
