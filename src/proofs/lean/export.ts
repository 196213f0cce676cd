// What a claim's result gives to Lean: a theorem, a counterexample, or the reason why neither.
import type { Claim } from '../../claims/claim.ts';
import type { Assignment } from '../../claims/formula/domain.ts';
import type { ClaimResult } from '../../claims/result.ts';
import { counterexampleFile } from './counterexample.ts';
import { Refusal } from './refusal.ts';
import { theoremFile } from './theorem.ts';

export type Export = { readonly text: string; readonly name: 'claim' | 'counterexample' } | { readonly reason: string };

export function exportOf(claim: Claim, { verdict, theorem, counterexample }: ClaimResult): Export {
  if ('statistical' in claim || !claim.formula) return { reason: 'it is a JavaScript check, and not a formula' };
  const { formula, domain } = claim;
  try {
    if (verdict === 'refuted' && counterexample?.case) {
      const given = domain.build(domain.open(counterexample.case.values), { trivial: false });
      return { text: counterexampleFile(formula, given as Assignment), name: 'counterexample' };
    }
    if (verdict === 'holds' && theorem?.status === 'proved') return { text: theoremFile(formula), name: 'claim' };
    return { reason: 'it is neither a theorem nor refuted' };
  } catch (thrown) {
    if (thrown instanceof Refusal) return { reason: thrown.message };
    throw thrown;
  }
}
