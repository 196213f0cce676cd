// A claim's theorem: for any number of atoms, or failing that for a few, which is also where Z3 finds counterexamples.
// Each is first tried without the domain's default bounds.
import type { Claim, ForAllClaim } from '../../claims/claim.ts';
import { type Bound, type List, shapesIn } from '../../search/cases/shape.ts';
import { allowSteps, beginAttempt, TooLarge, Unsupported } from '../algebra/attempt.ts';
import { and, type Formula, negation, TRUE } from '../algebra/formula.ts';
import type { Finding } from '../finding.ts';
import { Solver } from '../solver/solver.ts';
import { Agreement, Disagreement, type Paths } from './agreement.ts';
import { withFewerClasses } from './classes.ts';
import { pathsThrough, type Statement } from './language/check.ts';
import { verdictOn, withCaseOf } from './needle.ts';
import { defaultBoundsOf, greatestLength, keepBounds } from './symbolic/bounds.ts';
import { holdsAtoms, isChoice } from './symbolic/cases.ts';
import { type Branch, branchesOnAtoms } from './symbolic/paths.ts';

/** The work that one attempt may do. */
const LIMITS = { anyNumber: { steps: 7_000_000, hard: 14 }, few: { steps: 1_000_000, hard: 2 } };
/** The work of finding a case for each branch. */
const REPLAY_STEPS = 7_000_000;
const FEW_ATOMS = 3;
const MOST_DOUBTS = 4;
const NO_CASE = 'no case was found that meets the hypotheses';
const NO_REPLAY = 'Z3 neither ruled out one of its branches, nor found a case of a few atoms on which to run it';

/** `counts` says that the check was refused for counting atoms. */
export type Attempt = Finding & { readonly counts?: boolean };

/** The conditions under which a path would break the claim. One that throws does so at once: that covers every divisor. */
function faultsOf({ conditions, outcome }: Branch<Statement | undefined>): (readonly Formula[])[] {
  if ('thrown' in outcome) return [conditions];
  if (!outcome.value) return [];
  const { formula } = outcome.value;
  const goals = formula.kind === 'and' && formula !== TRUE ? formula.parts : [formula];
  return goals.map((goal) => [...conditions, negation(goal)]);
}

const open = (reason: string): Attempt => ({ status: 'unknown', reason });
const isProof = ({ status }: Attempt): boolean => status === 'proved' || status === 'bounded';
const listsOfAtoms = ({ domain }: ForAllClaim): List[] => shapesIn(domain.shape).filter(holdsAtoms) as List[];

/** Shows that no path breaks the claim. Without lists of unknown length, a model may be a counterexample. */
async function faultless(claim: ForAllClaim, paths: Paths, solver: Solver, replays: boolean): Promise<Attempt> {
  const doubts: string[] = [];
  let obligations = 0;
  for (const path of paths) {
    for (const fault of faultsOf(path)) {
      obligations++;
      const { status } = await solver.solve(fault.filter((each) => !isChoice(each)));
      if (status === 'unsat') continue;
      if (status === 'unknown') return open(doubts[0] ?? 'Z3 gave up');
      const throws = 'thrown' in path.outcome ? 'it may throw, as by dividing by 0' : undefined;
      if (!replays) return open(throws ?? 'the rules for sums do not reach it');
      const solve = (formula: Formula): ReturnType<Solver['solve']> => solver.solve([formula]);
      const found = await withCaseOf(claim.domain.shape, and(fault), undefined, solve, (raw) => verdictOn(claim, raw));
      if (typeof found === 'object') return { status: 'refuted', refutation: found };
      doubts.push(throws ?? "Z3's model is irrational, or is no case of the domain");
      if (doubts.length === MOST_DOUBTS) return open(doubts[0]);
    }
  }
  return doubts.length > 0 ? open(doubts[0]) : { status: 'proved', obligations };
}

/** Why the formulas cannot be taken for the check, if running it on real cases gives a reason. */
async function doubtAbout(agreement: Agreement, paths: Paths, solver: Solver): Promise<string | undefined> {
  // No case takes a path that throws: that has been shown.
  const whole = paths.flatMap(({ conditions, outcome }) => ('thrown' in outcome ? [] : [conditions]));
  const branches = [...whole, ...branchesOnAtoms.values()];
  allowSteps(REPLAY_STEPS);
  agreement.runDrawnCases();
  for (const conditions of branches) {
    if ((await agreement.runBranch(conditions, solver)) === 'unknown') return NO_REPLAY;
  }
  return agreement.judged === 0 ? NO_CASE : undefined;
}

/** A proof that rests on the default bounds in `kept`, and on no others. */
async function attempt(
  claim: ForAllClaim,
  most: number | undefined,
  kept: readonly Bound[],
  deadline: number,
): Promise<Attempt> {
  const { steps, hard } = most === undefined ? LIMITS.anyNumber : LIMITS.few;
  beginAttempt(steps);
  keepBounds(kept);
  branchesOnAtoms.clear();
  try {
    const paths = pathsThrough(claim, most);
    const solver = new Solver(deadline, hard);
    const result = await faultless(claim, paths, solver, most !== undefined || listsOfAtoms(claim).length === 0);
    if (result.status !== 'proved') return result;
    const doubt = await doubtAbout(new Agreement(claim, paths, most), paths, solver);
    if (doubt) return open(doubt);
    if (most === undefined && kept.length === 0) return result;
    const within = kept.length > 0 ? kept.map(({ text }) => text) : undefined;
    return { ...result, status: 'bounded', atoms: most, within };
  } catch (thrown) {
    if (thrown instanceof Unsupported) return { status: 'unsupported', reason: thrown.message, counts: thrown.counts };
    if (thrown instanceof TooLarge) return open(thrown.message);
    if (thrown instanceof RangeError && /call stack/.test(thrown.message))
      return open('its calls are nested too deeply');
    if (!(thrown instanceof Disagreement)) throw thrown;
    const refutation = await verdictOn(claim, thrown.raw);
    return refutation ? { status: 'refuted', refutation } : open('the derived formulas and the check differ on a case');
  }
}

/** The proof that rests on the fewest default bounds. If it needs some, `reason` says what stopped one without them. */
async function leastBounded(
  claim: ForAllClaim,
  most: number | undefined,
  deadline: number,
  triesRanges = true,
): Promise<Attempt> {
  const { ranges, lengths, fixed } = defaultBoundsOf(claim.domain.shape, most !== undefined);
  const tried = new Map<string, Attempt>();
  const keeping = async (kept: readonly Bound[]): Promise<Attempt> => {
    const key = kept.map(({ text }) => text).join();
    if (!tried.has(key)) tried.set(key, await attempt(claim, most, [...fixed, ...kept], deadline));
    return tried.get(key) as Attempt;
  };
  const free = await keeping([]);
  if (isProof(free) || free.refutation) return free;
  let kept = lengths;
  // A range changes nothing about what the interpreter refuses.
  if (triesRanges && (await keeping(kept)).status === 'unknown') kept = [...lengths, ...ranges];
  if (!isProof(await keeping(kept))) return keeping(kept);
  for (const bound of kept) {
    const others = kept.filter((each) => each !== bound);
    const without = await keeping(others);
    if (without.refutation) return without;
    if (isProof(without)) kept = others;
  }
  return { ...(await keeping(kept)), reason: free.reason };
}

async function byAtoms(claim: ForAllClaim, deadline: number, fallsBack: boolean): Promise<Attempt> {
  const lists = listsOfAtoms(claim);
  const general = await leastBounded(claim, undefined, deadline);
  const { ranges } = defaultBoundsOf(claim.domain.shape, false);
  const restsOnRange = ({ within }: Attempt): boolean => ranges.some(({ text }) => within?.includes(text));
  if (general.refutation || (isProof(general) && !restsOnRange(general)) || lists.length === 0) return general;
  const fewest = Math.max(1, ...lists.map(({ min }) => min));
  if (!fallsBack || fewest > 2 * FEW_ATOMS) return general;
  // A check that counts gets no bounded proof, and one that has a proof needs none: they only look for a counterexample.
  const onlyLooks = general.counts || isProof(general);
  const last = Math.max(fewest, Math.min(onlyLooks ? FEW_ATOMS - 1 : FEW_ATOMS, ...lists.map(greatestLength)));
  let best = general;
  for (let most = fewest; most <= last; most++) {
    // One more atom is not worth one more bound.
    const triesRanges = !onlyLooks && (!isProof(best) || restsOnRange(best));
    const bounded = await leastBounded(claim, most, deadline, triesRanges);
    if (bounded.refutation) return bounded;
    if (isProof(bounded) && !onlyLooks) best = { ...bounded, reason: general.reason };
    if (!isProof(bounded) && bounded.reason !== NO_CASE) break;
  }
  return best;
}

/** Throws if the prover crashes. */
export async function theoremOf(claim: Claim, deadline: number, fallsBack = true): Promise<Attempt> {
  if ('statistical' in claim) return { status: 'unsupported', reason: 'a simulation: state it with forAll and check' };
  if (claim.numeric) {
    return { status: 'unsupported', reason: 'a tolerance: a proof cannot follow doubles, so state it in Rationals' };
  }
  const whole = await byAtoms(claim, deadline, fallsBack);
  let best = whole;
  for (const fewer of fallsBack && whole.status === 'unknown' ? withFewerClasses(claim) : []) {
    // One more class is not worth fewer atoms.
    const found = await byAtoms(fewer, deadline, !isProof(best) || best.atoms !== undefined);
    if (found.refutation) return found;
    if (!isProof(found) || (isProof(best) && (found.atoms ?? Infinity) < (best.atoms ?? Infinity))) break;
    best = { ...found, reason: whole.reason };
  }
  return best;
}
