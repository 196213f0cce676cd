// The search for a counterexample to one claim, and the audits of a claim that holds.
import { deriveSeed } from '../search/cases/cases.ts';
import type { Raw } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import { auditHypotheses, auditTightness, Decisive } from './audit.ts';
import { CaseSearch, DEFAULT_RUNS, PATIENCE, refutation, SMALL_CASES } from './case-search.ts';
import type { Claim } from './claim.ts';
import { SearchCoverage } from './coverage.ts';
import { amongLargeSets } from './large-sets.ts';
import { type ClaimResult, describeThrown, errorResult, headingOf } from './result.ts';
import { showCase } from './show-case.ts';
import { simulateClaim } from './simulate.ts';
import { hasFloor, SmallSides } from './small-sides.ts';
import type { Setting } from './trial.ts';
import { decidedBy, resultOf } from './verdict.ts';

export { refutedBy, replayCase } from './verdict.ts';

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

const ONLY_THE_FLOOR =
  'only the absolute tolerance saves this case, whose sides are tiny but differ by more than rounding. Declare ' +
  'numeric: { relative: true, … } to judge them, or absolute: true if differences that small do not matter, as when a side is what is left of a subtraction';
const SEEMS_TIED =
  'in this case, sides that must differ agree to 150 digits. They are most likely equal, which no number of digits can prove. ' +
  'Allow equality, or leave such cases out with an "assume" line';
/** Each case that it tries takes dozens of neighbours. */
const SHRINKING_EXCUSED = { isSpent: (calls: number): boolean => calls >= 200 };

/** A formula is quick to judge, so its search is repeated while a bound is close to failing and not yet attained. */
const ROUNDS = 3;
const APPROACHED = 1e-6;
const isPromising = (ratio: number): boolean => ratio > 0.6 && ratio < 1 - 1e-7;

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

function stopAt(found: Raw | undefined): void {
  if (found !== undefined) throw new Decisive(found);
}

async function searchClaim(setting: Setting, seed: number, runs: number): Promise<ClaimResult> {
  const { claim } = setting;
  const wanted = claim.expected === 'refuted' ? PATIENCE * runs : runs;
  const coverage = new SearchCoverage(setting);
  const smallSides = hasFloor(claim.numeric) ? new SmallSides(setting, claim.numeric) : undefined;
  let withinRounding: Raw | undefined;
  const search = new CaseSearch(setting, refutation(setting), {
    seed,
    small: Math.min(SMALL_CASES, Math.ceil(runs / 5)),
    listUpTo: wanted,
    onTrial(raw, trial, drawn) {
      if (trial.outcome === 'threw') throw new Decisive(raw);
      if (trial.outcome === 'skipped') return coverage.noteSkipped(trial.tooCostly);
      coverage.note(raw, trial, drawn);
      smallSides?.note(raw, trial);
      // A search for extremes would find the limits of any tolerance.
      if (trial.isRounding && (drawn || !claim.numeric)) withinRounding ??= raw;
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
    stopAt(drawUpTo(runs) ?? drawMissingChoices());
    for (let round = 0; round === 0 || (claim.hooks && round < ROUNDS && isPromising(coverage.closestRatio)); round++) {
      stopAt(search.guided(runs));
      stopAt(
        await amongLargeSets(setting, deriveSeed(seed, 'large', round), runs, (trial) => coverage.noteExtent(trial)),
      );
    }
    stopAt(drawUpTo(wanted) ?? withinRounding);
    const exhaustive = search.isExhaustive && !coverage.skippedCostly;
    const held = (): ClaimResult => ({
      ...resultOf(claim, 'holds', 0),
      ...coverage.counts,
      ...coverage.findings,
      exhaustive,
    });
    const { suspect } = coverage;
    if (suspect !== undefined) {
      const counterexample = showCase(setting, suspect);
      return {
        ...held(),
        exhaustive: false,
        verdict: 'vacuous',
        reason: SEEMS_TIED,
        counterexample,
        closest: undefined,
      };
    }
    const reason = coverage.shortfall(search.isExhaustive ? undefined : runs);
    if (reason) return { ...held(), verdict: 'vacuous', reason };
    const excused = smallSides?.result;
    if (excused) {
      const smallest = await shrink(setting.domain.shape, excused.raw, excused.isAlike, SHRINKING_EXCUSED);
      const counterexample = showCase(setting, smallest, excused.blamed(smallest));
      return { ...held(), verdict: 'vacuous', reason: ONLY_THE_FLOOR, counterexample, closest: undefined };
    }
    // More runs make the search for a counterexample longer. The audits need no more than they have.
    const auditRuns = Math.min(runs, DEFAULT_RUNS);
    const audited = await auditHypotheses(setting, seed, auditRuns);
    // A hypothesis that is a little too weak still admits the counterexample that shows it to be needed.
    for (const { raw } of audited) if (raw !== undefined) stopAt(search.approach(runs, raw));
    const hypotheses = audited.map(({ raw: _, ...result }) => result);
    const tightness = await auditTightness(setting, seed, auditRuns);
    const { closest } = coverage.findings;
    // If a formula gives no sequence to follow, the search's own closest case stands for one.
    const isApproached =
      claim.hooks && claim.tight === true && tightness.tight === 'not-found' && coverage.closestRatio > 1 - APPROACHED;
    const approached =
      isApproached &&
      ({ tight: true, tightCase: closest, closest: undefined, tightAlong: 'a limit is neared' } as const);
    const example = claim.construct && coverage.first !== undefined ? showCase(setting, coverage.first) : undefined;
    return { ...held(), hypotheses, ...tightness, ...approached, example };
  } catch (thrown) {
    if (!(thrown instanceof Decisive)) throw thrown;
    const result = await decidedBy(setting, thrown.raw);
    return result.verdict === 'refuted' ? { ...result, ...coverage.counts } : result;
  }
}
