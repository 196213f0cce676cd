// A formula's theorem: for sets of any size, or failing that for small ones, which is also where Z3 finds counterexamples.
import type { ForAllClaim } from '../../claims/claim.ts';
import type { Finding } from '../finding.ts';
import { attempt, type Limits, type Outcome } from './attempt.ts';
import { Cases, type FormulaClaim } from './cases.ts';
import type { Scope } from './lower/variables.ts';
import { outlineOf } from './outline.ts';
import type { Proof } from './record.ts';
import { type Box, type Dimension, limitsOf, Scopes, sizeDimensions } from './scopes.ts';

export interface FormulaOptions {
  /** Some case is known to meet the hypotheses. */
  readonly isMet?: boolean;
  /** False for no proof with fixed sizes. */
  readonly fallsBack?: boolean;
  readonly samples?: Limits['samples'];
}

/** The work that one attempt may do, and that all attempts with fixed sizes may do together. */
const LIMITS = { anySize: { steps: 7_000_000, hard: 14 }, fixed: { steps: 1_500_000, hard: 3 }, allFixed: 12_000_000 };
/** What an attempt costs beside its algebra. */
const STEPS_OF_A_SCOPE = 40_000;
/** More fixed classes than this are first taken as a set of any size. */
const FEW_CLASSES = 3;
const NO_CASE = 'no case was found that meets the hypotheses';

/** `proofs` has one entry for each choice of what was fixed. */
export type FormulaTheorem = Finding & {
  readonly proofs?: readonly { readonly scope: Scope; readonly proof: Proof }[];
};
type Proofs = NonNullable<FormulaTheorem['proofs']>;

function withProofs(proofs: Proofs): Pick<FormulaTheorem, 'proofs' | 'obligations' | 'argument'> {
  const { scope, proof } = proofs[proofs.length - 1];
  const fixed = [
    ...Object.entries(scope.sizes).map(([name, size]) => `${name === 'Y' ? 'K' : `size(${name})`} = ${size}`),
    ...Object.entries(scope.wholes).map(([name, value]) => `${name} = ${value}`),
  ];
  const first =
    proofs.length > 1 ? [`each of ${proofs.length} choices is taken in turn. With ${fixed.join(', ')}:`] : [];
  return {
    proofs,
    obligations: proofs.reduce((n, each) => n + each.proof.length, 0),
    argument: [...first, ...outlineOf(proof)],
  };
}

/** Grows a box from its least corner, one step of one dimension at a time, for as long as the new scopes are proved. */
async function grown(
  dimensions: readonly Dimension[],
  scopesIn: (box: Box, only?: Dimension) => Scope[],
  run: (scope: Scope) => Promise<Outcome>,
): Promise<FormulaTheorem | undefined> {
  const proofs: Proofs[number][] = [];
  let [isMet, refuted]: [boolean, FormulaTheorem | undefined] = [false, undefined];
  const covers = async (box: Box, only?: Dimension): Promise<boolean> => {
    const found = [];
    for (const scope of scopesIn(box, only)) {
      const outcome = await run(scope);
      if (outcome.status === 'refuted') refuted = { status: 'refuted', refutation: outcome.refutation };
      if (outcome.status !== 'proved') return false;
      found.push({ scope, proof: outcome.proof, isMet: outcome.isMet });
    }
    isMet ||= found.some((each) => each.isMet);
    proofs.push(...found.map(({ scope, proof }) => ({ scope, proof })));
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
  return { status: limits.atoms || limits.within ? 'bounded' : 'proved', ...limits, ...withProofs(proofs) };
}

/** Throws if the prover crashes. */
export async function theoremOfFormula(
  claim: ForAllClaim,
  deadline: number,
  { isMet, fallsBack = true, samples }: FormulaOptions = {},
): Promise<FormulaTheorem> {
  const cases = new Cases(claim as FormulaClaim);
  const { formula } = cases.claim;
  const classes = formula.sets.find(({ isFixed, isSigns }) => isFixed && !isSigns);
  const written: Scope = { sizes: classes ? { [classes.name]: classes.least } : {}, wholes: {} };
  const starts = classes ? [written, { sizes: {}, wholes: {} }] : [written];
  let reason = '';
  for (const scope of classes && classes.least > FEW_CLASSES ? starts.toReversed() : starts) {
    const outcome = await attempt(cases, scope, { ...LIMITS.anySize, deadline, samples });
    if (outcome.status === 'refuted') return { status: 'refuted', refutation: outcome.refutation };
    if (outcome.status === 'proved' && !isMet && !outcome.isMet) return { status: 'unknown', reason: NO_CASE };
    if (outcome.status === 'proved') return { status: 'proved', ...withProofs([{ scope, proof: outcome.proof }]) };
    reason ||= outcome.reason;
  }

  const scopes = new Scopes(cases);
  const [sizes, wholes] = [fallsBack ? sizeDimensions(formula) : [], scopes.wholeDimensions()];
  let left = LIMITS.allFixed;
  const run = async (scope: Scope): Promise<Outcome> => {
    if (left <= 0 || Date.now() > deadline) return { status: 'unknown', reason, spent: 0 };
    const outcome = await attempt(cases, scope, {
      ...LIMITS.fixed,
      deadline,
      samples: samples ?? (wholes.length > 0 ? 6 : undefined),
    });
    left -= outcome.spent + STEPS_OF_A_SCOPE;
    return outcome;
  };
  // The fewer sets are fixed, the more a proof says.
  const partly = sizes.length > 1 ? sizes.filter(({ name }) => name !== 'X').map((each) => [each]) : [];
  for (const fixed of [...(sizes.length > 0 ? [[]] : []), ...partly, sizes]) {
    if (fixed.length + wholes.length === 0) continue;
    const found = await grown([...fixed, ...wholes], (box, only) => scopes.within(box, written, only), run);
    if (found) return found.status === 'bounded' ? { ...found, reason } : found;
  }
  return { status: 'unknown', reason };
}
