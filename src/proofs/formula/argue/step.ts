// A proof that no case meets a formula, given what is known at that point.
import type { Formula } from '../../algebra/formula.ts';
import type { Atom, Polynomial } from '../../algebra/polynomial.ts';
import type { Spread } from './spreads.ts';

export type Rule =
  /** Its normal form is false, or the ranges of its variables rule it out. */
  | 'algebra'
  | 'Z3'
  /** Each of its alternatives is refuted. */
  | 'cases'
  /** Equations among the hypotheses turn it into the next formula. */
  | 'equations'
  /** Each sign of `value`, a branch, divisor or factor, is refuted. */
  | 'signs'
  /** It is the sum of `value` over `over`, and a rest. */
  | 'term by term'
  /** It is `value`, whose sign a hypothesis gives, and a rest. */
  | 'two parts'
  | 'exp of both sides'
  /** A hypothesis about each member, times the weight `value`, is summed. */
  | 'summed'
  /** The refutation in `from` uses those in `lemmas`. */
  | 'lemmas';

/** It holds what the outline of a proof needs, and no more. */
export interface Refutation {
  readonly rule: Rule;
  readonly fault: Formula;
  readonly value?: Polynomial;
  readonly over?: readonly Atom[];
  readonly how?: Spread['how'];
  /** For `term by term`, what is known of the cases. */
  readonly known?: readonly Formula[];
  /** For Z3, the facts about log and exp that it was given. */
  readonly facts?: readonly string[];
  readonly from: readonly Refutation[];
  /** What it showed on the way, such as the sign of a divisor. */
  readonly lemmas?: readonly Refutation[];
}
