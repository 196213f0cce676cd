import { record } from '../../domains/compose.ts';
import { oneOf } from '../../domains/scalars.ts';
import { criticalValue } from '../../numeric/gaussian.ts';
import { binomialTail } from '../../numeric/majority.ts';
import { acceptedCounts, boundary, POWER } from '../../numeric/rate-test.ts';
import { sumOf } from '../../numeric/shares.ts';
import { deriveSeed } from '../../search/cases/cases.ts';
import { mapFields } from '../../search/cases/shape.ts';
import type { Value } from '../contract/answer.ts';
import { between, type Conventions, meant, weaker } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { type Fault, type Probe, type Search, searchOf } from '../contract/probe.ts';
import { tierOf } from '../contract/tiers.ts';
import { drawnBy, seeds } from '../inputs/numbers.ts';
import {
  errorsOf,
  estimated,
  type JudgedStudy,
  outcomesOf,
  REPEATS,
  type Repeated,
  studies,
  studyTraits,
} from '../inputs/studies.ts';

type Interval = readonly number[];
type Chosen = Conventions & { readonly level: number; readonly slack: number };

const count = input<number>({ whole: true });
const INPUTS = {
  positives: count,
  total: count,
  truePositives: count,
  actualPositives: count,
  trueNegatives: count,
  actualNegatives: count,
  seed: count,
};

const FALSE_ALARM = 1e-7;
/** The studies of a run beyond its random ones: those planned, second looks and saved cases. */
const FURTHER_STUDIES = 30;
/** How often each planned study is repeated for the pooled test, and the part of `slack` that this allows. */
const POOLED = { repeats: [6 ** 3, 8 ** 3, 12 ** 3, 16 ** 3], slack: 1 / 5 };
/** A wide interval warns if it is this many times as wide as the three errors would make it by simply adding up. */
const WIDTH_FACTOR = 2;

/** Each is where some fault does most harm: the rate, tpr, tnr, and the sizes of the three samples. */
const PLANNED = Object.entries({
  'few judged': [0.7, 0.9, 0.9, 50, 500, 500],
  'few to calibrate': [0.4, 0.95, 0.7, 2000, 50, 50],
  'few positives to calibrate': [0.8, 0.75, 0.95, 500, 50, 500],
  'few negatives to calibrate': [0.2, 0.9, 0.75, 500, 500, 50],
  'a poor judge': [0.3, 0.7, 0.7, 2000, 2000, 2000],
  'a rare rate': [0.02, 1, 1, 50, 100, 100],
  'a near-perfect judge': [0.2, 0.99, 0.99, 2000, 50, 50],
}).map(
  ([name, [rate, tpr, tnr, total, actualPositives, actualNegatives]]) =>
    [name, { rate, tpr, tnr, total, actualPositives, actualNegatives }] as const,
);

/** Studies are repeated more often only until their coverage is shown to be above `detectable`, or below the promise. */
function coverageTest(promise: number, looks: readonly number[], runs: number) {
  const alarm = FALSE_ALARM / (looks.length * (runs + FURTHER_STUDIES));
  const least = (repeats: number): number => acceptedCounts(repeats, promise, alarm).low;
  const rulesOut = (coverage: number, repeats: number, covered: number): boolean =>
    binomialTail(repeats, covered, coverage) <= (1 - POWER) / looks.length;
  const most = Math.max(...looks);
  const detectable = boundary(0, 1, (coverage) => rulesOut(coverage, most, least(most)));
  const clears = (repeats: number, covered: number): boolean => rulesOut(detectable, repeats, covered);
  return { promise, least, detectable, clears };
}

const POOL = PLANNED.flatMap(([, study]) => (studyTraits(study).length === 0 ? study : []));

function testsFor({ level, slack }: Chosen, runs: number) {
  const looks = POOLED.repeats.map((repeats) => repeats * POOL.length);
  return {
    alone: coverageTest(level - slack, REPEATS, runs),
    pooled: coverageTest(level - slack * POOLED.slack, looks, runs),
  };
}

/** The mean of each end, once it is clipped to [0, 1]. */
function meanInterval(intervals: readonly Interval[]): Interval {
  const clipped = (end: number): number => Math.min(1, Math.max(0, end)) || 0;
  return [0, 1].map((end) => sumOf(intervals.map((interval) => clipped(interval[end]))) / intervals.length);
}

/** Wrong intervals, each from the study as estimated. They stand for bootstraps too, so only their means are compared. */
function wrongIntervals(z: number): Record<string, (seen: JudgedStudy) => Interval> {
  const around = (centre: number, half: number): Interval => [centre - half, centre + half];
  const wald = (seen: JudgedStudy, factor = z, ...without: number[]): Interval =>
    around(seen.rate, factor * Math.hypot(...errorsOf(seen).filter((_, i) => !without.includes(i))));
  const observed = ({ rate, tpr, tnr }: JudgedStudy): number => rate * tpr + (1 - rate) * (1 - tnr);
  return {
    'tpr and tnr are taken as exact: the error of the calibration is left out': (seen) => wald(seen, z, 1, 2),
    'the error of the judged sample is left out, as when only the calibration set is resampled': (seen) =>
      wald(seen, z, 0),
    'the error of tpr is left out': (seen) => wald(seen, z, 1),
    'the error of tnr is left out': (seen) => wald(seen, z, 2),
    'this is one standard error on each side': (seen) => wald(seen, 1),
    'the standard error is not divided by tpr + tnr − 1': (seen) => wald(seen, z * (seen.tpr + seen.tnr - 1)),
    'this is an interval for the judge’s own rate, which is not corrected': (seen) =>
      wald({ ...seen, rate: observed(seen), tpr: 1, tnr: 1 }),
    'tpr and tnr are swapped': (seen) => {
      const { rate, tpr, tnr, actualPositives: actualNegatives, actualNegatives: actualPositives } = seen;
      const swapped = { tpr: tnr, tnr: tpr, actualPositives, actualNegatives };
      return wald({ ...seen, ...swapped, rate: rate + (tpr - tnr) / (tpr + tnr - 1) });
    },
    'this is the rate of negatives': (seen) => wald(seen).map((_, i, ends) => 1 - ends[1 - i]),
  };
}

function resembles([low, high]: Interval, [wrongLow, wrongHigh]: Interval): boolean {
  const width = wrongHigh - wrongLow;
  const [offCentre, offWidth] = [(low + high - wrongLow - wrongHigh) / 2, high - low - width];
  return Math.abs(offCentre) <= width / 4 + 0.01 && Math.abs(offWidth) <= width / 6 + 0.01;
}

/** The probe of one study, or of several that are pooled. */
function probeOf(pool: readonly Repeated[], conventions: Chosen, test: ReturnType<typeof coverageTest>): Probe {
  const [{ level }, [study]] = [conventions, pool];
  const drawn = pool.map((each) => outcomesOf(each, conventions.calibration === 'random'));
  const calls = pool.flatMap((each, j) =>
    drawn[j].map((counts, i) => callOf(INPUTS, conventions, { ...each, ...counts, seed: deriveSeed(each.seed, i) })),
  );
  const rates = pool.flatMap(({ rate }, j) => drawn[j].map(() => rate));
  const left = (from: number): number => -drawn.slice(from).flat().length;
  const runs = pool.map(({ rate }, j): [number, number, number] => [left(j), left(j + 1), rate]);
  const seen = (): JudgedStudy[] => drawn[0].map((counts) => estimated(study, counts));
  const [z, repeats] = [criticalValue(level), study.repeats * pool.length];
  const atoms = pool.map(({ rate, repeats, seed, ...others }) => mapFields({ 'true rate': rate, ...others }, String));
  const shown = { atoms, parameters: {} };
  const rounded = (value: number): number => Number(value.toFixed(3));
  /** An outcome that the subject was spared counts in its favour. */
  const coveredIn = (values: readonly Value[]): number =>
    repeats - (values as Interval[]).filter(([low, high], i) => !(low <= rates[i] && rates[i] <= high)).length;

  function judge(values: readonly Value[]): Fault | undefined {
    const [covered, least] = [coveredIn(values), test.least(repeats)];
    if (covered < least) {
      return {
        check: 'coverage',
        message: `${covered} of ${repeats} intervals hold the true rate, where a coverage of ${rounded(test.promise)} gives ${least} or more`,
        calls,
        shown,
        got: rounded(covered / repeats),
        expected: level,
        captions: ['coverage', 'level'],
        assertion: { form: 'covers', runs, least: least - repeats + calls.length },
      };
    }
    if (pool.length > 1) return undefined;
    const known = study.actualPositives + study.actualNegatives;
    const sampled = { actualPositives: known * study.rate, actualNegatives: known * (1 - study.rate) };
    const errors = errorsOf({ ...study, ...(conventions.calibration === 'random' && sampled) });
    const [low, high] = meanInterval(values as Interval[]);
    const most = WIDTH_FACTOR * 2 * z * sumOf(errors);
    // At the extremes a first-order error says too little about the width that is needed.
    if (high - low <= most || studyTraits(study).length > 0) return undefined;
    return {
      check: 'width',
      severity: 'warn',
      message: 'the intervals are far wider than they need be',
      calls,
      shown,
      got: rounded(high - low),
      expected: rounded(2 * z * Math.hypot(...errors)),
      captions: ['mean width', 'width needed'],
      assertion: { form: 'width', calls: calls.length, most },
    };
  }

  const variants = (values: readonly Value[], all = values as Interval[]) => ({
    'the high end comes first': () => all.every(([low, high]) => low > high),
    'these are percentages, not shares': () => !judge(all.map((ends) => ends.map((end) => end / 100))),
    'the interval has no width when a sample is all of one class, as with Wald’s or a plain bootstrap': () =>
      !judge(all.filter(([low, high]) => low !== high)),
    ...mapFields(wrongIntervals(z), (wrong) => () => resembles(meanInterval(all), meanInterval(seen().map(wrong)))),
  });
  return {
    calls,
    shapeOf: () => [2],
    expectedOf: () => 'an interval, [low, high]',
    judge,
    isDoubtful: (values) => !test.clears(repeats, coveredIn(values)),
    variants: pool.length > 1 ? undefined : variants,
  };
}

export const priorInterval = kindWithoutFormula({
  name: 'prior-interval',
  inputs: INPUTS,
  result: ['interval', '[low, high]'],
  conventions: {
    level: weaker(between(0.5, 0.999, 0.95), [0.95, 0.9, 0.8], 'its intervals are those of a lower level'),
    calibration: meant(['by-class', 'random'], 'it takes the known items as drawn in another way'),
    slack: between(0, 0.25, 0.1),
  },
  meaning: 'its coverage of the true rate is at least level − slack in each study, and level − slack/5 over all',
  claim: () => ({ id: 'corrected-rate-variance' }),
  runs: 5,
  shrinks: 8,
  searches(conventions, runs) {
    const { alone, pooled } = testsFor(conventions, runs);
    const longer = (looks: readonly number[]) => (study: { readonly repeats: number }) => {
      const repeats = looks.find((more) => more > study.repeats);
      return repeats ? { ...study, repeats } : undefined;
    };
    const search = (name: string, planned?: JudgedStudy): Search =>
      searchOf(name, studies(planned), (study) => probeOf([study], conventions, alone), {
        tier: tierOf(planned ? studyTraits(planned) : []),
        traits: studyTraits,
        cases: planned ? 1 : runs,
        sequel: longer(REPEATS),
      });
    const pools = record({ repeats: drawnBy(oneOf(POOLED.repeats), () => POOLED.repeats[0]), seed: seeds }).map(
      ({ repeats, seed }) => POOL.map((study, j) => ({ ...study, repeats, seed: deriveSeed(seed, j) })),
    );
    const plan = { cost: () => POOL.length, sequel: longer(POOLED.repeats) };
    return [
      ...PLANNED.map(([name, planned]) => search(name, planned)),
      search('ordinary'),
      searchOf('pooled', pools, (pool) => probeOf(pool, conventions, pooled), plan),
    ];
  },
  power(conventions, runs) {
    const { alone, pooled } = mapFields(testsFor(conventions, runs), ({ detectable }) => Math.floor(100 * detectable));
    return {
      falseAlarm: FALSE_ALARM,
      detectableBias: Math.round(1000 * conventions.level - 10 * alone) / 1000,
      power: POWER,
      detects: `A coverage of ${alone}% or less in any study, or of ${pooled}% over the planned ones,`,
    };
  },
  starter: {
    typescript: `// The delta method. Each count gets one more of either class, so that no variance is 0.
const share = (hits: number, size: number) => (hits + 1) / (size + 2);
const variance = (p: number, size: number) => (p * (1 - p)) / (size + 2);
const observed = share(positives, total);
const tpr = share(truePositives, actualPositives);
const tnr = share(trueNegatives, actualNegatives);
const rate = (observed + tnr - 1) / (tpr + tnr - 1);
const calibration = rate ** 2 * variance(tpr, actualPositives) + (1 - rate) ** 2 * variance(tnr, actualNegatives);
const half = (1.96 * Math.sqrt(variance(observed, total) + calibration)) / (tpr + tnr - 1);
return [rate - half, rate + half];`,
    python: `# The delta method. Each count gets one more of either class, so that no variance is 0.
def share(hits, size):
    p = (hits + 1) / (size + 2)
    return p, p * (1 - p) / (size + 2)

observed, variance = share(positives, total)
tpr, tpr_variance = share(truePositives, actualPositives)
tnr, tnr_variance = share(trueNegatives, actualNegatives)
rate = (observed + tnr - 1) / (tpr + tnr - 1)
variance += rate**2 * tpr_variance + (1 - rate) ** 2 * tnr_variance
half = 1.96 * math.sqrt(variance) / (tpr + tnr - 1)
return rate - half, rate + half`,
  },
});
