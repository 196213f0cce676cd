import { Rational, rational } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { casesOf, deriveSeed, isListedWhole } from '../search/cases.ts';
import { readCase } from '../search/read-case.ts';
import type { Raw } from '../search/shape.ts';
import { shrink } from '../search/shrink.ts';
import { auditHypotheses, auditTightness, CaseError, Counterexample, isFault, PATIENCE, SMALL_CASES } from './audit.ts';
import type { Claim, ForAllClaim } from './claim.ts';
import { type Judgement, order } from './judge.ts';
import { CASE_VERSION, type ClaimResult, describeThrown, errorResult, headingOf, type SavedCase } from './result.ts';
import { simulateClaim } from './simulate.ts';
import { ask, refutes, type Setting, showCase, tryCase } from './trial.ts';

export interface VerifyOptions {
  /** 1 by default. Each claim derives its own seed from this and its id. */
  readonly seed?: number;
  /** Cases for a claim that does not set its own `runs`; one that does is scaled in proportion. 1,000 by default. */
  readonly runs?: number;
  /** Run simulations at their full power. */
  readonly thorough?: boolean;
}

const DEFAULT_RUNS = 1000;
/** Fewer non-trivial cases than this share of those asked for, or fewer of a named kind, make a claim vacuous. */
const LEAST_NON_TRIVIAL = 0.05;
const LEAST_REACHED = 0.005;
const ROUNDING = 1e-12;

/** Judges one claim. A claim that throws gets the verdict `error`. */
export async function verifyClaim(
  claim: Claim,
  options: VerifyOptions = {},
  onCase?: () => void,
): Promise<ClaimResult> {
  const { seed = 1, runs = DEFAULT_RUNS, thorough = false } = options;
  if (!Number.isInteger(runs) || runs < 1) throw new RangeError(`runs must be a positive whole number, not ${runs}`);
  const ownSeed = deriveSeed(seed, claim.id);
  try {
    if ('statistical' in claim) return simulateClaim(claim, ownSeed, thorough);
    const ownRuns = Math.ceil(((claim.runs ?? DEFAULT_RUNS) * runs) / DEFAULT_RUNS);
    return await search({ claim, domain: claim.domain, onCase }, ownSeed, ownRuns);
  } catch (thrown) {
    if (!(thrown instanceof CaseError)) return errorResult(headingOf(claim), describeThrown(thrown));
    const { setting, raw } = thrown;
    return threwOn(
      setting,
      await shrink(setting.domain.shape, raw, (simpler) => isFault(tryCase(setting, simpler), setting)),
    );
  }
}

function threwOn(setting: Setting, raw: Raw): ClaimResult {
  const trial = tryCase(setting, raw);
  let reason = 'it threw once and then did not: a check must not depend on earlier cases';
  if (trial.outcome === 'threw') {
    reason = describeThrown(trial.thrown);
    if (trial.thrown instanceof UndefinedError)
      reason += '. Leave such cases out, with `assuming` or `bothClasses: true`';
  }
  if (setting.dropped !== undefined) reason += ` (without the hypothesis "${setting.dropped}")`;
  return { ...errorResult(headingOf(setting.claim), reason), counterexample: showCase(setting, raw) };
}

function resultOf(claim: ForAllClaim, verdict: ClaimResult['verdict'], cases: number): ClaimResult {
  return { ...headingOf(claim), verdict, cases, numeric: claim.numeric, hypotheses: [] };
}

async function search(setting: Setting, seed: number, runs: number): Promise<ClaimResult> {
  const { claim, domain } = setting;
  const wanted = claim.expected === 'refuted' ? PATIENCE * runs : runs;
  const plan = { seed, small: Math.min(SMALL_CASES, Math.ceil(runs / 5)), listUpTo: wanted };
  const exhaustive = isListedWhole(domain.shape, plan);
  const reached = Object.entries(claim.reaches ?? {}).map(([name, condition]) => ({ name, condition, count: 0 }));
  let [tries, cases, nonTrivialCases] = [0, 0, 0];
  let first: Raw | undefined;

  for (const raw of casesOf(domain.shape, plan)) {
    const trial = tryCase(setting, raw);
    if (trial.outcome === 'threw') throw new CaseError(setting, raw);
    if (trial.outcome === 'judged') {
      cases++;
      if (!trial.holds) return refuted(setting, raw, cases);
      if (!trial.trivial) {
        nonTrivialCases++;
        first ??= raw;
        for (const kind of reached) if (ask(kind.condition, trial.values, kind.name)) kind.count++;
      }
    }
    if (!exhaustive && (cases === wanted || ++tries === PATIENCE * wanted)) break;
  }

  const counted = { ...resultOf(claim, 'holds', cases), nonTrivialCases, exhaustive };
  const enough = (count: number, share: number): boolean => count >= (exhaustive ? 1 : share * runs);
  const missed = reached.find(({ count }) => !enough(count, LEAST_REACHED));
  if (!enough(nonTrivialCases, LEAST_NON_TRIVIAL)) {
    const reason = `${cases} cases met the hypotheses, and only ${nonTrivialCases} of them were non-trivial`;
    return { ...counted, verdict: 'vacuous', reason };
  }
  if (missed) return { ...counted, verdict: 'vacuous', reason: `only ${missed.count} cases reached "${missed.name}"` };
  // More runs make the search for a counterexample longer. The audits need no more than they have.
  const auditRuns = Math.min(runs, DEFAULT_RUNS);
  try {
    return {
      ...counted,
      hypotheses: await auditHypotheses(setting, seed, auditRuns),
      ...(await auditTightness(setting, seed, auditRuns)),
      example: claim.construct && first !== undefined ? showCase(setting, first) : undefined,
    };
  } catch (thrown) {
    if (thrown instanceof Counterexample) return refuted(setting, thrown.raw, cases + 1);
    throw thrown;
  }
}

/** The verdict that a case from elsewhere brings about, if it breaks the claim when it is judged exactly. */
export async function refutedBy(claim: ForAllClaim, raw: Raw): Promise<ClaimResult | undefined> {
  const setting = { claim, domain: claim.domain };
  return refutes(tryCase(setting, raw)) ? refuted(setting, raw, 1) : undefined;
}

async function refuted(setting: Setting, raw: Raw, cases: number): Promise<ClaimResult> {
  const smallest = await shrink(setting.domain.shape, raw, (simpler) => refutes(tryCase(setting, simpler)));
  const trial = tryCase(setting, smallest);
  if (trial.outcome !== 'judged' || trial.holds) {
    return errorResult(
      headingOf(setting.claim),
      'a case failed and then passed: a check must not be random or keep state',
    );
  }
  return {
    ...resultOf(setting.claim, 'refuted', cases),
    counterexample: showCase(setting, smallest),
    reason: setting.claim.numeric ? undefined : roundingHint(trial),
  };
}

/** The logistic and exponential losses are rounded, so an exact claim about their shape fails by a hair. */
function roundingHint({ findings }: Judgement): string | undefined {
  const fact = findings.at(-1)?.fact;
  if (!fact || fact.relation === 'in') return undefined;
  const sides = [fact.left, fact.right];
  if (!sides.every((side) => side instanceof Rational || typeof side === 'number')) return undefined;
  const gap = rational(sides[0]).sub(sides[1]).abs();
  if (gap.eq(0) || order(sides[0], sides[1], ROUNDING) !== 0) return undefined;
  return `the sides differ by only ${gap.toNumber().toExponential(1)}. If that is rounding, as in logistic or exponential loss, declare numeric: { tolerance, reason }`;
}

/** Judges a claim on one saved case. Throws if the case does not belong to the claim. */
export function replayCase(claim: Claim, saved: unknown): ClaimResult {
  if ('statistical' in claim) throw new Error(`${claim.id} is a simulation: replay it with --seed, not --case`);
  const { version, values } = Object(saved) as Partial<SavedCase>;
  if (version !== CASE_VERSION) {
    throw new Error(`the case has version ${version ?? 'none'}, and this noisecheck reads version ${CASE_VERSION}`);
  }
  const setting = { claim, domain: claim.domain };
  const raw = readCase(claim.domain.shape, values, 'values');
  const trial = tryCase(setting, raw);
  if (trial.outcome === 'threw') return threwOn(setting, raw);
  if (trial.outcome === 'skipped') {
    return { ...resultOf(claim, 'vacuous', 0), reason: 'the case does not meet the hypotheses' };
  }
  const shown = showCase(setting, raw);
  return trial.holds
    ? { ...resultOf(claim, 'holds', 1), example: shown }
    : { ...resultOf(claim, 'refuted', 1), counterexample: shown };
}
