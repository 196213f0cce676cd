import { flipLabels, interpolate, linearScores, marginNoise, ridge } from '../estimators/index.ts';
import { isotronOn } from '../estimators/isotron.ts';
import { factor } from '../estimators/normal-equations.ts';
import { readDesign } from '../estimators/read-design.ts';
import { norm } from '../estimators/vectors.ts';
import { seeded, shuffled } from '../numeric/random.ts';
import type { IsotronData } from './isotron-data.ts';
import { type TalkRow, talkRow } from './isotron-talk.ts';
import { summariseTrials, type TrialSummary } from './trial-summary.ts';

export interface IsotronSettings {
  /** The temperatures of the noise. */
  readonly alphas: readonly number[];
  readonly trials: number;
  readonly iterations: number;
  /** The factor c on the margins. By default it is the fitted one for the talk's data, and otherwise 1. */
  readonly scale?: number;
  /** One trial whose split and flips follow a fixed rule, so that another implementation can match it exactly. */
  readonly fixed?: boolean;
  readonly seed: number;
}

const MEASURES = ['flipRate', 'ridge', 'isotron', 'penalisedRidge', 'isotronNorm'] as const;
type Measure = (typeof MEASURES)[number];

/** The share of training labels flipped, each learner's accuracy on clean test labels, and the Isotron's ‖w‖. */
export interface IsotronRow extends Readonly<Record<Measure, TrialSummary>> {
  readonly alpha: number;
  readonly talk?: TalkRow;
}

export interface IsotronResult extends Required<Omit<IsotronSettings, 'alphas'>> {
  /** Whether `scale` is the factor that was fitted to the talk's flip column. */
  readonly scaleFitted: boolean;
  readonly data: {
    readonly name: string;
    readonly understood: readonly string[];
    readonly rows: number;
    readonly features: number;
    readonly featureNames?: readonly string[];
    /** The rows beyond the margin, which each trial splits into `training` and `test`. */
    readonly kept: number;
    readonly training: number;
    readonly test: number;
    /** The mean of z = c·|⟨w*, x⟩| over the rows kept. */
    readonly meanMargin: number;
  };
  readonly rows: readonly IsotronRow[];
  readonly warnings: readonly string[];
}

interface Example {
  readonly x: Float64Array;
  readonly label: number;
  readonly margin: number;
}

interface Split {
  readonly training: readonly Example[];
  readonly test: readonly Example[];
  noisyLabels(alpha: number): number[];
}

const TALK_LAMBDA = 1e-8;
const LEAST_MARGIN = 0.1;
const LEAST_ROWS = 10;
const MANY_DROPPED = 'Many rows lie within the margin, so the results describe only the easy part of the data.';

/** The Isotron against ridge when labels flip with probability σ(−z/α), z being the distance from a linear boundary. */
export function isotronExperiment(
  data: IsotronData,
  settings: IsotronSettings,
  onProgress: (done: number, total: number) => void = () => {},
): IsotronResult {
  const { alphas, iterations, seed, fixed = false, scale = data.talk?.scale ?? 1 } = settings;
  const trials = fixed ? 1 : settings.trials;
  onProgress(0, trials * alphas.length);
  const examples = separableExamples(data, scale);
  const splitFor = (trial: number): Split => (fixed ? fixedSplit(examples) : randomSplit(examples, seed, trial));
  const outcomes = Array.from({ length: trials }, (_, trial) => {
    const measure = learnersOn(splitFor(trial), iterations);
    return alphas.map((alpha, k) => {
      const outcome = measure(alpha);
      onProgress(trial * alphas.length + k + 1, trials * alphas.length);
      return outcome;
    });
  });
  const { training, test } = splitFor(0);
  return {
    seed,
    trials,
    iterations,
    fixed,
    scale,
    scaleFitted: scale === data.talk?.scale,
    data: {
      name: data.name,
      understood: data.understood,
      rows: data.labels.length,
      features: data.features[0].length,
      featureNames: data.featureNames,
      kept: examples.length,
      training: training.length,
      test: test.length,
      meanMargin: summariseTrials(examples.map(({ margin }) => margin)).mean,
    },
    rows: alphas.map((alpha, k) => {
      const summaries = MEASURES.map((name) => [name, summariseTrials(outcomes.map((trial) => trial[k][name]))]);
      const talk = data.talk && talkRow(data.talk, alpha);
      return { alpha, ...(Object.fromEntries(summaries) as Record<Measure, TrialSummary>), talk };
    }),
    warnings: examples.length < 0.9 * data.labels.length ? [MANY_DROPPED] : [],
  };
}

/** The rows that the least-squares boundary w* classifies with room to spare. For them, w* is the truth. */
function separableExamples({ name, features, labels }: IsotronData, scale: number): Example[] {
  const scores = linearScores(ridge(features, labels, { lambda: TALK_LAMBDA }), features);
  const examples = features
    .map((x, i) => ({ x, label: labels[i], margin: scale * Math.abs(scores[i]) }))
    .filter(({ label }, i) => (2 * label - 1) * scores[i] > LEAST_MARGIN);
  const positives = examples.filter(({ label }) => label === 1).length;
  if (examples.length >= LEAST_ROWS && positives > 0 && positives < examples.length) return examples;
  throw new Error(
    `${name}: a linear boundary separates only ${positives} positive and ${examples.length - positives} negative rows ` +
      `of ${labels.length}; the experiment needs both classes and ${LEAST_ROWS} rows. With --raw-features there is no intercept`,
  );
}

function flipRates(examples: readonly Example[], alpha: number): number[] {
  return marginNoise(
    examples.map(({ margin }) => margin),
    alpha,
  ).rho;
}

function randomSplit(examples: readonly Example[], seed: number, trial: number): Split {
  const order = shuffled(examples, seeded(seed, 'isotron', 'split', trial));
  const training = order.slice(0, Math.floor((4 * order.length) / 5));
  const labels = training.map(({ label }) => label);
  return {
    training,
    test: order.slice(training.length),
    noisyLabels: (alpha) => flipLabels(labels, { rho: flipRates(training, alpha) }, `${seed}/${trial}/${alpha}`),
  };
}

/** Every fifth row is a test row, and multiples of the golden ratio stand in for uniform draws. */
function fixedSplit(examples: readonly Example[]): Split {
  const trains = (_: unknown, i: number): boolean => i % 5 !== 4;
  return {
    training: examples.filter(trains),
    test: examples.filter((example, i) => !trains(example, i)),
    noisyLabels: (alpha) =>
      flipRates(examples, alpha)
        .map((rho, i) => (((i + 1) * 0.6180339887498949) % 1 < rho ? 1 - examples[i].label : examples[i].label))
        .filter(trains),
  };
}

/** Only the labels depend on α, so one split's temperatures share the design and ridge's factorisations. */
function learnersOn(
  { training, test, noisyLabels }: Split,
  iterations: number,
): (alpha: number) => Record<Measure, number> {
  const [design, testDesign] = [training, test].map((part) => readDesign(part.map(({ x }) => x)));
  const n = training.length;
  const moments = design.gram(new Float64Array(n).fill(1 / n));
  const [loose, penalised] = [TALK_LAMBDA, 1].map((lambda) =>
    factor(moments, new Float64Array(design.columns).fill(lambda)),
  );
  const testScores = (w: Float64Array): Float64Array => testDesign.times(w, new Float64Array(test.length));
  const accuracy = (values: ArrayLike<number>, threshold: number): number =>
    test.filter(({ label }, i) => values[i] > threshold === (label === 1)).length / test.length;

  return (alpha) => {
    const noisy = Float64Array.from(noisyLabels(alpha));
    const meanOperator = design.transposeTimes(noisy.map((label) => (2 * label - 1) / n));
    const { coefficients, link } = isotronOn(design, noisy, { iterations });
    return {
      flipRate: training.filter(({ label }, i) => noisy[i] !== label).length / n,
      ridge: accuracy(testScores(loose.solve(meanOperator)), 0),
      penalisedRidge: accuracy(testScores(penalised.solve(meanOperator)), 0),
      isotron: accuracy(interpolate(link, testScores(Float64Array.from(coefficients))), 0.5),
      isotronNorm: norm(coefficients),
    };
  };
}
