// The questions asked of a claim that holds: is each hypothesis needed, and is the bound tight?
import { type Domains, record } from '../domains/compose.ts';
import { rational } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { casesOf, deriveSeed } from '../search/cases.ts';
import { readCase } from '../search/read-case.ts';
import type { Raw } from '../search/shape.ts';
import { shrink } from '../search/shrink.ts';
import { normalHypothesis, type TightSequence } from './claim.ts';
import type { Comparison } from './facts.ts';
import { type Finding, order } from './judge.ts';
import type { ClaimResult, HypothesisResult } from './result.ts';
import { refutes, type Setting, showCase, type Trial, tryCase } from './trial.ts';

/** A search for one case tries this many for each case that the claim itself runs, and stops when it has one. */
export const PATIENCE = 20;
export const SMALL_CASES = 200;

const SEQUENCE_STEPS = [10, 100, 1000];
const CLOSE_TO_ONE = 0.01;

/** A case threw where it should not have. */
export class CaseError extends Error {
  readonly setting: Setting;
  readonly raw: Raw;

  constructor(setting: Setting, raw: Raw) {
    super('a case threw');
    this.setting = setting;
    this.raw = raw;
  }
}

/** An audit met a case that meets every hypothesis and breaks the claim. */
export class Counterexample extends Error {
  readonly raw: Raw;

  constructor(raw: Raw) {
    super('a case failed');
    this.raw = raw;
  }
}

/** Without a hypothesis, a side may be undefined. That is no counterexample, and no fault of the claim. */
export function isFault(trial: Trial, { dropped }: Setting): boolean {
  return trial.outcome === 'threw' && !(dropped !== undefined && trial.thrown instanceof UndefinedError);
}

/** Whatever an audit is looking for, a case that throws or refutes the claim ends it. */
function auditCase(setting: Setting, raw: Raw): Trial {
  const trial = tryCase(setting, raw);
  if (isFault(trial, setting)) throw new CaseError(setting, raw);
  if (setting.dropped === undefined && refutes(trial)) throw new Counterexample(raw);
  return trial;
}

async function findSmallest(
  setting: Setting,
  seed: number,
  runs: number,
  wanted: (trial: Trial) => boolean,
): Promise<Raw | undefined> {
  const isWanted = (raw: Raw): boolean => wanted(auditCase(setting, raw));
  let left = PATIENCE * runs;
  for (const raw of casesOf(setting.domain.shape, { seed, small: Math.min(SMALL_CASES, runs), listUpTo: left })) {
    if (isWanted(raw)) return shrink(setting.domain.shape, raw, isWanted, { sweep: 500 });
    if (--left === 0) break;
  }
  return undefined;
}

/** Drops each hypothesis in turn, and searches among the cases that break it and no other. */
export async function auditHypotheses(setting: Setting, seed: number, runs: number): Promise<HypothesisResult[]> {
  const { forAll, assuming = {} } = setting.claim;
  const results: HypothesisResult[] = [];
  for (const [name, hypothesis] of Object.entries(assuming)) {
    const domain = record({ ...forAll, ...normalHypothesis(hypothesis).without } as Domains);
    const without = { ...setting, domain, dropped: name };
    const found = await findSmallest(without, deriveSeed(seed, 'without', name), runs, refutes);
    results.push(
      found === undefined
        ? { name, needed: 'not-found' }
        : { name, needed: true, counterexample: showCase(without, found) },
    );
  }
  return results;
}

type Tightness = Pick<ClaimResult, 'tight' | 'tightCase' | 'tightAlong'>;
type Bound = Finding & { readonly fact: Comparison };

function boundsIn(findings: readonly Finding[]): Bound[] {
  return findings.filter((finding): finding is Bound => finding.fact.relation === '≤' && !finding.negated);
}

function testedFindings(trial: Trial): readonly Finding[] {
  return trial.outcome === 'judged' && !trial.trivial ? trial.findings : [];
}

export async function auditTightness(setting: Setting, seed: number, runs: number): Promise<Tightness> {
  const { tight, numeric } = setting.claim;
  if (!tight) return {};
  if (tight !== true) return followSequence(setting, tight);
  const attained = (findings: readonly Finding[]): Finding | undefined =>
    boundsIn(findings).find(
      ({ fact }) =>
        order(fact.left, fact.right, numeric?.tolerance) === 0 &&
        order(fact.left, rational(0), numeric?.tolerance) !== 0,
    );
  const found = await findSmallest(
    setting,
    deriveSeed(seed, 'tight'),
    runs,
    (trial) => !!attained(testedFindings(trial)),
  );
  return found === undefined ? { tight: 'not-found' } : { tight: true, tightCase: showCase(setting, found, attained) };
}

/** Along the sequence, the gap between the sides' ratio and 1 must end below 1%, and still be falling fast: it has not stalled. */
function followSequence(setting: Setting, sequence: TightSequence): Tightness {
  const cases = SEQUENCE_STEPS.map((n) => readCase(setting.domain.shape, sequence.at(n), `tight.at(${n})`));
  const gaps = cases.map((raw) => {
    const [bound] = boundsIn(testedFindings(auditCase(setting, raw)));
    if (!bound) return Number.NaN;
    const [left, right] = [bound.fact.left, bound.fact.right].map((side) => rational(side as number).toNumber());
    return Math.abs(1 - left / right);
  });
  const closes = gaps[1] <= gaps[0] / 2 && gaps[2] <= gaps[1] / 5 && gaps[2] < CLOSE_TO_ONE;
  if (!closes) return { tight: 'not-found', tightAlong: sequence.along };
  const tightCase = showCase(setting, cases[cases.length - 1], (findings) => boundsIn(findings)[0]);
  return { tight: true, tightAlong: sequence.along, tightCase };
}
