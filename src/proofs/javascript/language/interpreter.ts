// Runs a function from its source, so that nothing that it does goes unseen. Syntax that is not listed is refused.
import type * as js from 'acorn';
import { Rational } from '../../../exact/rational.ts';
import { spend } from '../../algebra/attempt.ts';
import { Entries } from '../symbolic/lists.ts';
import { kept } from '../symbolic/paths.ts';
import { freeze, made } from '../symbolic/state.ts';
import { textOf } from '../symbolic/text.ts';
import { isTruthy } from '../symbolic/truth.ts';
import { isPrimitive, refusal } from '../symbolic/values.ts';
import { AS_WRITTEN, BUILT_INS, ERRORS } from './built-ins.ts';
import { COUNTED, isCoverageCounter } from './coverage.ts';
import { GUARDS } from './guards.ts';
import { flattened, piecesOf } from './list-methods.ts';
import { fieldsOf, get, isDistribution, itemsOf, realList, set } from './objects.ts';
import { binary, logical, typeOf, unary } from './operators.ts';
import { bind, bindAll, type Expressions, reserve } from './patterns.ts';
import { Arguments, Closure, Scope, UNSET } from './scope.ts';
import { type Callable, closureOf, syntaxOf } from './source.ts';
import { STAND_INS } from './stand-ins.ts';
import { runBody, unlisted } from './statements.ts';

/** Ends an optional chain. */
const ABSENT = Symbol('absent');

export function call(fn: unknown, self: unknown, inputs: readonly unknown[]): unknown {
  if (fn instanceof Closure) return invoke(fn.node, fn.scope, inputs, { value: self });
  if (typeof fn !== 'function') throw refusal('calling what is no function', fn, self);
  const standIn = BUILT_INS.get(fn) ?? STAND_INS.get(fn) ?? GUARDS.get(fn);
  const result = standIn ? standIn(inputs, self, call) : AS_WRITTEN;
  if (result !== AS_WRITTEN) return result;
  const [node, closure] = [syntaxOf(fn as Callable) as js.Function, closureOf(fn as Callable)];
  const scope = new Scope(closure);
  if (node.id) {
    // The text does not show whether its name is its own, or a variable outside it that has since been given another value.
    const { name } = node.id;
    const variables = closure.find((each) => Object.hasOwn(each, name));
    scope.declare(name, !variables || variables[name] === fn ? fn : UNSET, true);
  }
  return invoke(node, scope, inputs, { value: self });
}

/** `self` is left out where `this` is already in the scope. */
function invoke(node: js.Function, outer: Scope, inputs: readonly unknown[], self?: { value: unknown }): unknown {
  if (node.async || node.generator || !node.params) throw refusal('a generator, an async function or a class');
  const scope = new Scope(outer);
  if (node.type !== 'ArrowFunctionExpression') {
    // Outside strict mode, a primitive is replaced by an object.
    if (self)
      scope.declare('this', self.value !== null && /object|function/.test(typeOf(self.value)) ? self.value : UNSET);
    scope.declare('arguments', new Arguments(inputs), true);
  }
  for (const pattern of node.params) reserve(pattern, scope);
  bindAll(node.params, inputs.values(), { scope, how: 'declare', using: LANGUAGE });
  return node.body.type === 'BlockStatement' ? runBody(node.body, scope, LANGUAGE) : evaluate(node.body, scope);
}

function functionOf(node: js.Function, outer: Scope): unknown {
  if (node.type !== 'FunctionExpression' || !node.id) return new Closure(node, outer);
  const fn = new Closure(node, new Scope(outer));
  fn.scope.declare(node.id.name, fn, true);
  return fn;
}

/** Runs a class's constructor on `self`. A class may have fields, but only without initial values. */
function initialise(type: Callable, self: object, inputs: readonly unknown[]): void {
  const node = syntaxOf(type) as js.Class;
  if (node.type !== 'ClassExpression' || type === (Rational as unknown)) throw refusal(`new ${type.name}`);
  const members = node.body.body;
  const declareFields = (): void => {
    for (const member of members) {
      if (member.type !== 'PropertyDefinition' || member.static) continue;
      if (member.value || member.computed) throw refusal(`the fields of ${type.name}`);
      if (member.key.type !== 'PrivateIdentifier') set(self, keyOf(member, scope), undefined);
    }
  };
  const scope = new Scope(closureOf(type));
  let isMade = false;
  const parent = (values: readonly unknown[]): object => {
    if (isMade) throw refusal('calling super twice');
    if (node.superClass) initialise(Object.getPrototypeOf(type), self, values);
    isMade = true;
    scope.declare('this', self);
    declareFields();
    return self;
  };
  scope.declare('this', UNSET);
  scope.declare('super', parent);
  const own = members.find(
    (member): member is js.MethodDefinition => 'kind' in member && member.kind === 'constructor',
  );
  if (!own || !node.superClass) parent(inputs);
  if ((own && invoke(own.value, scope, inputs) !== undefined) || !isMade) {
    throw refusal('a constructor that returns a value, or does not call super');
  }
}

function construct(type: unknown, inputs: readonly unknown[]): unknown {
  if (type === Array) return call(type, undefined, inputs);
  if (typeof type !== 'function') throw refusal('new');
  const self = made(Object.create(type.prototype ?? null));
  if (!ERRORS.includes(type)) initialise(type as Callable, self, inputs);
  else textOf(inputs.slice(0, 1));
  return self;
}

function keyOf({ key, computed }: Pick<js.PropertyDefinition, 'key' | 'computed'>, scope: Scope): unknown {
  if (key.type === 'PrivateIdentifier') throw refusal(`the private field #${key.name}`);
  return !computed && key.type === 'Identifier' ? key.name : evaluate(key, scope);
}

const propertyOf = ({ property, computed }: js.MemberExpression, scope: Scope): unknown =>
  keyOf({ key: property, computed }, scope);

function spread(nodes: readonly (js.Expression | js.SpreadElement | null)[], scope: Scope): unknown[] | Entries {
  const parts = nodes.map((node) => {
    if (!node) throw refusal('a list with holes');
    if (node.type !== 'SpreadElement') return [evaluate(node, scope)];
    const items = itemsOf(evaluate(node.argument, scope));
    return items instanceof Entries ? items : [...items];
  });
  return flattened(parts);
}

function inputsOf(nodes: readonly (js.Expression | js.SpreadElement)[], scope: Scope): unknown[] {
  if (nodes.some(({ type }) => type === 'SpreadElement'))
    return realList(spread(nodes, scope), 'spreading into a call');
  return nodes.map((node) => evaluate(node, scope));
}

const isAbsent = (value: unknown, optional: boolean): boolean =>
  value === ABSENT || (optional && (value === undefined || value === null));

function member(node: js.MemberExpression, target: unknown, scope: Scope): unknown {
  if (isAbsent(target, node.optional)) return ABSENT;
  // A distribution's private fields only save it computing a value twice.
  if (node.property.type === 'PrivateIdentifier' && isDistribution(target)) return kept(target, node.property.name);
  return get(target, propertyOf(node, scope), call);
}

function called({ callee, optional, arguments: inputs }: js.CallExpression, scope: Scope): unknown {
  if (callee.type === 'Super') return (scope.read('super') as Callable)(inputsOf(inputs, scope));
  if (callee.type === 'ChainExpression') throw refusal('a call of an optional chain in brackets');
  const self = callee.type === 'MemberExpression' ? evaluate(callee.object, scope) : undefined;
  const fn = callee.type === 'MemberExpression' ? member(callee, self, scope) : evaluate(callee, scope);
  return isAbsent(fn, optional) ? ABSENT : call(fn, self, inputsOf(inputs, scope));
}

/** Finds a variable or a field once, and gives `change` the means to read it and to write it. */
function update(
  target: js.Node,
  scope: Scope,
  change: (old: () => unknown, write: (value: unknown) => unknown) => unknown,
): unknown {
  const node = target as js.Pattern;
  const writing = (write: (value: unknown) => void) => (value: unknown) => {
    write(value);
    return value;
  };
  if (node.type !== 'MemberExpression') {
    const write = writing((value) => bind(node, () => value, { scope, how: 'write', using: LANGUAGE }));
    return change(() => evaluate(node, scope), write);
  }
  const object = evaluate(node.object, scope);
  const { property } = node;
  if (property.type === 'PrivateIdentifier' && isDistribution(object)) {
    return change(
      () => kept(object, property.name),
      // A real distribution keeps its lists for longer than this one does, so no change may be made to them.
      (value) => kept(object, property.name, () => (isPrimitive(value) ? value : freeze(value as object))),
    );
  }
  const key = propertyOf(node, scope);
  return change(
    () => get(object, key, call),
    writing((value) => set(object, key, value)),
  );
}

function objectOf({ properties }: js.ObjectExpression, scope: Scope): object {
  const object = made({});
  for (const property of properties) {
    if (property.type === 'SpreadElement') {
      for (const [key, value] of fieldsOf(evaluate(property.argument, scope) ?? {}, call)) set(object, key, value);
    } else if (property.kind === 'init') set(object, keyOf(property, scope), evaluate(property.value, scope));
    else throw refusal('a getter or a setter in an object');
  }
  return object;
}

function evaluate(expression: js.Node, scope: Scope): unknown {
  spend(1);
  const node = expression as js.Expression;
  switch (node.type) {
    case 'Identifier':
      return scope.read(node.name);
    case 'MemberExpression':
      return member(node, evaluate(node.object, scope), scope);
    case 'CallExpression':
      return called(node, scope);
    case 'Literal':
      if (node.regex) break;
      return node.value;
    case 'ThisExpression':
      return scope.read('this');
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return functionOf(node, scope);
    case 'ArrayExpression':
      return spread(node.elements, scope);
    case 'ObjectExpression':
      return objectOf(node, scope);
    case 'NewExpression':
      return construct(evaluate(node.callee, scope), inputsOf(node.arguments, scope));
    case 'ConditionalExpression':
      return evaluate(isTruthy(evaluate(node.test, scope)) ? node.consequent : node.alternate, scope);
    case 'LogicalExpression':
      return logical(node.operator, evaluate(node.left, scope), () => evaluate(node.right, scope));
    case 'BinaryExpression':
      return binary(node.operator, evaluate(node.left, scope), evaluate(node.right, scope));
    case 'UnaryExpression':
      if (node.operator === 'delete') throw refusal('delete');
      return unary(node.operator, evaluate(node.argument, scope));
    case 'SequenceExpression':
      return node.expressions.map((each) => evaluate(each, scope)).at(-1);
    case 'ChainExpression': {
      const value = evaluate(node.expression, scope);
      return value === ABSENT ? undefined : value;
    }
    case 'TemplateLiteral':
      return textOf(
        node.quasis.flatMap(({ value, tail }, i) => [
          value.cooked,
          ...(tail ? [] : piecesOf(evaluate(node.expressions[i], scope))),
        ]),
      );
    case 'AssignmentExpression':
      return update(node.left, scope, (old, write) => {
        const [operator, right] = [node.operator.slice(0, -1), () => evaluate(node.right, scope)];
        if (['&&', '||', '??'].includes(operator)) return logical(operator, old(), () => write(right()));
        return write(operator === '' ? right() : binary(operator, old(), right()));
      });
    case 'UpdateExpression':
      if (isCoverageCounter(node, (part) => evaluate(part, scope))) return COUNTED;
      return update(node.argument, scope, (old, write) => {
        const before = old();
        if (typeOf(before) !== 'number') throw refusal(node.operator, before);
        const after = write(binary(node.operator[0], before, 1));
        return node.prefix ? after : before;
      });
  }
  throw unlisted(node);
}

const LANGUAGE: Expressions = { evaluate, keyOf, functionOf, call };
