// What a claim says about one case, as data. The runner judges it on numbers, and the prover on terms.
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

export type Fact =
  | Comparison
  | Band
  | { readonly relation: 'not'; readonly check: Check }
  | { readonly relation: 'or'; readonly checks: readonly Check[] }
  | { readonly relation: '⇒'; readonly premise: Check; readonly conclusion: Check }
  | { readonly relation: '⇔'; readonly first: Check; readonly second: Check; readonly label?: string };

/** A fact, a plain boolean, or a list of checks that must all hold. */
export type Check = Fact | boolean | readonly Check[];

/** Equal numbers, words, or lists of them. */
export function equal(left: Side, right: Side, label?: string): Fact {
  return { relation: '=', left, right, label };
}

export function atMost(left: Quantity, right: Quantity, label?: string): Fact {
  return { relation: '≤', left, right, label };
}

/** A strict inequality. It gets no tolerance, even in a numeric claim. */
export function lessThan(left: Quantity, right: Quantity, label?: string): Fact {
  return { relation: '<', left, right, label };
}

/** The same members, in any order. */
export function sameSet(left: readonly Side[], right: readonly Side[], label?: string): Fact {
  return { relation: 'same set', left, right, label };
}

/** A statistic lies in its acceptance band. */
export function inBand(statistic: number, low: number, high: number, label?: string): Fact {
  return { relation: 'in', statistic, low, high, label };
}

export function allOf(...checks: readonly Check[]): Check {
  return checks;
}

export function anyOf(...checks: readonly Check[]): Fact {
  return { relation: 'or', checks };
}

export function not(check: Check): Fact {
  return { relation: 'not', check };
}

/** A case in which no premise holds has tested nothing, and counts as trivial. */
export function implies(premise: Check, conclusion: Check): Fact {
  return { relation: '⇒', premise, conclusion };
}

export function iff(first: Check, second: Check, label?: string): Fact {
  return { relation: '⇔', first, second, label };
}
