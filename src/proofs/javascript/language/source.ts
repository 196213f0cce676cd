// A function's syntax, and the variables that it has closed over. The engine's own debugging interface gives those.
import { Session } from 'node:inspector';
import { runInThisContext } from 'node:vm';
import { type Node, parseExpressionAt } from 'acorn';
import { remembered, Unsupported } from '../../algebra/attempt.ts';
import { isStackOverflow } from '../symbolic/numbers.ts';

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
    let [reply, failure]: unknown[] = [];
    // A session with its own thread answers at once.
    session.post(method, parameters, (error, result) => {
      [reply, failure] = [result, error];
    });
    if (failure || !reply) throw failure ?? new Error(`${method} gave no answer`);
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

interface ScopeOfEngine {
  readonly description: string;
  readonly object: Readonly<Record<string, unknown>>;
}

function scopesOf(fn: Callable): ScopeOfEngine[] {
  try {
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
    return Array.from(hatch.value as ScopeOfEngine[]);
  } catch (error) {
    if (isStackOverflow(error)) throw error;
    // This is no refusal of one check: nothing at all could be proved, and that must not pass unseen.
    throw new Error(
      `proofs read a function's variables through node:inspector, which does not work here (${error}): ` +
        'run them in Node, where that module is neither forbidden nor mocked',
    );
  }
}

/** The scopes around a function as they are now, the innermost first, without the global one. */
export function closureOf(fn: Callable): readonly Readonly<Record<string, unknown>>[] {
  return closures(fn, () => {
    const scopes = scopesOf(fn).filter(({ description }) => description !== 'Global');
    if (scopes.some(({ description }) => description.startsWith('With'))) throw new Unsupported('with', 'use const');
    return scopes.map(({ object }) => object);
  });
}
