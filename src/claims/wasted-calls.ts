// What the text of a check shows of results that go to waste.
import type * as js from 'acorn';
import { parse } from 'acorn';

export interface WastedCalls {
  /** The names of functions whose result is only asked whether it is true. */
  readonly tested: ReadonlySet<string>;
  /** Those of noisecheck's facts whose result is thrown away. */
  readonly dropped: ReadonlySet<string>;
}

const FACTS = /^(equal|atMost|lessThan|sameSet|inBand|allOf|anyOf|not|implies|iff)$/;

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

function read(source: string): WastedCalls {
  const nodes = [...nodesIn(parse(source, { ecmaVersion: 'latest', allowImportExportEverywhere: true }))];
  /** The calls that give an expression its value, or its entries. A variable counts if it is declared once. */
  const callsOf = (node: js.AnyNode | null | undefined, isDirect = true): string[] => {
    if (node?.type === 'CallExpression') return nameOf(node.callee);
    if (node?.type === 'ArrayExpression') return node.elements.flatMap((entry) => callsOf(entry, isDirect));
    if (node?.type !== 'Identifier' || !isDirect) return [];
    const values = nodes.flatMap((each) =>
      each.type === 'VariableDeclarator' && nameOf(each.id)[0] === node.name ? [each.init] : [],
    );
    return values.length === 1 ? callsOf(values[0], false) : [];
  };
  const tested = nodes.flatMap((node) => {
    if (node.type === 'LogicalExpression') return node.operator === '??' ? [] : callsOf(node.left);
    if (node.type === 'UnaryExpression') return node.operator === '!' ? callsOf(node.argument) : [];
    return node.type === 'IfStatement' || node.type === 'ConditionalExpression' ? callsOf(node.test) : [];
  });
  const inCallback = (node: js.AnyNode, methods: RegExp): string[] => {
    const [callback] = node.type === 'CallExpression' && methods.test(nameOf(node.callee).join()) ? node.arguments : [];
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
    dropped: new Set(dropped.filter((name) => FACTS.test(name))),
  };
}

const known = new Map<string, WastedCalls>();

/** `source` is a function or a method, as `toString` gives it. One that has no source wastes nothing that shows. */
export function wastedCalls(source: string): WastedCalls {
  for (const text of [`(${source})`, `({${source}})`, '']) {
    if (known.has(source)) break;
    try {
      known.set(source, read(text));
    } catch {
      // It is written in the next way.
    }
  }
  return known.get(source) as WastedCalls;
}
