// The core: what a formula means, once its definitions are inlined. Evaluation and proofs read nothing else.
//
// Nodes are shared. Equal subtrees of one formula are one object, unless they bind indices of their own and were written
// twice. So a walk should remember what it has seen: unfolded, the tree may be exponentially large.
//
// Numbers are real or ±∞: log 0 is −∞, 0·∞ is 0 and 0^0 is 1. These have no value: a/0, ∞ − ∞, ∞/∞, the root or log of a
// negative number, and a negative number to a power that is not whole. Logic reads from left to right, and stops as soon
// as the answer is known: in `a != 0 and 1/a > 1`, nothing is divided by 0.
import type { Rational } from '../exact/rational.ts';
import type { Expression, Place, Relation } from './syntax/tree.ts';

export interface NamedSet {
  readonly kind: 'set';
  readonly name: string;
  /** Its size if it is fixed, and otherwise the least size that it may have. */
  readonly least: number;
  readonly isFixed: boolean;
  /** It is Y = {+1, −1}, in that order. Its members are numbers, and those of other named sets are not. */
  readonly isSigns: boolean;
}

/** The whole numbers from one end to the other. It is empty if `to` < `from`, and has no value if an end is not whole. */
export interface WholeRange {
  readonly kind: 'range';
  readonly from: Term;
  readonly to: Term;
}

export type Domain = NamedSet | WholeRange;

/** A bound name. One node binds it. Its id is greater than those of the indices on which that node depends. */
export interface Index {
  readonly id: number;
  readonly name: string;
  readonly domain: Domain;
}

interface Shared {
  /** Unique within a formula, and greater than those of its parts. */
  readonly id: number;
  /** Where it first arose in the user's file. For a part of the library, that is the user's call. */
  readonly place: Place;
  /** The indices that it uses and does not bind, from the outermost to the innermost. */
  readonly free: readonly Index[];
}

/** `neg` to `log` take one argument, and the rest two. choose(n, k) is n(n − 1)…(n − k + 1)/k! for whole k, or 0 if k < 0. */
export type Operation = 'neg' | 'abs' | 'sqrt' | 'exp' | 'log' | '+' | '-' | '*' | '/' | '^' | 'min' | 'max' | 'choose';

/** A function as an argument: its name, with the arguments that it has so far. */
export interface FunctionArgument {
  readonly kind: 'function';
  readonly name: string;
  readonly source: 'library' | 'variable' | 'user';
  readonly args: readonly Argument[];
}

export type Argument = Core | NamedSet | FunctionArgument;

/**
 * A number, or a member of a named set. A *member* is always an `index`, a `drawn` or, in Y = {+1, −1}, the `number` 1
 * or −1: D(x, −y) becomes an `if` on y.
 */
export type TermShape =
  | { readonly kind: 'number'; readonly value: Rational }
  | { readonly kind: 'size'; readonly set: NamedSet }
  | { readonly kind: 'index'; readonly index: Index }
  /** The outcome of one of the independent draws: `at` is a member of the set, or a number in the range, of `each`. */
  | { readonly kind: 'drawn'; readonly sample: Index; readonly at: Term }
  /** A variable, at one member for each of its sets. */
  | { readonly kind: 'variable'; readonly name: string; readonly at: readonly Term[] }
  /** A variable of type `loss`, at a member of Y and a score. */
  | { readonly kind: 'loss'; readonly name: string; readonly label: Term; readonly score: Term }
  | { readonly kind: 'apply'; readonly operation: Operation; readonly args: readonly Term[] }
  /** Only the branch taken needs a value. [F] is `if F then 1 else 0`. */
  | { readonly kind: 'if'; readonly condition: Proposition; readonly yes: Term; readonly no: Term }
  /** An extreme over an empty range has no value. */
  | { readonly kind: 'sum' | 'prod' | 'min' | 'max'; readonly index: Index; readonly body: Term }
  /** Σ mass·body over the outcomes. The body needs no value where the mass is 0. P(…: F) is the mean of [F]. */
  | { readonly kind: 'mean'; readonly law: Law; readonly body: Term }
  /**
   * The mean of `body` over independent draws from `law`, one for each member of `each`, on which the law may depend.
   * The body sees neither `each` nor the outcomes, but `samples`: one for each outcome, which it reads through `drawn`.
   */
  | {
      readonly kind: 'draws';
      readonly each: Index;
      readonly law: Law;
      readonly samples: readonly Index[];
      readonly body: Term;
    }
  /** It means `body`, and records the call of the library that gave it. */
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Argument[]; readonly body: Term }
  /** It has no value. */
  | { readonly kind: 'undefined'; readonly reason: string };

/** A mean has no value unless every mass is at least 0, and they sum to 1. */
export interface Law {
  readonly outcomes: readonly Index[];
  readonly mass: Term;
  /** The sum is 1 by construction: it is a distribution, a row of a simplex, or the library's noise on those. */
  readonly sumsToOne: boolean;
}

/** A comparison as the user wrote it. For `>` and `>=`, its sides are the other way round from the core's. */
export interface Written {
  readonly left: Expression;
  readonly relation: Relation;
  readonly right: Expression;
}

export type PropositionShape =
  /** Of two numbers. a != b is `not` of a = b. Only comparisons in the user's own text have `written`. */
  | {
      readonly kind: 'compare';
      readonly relation: '=' | '≤' | '<';
      readonly left: Term;
      readonly right: Term;
      readonly written?: Written;
    }
  /** Two members of a set other than {+1, −1} are the same. */
  | { readonly kind: 'same'; readonly left: Term; readonly right: Term }
  | { readonly kind: 'not'; readonly body: Proposition }
  | { readonly kind: 'and' | 'or' | 'implies' | 'iff'; readonly left: Proposition; readonly right: Proposition }
  | { readonly kind: 'all' | 'some'; readonly index: Index; readonly body: Proposition };

export type Term = TermShape & Shared;
export type Proposition = PropositionShape & Shared;
export type Core = Term | Proposition;

const PROPOSITIONS = new Set(['compare', 'same', 'not', 'and', 'or', 'implies', 'iff', 'all', 'some']);

export function isProposition(node: { readonly kind: string }): node is Proposition {
  return PROPOSITIONS.has(node.kind);
}

/** The indices that a node binds. */
export function boundBy(node: TermShape | PropositionShape): readonly Index[] {
  if (node.kind === 'mean') return node.law.outcomes;
  if (node.kind === 'draws') return [node.each, ...node.law.outcomes, ...node.samples];
  return 'index' in node && node.kind !== 'index' ? [node.index] : [];
}

/** The nodes directly inside one, with the ends of the ranges that it binds. A `call` has only its body. */
export function childrenOf(node: TermShape | PropositionShape): readonly Core[] {
  const ends = boundBy(node).flatMap(({ domain }) => (domain.kind === 'range' ? [domain.from, domain.to] : []));
  if ('law' in node) return [...ends, node.law.mass, node.body];
  if ('body' in node) return [...ends, node.body];
  if ('left' in node) return [node.left, node.right];
  if (node.kind === 'apply') return node.args;
  if (node.kind === 'if') return [node.condition, node.yes, node.no];
  if (node.kind === 'loss') return [node.label, node.score];
  if (node.kind === 'drawn') return [node.at];
  return node.kind === 'variable' ? node.at : [];
}

/** Every node in some trees, once, and each after its parts. */
export function nodesOf(roots: readonly Core[]): Core[] {
  const seen = new Set(roots);
  for (const node of seen) for (const child of childrenOf(node)) seen.add(child);
  return [...seen].sort((a, b) => a.id - b.id);
}
