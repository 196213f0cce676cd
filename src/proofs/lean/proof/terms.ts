// Numbers and formulas with every definition written out. Equal terms are one object.
import type { Rational } from '../../../exact/rational.ts';
import { FIELD } from '../statement/basics.ts';
import { remember, spend, table } from './work.ts';

export type Fold = 'sum' | 'prod' | 'maxOver' | 'minOver' | 'all' | 'some';
type Arithmetic = 'number' | '+' | '-' | '*' | '/' | 'neg' | '^' | 'inv' | 'packed';
type Logic = '=' | '<' | '≤' | 'same' | 'not' | 'and' | 'or' | 'implies' | 'iff' | 'true' | 'false';
/** An `index` is bound in a term. A `member` is fixed by a proof: "let x be any atom". */
export type Head = Arithmetic | Logic | Fold | 'index' | 'member' | 'call' | 'if' | 'ind';

export interface Term {
  readonly id: number;
  readonly head: Head;
  /** A fold has its index, and then its body. */
  readonly args: readonly Term[];
  /** The digits of a number, an exponent or a packed polynomial in its `args`, or the name in Lean of an index, a member or a function. */
  readonly name: string;
  /** Of an index or a member. */
  readonly set: string;
  /** The indices and members that it uses and does not bind. */
  readonly free: readonly Term[];
  readonly size: number;
  readonly folds: number;
}

const FOLDS: readonly Head[] = ['sum', 'prod', 'maxOver', 'minOver', 'all', 'some'];
export const isFold = ({ head }: Term): boolean => FOLDS.includes(head);
const known = table<string, Term>();

export function term(head: Head, args: readonly Term[], name = '', set = ''): Term {
  return remember(known, `${head} ${name} ${args.map(({ id }) => id)}`, () => {
    spend(20);
    const free = [...new Set(args.flatMap((arg) => arg.free))];
    const binds = FOLDS.includes(head);
    if (binds) free.splice(free.indexOf(args[0]), 1);
    const [size, folds] = (['size', 'folds'] as const).map((count) => args.reduce((n, arg) => n + arg[count], 0));
    const made = { id: known.size, head, args, name, set, free, size: size + 1, folds: folds + Number(binds) };
    if (set) free.push(made);
    return made;
  });
}

export const number = (value: bigint | number): Term => term('number', [], `${value}`);
export const add = (a: Term, b: Term): Term => term('+', [a, b]);
export const sub = (a: Term, b: Term): Term => term('-', [a, b]);
export const mul = (a: Term, b: Term): Term => term('*', [a, b]);
export const not = (a: Term): Term => term('not', [a]);
export const ind = (a: Term): Term => term('ind', [a]);
export const sum = (index: Term, body: Term): Term => term('sum', [index, body]);
export const isNumeric = ({ set }: Term): boolean => set === '' || set === FIELD;

export function fraction({ numerator, denominator, sign }: Rational): Term {
  const top = sign < 0 ? term('neg', [number(-numerator)]) : number(numerator);
  return denominator === 1n ? top : term('/', [top, number(denominator)]);
}

export const indexAt = (set: string, level: number): Term =>
  term('index', [], `${set === FIELD ? 'r' : set.replace('c.S', 'i')}_${level}`, set);
export const newMember = (set: string): Term => term('member', [], `m${known.size}`, set);

/** The first index over the set that is not among these. */
export function unusedIndex(set: string, taken: readonly Term[]): Term {
  let level = 0;
  while (taken.includes(indexAt(set, level))) level++;
  return indexAt(set, level);
}

const substituted = table<string, Term>();

export function substitute(whole: Term, from: Term, to: Term): Term {
  if (whole === from) return to;
  if (from === to || !whole.free.includes(from)) return whole;
  return remember(substituted, `${whole.id} ${from.id} ${to.id}`, () => {
    const isCaptured = isFold(whole) && to.free.includes(whole.args[0]);
    const safe = isCaptured ? rebound(whole, unusedIndex(whole.args[0].set, [...whole.free, ...to.free])) : whole;
    return term(
      whole.head,
      safe.args.map((arg) => substitute(arg, from, to)),
      whole.name,
    );
  });
}

/** The body of a fold at one member. */
export const bodyAt = ({ args: [index, body] }: Term, at: Term): Term => substitute(body, index, at);
export const rebound = (fold: Term, index: Term): Term => term(fold.head, [index, bodyAt(fold, index)]);

/** A total order, in which each term comes after its parts, and after any term with fewer folds. */
export const compare = (a: Term, b: Term): number => a.folds - b.folds || a.size - b.size || a.id - b.id;

/** It is built by a step that the checker of certificates knows. Any other number is a leaf. */
export function isArithmetic({ head, args }: Term): boolean {
  if (head === '/') return args[1].head === 'number' && args[1].name !== '0';
  return ['number', '+', '-', '*', 'neg', '^', 'packed'].includes(head);
}

export function leavesOf(whole: Term, found: Set<Term> = new Set()): Set<Term> {
  spend(1);
  if (!isArithmetic(whole)) return found.add(whole);
  for (const arg of whole.args) leavesOf(arg, found);
  return found;
}
