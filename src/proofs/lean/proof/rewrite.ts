import type { Polynomial } from './polynomial.ts';
import type { Proof } from './script.ts';
import type { Term } from './terms.ts';

/** One step from a leaf towards its normal form. */
export interface Rewrite {
  readonly to: Term;
  readonly proof: Proof;
}

/** What a step may ask about the parts of its leaf. */
export interface NormalForms {
  polynomial(whole: Term): Polynomial;
  /** That two terms with the same polynomial are equal. */
  equal(whole: Term, target: Term): Proof;
}
