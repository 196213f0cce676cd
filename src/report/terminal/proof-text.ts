// What `--prove` found.
import type { ClaimResult, TheoremResult } from '../../claims/result.ts';

const atomsText = (atoms: number | undefined): string => (atoms === 1 ? 'one atom' : `up to ${atoms} atoms`);

/** A few words for the verdict's line, if anything was proved or Z3 found the counterexample. */
export function proofWords({ theorem }: ClaimResult): string | undefined {
  if (theorem?.status === 'proved') return 'theorem';
  if (theorem?.status === 'bounded') return `proved for ${atomsText(theorem.atoms)}`;
  return theorem?.status === 'refuted' ? 'found by Z3' : undefined;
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

export function proofLines({ theorem }: ClaimResult): string[] {
  return theorem ? theoremLines(theorem) : [];
}
