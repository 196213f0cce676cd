// A claim's hand-written core. Nothing ties it to the claim, so it is a lemma, and is shown as Z3 saw it.
import type { Proof } from '../claims/claim.ts';
import { describeThrown, type ProofResult } from '../claims/result.ts';
import { type Obligations, obligationsOf } from './lemma-script.ts';
import { askZ3, type Z3Answer } from './solver/z3.ts';

type Outcome = Pick<ProofResult, 'status' | 'detail'>;

async function discharge({ variables, context, goals }: Obligations, deadline: number): Promise<Outcome> {
  const ask = (assertion: string): Promise<Z3Answer> =>
    askZ3({ script: `${context}\n(assert ${assertion})`, variables: variables.length }, deadline);

  const possible = await ask('true');
  if (possible.status === 'unsat') return { status: 'contradictory' };
  if (possible.status !== 'sat') return possible;
  for (const { assertion, fault } of goals) {
    const answer = await ask(assertion);
    if (answer.status === 'unsat') continue;
    if (answer.status !== 'sat') return answer;
    const named = variables.map((name, i) => `${name} = ${answer.values[i]}`);
    return { status: 'refuted', detail: named.length > 0 ? `${fault} at ${named.join(', ')}` : fault };
  }
  return { status: 'proved' };
}

export async function proveLemma(proof: Proof, deadline: number): Promise<ProofResult> {
  const { fact, lift } = proof;
  try {
    const obligations = obligationsOf(proof);
    return { ...(await discharge(obligations, deadline)), fact, lift, formula: obligations.formula };
  } catch (thrown) {
    return { status: 'error', detail: describeThrown(thrown), fact, lift };
  }
}
