// A claim's theorem: for any number of atoms, or failing that for a few, which is also where Z3 finds counterexamples.
import type { ForAllClaim } from '../claims/claim.ts';
import type { ClaimResult, TheoremResult } from '../claims/result.ts';
import type { Shape } from '../search/shape.ts';
import { casesAgreed } from './agreement.ts';
import { beginAttempt, TooLarge, Unsupported } from './algebra/attempt.ts';
import { type Formula, negation, TRUE } from './algebra/formula.ts';
import { Unknown } from './algebra/variables.ts';
import { pathsThrough } from './language/check.ts';
import { refutationFrom } from './needle.ts';
import { Solver } from './solver/solver.ts';
import { holdsAtoms, type Part } from './symbolic/cases.ts';

/** The work that one attempt may do. */
const LIMITS = {
  anyNumber: { steps: 7_000_000, effort: 1_500_000, seconds: 45 },
  few: { steps: 1_000_000, effort: 200_000, seconds: 4 },
};
const FEW_ATOMS = 3;
const MOST_REPLAYS = 4;

type Attempt = TheoremResult & { readonly refutation?: ClaimResult; readonly counts?: boolean };

/** Which option a path took says nothing about the other values, and without it many paths ask the same question. */
const isChoice = (condition: Formula): boolean =>
  condition.kind === 'sign' &&
  condition.left.variables.every(
    (each) => each instanceof Unknown && each.atoms.length === 0 && (each.definition as Part).role === 'choice',
  );

async function attempt(
  claim: ForAllClaim,
  most: number | undefined,
  replays: boolean,
  deadline: number,
): Promise<Attempt> {
  const limits = LIMITS[most === undefined ? 'anyNumber' : 'few'];
  beginAttempt(limits.steps);
  const paths = pathsThrough(claim, most);
  const solver = new Solver(deadline, limits);
  let [obligations, open] = [0, 0];
  let reason: string | undefined;
  for (const { conditions, outcome } of paths) {
    // A path that throws must be one that no case takes. That covers every divisor.
    const formula = 'thrown' in outcome ? undefined : outcome.value?.formula;
    const goals = formula?.kind === 'and' && formula !== TRUE ? formula.parts : formula ? [formula] : [];
    for (const fault of 'thrown' in outcome ? [conditions] : goals.map((goal) => [...conditions, negation(goal)])) {
      obligations++;
      const { status } = await solver.solve(fault.filter((each) => !isChoice(each)));
      if (status === 'unsat') continue;
      const refutation =
        replays && status === 'sat' && formula ? await refutationFrom(claim, fault, solver) : undefined;
      if (refutation) return { status: 'refuted', refutation };
      reason ??=
        status === 'unknown'
          ? 'Z3 gave up'
          : !formula
            ? 'it may throw, as by dividing by 0'
            : replays
              ? "Z3's model is no case: it may be irrational"
              : 'the rules for sums do not reach it';
      if (!replays || status === 'unknown' || ++open === MOST_REPLAYS) return { status: 'unknown', reason };
    }
  }
  if (reason) return { status: 'unknown', reason };
  const agreed = casesAgreed(claim, paths, most);
  if (agreed === undefined)
    return { status: 'unknown', reason: 'the derived formulas and the check differ on a tested case' };
  if (agreed === 0) return { status: 'unknown', reason: 'no case was found that meets the hypotheses' };
  return most === undefined ? { status: 'proved', obligations } : { status: 'bounded', atoms: most, obligations };
}

function failure(error: unknown): Attempt {
  if (error instanceof Unsupported) return { status: 'unsupported', reason: error.message, counts: error.counts };
  if (error instanceof TooLarge) return { status: 'unknown', reason: error.message };
  return { status: 'unknown', reason: `the prover stopped: ${error}` };
}

/** The least length of each list of atoms. */
function leastLengths(shape: Shape): number[] {
  if (shape.kind === 'leaf') return [];
  if (shape.kind === 'list') return [...(holdsAtoms(shape) ? [shape.min] : []), ...leastLengths(shape.item)];
  return (shape.kind === 'fields' ? [shape.fields] : shape.members).flatMap((fields) =>
    Object.values(fields).flatMap(leastLengths),
  );
}

export async function theoremOf(claim: ForAllClaim, deadline: number): Promise<Attempt> {
  if (claim.numeric) {
    return { status: 'unsupported', reason: 'a tolerance: a proof cannot follow doubles, so state it in Rationals' };
  }
  const lengths = leastLengths(claim.domain.shape);
  const general = await attempt(claim, undefined, lengths.length === 0, deadline).catch(failure);
  if (general.status === 'proved' || lengths.length === 0) return general;
  const fewest = Math.max(1, ...lengths);
  let best = general;
  for (let most = fewest; most <= Math.max(fewest, FEW_ATOMS); most++) {
    const bounded = await attempt(claim, most, true, deadline).catch(failure);
    if (bounded.status === 'refuted') return bounded;
    if (bounded.status === 'bounded' && !general.counts) best = { ...bounded, reason: general.reason };
    if (bounded.status !== 'bounded' && !bounded.reason?.startsWith('no case')) break;
  }
  return best;
}
