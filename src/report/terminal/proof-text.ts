// What `--prove` found.
import type { ClaimResult, TheoremResult } from '../../claims/result.ts';
import { count } from './count.ts';

/** The limits of a bounded proof. */
function limitsText({ atoms, within = [] }: TheoremResult): string {
  const ofAtoms = atoms === undefined ? [] : [atoms === 1 ? 'one atom' : `up to ${atoms} atoms`];
  return [...ofAtoms, ...within].join('; ');
}

/** A few words for the verdict's line, if anything was proved or Z3 found the counterexample. */
export function proofWords({ theorem, checkedBy }: ClaimResult): string | undefined {
  const words = [theoremWords(theorem), checkedBy && 'checked by Lean'].filter(Boolean);
  return words.length > 0 ? words.join(', ') : undefined;
}

function theoremWords(theorem: TheoremResult | undefined): string | undefined {
  if (theorem?.status === 'proved') return 'theorem';
  if (theorem?.status === 'bounded') return `proved for ${limitsText(theorem)}`;
  return theorem?.status === 'refuted' ? 'found by Z3' : undefined;
}

function theoremLines(theorem: TheoremResult, verdict: ClaimResult['verdict']): string[] {
  const { status, atoms, reason, argument } = theorem;
  const outline = argument?.map((line) => `  ${line}`);
  switch (status) {
    case 'proved':
      if (outline) return ['theorem: proved for every value, and for sets of any size', ...outline];
      return ['theorem: proved from its own check, for every value and any number of atoms'];
    case 'bounded':
      return [
        `bounded proof: ${atoms === undefined && !outline ? 'for any number of atoms, but only' : 'for every value,'} with ${limitsText(theorem)}`,
        ...(outline ?? []),
        `not proved for more: ${reason ?? 'the domain chose these sizes, and a proof takes each in turn'}`,
      ];
    case 'refuted':
      return [
        `the tests found no fault, but Z3 found this case, and it ${verdict === 'error' ? 'throws' : 'fails when it is judged exactly'}`,
      ];
    case 'unknown':
      return [`tested only, not proved: ${reason}`];
    case 'unsupported':
      return [`tested only, as a proof does not support ${reason}`];
  }
}

function leanLine({ file, reason }: NonNullable<ClaimResult['lean']>): string {
  if (file === undefined) return `not written for Lean: ${reason}`;
  return reason === undefined
    ? `Lean's kernel accepts ${file}`
    : `wrote ${file}, which Lean has not checked: ${reason}`;
}

export function proofLines({ theorem, verdict, lean }: ClaimResult): string[] {
  return [...(theorem ? theoremLines(theorem, verdict) : []), ...(lean ? [leanLine(lean)] : [])];
}

/** For the last line of a run. */
export function leanTally(results: readonly ClaimResult[]): string {
  if (!results.some(({ lean }) => lean)) return '';
  const written = results.filter(({ lean }) => lean?.file !== undefined);
  const checked = written.filter(({ checkedBy }) => checkedBy);
  const [theorems, refuted] = ['holds', 'refuted'].map(
    (kind) => checked.filter(({ verdict }) => verdict === kind).length,
  );
  const others = written.length - checked.length;
  const unchecked = `${count(others, 'Lean file')} ${others === 1 ? 'is' : 'are'} written but not checked`;
  if (checked.length === 0) return others === 0 ? ' Nothing was written for Lean.' : ` ${unchecked}.`;
  return ` Lean checked ${count(theorems, 'theorem')} and ${count(refuted, 'counterexample')}${others > 0 ? `, and ${unchecked}` : ''}.`;
}
