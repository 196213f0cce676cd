// A claim's theorem: for any number of atoms, or failing that for a few, which is also where Z3 finds counterexamples.
import type { ForAllClaim } from '../claims/claim.ts';
import type { ClaimResult, TheoremResult } from '../claims/result.ts';
import type { List, Shape } from '../search/cases/shape.ts';
import { casesAgreed } from './agreement.ts';
import { beginAttempt, TooLarge, Unsupported } from './algebra/attempt.ts';
import { type Formula, negation, TRUE } from './algebra/formula.ts';
import { Unknown } from './algebra/variables.ts';
import { pathsThrough, type Statement } from './language/check.ts';
import { refutationFrom } from './needle.ts';
import { Solver } from './solver/solver.ts';
import { holdsAtoms, type SymbolicPart } from './symbolic/cases.ts';
import type { Branch } from './symbolic/paths.ts';

/** The work that one attempt may do. */
const LIMITS = { anyNumber: { steps: 7_000_000, hard: 14 }, few: { steps: 1_000_000, hard: 2 } };
const FEW_ATOMS = 3;
const MOST_REPLAYS = 4;
const NO_CASE = 'no case was found that meets the hypotheses';

type Attempt = TheoremResult & { readonly refutation?: ClaimResult; readonly counts?: boolean };

/** Which option a path took says nothing about the other values, and without it many paths ask the same question. */
const isChoice = (condition: Formula): boolean =>
  condition.kind === 'sign' &&
  condition.left.variables.every(
    (each) => each instanceof Unknown && each.atoms.length === 0 && (each.definition as SymbolicPart).role === 'choice',
  );

/** The conditions under which a path would break the claim. One that throws does so at once: that covers every divisor. */
function faultsOf({ conditions, outcome }: Branch<Statement | undefined>): (readonly Formula[])[] {
  if ('thrown' in outcome) return [conditions];
  if (!outcome.value) return [];
  const { formula } = outcome.value;
  const goals = formula.kind === 'and' && formula !== TRUE ? formula.parts : [formula];
  return goals.map((goal) => [...conditions, negation(goal)]);
}

const open = (reason: string): Attempt => ({ status: 'unknown', reason });

/** With `replays`, the formulas describe whole cases, so that a model may be a counterexample. */
async function attempt(
  claim: ForAllClaim,
  most: number | undefined,
  replays: boolean,
  deadline: number,
): Promise<Attempt> {
  const { steps, hard } = most === undefined ? LIMITS.anyNumber : LIMITS.few;
  beginAttempt(steps);
  const paths = pathsThrough(claim, most);
  const solver = new Solver(deadline, hard);
  const doubts: string[] = [];
  let obligations = 0;
  for (const path of paths) {
    for (const fault of faultsOf(path)) {
      obligations++;
      const { status } = await solver.solve(fault.filter((each) => !isChoice(each)));
      if (status === 'unsat') continue;
      if (status === 'unknown') return open(doubts[0] ?? 'Z3 gave up');
      if ('thrown' in path.outcome) doubts.push('it may throw, as by dividing by 0');
      else if (!replays) doubts.push('the rules for sums do not reach it');
      else {
        const refutation = await refutationFrom(claim, fault, solver);
        if (refutation) return { status: 'refuted', refutation };
        doubts.push("Z3's model is irrational, or needs a loss that does not exist");
      }
      if (!replays || doubts.length === MOST_REPLAYS) return open(doubts[0]);
    }
  }
  if (doubts.length > 0) return open(doubts[0]);
  const agreed = casesAgreed(claim, paths, most);
  if (agreed === undefined) return open('the derived formulas and the check differ on a tested case');
  if (agreed === 0) return open(NO_CASE);
  return most === undefined ? { status: 'proved', obligations } : { status: 'bounded', atoms: most, obligations };
}

function failure(error: unknown): Attempt {
  if (error instanceof Unsupported) return { status: 'unsupported', reason: error.message, counts: error.counts };
  return open(error instanceof TooLarge ? error.message : `the prover stopped: ${error}`);
}

function listsOfAtoms(shape: Shape): List[] {
  if (shape.kind === 'leaf') return [];
  if (shape.kind === 'list') return [...(holdsAtoms(shape) ? [shape] : []), ...listsOfAtoms(shape.item)];
  const members = shape.kind === 'fields' ? [shape.fields] : shape.members;
  return members.flatMap((fields) => Object.values(fields).flatMap(listsOfAtoms));
}

export async function theoremOf(claim: ForAllClaim, deadline: number, fallsBack = true): Promise<Attempt> {
  if (claim.numeric) {
    return { status: 'unsupported', reason: 'a tolerance: a proof cannot follow doubles, so state it in Rationals' };
  }
  const lists = listsOfAtoms(claim.domain.shape);
  const general = await attempt(claim, undefined, lists.length === 0, deadline).catch(failure);
  if (general.status === 'proved' || lists.length === 0) return general;
  const fewest = Math.max(1, ...lists.map(({ min }) => min));
  if (!fallsBack || fewest > 2 * FEW_ATOMS) return general;
  // A check that counts gets no bounded proof, so its few atoms serve only to look for a counterexample.
  const last = Math.max(fewest, Math.min(general.counts ? FEW_ATOMS - 1 : FEW_ATOMS, ...lists.map(({ max }) => max)));
  let best = general;
  for (let most = fewest; most <= last; most++) {
    const bounded = await attempt(claim, most, true, deadline).catch(failure);
    if (bounded.status === 'refuted') return bounded;
    if (bounded.status === 'bounded' && !general.counts) best = { ...bounded, reason: general.reason };
    if (bounded.status !== 'bounded' && bounded.reason !== NO_CASE) break;
  }
  return best;
}
