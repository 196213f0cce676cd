// What `--prove` found. A theorem is about the claim itself; a lemma is a hand-written statement beside it.
import type { ClaimResult, ProofResult, TheoremResult } from '../../claims/result.ts';

const atomsText = (atoms: number | undefined): string => (atoms === 1 ? 'one atom' : `up to ${atoms} atoms`);

/** A few words for the verdict's line, if anything was proved or Z3 found the counterexample. */
export function proofWords({ theorem, proof }: ClaimResult): string | undefined {
  if (theorem?.status === 'proved') return 'theorem';
  if (theorem?.status === 'bounded') return `proved for ${atomsText(theorem.atoms)}`;
  if (theorem?.status === 'refuted') return 'found by Z3';
  return proof?.status === 'proved' ? 'with a lemma' : undefined;
}

function theoremLines({ status, atoms, reason }: TheoremResult): string[] {
  switch (status) {
    case 'proved':
      return ['theorem: proved from its own check, for every value and any number of atoms'];
    case 'bounded':
      return [`bounded proof: for every value, with ${atomsText(atoms)}`, `not proved for more: ${reason}`];
    case 'refuted':
      return ['the tests passed, but Z3 found this case, and it fails when it is judged exactly'];
    case 'unknown':
      return [`tested only, not proved: ${reason}`];
    case 'unsupported':
      return [`tested only, as a proof does not support ${reason}`];
  }
}

const LEMMA_OUTCOMES: Readonly<Record<ProofResult['status'], string>> = {
  proved: 'lemma, proved for all real numbers',
  refuted: 'LEMMA NOT PROVED, Z3 found values that break',
  contradictory: 'LEMMA NOT PROVED, no values meet the hypotheses of',
  unknown: 'LEMMA NOT PROVED, Z3 could not decide',
  timeout: 'LEMMA NOT PROVED, Z3 ran out of time on',
  error: 'LEMMA NOT PROVED, an error stopped',
};

function lemmaLines({ status, fact, formula, lift, detail }: ProofResult): string[] {
  const lines = [`${LEMMA_OUTCOMES[status]}: ${formula ?? fact}`];
  if (status !== 'proved') return detail ? [...lines, detail] : lines;
  return [...lines, `what its author takes it to say, and why that gives the claim, not checked: ${fact}; ${lift}`];
}

export function proofLines({ theorem, proof }: ClaimResult): string[] {
  return [...(theorem ? theoremLines(theorem) : []), ...(proof ? lemmaLines(proof) : [])];
}
