// The statements that a proof may use.
import type * as js from 'acorn';
import { spend, Unsupported } from '../../algebra/attempt.ts';
import { Entries, uncatchable } from '../symbolic/lists.ts';
import { isTruthy } from '../symbolic/truth.ts';
import { refusal, Thrown } from '../symbolic/values.ts';
import { itemsOf, opened } from './objects.ts';
import { identical } from './operators.ts';
import { bind, type Expressions, hoistedIn, reserve } from './patterns.ts';
import { Scope, UNSET } from './scope.ts';

/** How a statement ended, if it did not just run through. */
type Exit = 'break' | 'continue' | { readonly value: unknown } | undefined;

export const unlisted = ({ type }: js.Node): Unsupported =>
  new Unsupported(`the syntax ${type}`, 'restate it with const, if, functions and the methods of lists');

/** A block's names hide those outside it from its first line on. */
function enter(statements: readonly js.Statement[], outer: Scope, using: Expressions): Scope {
  const scope = new Scope(outer);
  for (const node of statements) {
    if (node.type === 'ClassDeclaration') throw unlisted(node);
    if (node.type === 'FunctionDeclaration') scope.declare(node.id.name, using.functionOf(node, scope));
    if (node.type !== 'VariableDeclaration') continue;
    if (node.kind !== 'const' && node.kind !== 'let') throw new Unsupported(node.kind, 'use const or let');
    for (const { id } of node.declarations) reserve(id, scope, node.kind === 'const');
  }
  return scope;
}

function runAll(statements: readonly js.Statement[], scope: Scope, using: Expressions): Exit {
  for (const statement of statements) {
    const exit = run(statement, scope, using);
    if (exit) return exit;
  }
  return undefined;
}

/** Runs a loop's body in each of the scopes. */
function repeat(body: js.Statement, turns: Iterable<Scope>, using: Expressions): Exit {
  for (const scope of turns) {
    const exit = run(body, scope, using);
    if (exit === 'break') break;
    if (exit && exit !== 'continue') return exit;
  }
  return undefined;
}

function* turnsOf(node: js.ForStatement | js.WhileStatement, outer: Scope, using: Expressions): Generator<Scope> {
  const { init, test, update } = node as js.ForStatement;
  let scope = enter(init?.type === 'VariableDeclaration' ? [init] : [], outer, using);
  if (init?.type === 'VariableDeclaration') run(init, scope, using);
  else if (init) using.evaluate(init, scope);
  const goesOn = (): boolean => {
    try {
      return !test || isTruthy(using.evaluate(test, scope));
    } catch (error) {
      if (!(error instanceof Unsupported && error.counts)) throw error;
      throw new Unsupported('a loop over atoms', 'use map, every or sum');
    }
  };
  for (scope = scope.copy(); goesOn(); update && using.evaluate(update, scope)) {
    yield scope;
    scope = scope.copy();
  }
}

function loopOver(node: js.ForOfStatement | js.ForInStatement, outer: Scope, using: Expressions): Exit {
  const { left, right, body } = node;
  if (left.type !== 'VariableDeclaration') throw refusal('a loop without a variable of its own');
  const source = using.evaluate(right, enter([left], outer, using));
  function* turns(items: Iterable<unknown>, { id }: js.VariableDeclarator): Generator<Scope> {
    for (const item of items) {
      const scope = enter([left as js.VariableDeclaration], outer, using);
      bind(id, () => item, { scope, how: 'declare', using });
      yield scope;
    }
  }
  function* keys(): Generator<string> {
    if (source !== undefined) for (const key in opened(source, 'for…in')) yield key;
  }
  const items = node.type === 'ForInStatement' ? keys() : itemsOf(source);
  if (!(items instanceof Entries)) return repeat(body, turns(items, left.declarations[0]), using);
  // Over atoms, the body is a callback like any other: it may only look and throw.
  const visit = (item: unknown): void => {
    const [scope] = turns([item], left.declarations[0]);
    const exit = run(body, scope, using);
    if (exit && exit !== 'continue') throw items.refusal('leaving a loop');
  };
  return void uncatchable(() => items.map(visit));
}

function run(node: js.Statement, scope: Scope, using: Expressions): Exit {
  spend(1);
  const { evaluate } = using;
  switch (node.type) {
    case 'ReturnStatement':
      return { value: node.argument ? evaluate(node.argument, scope) : undefined };
    case 'VariableDeclaration':
      if (node.kind !== 'const' && node.kind !== 'let') break;
      for (const { id, init } of node.declarations) {
        bind(id, () => (init ? evaluate(init, scope) : undefined), { scope, how: 'declare', using });
      }
      return undefined;
    case 'ExpressionStatement':
      return void evaluate(node.expression, scope);
    case 'IfStatement': {
      const branch = isTruthy(evaluate(node.test, scope)) ? node.consequent : node.alternate;
      return branch ? run(branch, scope, using) : undefined;
    }
    case 'BlockStatement':
      return runAll(node.body, enter(node.body, scope, using), using);
    case 'FunctionDeclaration':
    case 'EmptyStatement':
      return undefined;
    case 'ThrowStatement':
      throw new Thrown(evaluate(node.argument, scope));
    case 'BreakStatement':
      return 'break';
    case 'ContinueStatement':
      return 'continue';
    case 'ForStatement':
    case 'WhileStatement':
      return repeat(node.body, turnsOf(node, scope, using), using);
    case 'ForOfStatement':
    case 'ForInStatement':
      return loopOver(node, scope, using);
    case 'SwitchStatement': {
      const value = evaluate(node.discriminant, scope);
      const statements = (from: number): js.Statement[] => node.cases.slice(from).flatMap((each) => each.consequent);
      const inner = enter(statements(0), scope, using);
      let chosen = node.cases.findIndex(({ test }) => test && identical(value, evaluate(test, inner)));
      if (chosen === -1) chosen = node.cases.findIndex(({ test }) => !test);
      const exit = chosen === -1 ? undefined : runAll(statements(chosen), inner, using);
      return exit === 'break' ? undefined : exit;
    }
    case 'TryStatement':
      if (node.finalizer || !node.handler) break;
      try {
        return run(node.block, scope, using);
      } catch (thrown) {
        if (!(thrown instanceof Thrown && thrown.catchable)) throw thrown;
        const [inner, { param, body }] = [new Scope(scope), node.handler];
        if (param) {
          reserve(param, inner);
          bind(param, () => thrown.value, { scope: inner, how: 'declare', using });
        }
        return run(body, inner, using);
      }
  }
  throw unlisted(node);
}

/** What a function with this body returns. */
export function runBody(body: js.BlockStatement, outer: Scope, using: Expressions): unknown {
  const scope = enter(body.body, outer, using);
  for (const name of hoistedIn(body)) scope.declare(name, UNSET);
  return (runAll(body.body, scope, using) as { readonly value: unknown } | undefined)?.value;
}
