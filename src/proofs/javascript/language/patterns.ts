// Declarations and destructuring: which names they make, and what each gets.
import type * as js from 'acorn';
import { made } from '../symbolic/state.ts';
import { refusal } from '../symbolic/values.ts';
import { fieldsOf, get, type Invoke, realItemsOf, set } from './objects.ts';
import { type Scope, UNSET } from './scope.ts';

export interface Expressions {
  evaluate(node: js.Node, scope: Scope): unknown;
  keyOf(node: Pick<js.PropertyDefinition, 'key' | 'computed'>, scope: Scope): unknown;
  functionOf(node: js.Function, scope: Scope): unknown;
  readonly call: Invoke;
}

/** Where a pattern's names are, and whether they get their first value or a new one. */
export interface Target {
  readonly scope: Scope;
  readonly how: 'declare' | 'write';
  readonly using: Expressions;
}

function namesIn(pattern: js.Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    default:
      return [];
  }
}

/** A pattern's names hide those outside before they have values. */
export function reserve(pattern: js.Pattern, scope: Scope, isConstant = false): void {
  for (const name of namesIn(pattern)) scope.declare(name, UNSET, isConstant);
}

function* hoistedFrom(node: unknown, isBodyLevel: boolean): Generator<string> {
  if (typeof node !== 'object' || node === null) return;
  const part = node as js.AnyNode;
  if (part.type === 'FunctionDeclaration' && !isBodyLevel) yield* namesIn(part.id);
  if (part.type === 'VariableDeclaration' && part.kind === 'var')
    yield* part.declarations.flatMap(({ id }) => namesIn(id));
  if (!/Function|Expression$/.test(part.type))
    for (const inner of Object.values(part)) yield* hoistedFrom(inner, false);
}

const hoisted = new WeakMap<js.BlockStatement, string[]>();

/** The names that reach out of their block to the whole function: a `var`'s, and outside strict mode a function's. */
export function hoistedIn(body: js.BlockStatement): string[] {
  if (!hoisted.has(body))
    hoisted.set(
      body,
      body.body.flatMap((statement) => [...hoistedFrom(statement, true)]),
    );
  return hoisted.get(body) as string[];
}

/** `value` is asked for after the place that it goes to has been found. */
export function bind(pattern: js.Pattern, value: () => unknown, target: Target): void {
  const { scope, how, using } = target;
  if (pattern.type === 'Identifier') scope[how](pattern.name, value());
  else if (pattern.type === 'MemberExpression') {
    const { object, property, computed } = pattern;
    set(using.evaluate(object, scope), using.keyOf({ key: property, computed }, scope), value());
  } else if (pattern.type === 'AssignmentPattern') {
    const orDefault = (): unknown => {
      const given = value();
      return given === undefined ? using.evaluate(pattern.right, scope) : given;
    };
    bind(pattern.left, orDefault, target);
  } else if (pattern.type === 'ArrayPattern') bindAll(pattern.elements, realItemsOf(value(), '[…] ='), target);
  else if (pattern.type === 'ObjectPattern') bindFields(pattern, value(), target);
  else throw refusal(pattern.type);
}

export function bindAll(
  patterns: readonly (js.Pattern | null)[],
  items: IterableIterator<unknown>,
  target: Target,
): void {
  const next = (): unknown => items.next().value;
  for (const pattern of patterns) {
    if (pattern?.type === 'RestElement') bind(pattern.argument, () => made([...items]), target);
    else if (pattern) bind(pattern, next, target);
    else next();
  }
}

function bindFields({ properties }: js.ObjectPattern, source: unknown, target: Target): void {
  if (source === undefined || source === null) throw refusal(`taking ${source} apart`);
  const { keyOf, call } = target.using;
  const taken: string[] = [];
  const rest = (): object => made(Object.fromEntries(fieldsOf(source, call).filter(([key]) => !taken.includes(key))));
  for (const property of properties) {
    if (property.type === 'RestElement') bind(property.argument, rest, target);
    else {
      const key = keyOf(property, target.scope);
      bind(property.value, () => get(source, key, call), target);
      taken.push(String(key));
    }
  }
}
