import { classMasses } from './class-masses.ts';
import {
  checkOptions,
  type FlipRates,
  type Numbers,
  readKappa,
  readLabels,
  readMasses,
  readNumbers,
  type Weighted,
} from './inputs.ts';
import { gather, sortedOrder } from './sorted-order.ts';

/** The chance that a random positive outscores a random negative, a tie counting ½. */
export function auc(labels: Numbers, scores: Numbers, options: Weighted = {}): number {
  checkOptions('auc', options, ['weights']);
  return measure(labels, scores, options).area;
}

/**
 * The AUC against the clean labels, estimated from noisy ones. Noise scales the distance from ½ by
 * a₀ = κπ(1 − π)/(π̄(1 − π̄)). On a small sample the estimate may leave [0, 1].
 */
export function correctedAuc(noisyLabels: Numbers, scores: Numbers, noise: FlipRates, options: Weighted = {}): number {
  checkOptions('correctedAuc', options, ['weights']);
  const kappa = readKappa(noise);
  const { area, positive, negative } = measure(noisyLabels, scores, options);
  const prior = (positive - noise.rhoMinus) / kappa;
  const rest = (negative - noise.rhoPlus) / kappa;
  if (prior <= 1e-12 * positive || rest <= 1e-12 * negative) {
    throw new RangeError(
      `at these flip rates the labels imply a class prior of ${prior.toPrecision(3)}: AUC needs both classes`,
    );
  }
  return 0.5 + ((area - 0.5) * positive * negative) / (kappa * prior * rest);
}

function measure(
  labels: Numbers,
  scores: Numbers,
  { weights }: Weighted,
): Record<'area' | 'positive' | 'negative', number> {
  const y = readLabels(labels);
  const s = readNumbers('scores', scores, y.length);
  const masses = readMasses(weights, y.length);
  const { positive, negative } = classMasses(y, masses, 'AUC');
  const order = sortedOrder(s);
  const area = sortedArea(
    gather(s, order),
    gather(y, order),
    weights ? gather(masses, order) : masses,
    positive,
    negative,
  );
  return { area, positive, negative };
}

/** Pairs are counted both ways, so that a perfect ranking gives exactly 1 whatever the rounding. */
function sortedArea(
  s: Float64Array,
  y: Float64Array,
  masses: Float64Array,
  positive: number,
  negative: number,
): number {
  let right = 0;
  let wrong = 0;
  let positivesBelow = 0;
  let negativesBelow = 0;
  for (let start = 0, end = 0; start < s.length; start = end) {
    let positives = 0;
    let negatives = 0;
    for (; end < s.length && s[end] === s[start]; end++) {
      positives += (masses[end] * y[end]) / positive;
      negatives += (masses[end] * (1 - y[end])) / negative;
    }
    right += positives * (negativesBelow + negatives / 2);
    wrong += negatives * (positivesBelow + positives / 2);
    positivesBelow += positives;
    negativesBelow += negatives;
  }
  return right / (right + wrong);
}
