// The questions asked of a claim that holds: is each hypothesis needed, and is the bound tight?
import type { Check } from '../logic/check.ts';
import { deriveSeed } from '../search/cases/cases.ts';
import type { Raw } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import { CaseSearch, type CaseSearchOptions, type Goal, PATIENCE, refutation, SMALL_CASES } from './case-search.ts';
import type { TightSequence } from './claim.ts';
import { gapsIn } from './gaps.ts';
import { type Bound, boundsIn, type Finding } from './judge.ts';
import { plainest } from './plainest.ts';
import { type ClaimResult, describeThrown, type HypothesisResult } from './result.ts';
import { showCase } from './show-case.ts';
import { differenceOf, NO_TOLERANCE, order, ratioOf } from './sides.ts';
import { refutes, type Setting, type Trial, tryCase } from './trial.ts';

const SEQUENCE_STEPS = [10, 100, 1000];
const CLOSE_TO_ONE = 0.01;
/** A case with logarithms may cost ten that stay in fractions. */
const CERTIFIED_PATIENCE = 4;
const SHRINKING = { sweep: 500 };

/** A case that meets every hypothesis threw, or broke the claim. It ends whatever search met it. */
export class Decisive extends Error {
  readonly raw: Raw;

  constructor(raw: Raw) {
    super('a case decided the verdict');
    this.raw = raw;
  }
}

function stopIfDecisive(raw: Raw, trial: Trial): Trial {
  if (trial.outcome === 'threw' || refutes(trial)) throw new Decisive(raw);
  return trial;
}

async function findSmallest(
  setting: Setting,
  goal: Goal,
  { seed, runs, onTrial }: { seed: number; runs: number } & Pick<CaseSearchOptions, 'onTrial'>,
): Promise<Raw | undefined> {
  const most = (setting.claim.hooks?.evidence === 'certified' ? CERTIFIED_PATIENCE : PATIENCE) * runs;
  const search = new CaseSearch(setting, goal, { seed, small: Math.min(SMALL_CASES, runs), listUpTo: most, onTrial });
  const found =
    search.draw(() => search.tries >= runs) ?? search.guided(runs) ?? search.draw(() => search.tries >= most);
  const isMet = (raw: Raw): boolean => {
    const trial = tryCase(setting, raw);
    onTrial(raw, trial);
    return trial.outcome === 'judged' && goal.isMet(trial);
  };
  return found === undefined ? undefined : shrink(setting.domain.shape, found, isMet, SHRINKING);
}

/** With its counterexample as the search has it. */
type Audited = HypothesisResult & { readonly raw?: Raw };

/** Searches among the cases that break this hypothesis and no other. */
async function auditHypothesis(setting: Setting, name: string, seed: number, runs: number): Promise<Audited> {
  let threw: Raw | undefined;
  const onTrial = (raw: Raw, { outcome }: Trial): void => {
    if (outcome === 'threw') threw ??= raw;
  };
  const found = await findSmallest(setting, refutation(setting), { seed, runs, onTrial });
  if (found !== undefined) {
    const raw = setting.claim.hooks ? plainest(setting, setting.claim.hooks, found) : found;
    return { name, needed: true, counterexample: showCase(setting, raw), raw };
  }
  if (threw === undefined) return { name, needed: 'not-found' };
  // The claim says nothing of such a case, so whatever is thrown there is no fault of the claim.
  const raw = await shrink(
    setting.domain.shape,
    threw,
    (each) => tryCase(setting, each).outcome === 'threw',
    SHRINKING,
  );
  const { thrown } = tryCase(setting, raw) as { thrown?: unknown };
  const reason = setting.claim.hooks ? (thrown as Error).message : describeThrown(thrown);
  return { name, needed: 'not-found', undefinedWithout: { ...showCase(setting, raw), reason } };
}

export async function auditHypotheses(setting: Setting, seed: number, runs: number): Promise<Audited[]> {
  const results: Audited[] = [];
  for (const name in setting.claim.assuming) {
    if (setting.claim.hooks?.unaudited.includes(name)) continue;
    const without = { ...setting, domain: setting.claim.domainWithout(name), dropped: name };
    results.push(await auditHypothesis(without, name, deriveSeed(seed, 'without', name), runs));
  }
  return results;
}

type Tightness = Pick<ClaimResult, 'tight' | 'tightCase' | 'tightAlong'>;

const asEquation = ({ fact }: Bound): Check => ({ ...fact, relation: '=' });

function testedFindings(trial: Trial): readonly Finding[] {
  return trial.outcome === 'judged' && !trial.trivial ? trial.findings : [];
}

export async function auditTightness(setting: Setting, seed: number, runs: number): Promise<Tightness> {
  const { tight, numeric } = setting.claim;
  if (!tight) return {};
  if (tight !== true) return followSequence(setting, tight);
  const isZero = ({ fact }: Bound): boolean =>
    'difference' in fact ? fact.difference.isVoid : order(fact.left, 0, numeric ?? NO_TOLERANCE) === 0;
  const attained = (findings: readonly Finding[]): Finding | undefined =>
    boundsIn(findings).find((bound) => !differenceOf(bound.fact, numeric).sign && !isZero(bound));
  const goal: Goal = {
    isMet: (trial) => attained(testedFindings(trial)) !== undefined,
    gapsIn(trial) {
      const checks = boundsIn(testedFindings(trial)).map((bound): Check => [!isZero(bound), asEquation(bound)]);
      return { ...gapsIn({ relation: 'or', checks }, true, numeric), isClearlyMet: true };
    },
  };
  const onTrial: CaseSearchOptions['onTrial'] = (raw, trial, drawn) => {
    const mayBeRounding = !drawn && numeric && trial.outcome === 'judged';
    if (!mayBeRounding || refutation(setting).gapsIn(trial).isClearlyMet) stopIfDecisive(raw, trial);
  };
  const found = await findSmallest(setting, goal, { seed: deriveSeed(seed, 'tight'), runs, onTrial });
  return found === undefined ? { tight: 'not-found' } : { tight: true, tightCase: showCase(setting, found, attained) };
}

/** Along the sequence, the gap between the sides' ratio and 1 must end below 1%, and still be falling fast: it has not stalled. */
function followSequence(setting: Setting, sequence: TightSequence): Tightness {
  const cases = SEQUENCE_STEPS.map((n) => setting.domain.open(sequence.at(n), `tight.at(${n})`));
  const gaps = cases.map((raw) => {
    const [bound] = boundsIn(testedFindings(stopIfDecisive(raw, tryCase(setting, raw))));
    if (!bound) return Number.NaN;
    return Math.abs(1 - ratioOf(differenceOf(bound.fact, undefined)));
  });
  const closes = gaps[1] <= gaps[0] / 2 && gaps[2] <= gaps[1] / 5 && gaps[2] < CLOSE_TO_ONE;
  if (!closes) return { tight: 'not-found', tightAlong: sequence.along };
  const tightCase = showCase(setting, cases[cases.length - 1], (findings) => boundsIn(findings)[0]);
  return { tight: true, tightAlong: sequence.along, tightCase };
}
