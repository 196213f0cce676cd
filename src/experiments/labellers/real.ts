import { type LinearModel, linearScores } from '../../estimators/linear-model.ts';
import { logisticRegression } from '../../estimators/logistic.ts';
import { norm } from '../../estimators/vectors.ts';
import { poolMajorityProbability } from '../../numeric/majority.ts';
import { type Random, seeded, shuffled } from '../../numeric/random.ts';
import { softplus } from '../../numeric/sigmoid.ts';
import type { CrowdData } from './crowd-data.ts';
import { distances, fitAll } from './fits.ts';
import { countPositive, drawPositive, makePools, type Pools } from './pools.ts';
import { type PredictionCheck, testPredictions } from './predictions.ts';
import { type BudgetRow, byEstimator, mean, type Progress, summarise, type TrialOutcome } from './summary.ts';

/** The constant feature is penalised like the others. */
const LAMBDA = 0.001;
const LABELLERS = [1, 3, 5, 9, 15, 25];
const FEW_ITEMS = 50;

export interface StudySettings {
  readonly seed: number;
  /** By default, those of 1, 3, 5, 9, 15 and 25 that the median item can supply. */
  readonly labellers?: readonly number[];
  /** By default from 3 to 500, fewer for larger data. */
  readonly trials?: number;
  /** Give every item the same labellers, as far as they voted on it, instead of drawing its votes afresh. */
  readonly panel?: boolean;
}

export interface Study {
  readonly source: 'votes';
  readonly seed: number;
  readonly trials: number;
  /** `labellers` is null if the file does not say who voted. */
  readonly data: { readonly items: number; readonly labellers: number | null; readonly votes: number };
  readonly classes: readonly string[];
  readonly understood: CrowdData['understood'];
  /** The columns of the table of features that were used, if there is one. */
  readonly featureNames?: readonly string[];
  readonly split: { readonly train: number; readonly test: number };
  readonly rows: readonly BudgetRow[];
  /** Fits to all items with each majority replaced by its expectation, so that nothing is sampled. */
  readonly expected: {
    readonly referenceNorm: number;
    readonly rows: readonly { readonly m: number; readonly normRatio: number }[];
  };
  readonly findings: readonly PredictionCheck[];
  /** Limits of the sample. A reading that may be wrong is an error, and never one of these. */
  readonly warnings: readonly string[];
  /** Set if no m is 3 or more: why, and what to supply. */
  readonly nothingToCompare?: string;
}

/** Compares the estimators on real votes. The true parameter is unknown: a fit to every pooled vote stands in for it. */
export function studyVotes(data: CrowdData, settings: StudySettings, progress: Progress): Study {
  const { votes, items } = data;
  const { seed, panel } = settings;
  if (items.length < 2) throw new Error(`${votes.path}: one item cannot be split into a training and a test set`);
  if (panel && !votes.labeller) throw new Error(`--panel needs to know who voted, and ${votes.path} does not say`);
  const inNameOrder = makePools(votes, items, data.features, { random: seeded(seed, 'order'), byName: true });
  const { labellers, warnings } = chooseLabellers(inNameOrder, settings.labellers);
  if (items.length < FEW_ITEMS) warnings.push(`With only ${items.length} items, these figures say little.`);
  const work = items.length * Math.max(1, (inNameOrder.features[0].length / 10) ** 2);
  const trials = settings.trials ?? Math.min(500, Math.max(3, Math.floor(100_000 / work)));
  const train = Math.floor(data.features ? items.length / 2 : (2 * items.length) / 3);
  const fixedTheta = reference(inNameOrder);
  const truth = items.map((item) => votes.truth[item]);

  const outcomes = Array.from({ length: trials }, (_, trial) => {
    const random = seeded(seed, 'trial', trial);
    const pools = data.features && !panel ? inNameOrder : makePools(votes, items, data.features, { random });
    const order = shuffled([...items.keys()], random);
    const theta = data.features ? fixedTheta : reference(pools);
    const setting = { pools, theta, truth, train: order.slice(0, train), test: order.slice(train), panel };
    return labellers.map((m, index) => {
      progress(trial * labellers.length + index, trials * labellers.length);
      return runTrial(setting, m, seeded(seed, 'votes', trial, m));
    });
  });
  const rows = labellers.map((m, index) =>
    summarise(
      m,
      outcomes.map((trial) => trial[index]),
    ),
  );
  const aimless = outcomes.filter(([{ allLabels }]) => allLabels.directionError === undefined).length;
  if (aimless > 0) warnings.push(`In ${aimless} trials θ₀ was 0, so the distances from it leave those trials out.`);
  return {
    source: 'votes',
    seed,
    trials,
    data: {
      items: votes.items.length,
      labellers: votes.labeller ? votes.labellers.length : null,
      votes: votes.vote.length,
    },
    classes: votes.classes,
    understood: data.understood,
    featureNames: data.featureNames,
    split: { train, test: items.length - train },
    rows,
    expected: expectedNorms(inNameOrder, labellers, norm(fixedTheta)),
    findings: testPredictions(rows, {
      referenceNorm: norm(fixedTheta),
      pool: mean([...inNameOrder.sizes]).value,
      trainingShare: train / items.length,
    }),
    warnings,
    nothingToCompare: labellers.some((m) => m >= 3) ? undefined : whyNothing(inNameOrder, data, settings),
  };
}

function chooseLabellers({ sizes }: Pools, asked?: readonly number[]): { labellers: number[]; warnings: string[] } {
  const sorted = sizes.toSorted();
  const [median, most] = [sorted[Math.floor(sorted.length / 2)], sorted[sorted.length - 1]];
  const labellers = [...(asked ?? LABELLERS.filter((m) => m <= median))];
  const largest = Math.max(...labellers);
  if (largest > most)
    throw new Error(`--labellers ${largest} is too many: no item has over ${most} votes to draw from`);
  const short = sizes.filter((size) => size < largest).length;
  const warnings =
    short > 0 ? [`${short} items have under ${largest} votes to draw from, and give all they have.`] : [];
  return { labellers, warnings };
}

function whyNothing({ sizes }: Pools, { features }: CrowdData, { labellers }: StudySettings): string {
  const supplies = labellers
    ? ['an m of 3 or more in --labellers']
    : [
        ...(features ? [] : ['--features, so that no votes are held out as features']),
        `${features ? 3 : 5} or more votes on most items`,
        ...(sizes.some((size) => size >= 3)
          ? [`--min-votes ${features ? 3 : 5}, to keep only the items that have them`]
          : []),
      ];
  const cause = labellers ? 'For m under 3,' : 'Only m = 1 can be drawn, for which';
  return `There is nothing to compare. ${cause} majority vote and all labels are the same fit. Give ${supplies.join('; or ')}.`;
}

function fitTargets(
  { features, positives, sizes }: Pools,
  target: (k: number, n: number) => number,
): readonly number[] {
  const targets = Array.from(positives, (count, i) => target(count, sizes[i]));
  return logisticRegression(features, targets, { lambda: LAMBDA }).coefficients;
}

function reference(pools: Pools): readonly number[] {
  return fitTargets(pools, (positives, size) => positives / size);
}

function expectedNorms(pools: Pools, labellers: readonly number[], referenceNorm: number): Study['expected'] {
  if (referenceNorm === 0) return { referenceNorm, rows: [] };
  const rows = labellers.map((m) => {
    const theta = fitTargets(pools, (positives, size) => poolMajorityProbability(Math.min(m, size), positives, size));
    return { m, normRatio: norm(theta) / referenceNorm };
  });
  return { referenceNorm, rows };
}

interface TrialSetting {
  readonly pools: Pools;
  readonly theta: readonly number[];
  readonly truth: readonly (0 | 1 | undefined)[];
  readonly train: readonly number[];
  readonly test: readonly number[];
  readonly panel?: boolean;
}

function runTrial({ pools, theta, truth, train, test, panel }: TrialSetting, m: number, random: Random): TrialOutcome {
  const totals = train.map((i) => Math.min(m, pools.sizes[i]));
  const positives = train.map((i, row) =>
    panel
      ? countPositive(pools.vote, pools.from[i], totals[row])
      : drawPositive(pools.positives[i], pools.sizes[i], totals[row], random),
  );
  const [trainFeatures, testFeatures] = [train, test].map((part) => part.map((i) => pools.features[i]));
  const fits = fitAll(trainFeatures, { positives, totals }, { lambda: LAMBDA });

  const heldOut = (fit: LinearModel): { logLoss: number; testError?: number } => {
    const scores = linearScores(fit, testFeatures);
    const losses = test.map((i, row) => softplus(scores[row]) - (pools.positives[i] / pools.sizes[i]) * scores[row]);
    const errors: number[] = [];
    for (const [row, i] of test.entries()) {
      const label = truth[i];
      if (label !== undefined) errors.push(Math.abs((1 + Math.sign(scores[row])) / 2 - label));
    }
    return { logLoss: mean(losses).value, testError: errors.length > 0 ? mean(errors).value : undefined };
  };
  return byEstimator((name) => {
    const fit = fits[name];
    const { logLoss, testError } = heldOut(fit);
    // A fitted link may reach 0 or 1, where the log loss is infinite.
    return { ...distances(fit, theta), logLoss: fit.link ? undefined : logLoss, testError, converged: fit.converged };
  });
}
