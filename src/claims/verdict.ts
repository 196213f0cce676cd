// The verdict that one case brings about.
import { UndefinedError } from '../exact/undefined-error.ts';
import { measureCase } from '../search/cases/measure.ts';
import type { Raw } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import type { Claim, ForAllClaim } from './claim.ts';
import { plainest } from './plainest.ts';
import { CASE_VERSION, type ClaimResult, describeThrown, errorResult, headingOf, type SavedCase } from './result.ts';
import { showCase } from './show-case.ts';
import { UndeclaredDoubles } from './sides.ts';
import { type Setting, type Trial, tryCase } from './trial.ts';

/** A formula's sets may hold hundreds, so its shrinking is paid for by the value, with a charge for each case. */
const [MOST_WORK, LEAST_WORK] = [250_000, 10];

export function resultOf(claim: ForAllClaim, verdict: ClaimResult['verdict'], cases: number): ClaimResult {
  return { ...headingOf(claim), verdict, cases, distinctCases: cases, numeric: claim.numeric, hypotheses: [] };
}

/** What is wrong with a case, if anything is. */
function faultOf(trial: Trial): 'throws' | 'fails' | 'rounding' | undefined {
  if (trial.outcome !== 'judged') return trial.outcome === 'threw' ? 'throws' : undefined;
  return trial.isRounding ? 'rounding' : trial.holds ? undefined : 'fails';
}

/** The verdict that a case from elsewhere brings about, if the claim fails or throws on it. */
export async function refutedBy(claim: ForAllClaim, raw: Raw): Promise<ClaimResult | undefined> {
  const setting = { claim, domain: claim.domain };
  return faultOf(tryCase(setting, raw)) ? decidedBy(setting, raw) : undefined;
}

/** The verdict on a case with a fault, with the simplest case that has the same. */
export async function decidedBy(setting: Setting, raw: Raw): Promise<ClaimResult> {
  const fault = faultOf(tryCase(setting, raw));
  if (fault) {
    // A failure that doubles can show need not be traded for one that takes long to see.
    const needsDigits = faultOf(tryCase(setting, raw, () => false)) !== fault;
    let work = 0;
    const isAlike = (each: Raw): boolean => {
      const trial = tryCase(setting, each, () => needsDigits);
      work += LEAST_WORK + measureCase(setting.domain.shape, each).values;
      return faultOf(trial) === fault;
    };
    const budget = setting.claim.hooks && { isSpent: () => work >= MOST_WORK };
    const smallest = await shrink(setting.domain.shape, raw, isAlike, budget);
    const { hooks } = setting.claim;
    const result = judgedAlone(setting, hooks && fault === 'fails' ? plainest(setting, hooks, smallest) : smallest);
    if (result.verdict === 'refuted' || result.verdict === 'error') return result;
  }
  const reason = 'a case failed and then passed: a check must not be random or keep state';
  return errorResult(headingOf(setting.claim), reason);
}

function roundingAdvice({ numeric }: ForAllClaim): string {
  const cure = numeric
    ? 'Return atMost or equal, which get the tolerance, and declare one that covers the rounding; lessThan and booleans get none'
    : "Declare numeric: { tolerance, reason } and return atMost or equal, keep to Rationals and text such as '1/3', or state the claim as a formula";
  return `this case fails by no more than the rounding of its doubles, so it decides nothing. ${cure}`;
}

function whyThrown({ hooks }: ForAllClaim, thrown: unknown): string {
  if (!(thrown instanceof UndefinedError)) return describeThrown(thrown);
  if (hooks) return `${thrown.message}. Leave such cases out, with an "assume" line or a narrower range`;
  return `${describeThrown(thrown)}. Leave such cases out, with \`assuming\` or \`bothClasses: true\``;
}

function judgedAlone(setting: Setting, raw: Raw): ClaimResult {
  const { claim } = setting;
  const trial = tryCase(setting, raw);
  if (trial.outcome === 'skipped') {
    return { ...resultOf(claim, 'vacuous', 0), reason: trial.tooCostly ?? 'the case does not meet the hypotheses' };
  }
  const shown = showCase(setting, raw);
  if (trial.outcome === 'threw') {
    const evidence = trial.thrown instanceof UndeclaredDoubles && { evidence: 'numeric' as const };
    return { ...errorResult(headingOf(claim), whyThrown(claim, trial.thrown)), ...evidence, counterexample: shown };
  }
  const isRounded = trial.doubles === 'doubles' || (trial.doubles && trial.truth === false);
  const evidence = isRounded ? { evidence: 'numeric' as const } : {};
  if (trial.isRounding)
    return { ...errorResult(headingOf(claim), roundingAdvice(claim)), ...evidence, counterexample: shown };
  if (trial.isUndecided)
    return {
      ...resultOf(claim, 'vacuous', 1),
      reason: 'sides that must differ could not be told apart',
      example: shown,
    };
  if (trial.holds) return { ...resultOf(claim, 'holds', 1), ...evidence, example: shown };
  return { ...resultOf(claim, 'refuted', 1), ...evidence, counterexample: shown };
}

/** Judges a claim on one saved case. Throws if the case does not belong to the claim. */
export function replayCase(claim: Claim, saved: unknown): ClaimResult {
  if ('statistical' in claim) throw new Error(`${claim.id} is a simulation: replay it with --seed, not --case`);
  const { version, values } = Object(saved) as Partial<SavedCase>;
  if (version !== CASE_VERSION) {
    throw new Error(`the case has version ${version ?? 'none'}, and this noisecheck reads version ${CASE_VERSION}`);
  }
  return judgedAlone({ claim, domain: claim.domain }, claim.domain.open(values));
}
