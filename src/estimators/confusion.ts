import {
  badValue,
  checkOptions,
  type FlipRates,
  type Numbers,
  readKappa,
  readLabels,
  readMasses,
  type Weighted,
} from './inputs.ts';

/** True and false positives and negatives, as shares of the total weight. */
export interface Confusion {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

export function confusion(labels: Numbers, predictions: Numbers, options: Weighted = {}): Confusion {
  checkOptions('confusion', options, ['weights']);
  const { weights } = options;
  const actual = readLabels(labels);
  const predicted = readLabels(predictions, actual.length, 'predictions');
  const masses = readMasses(weights, actual.length);
  let [tp, fp, fn, tn] = [0, 0, 0, 0];
  for (let i = 0; i < masses.length; i++) {
    tp += masses[i] * actual[i] * predicted[i];
    fp += masses[i] * (1 - actual[i]) * predicted[i];
    fn += masses[i] * actual[i] * (1 - predicted[i]);
    tn += masses[i] * (1 - actual[i]) * (1 - predicted[i]);
  }
  return { tp, fp, fn, tn };
}

/**
 * The confusion matrix against the clean labels, estimated from the one against noisy labels. The predictions must not
 * have seen those labels. Each cell is unbiased, and so may be negative on a small sample.
 */
export function correctedConfusion({ tp, fp, fn, tn }: Confusion, noise: FlipRates): Confusion {
  const kappa = readKappa(noise);
  const { rhoPlus, rhoMinus } = noise;
  // Noise moves mass between the two labels of each prediction. This is the inverse of that 2 × 2 map.
  return {
    tp: ((1 - rhoMinus) * tp - rhoMinus * fp) / kappa,
    fp: ((1 - rhoPlus) * fp - rhoPlus * tp) / kappa,
    fn: ((1 - rhoMinus) * fn - rhoMinus * tn) / kappa,
    tn: ((1 - rhoPlus) * tn - rhoPlus * fn) / kappa,
  };
}

function share(part: number, rest: number, missing: string): number {
  if (part + rest > 0) return part / (part + rest);
  throw new RangeError(`the metric is undefined: there are no ${missing}`);
}

const fpr = ({ fp, tn }: Confusion): number => share(fp, tn, 'negative labels');
const fnr = ({ fn, tp }: Confusion): number => share(fn, tp, 'positive labels');

const METRICS = {
  accuracy: ({ tp, fp, fn, tn }) => share(tp + tn, fp + fn, 'examples'),
  'balanced-accuracy': (cells) => 1 - (fpr(cells) + fnr(cells)) / 2,
  'balanced-error': (cells) => (fpr(cells) + fnr(cells)) / 2,
  fpr,
  fnr,
  precision: ({ tp, fp }) => share(tp, fp, 'positive predictions'),
  recall: ({ tp, fn }) => share(tp, fn, 'positive labels'),
  f1: ({ tp, fp, fn }) => share(2 * tp, fp + fn, 'positive labels or predictions'),
  'false-omission-rate': ({ fn, tn }) => share(fn, tn, 'negative predictions'),
} satisfies Record<string, (cells: Confusion) => number>;

export type ConfusionMetric = keyof typeof METRICS;

/** One measure of a confusion matrix, whose cells may be shares or counts. It throws where the measure is 0/0. */
export function confusionMetric(cells: Confusion, metric: ConfusionMetric): number {
  if (!Object.hasOwn(METRICS, metric))
    throw badValue('metric', metric, `give one of ${Object.keys(METRICS).join(', ')}`);
  for (const cell of ['tp', 'fp', 'fn', 'tn'] as const) {
    if (!Number.isFinite(cells[cell])) throw badValue(cell, cells[cell], 'give a finite number');
  }
  return METRICS[metric](cells);
}
