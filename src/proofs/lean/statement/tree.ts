// A statement for Lean: the formula as it was written, with types, and with its definitions still folded.
import { type Rational, rational } from '../../../exact/rational.ts';
import type { Binder, Operator, Relation } from '../../../notation/syntax/tree.ts';
import type { Type } from './types.ts';

/** Names are told apart as objects, so that putting one tree into another captures nothing. */
export interface Name {
  readonly kind: 'name';
  readonly text: string;
  readonly type: Type;
  readonly origin: 'basic' | 'library' | 'user' | 'bound';
  readonly definition?: { readonly parameters: readonly Name[]; readonly body: Tree };
}

export type Operation = Operator | Relation | 'neg' | 'not' | 'ind' | 'undefined' | 'false';

/** The set of a type is a named set, or the two labels. */
export type SetTree =
  | { readonly kind: 'set'; readonly of: Type }
  | { readonly kind: 'range'; readonly from: Tree; readonly to: Tree }
  | { readonly kind: 'numbers' };

export interface Bound {
  readonly name: Name;
  readonly set: SetTree;
}

export type Tree =
  | Name
  | { readonly kind: 'number'; readonly value: bigint }
  | { readonly kind: 'size'; readonly set: SetTree }
  | { readonly kind: 'apply'; readonly head: Tree; readonly args: readonly Tree[] }
  | { readonly kind: 'operation'; readonly operation: Operation; readonly args: readonly Tree[] }
  | { readonly kind: 'if'; readonly type: Type; readonly args: readonly Tree[] }
  | { readonly kind: 'binder'; readonly binder: Binder; readonly over: Bound; readonly body: Tree }
  /** With `each`, the outcomes are functions of it. The law may use `each`, and the body may not. */
  | {
      readonly kind: 'mean';
      readonly outcomes: readonly Bound[];
      readonly law: Tree;
      readonly each?: Bound;
      readonly body: Tree;
    };

export const bound = (text: string, type: Type): Name => ({ kind: 'name', text, type, origin: 'bound' });
export const operation = (name: Operation, ...args: Tree[]): Tree => ({ kind: 'operation', operation: name, args });

export function apply(head: Tree, args: readonly Tree[]): Tree {
  if (args.length === 0) return head;
  return head.kind === 'apply' ? apply(head.head, [...head.args, ...args]) : { kind: 'apply', head, args };
}

export function numberTree(given: Rational | number | string): Tree {
  const { numerator, denominator, sign } = rational(given);
  const size: Tree = { kind: 'number', value: sign < 0 ? -numerator : numerator };
  const top = sign < 0 ? operation('neg', size) : size;
  return denominator === 1n ? top : operation('/', top, { kind: 'number', value: denominator });
}

/** The value of a tree that is only arithmetic on numbers. */
export function constantOf(tree: Tree): Rational | undefined {
  if (tree.kind === 'number') return rational(tree.value);
  if (tree.kind !== 'operation') return undefined;
  const [a, b] = tree.args.map(constantOf);
  if (tree.operation === 'neg') return a?.neg();
  if (!a || !b) return undefined;
  if (tree.operation === '/') return b.sign === 0 ? undefined : a.div(b);
  const method = ({ '+': 'add', '-': 'sub', '*': 'mul' } as const)[tree.operation as '+'];
  return method && a[method](b);
}

export function joined(connective: 'and' | 'or', parts: readonly Tree[]): Tree {
  return parts.reduceRight((rest, part) => operation(connective, part, rest));
}

export function bind(binder: Binder, over: readonly Bound[], inner: Tree): Tree {
  return over.reduceRight<Tree>((body, each) => ({ kind: 'binder', binder, over: each, body }), inner);
}

const endsOf = (set: SetTree): Tree[] => (set.kind === 'range' ? [set.from, set.to] : []);

export function childrenOf(tree: Tree): readonly Tree[] {
  if (tree.kind === 'apply') return [tree.head, ...tree.args];
  if (tree.kind === 'binder') return [...endsOf(tree.over.set), tree.body];
  if (tree.kind !== 'mean') return 'args' in tree ? tree.args : [];
  const sets = [...tree.outcomes, ...(tree.each ? [tree.each] : [])].flatMap(({ set }) => endsOf(set));
  return [...sets, tree.law, tree.body];
}

export function mentions(tree: Tree, name: Name): boolean {
  return tree === name || childrenOf(tree).some((child) => mentions(child, name));
}

/** The names that some trees use, through definitions too. Each comes after those that its definition uses. */
export function namesIn(trees: readonly Tree[], found: Set<Name> = new Set()): Set<Name> {
  for (const tree of trees) {
    if (tree.kind !== 'name') namesIn(childrenOf(tree), found);
    else if (!found.has(tree)) namesIn(tree.definition ? [tree.definition.body] : [], found).add(tree);
  }
  return found;
}

/** Each binder gets a new name, since a definition may end up inside itself. */
export function substitute(tree: Tree, image: (name: Name) => Tree | undefined): Tree {
  const renamed = new Map<Name, Name>();
  const set = (given: SetTree): SetTree =>
    given.kind === 'range' ? { ...given, from: walk(given.from), to: walk(given.to) } : given;
  const rebind = (given: Bound): Bound => {
    const fresh = { name: { ...given.name }, set: set(given.set) };
    renamed.set(given.name, fresh.name);
    return fresh;
  };
  const walk = (node: Tree): Tree => {
    if (node.kind === 'name') return renamed.get(node) ?? image(node) ?? node;
    if (node.kind === 'apply') return apply(walk(node.head), node.args.map(walk));
    if (node.kind === 'binder') return { ...node, over: rebind(node.over), body: walk(node.body) };
    if (node.kind !== 'mean') return 'args' in node ? { ...node, args: node.args.map(walk) } : node;
    const each = node.each && rebind(node.each);
    return { ...node, each, law: walk(node.law), outcomes: node.outcomes.map(rebind), body: walk(node.body) };
  };
  return walk(tree);
}

export function split(tree: Tree): { readonly head: Tree; readonly args: readonly Tree[] } {
  return tree.kind === 'apply' ? tree : { head: tree, args: [] };
}

/** A call with its definition written out, once. Undefined if it is not a call of a definition, or lacks arguments. */
export function opened(tree: Tree): Tree | undefined {
  const { head, args } = split(tree);
  if (head.kind !== 'name' || !head.definition || args.length < head.definition.parameters.length) return undefined;
  const { parameters, body } = head.definition;
  return apply(
    substitute(body, (name) => args[parameters.indexOf(name)]),
    args.slice(parameters.length),
  );
}
