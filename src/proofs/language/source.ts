// A function's syntax, and the variables that it has closed over. The engine's own debugging interface gives those.
import { Session } from 'node:inspector';
import { runInThisContext } from 'node:vm';
import { type Node, parseExpressionAt } from 'acorn';
import { remembered, Unsupported } from '../algebra/attempt.ts';

export type Callable = (this: unknown, ...inputs: unknown[]) => unknown;

const parsed = new WeakMap<object, Node>();
const OPTIONS = { ecmaVersion: 'latest', checkPrivateFields: false } as const;

function parse(source: string): Node | undefined {
  try {
    const node = parseExpressionAt(source, 0, OPTIONS);
    return node.end === source.length ? node : undefined;
  } catch {
    return undefined;
  }
}

/** The node of a function or a class. A method's text is no expression until it is put in an object. */
export function syntaxOf(fn: Callable): Node {
  if (parsed.has(fn)) return parsed.get(fn) as Node;
  const source = Function.prototype.toString.call(fn);
  const node =
    parse(source) ?? (parse(`{${source}}`) as { properties: { value: Node }[] } | undefined)?.properties[0].value;
  if (!node) {
    throw new Unsupported(`the built-in function ${fn.name}`, 'restate it with the methods of Rational and of lists');
  }
  parsed.set(fn, node);
  return node;
}

interface Reply {
  readonly result: { readonly objectId: string };
  readonly internalProperties: readonly { readonly name: string; readonly value: { readonly objectId: string } }[];
}

/** Values pass to and from the debugging interface through this object. */
const hatch: { value?: unknown } = {};
let ask: ((method: string, parameters: object) => Reply) | undefined;

function connect(): NonNullable<typeof ask> {
  const session = new Session();
  session.connect();
  const post = (method: string, parameters: object): Reply => {
    let reply: unknown;
    // A session with its own thread answers at once.
    session.post(method, parameters, (_, result) => {
      reply = result;
    });
    return reply as Reply;
  };
  // The session evaluates in the thread's main context. Under vitest's vm pools, this module runs in another.
  const main: object = runInThisContext('globalThis');
  Object.assign(main, { noisecheckHatch: hatch });
  const { objectId } = post('Runtime.evaluate', { expression: 'noisecheckHatch' }).result;
  Reflect.deleteProperty(main, 'noisecheckHatch');
  return (method, parameters) => post(method, { objectId, objectGroup: 'closure', ...parameters });
}

const closures = remembered<readonly Readonly<Record<string, unknown>>[]>();

/** The scopes around a function as they are now, the innermost first, without the global one. */
export function closureOf(fn: Callable): readonly Readonly<Record<string, unknown>>[] {
  return closures(fn, () => {
    ask ??= connect();
    hatch.value = fn;
    const { objectId } = ask('Runtime.callFunctionOn', {
      functionDeclaration: 'function () { return this.value; }',
    }).result;
    const { internalProperties } = ask('Runtime.getProperties', { objectId, ownProperties: true });
    ask('Runtime.callFunctionOn', {
      functionDeclaration: 'function (scopes) { this.value = scopes; }',
      arguments: [{ objectId: internalProperties.find(({ name }) => name === '[[Scopes]]')?.value.objectId }],
    });
    ask('Runtime.releaseObjectGroup', {});
    const scopes = Array.from(hatch.value as { description: string; object: Record<string, unknown> }[]);
    if (scopes.some(({ description }) => description.startsWith('With'))) throw new Unsupported('with', 'use const');
    return scopes.filter(({ description }) => description !== 'Global').map(({ object }) => object);
  });
}
