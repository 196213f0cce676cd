import type { Claim } from '../claims/claim.ts';
import { type ClaimResult, describeThrown, errorResult, headingOf } from '../claims/result.ts';
import { theoremOfFormula } from './formula/theorem.ts';
import { type Attempt, theoremOf } from './javascript/theorem.ts';
import { findZ3 } from './solver/z3.ts';

export interface ProveOptions {
  /** The limit for one claim's theorem. */
  readonly seconds: number;
}

/** Proofs share one Z3 and one table of terms, so they take turns. */
let last: Promise<unknown> = Promise.resolve();

/** A tested claim's result, with what Z3 adds to it. Throws if Z3 is not installed. */
export async function proveClaim(claim: Claim, tested: ClaimResult, { seconds }: ProveOptions): Promise<ClaimResult> {
  findZ3();
  if (tested.verdict !== 'holds' && tested.verdict !== 'vacuous') return tested;
  const result = last
    .then(() => prove(claim, tested, Date.now() + 1000 * seconds))
    .catch((thrown) => errorResult(headingOf(claim), `the prover crashed: ${describeThrown(thrown)}`));
  last = result;
  return result;
}

async function prove(claim: Claim, tested: ClaimResult, deadline: number): Promise<ClaimResult> {
  const found: Attempt = await ('formula' in claim && claim.formula
    ? theoremOfFormula(claim, deadline, { isMet: tested.verdict === 'holds' })
    : theoremOf(claim, deadline));
  const { refutation, counts: _, ...theorem } = found;
  if (refutation) return { ...refutation, cases: tested.cases + 1, theorem };
  // A proof may be as empty as the tests were.
  if (tested.verdict === 'vacuous') return tested;
  return {
    ...tested,
    theorem,
    proved: theorem.status === 'proved' || (claim.expected === 'proved' ? false : undefined),
  };
}
