import type { Claim } from '../claims/claim.ts';
import type { ClaimResult } from '../claims/result.ts';
import { Prover, proofTask } from './prover.ts';

export interface ProveOptions {
  /** The limit for one claim's proof. */
  readonly seconds: number;
}

/** A tested claim's result, with what Z3 adds to it. Throws if Z3 is not installed. */
export async function proveClaim(claim: Claim, tested: ClaimResult, { seconds }: ProveOptions): Promise<ClaimResult> {
  const prover = new Prover(seconds);
  return prover.prove(tested, proofTask(claim)).finally(() => prover.close());
}
