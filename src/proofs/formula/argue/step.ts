// A proof that no case meets a formula, given what is known at that point.
import type { Formula } from '../../algebra/formula.ts';
import type { Atom, Polynomial } from '../../algebra/polynomial.ts';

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
  /** All but the last refutation are of lemmas, which the last one uses. */
  | 'lemmas';

export interface Refutation {
  readonly rule: Rule;
  readonly fault: Formula;
  readonly value?: Polynomial;
  readonly over?: readonly Atom[];
  /** Facts that it used, in words. */
  readonly facts?: readonly string[];
  readonly from: readonly Refutation[];
}
