// What the text of a check shows of results that go to waste.
import type * as js from 'acorn';
import { parse } from 'acorn';

export interface WastedCalls {
  /** The names of functions whose result is only asked whether it is true. */
  readonly tested: ReadonlySet<string>;
  /** Those of noisecheck's facts whose result is thrown away. */
  readonly dropped: ReadonlySet<string>;
  /** Those whose result each turn of a loop writes over that of the last, unread. */
  readonly overwritten: ReadonlySet<string>;
  /** The relations of facts that are asked whether they are true, and cannot be absent. */
  readonly testedRelations: ReadonlySet<string>;
}

const RELATIONS = new Map(
  Object.entries({
    equal: '=',
    atMost: '≤',
    lessThan: '<',
    sameSet: 'same set',
    inBand: 'in',
    allOf: 'and',
    anyOf: 'or',
    not: 'not',
    implies: '⇒',
    iff: '⇔',
  }),
);
const LOOP = /^(For|ForOf|ForIn|While|DoWhile)Statement$/;
const JUMP = /^(Break|Continue|Return)Statement$/;

function* nodesIn(node: unknown): Generator<js.AnyNode> {
  if (typeof node !== 'object' || node === null) return;
  if ('type' in node) yield node as js.AnyNode;
  for (const part of Object.values(node)) yield* nodesIn(part);
}

/** A compiler turns `atMost(…)` into `(0, module.atMost)(…)`. */
function nameOf(callee: js.AnyNode): string[] {
  if (callee.type === 'SequenceExpression') return nameOf(callee.expressions[callee.expressions.length - 1]);
  if (callee.type === 'MemberExpression') return callee.computed ? [] : nameOf(callee.property);
  return callee.type === 'Identifier' ? [callee.name] : [];
}

const callbackOf = (node: js.AnyNode, methods: RegExp): js.AnyNode | undefined =>
  node.type === 'CallExpression' && methods.test(nameOf(node.callee).join()) ? node.arguments[0] : undefined;

/** The calls in `name = call(…)`, where a loop does that on every turn and has no other use for the name. */
function overwrittenIn(node: js.AnyNode): string[] {
  const loop = LOOP.test(node.type) ? node : callbackOf(node, /^forEach$/);
  if (!loop || !('body' in loop)) return [];
  const [inside, body] = [[...nodesIn(loop)], loop.body as js.AnyNode];
  if (inside.some(({ type }) => JUMP.test(type))) return [];
  return (body.type === 'BlockStatement' ? body.body : [body]).flatMap((statement: js.AnyNode) => {
    const step = statement.type === 'ExpressionStatement' ? statement.expression : statement;
    if (step.type !== 'AssignmentExpression' || step.operator !== '=' || step.right.type !== 'CallExpression')
      return [];
    const uses = inside.filter((each) => each.type === 'Identifier' && each.name === nameOf(step.left)[0]);
    return step.left.type === 'Identifier' && uses.length === 1 ? nameOf(step.right.callee) : [];
  });
}

function read(source: string): WastedCalls {
  const nodes = [...nodesIn(parse(source, { ecmaVersion: 'latest', allowImportExportEverywhere: true }))];
  /** A name that is assigned to, or is also a parameter, may hold something else. */
  const isRebound = (name: string): boolean =>
    nodes.some((node) => {
      const targets = node.type === 'AssignmentExpression' ? node.left : 'params' in node && node.params;
      return [...nodesIn(targets)].some((each) => each.type === 'Identifier' && each.name === name);
    });
  /** The calls that give an expression its value, or its entries. A variable counts if it is declared once. */
  const callsOf = (node: js.AnyNode | null | undefined, isDirect = true): string[] => {
    if (node?.type === 'CallExpression') return nameOf(node.callee);
    if (node?.type === 'ArrayExpression') return node.elements.flatMap((entry) => callsOf(entry, isDirect));
    if (node?.type !== 'Identifier' || !isDirect || isRebound(node.name)) return [];
    const values = nodes.flatMap((each) =>
      each.type === 'VariableDeclarator' && nameOf(each.id)[0] === node.name ? [each.init] : [],
    );
    return values.length === 1 ? callsOf(values[0], false) : [];
  };
  const conditions = nodes.flatMap((node): js.AnyNode[] => {
    if (node.type === 'LogicalExpression') return node.operator === '??' ? [] : [node.left];
    if (node.type === 'UnaryExpression') return node.operator === '!' ? [node.argument] : [];
    return node.type === 'IfStatement' || node.type === 'ConditionalExpression' ? [node.test] : [];
  });
  const tested = conditions.flatMap((node) => callsOf(node));
  const operandsOf = (node: js.AnyNode): js.AnyNode[] =>
    node.type === 'LogicalExpression' && node.operator !== '??' ? [node.left, node.right].flatMap(operandsOf) : [node];
  const surelyTested = conditions.flatMap(operandsOf).flatMap((node) => callsOf(node));
  const inCallback = (node: js.AnyNode, methods: RegExp): string[] => {
    const callback = callbackOf(node, methods);
    return callback?.type === 'ArrowFunctionExpression' ? callsOf(callback.body, false) : [];
  };
  const dropped = nodes.flatMap((node) => {
    if (node.type === 'SequenceExpression')
      return node.expressions.slice(0, -1).flatMap((each) => callsOf(each, false));
    if (node.type !== 'ExpressionStatement') return inCallback(node, /^forEach$/);
    const { expression } = node;
    const isConcat = expression.type === 'CallExpression' && nameOf(expression.callee)[0] === 'concat';
    const unused = isConcat ? expression.arguments : [expression];
    return [...unused.flatMap((each) => callsOf(each, false)), ...inCallback(expression, /^(map|flatMap)$/)];
  });
  return {
    tested: new Set([...tested, 'every', 'some']),
    dropped: new Set(dropped.filter((name) => RELATIONS.has(name))),
    overwritten: new Set(nodes.flatMap(overwrittenIn)),
    testedRelations: new Set(surelyTested.flatMap((name) => RELATIONS.get(name) ?? [])),
  };
}

const known = new WeakMap<object, WastedCalls>();

/** For a function or a method. One that has no source wastes nothing that shows. */
export function wastedCalls(check: object): WastedCalls {
  let calls = known.get(check);
  for (let way = 0; !calls; way++) {
    try {
      calls = read([`(${check})`, `({${check}})`][way] ?? '');
      known.set(check, calls);
    } catch {
      // It is written in the next way.
    }
  }
  return calls;
}
