// A claim as plain data, which `readFormulas` gives.
import type { Core, Index, NamedSet, Proposition, Term } from './core.ts';
import type { Definition, Expression, ForLine, Place } from './syntax/tree.ts';

/** An end of an interval. It may use the sizes of sets and earlier variables. */
export interface End {
  readonly value: Term;
  readonly isIncluded: boolean;
}

export type VariableType =
  /** `real` has no ends, and `inf` is no end. The ends of whole numbers are included. */
  | { readonly kind: 'real' | 'whole'; readonly low?: End; readonly high?: End }
  /** It sums to 1 over its last set. */
  | { readonly kind: 'simplex'; readonly isPositive: boolean }
  /** Masses D(x, y) ≥ 0 with sum 1, and a positive sum for each x. Its sets are X and Y. */
  | { readonly kind: 'distribution' }
  /** Any function l(y, v) of a label ±1 and a score. It has no sets. */
  | { readonly kind: 'loss'; readonly isSymmetric: boolean };

export interface Variable {
  readonly name: string;
  readonly place: Place;
  /** It has one value for each choice of a member from each. */
  readonly sets: readonly NamedSet[];
  readonly type: VariableType;
  /** Its `for` line, which the variables declared with it share. */
  readonly syntax: ForLine;
  /** That line after the word "for", such as "a, b in [0, 1/2)". */
  readonly text: string;
}

export interface Stated<T extends Core> {
  readonly core: T;
  readonly syntax: Expression;
  /** It comes from a `provided` line. */
  readonly isUnaudited?: true;
}

export interface Let {
  readonly name: string;
  readonly syntax: Definition;
  /** Its value at `indices`, if it is a number, or a function whose arguments are all members of named sets. */
  readonly table?: { readonly indices: readonly Index[]; readonly core: Term };
}

/** What a claim and a lone expression have in common. */
export interface Setting {
  readonly place: Place;
  /** Those that are used, in the order X, Y, then as declared. */
  readonly sets: readonly NamedSet[];
  /** Y, whether or not it is used. */
  readonly labels: NamedSet;
  readonly variables: readonly Variable[];
  readonly lets: readonly Let[];
  /** The file's own `define` lines that it uses, in their order. */
  readonly defines: readonly Definition[];
  /** Each needs a value only where those before it hold. */
  readonly assumes: readonly Stated<Proposition>[];
}

/** Cases along which a bound's sides come together. */
export interface Sequence {
  readonly along: string;
  /** The size of each set and the value of each variable. Their own variables are n, and then the members. */
  readonly values: ReadonlyMap<string, Objective>;
}

export interface Formula extends Setting {
  readonly id: string;
  readonly topic?: string;
  readonly remarks: readonly string[];
  readonly expectation: 'holds' | 'refuted' | 'proved';
  readonly erratum?: { readonly printed: string; readonly correct: string } | { readonly condition: string };
  readonly tight: boolean;
  readonly sequence?: Sequence;
  readonly shows: readonly Stated<Proposition>[];
}

/** A number that depends on variables, which `readExpression` gives. */
export interface Objective extends Setting {
  readonly of: Stated<Term>;
}

/** Every tree that a case may have to evaluate, apart from the tables of `let` lines. */
export function rootsOf(setting: Pick<Formula, 'variables' | 'assumes' | 'shows'> | Objective): Core[] {
  const ends = setting.variables.flatMap(({ type }) => [
    ...('low' in type && type.low ? [type.low.value] : []),
    ...('high' in type && type.high ? [type.high.value] : []),
  ]);
  const stated = [...setting.assumes, ...('of' in setting ? [setting.of] : setting.shows)];
  return [...ends, ...stated.map(({ core }) => core)];
}
