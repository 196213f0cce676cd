// A formula's theorem: for sets of any size, or failing that for small ones, which is also where Z3 finds counterexamples.
import type { ForAllClaim } from '../../claims/claim.ts';
import type { Finding } from '../finding.ts';
import { attempt, type Limits, type Outcome } from './attempt.ts';
import type { Allowance } from './budget.ts';
import { Cases, type FormulaClaim } from './cases.ts';
import type { Scope } from './lower/variables.ts';
import { type Box, type Dimension, limitsOf, Scopes, sizeDimensions } from './scopes.ts';

export interface FormulaOptions {
  /** Some case is known to meet the hypotheses. */
  readonly isMet?: boolean;
  /** False for no proof with fixed sizes. */
  readonly fallsBack?: boolean;
  readonly samples?: Limits['samples'];
}

/** The work that one line may take, and that all attempts with fixed sizes may take together. */
const LIMITS = {
  anySize: { steps: 2_500_000, patience: 120 },
  fixed: { steps: 1_000_000, patience: 50 },
  allFixed: 4_000_000,
};
/** A claim that says `expect proved` gets so many times as much. */
const IF_EXPECTED = 5;
/** The outline of a bounded proof is that of this scope, or of the last before it. */
const SCOPE_SHOWN = 3;
/** What an attempt costs beside its algebra. */
const STEPS_OF_A_SCOPE = 40_000;
/** More fixed classes than this are first taken as a set of any size. */
const FEW_CLASSES = 3;
const NO_CASE = 'no case was found that meets the hypotheses';

type Proved = Extract<Outcome, { status: 'proved' }> & { readonly scope: Scope };

const scopeText = ({ sizes, wholes }: Scope): string =>
  [
    ...Object.entries(sizes).map(([name, size]) => `${name === 'Y' ? 'K' : `size(${name})`} = ${size}`),
    ...Object.entries(wholes).map(([name, value]) => `${name} = ${value}`),
  ].join(', ');

function summaryOf(proofs: readonly Proved[]): Pick<Finding, 'obligations' | 'argument'> {
  const { scope, argument } = proofs[Math.min(SCOPE_SHOWN, proofs.length) - 1];
  const first =
    proofs.length > 1 ? [`each of ${proofs.length} choices is taken in turn. With ${scopeText(scope)}:`] : [];
  return { obligations: proofs.reduce((n, each) => n + each.obligations, 0), argument: [...first, ...argument] };
}

/** Grows a box from its least corner, one step of one dimension at a time, for as long as the new scopes are proved. */
async function grown(
  dimensions: readonly Dimension[],
  scopesIn: (box: Box, only?: Dimension) => Scope[],
  run: (scope: Scope, wantsOutline: boolean) => Promise<Outcome>,
): Promise<Finding | undefined> {
  const proofs: Proved[] = [];
  let [isMet, refuted]: [boolean, Finding | undefined] = [false, undefined];
  const covers = async (box: Box, only?: Dimension): Promise<boolean> => {
    const found: Proved[] = [];
    for (const scope of scopesIn(box, only)) {
      const outcome = await run(scope, proofs.length + found.length < SCOPE_SHOWN);
      if (outcome.status === 'refuted') refuted = { status: 'refuted', refutation: outcome.refutation };
      if (outcome.status !== 'proved') return false;
      found.push({ ...outcome, scope });
    }
    isMet ||= found.some((each) => each.isMet);
    proofs.push(...found);
    return true;
  };
  let box: Box = new Map(dimensions.map((each) => [each, each.least]));
  const growing = (await covers(box)) ? [...dimensions] : [];
  for (let next = growing.shift(); next && !refuted; next = growing.shift()) {
    const larger: Box = new Map([...box, [next, (box.get(next) as number) + 1]]);
    if (box.get(next) === next.most || !(await covers(larger, next))) continue;
    box = larger;
    growing.push(next);
  }
  if (refuted || !isMet) return refuted;
  const limits = limitsOf(box);
  return { status: limits.atoms || limits.within ? 'bounded' : 'proved', ...limits, ...summaryOf(proofs) };
}

/** Throws if the prover crashes. */
export async function theoremOfFormula(
  claim: ForAllClaim,
  deadline: number,
  { isMet, fallsBack = true, samples }: FormulaOptions = {},
): Promise<Finding> {
  const cases = new Cases(claim as FormulaClaim);
  const { formula } = cases.claim;
  const classes = formula.sets.find(({ isFixed, isSigns }) => isFixed && !isSigns);
  const written: Scope = { sizes: classes ? { [classes.name]: classes.least } : {}, wholes: {} };
  const starts = classes ? [written, { sizes: {}, wholes: {} }] : [written];
  const effort = claim.expected === 'proved' ? IF_EXPECTED : 1;
  const allowed = ({ steps, patience }: Allowance): Allowance => ({
    steps: effort * steps,
    patience: effort * patience,
  });
  let [reason, done]: [string, readonly string[]] = ['', []];
  for (const scope of classes && classes.least > FEW_CLASSES ? starts.toReversed() : starts) {
    const outcome = await attempt(cases, scope, {
      ...allowed(LIMITS.anySize),
      deadline,
      samples,
      done,
      wantsOutline: true,
    });
    if (outcome.status === 'refuted') return { status: 'refuted', refutation: outcome.refutation };
    if (outcome.status === 'proved' && !isMet && !outcome.isMet) return { status: 'unknown', reason: NO_CASE };
    if (outcome.status === 'proved') return { status: 'proved', ...summaryOf([{ ...outcome, scope }]) };
    [reason, done] = [reason || outcome.reason, outcome.done];
  }

  const scopes = new Scopes(cases);
  const [sizes, wholes] = [fallsBack ? sizeDimensions(formula) : [], scopes.wholeDimensions()];
  let stopped: string | undefined;
  let left = effort * LIMITS.allFixed;
  const run = async (scope: Scope, wantsOutline: boolean): Promise<Outcome> => {
    if (left <= 0 || Date.now() > deadline) {
      stopped ??= `the work allowed ran out at ${scopeText(scope)}`;
      return { status: 'unknown', reason, done, spent: 0 };
    }
    const outcome = await attempt(cases, scope, {
      ...allowed(LIMITS.fixed),
      done,
      wantsOutline,
      deadline,
      samples: samples ?? (wholes.length > 0 ? 6 : undefined),
    });
    if (outcome.status === 'unknown') stopped ??= `with ${scopeText(scope)}, ${outcome.reason}`;
    left -= outcome.spent + STEPS_OF_A_SCOPE;
    return outcome;
  };
  // The fewer sets are fixed, the more a proof says.
  const partly = sizes.length > 1 ? sizes.filter(({ name }) => name !== 'X').map((each) => [each]) : [];
  for (const fixed of [...(sizes.length > 0 ? [[]] : []), ...partly, sizes]) {
    if (fixed.length + wholes.length === 0) continue;
    const found = await grown([...fixed, ...wholes], (box, only) => scopes.within(box, written, only), run);
    // Whole numbers are always taken in turn, so what matters is why that stopped.
    if (found)
      return found.status === 'bounded' ? { ...found, reason: (fixed.length === 0 && stopped) || reason } : found;
  }
  return { status: 'unknown', reason };
}
