// What a claim says about one case, as data. A JavaScript check builds it, and so does the evaluation of a formula.
import type { Rational } from '../exact/rational.ts';

/** Text such as "1/4", and a short decimal such as 0.3, are read as written. */
export type Quantity = Rational | number | string;
export type Side = Quantity | boolean | readonly Side[];

export interface Comparison {
  readonly relation: '=' | '≤' | '<' | 'same set';
  readonly left: Side;
  readonly right: Side;
  /** Its formula. The text on each side of the relation names that side in a counterexample. */
  readonly label?: string;
}

export interface Band {
  readonly relation: 'in';
  readonly statistic: number;
  readonly low: number;
  readonly high: number;
  readonly label?: string;
}

/** How two numbers compare. The sign is certain, and the rest only guides the search. */
export interface Difference {
  /** Of left − right. It is undefined if the two could not be told apart, and are not known to be equal. */
  readonly sign: -1 | 0 | 1 | undefined;
  /** (left − right)/(|left| + |right|), to a few digits, however small or large the sides. It is 0 unless the sign is ±1. */
  readonly relative: number;
  /** left − right, as a finite double. */
  readonly absolute: number;
  /** Both sides are 0. */
  readonly isVoid: boolean;
}

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** A comparison in a formula, which its evaluation has already decided as far as it can be. */
export interface Evaluated {
  readonly relation: '=' | '≤' | '<';
  /** The comparison as text. It is the same in every case, so it names the comparison. */
  readonly label: string;
  readonly difference: Difference;
  /** left − right, if both are fractions. */
  residual(): Rational | undefined;
  /** Each side under its own text, in the order in which they were written, after the members that `all` or `some` was at. */
  sides(): NamedValue[];
}

/** A fact that has no other inside it. */
export type Atom = Comparison | Band | Evaluated;

export interface Equivalence {
  readonly relation: '⇔';
  readonly first: Check;
  readonly second: Check;
  readonly label?: string;
}

export type Fact =
  | Atom
  | Equivalence
  | { readonly relation: 'not'; readonly check: Check }
  | { readonly relation: 'or'; readonly checks: readonly Check[] }
  | { readonly relation: '⇒'; readonly premise: Check; readonly conclusion: Check };

/** A fact, a plain boolean, or a list of checks that must all hold. */
export type Check = Fact | boolean | readonly Check[];

export function isList<T>(value: T | readonly T[]): value is readonly T[] {
  return Array.isArray(value);
}
