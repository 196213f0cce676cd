import { Rational } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { deriveSeed } from '../search/cases/cases.ts';
import { readCase } from '../search/cases/read-case.ts';
import type { Raw } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import { auditHypotheses, auditTightness, Decisive } from './audit.ts';
import { CaseSearch, DEFAULT_RUNS, PATIENCE, refutation, SMALL_CASES } from './case-search.ts';
import type { Claim, ForAllClaim } from './claim.ts';
import { SearchCoverage } from './coverage.ts';
import { exactSides, type Judgement, order } from './judge.ts';
import { CASE_VERSION, type ClaimResult, describeThrown, errorResult, headingOf, type SavedCase } from './result.ts';
import { showCase } from './show-case.ts';
import { simulateClaim } from './simulate.ts';
import { refutes, type Setting, tryCase } from './trial.ts';

export interface VerifyOptions {
  /** 1 by default. Each claim derives its own seed from this and its id. */
  readonly seed?: number;
  /** Cases for a claim that does not set its own `runs`; one that does is scaled in proportion. 1,000 by default. */
  readonly runs?: number;
  /** Run simulations at their full power. */
  readonly thorough?: boolean;
  /** False leaves out the guided search, so that only listed and random cases are tried. */
  readonly guided?: boolean;
}

const ROUNDING = { tolerance: 1e-12 };

export function checkRuns(runs: number): void {
  if (!Number.isInteger(runs) || runs < 1) throw new RangeError(`runs must be a positive whole number, not ${runs}`);
}

/** Judges one claim. A claim that throws gets the verdict `error`. */
export async function verifyClaim(
  claim: Claim,
  options: VerifyOptions = {},
  onCase?: () => void,
): Promise<ClaimResult> {
  const { seed = 1, runs = DEFAULT_RUNS, thorough = false, guided = true } = options;
  checkRuns(runs);
  const ownSeed = deriveSeed(seed, claim.id);
  try {
    if ('statistical' in claim) return simulateClaim(claim, ownSeed, thorough);
    const ownRuns = Math.ceil(((claim.runs ?? DEFAULT_RUNS) * runs) / DEFAULT_RUNS);
    return await searchClaim({ claim, domain: claim.domain, guided, onCase }, ownSeed, ownRuns);
  } catch (thrown) {
    return errorResult(headingOf(claim), describeThrown(thrown));
  }
}

function resultOf(claim: ForAllClaim, verdict: ClaimResult['verdict'], cases: number): ClaimResult {
  return { ...headingOf(claim), verdict, cases, distinctCases: cases, numeric: claim.numeric, hypotheses: [] };
}

function stopAt(found: Raw | undefined): void {
  if (found !== undefined) throw new Decisive(found);
}

async function searchClaim(setting: Setting, seed: number, runs: number): Promise<ClaimResult> {
  const { claim } = setting;
  const wanted = claim.expected === 'refuted' ? PATIENCE * runs : runs;
  const coverage = new SearchCoverage(setting);
  const search = new CaseSearch(setting, refutation(setting), {
    seed,
    small: Math.min(SMALL_CASES, Math.ceil(runs / 5)),
    listUpTo: wanted,
    onTrial(raw, trial, drawn) {
      if (trial.outcome === 'threw') throw new Decisive(raw);
      if (trial.outcome === 'judged') coverage.note(raw, trial, drawn);
    },
  });
  const drawUpTo = (cases: number): Raw | undefined =>
    search.draw(() => coverage.cases >= cases || search.tries >= PATIENCE * cases);
  /** A choice that few cases have, or that few runs were asked for, must not make a claim vacuous by chance. */
  const drawMissingChoices = (): Raw | undefined => {
    const limit = search.tries + PATIENCE * DEFAULT_RUNS;
    const isEnough = (): boolean => !coverage.lacksChoice || search.tries >= limit;
    return search.draw(isEnough, (raw) => coverage.hasNewChoice(raw));
  };

  try {
    stopAt(drawUpTo(runs) ?? drawMissingChoices() ?? search.guided(runs) ?? drawUpTo(wanted));
    const exhaustive = search.isExhaustive;
    const held = (): ClaimResult => ({
      ...resultOf(claim, 'holds', 0),
      ...coverage.counts,
      ...coverage.findings,
      exhaustive,
    });
    const reason = coverage.shortfall(exhaustive ? undefined : runs);
    if (reason) return { ...held(), verdict: 'vacuous', reason };
    // More runs make the search for a counterexample longer. The audits need no more than they have.
    const auditRuns = Math.min(runs, DEFAULT_RUNS);
    const hypotheses = await auditHypotheses(setting, seed, auditRuns);
    // A hypothesis that is a little too weak still admits the counterexample that shows it to be needed.
    for (const { counterexample } of hypotheses) {
      if (counterexample) stopAt(search.approach(runs, counterexample.case?.values as Raw));
    }
    const tightness = await auditTightness(setting, seed, auditRuns);
    const example = claim.construct && coverage.first !== undefined ? showCase(setting, coverage.first) : undefined;
    return { ...held(), hypotheses, ...tightness, example };
  } catch (thrown) {
    if (!(thrown instanceof Decisive)) throw thrown;
    const result = await decidedBy(setting, thrown.raw);
    return result.verdict === 'refuted' ? { ...result, ...coverage.counts } : result;
  }
}

/** The verdict that a case from elsewhere brings about, if it breaks the claim when it is judged exactly. */
export async function refutedBy(claim: ForAllClaim, raw: Raw): Promise<ClaimResult | undefined> {
  const setting = { claim, domain: claim.domain };
  return refutes(tryCase(setting, raw)) ? decidedBy(setting, raw) : undefined;
}

/** The verdict on a case that threw or failed, with the simplest case that does the same. */
async function decidedBy(setting: Setting, raw: Raw): Promise<ClaimResult> {
  const throws = (each: Raw): boolean => tryCase(setting, each).outcome === 'threw';
  const isAlike = throws(raw) ? throws : (each: Raw): boolean => refutes(tryCase(setting, each));
  const result = judgedAlone(setting, await shrink(setting.domain.shape, raw, isAlike));
  if (result.verdict === 'refuted' || result.verdict === 'error') return result;
  return errorResult(
    headingOf(setting.claim),
    'a case failed and then passed: a check must not be random or keep state',
  );
}

function judgedAlone(setting: Setting, raw: Raw): ClaimResult {
  const { claim } = setting;
  const trial = tryCase(setting, raw);
  if (trial.outcome === 'skipped') {
    return { ...resultOf(claim, 'vacuous', 0), reason: 'the case does not meet the hypotheses' };
  }
  const shown = showCase(setting, raw);
  if (trial.outcome === 'threw') {
    const advice =
      trial.thrown instanceof UndefinedError ? '. Leave such cases out, with `assuming` or `bothClasses: true`' : '';
    return { ...errorResult(headingOf(claim), describeThrown(trial.thrown) + advice), counterexample: shown };
  }
  if (trial.holds) return { ...resultOf(claim, 'holds', 1), example: shown };
  const reason = claim.numeric ? undefined : roundingHint(trial);
  return { ...resultOf(claim, 'refuted', 1), counterexample: shown, reason };
}

/** A decimal in a formula is a double, and the logistic and exponential losses are rounded. Either can fail by a hair. */
function roundingHint({ findings }: Judgement): string | undefined {
  const fact = findings.at(-1)?.fact;
  if (!fact || fact.relation === 'in') return undefined;
  if (![fact.left, fact.right].every((side) => side instanceof Rational || typeof side === 'number')) return undefined;
  const [left, right] = exactSides(fact.left, fact.right);
  if (left.eq(right) || order(left, right, ROUNDING) !== 0) return undefined;
  const gap = left.sub(right).abs().toNumber().toExponential(1);
  return `the sides differ by only ${gap}. If the check has a decimal, as in p.mul(0.3), that is a double and not 3/10: write '0.3'. If it has logistic or exponential loss, which are rounded, declare numeric: { tolerance, reason }`;
}

/** Judges a claim on one saved case. Throws if the case does not belong to the claim. */
export function replayCase(claim: Claim, saved: unknown): ClaimResult {
  if ('statistical' in claim) throw new Error(`${claim.id} is a simulation: replay it with --seed, not --case`);
  const { version, values } = Object(saved) as Partial<SavedCase>;
  if (version !== CASE_VERSION) {
    throw new Error(`the case has version ${version ?? 'none'}, and this noisecheck reads version ${CASE_VERSION}`);
  }
  return judgedAlone({ claim, domain: claim.domain }, readCase(claim.domain.shape, values, 'values'));
}
