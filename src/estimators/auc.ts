import { classMasses } from './class-masses.ts';
import {
  type FlipRates,
  type Numbers,
  readKappa,
  readLabels,
  readMasses,
  readNumbers,
  type Weighted,
} from './inputs.ts';
import { sortedOrder } from './sorted-order.ts';

/** The chance that a random positive outscores a random negative, a tie counting ½. */
export function auc(labels: Numbers, scores: Numbers, options: Weighted = {}): number {
  return measure(labels, scores, options).area;
}

/**
 * The AUC against the clean labels, estimated from noisy ones. Noise scales the distance from ½ by
 * a₀ = κπ(1 − π)/(π̄(1 − π̄)). On a small sample the estimate may leave [0, 1].
 */
export function correctedAuc(noisyLabels: Numbers, scores: Numbers, noise: FlipRates, options: Weighted = {}): number {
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
  // Pairs are counted both ways, so that a perfect ranking gives exactly 1 whatever the rounding.
  let [right, wrong, positivesBelow, negativesBelow] = [0, 0, 0, 0];
  for (let k = 0; k < order.length; ) {
    const score = s[order[k]];
    let positives = 0;
    let negatives = 0;
    for (; k < order.length && s[order[k]] === score; k++) {
      const i = order[k];
      const mass = weights ? masses[i] : masses[0];
      positives += (mass * y[i]) / positive;
      negatives += (mass * (1 - y[i])) / negative;
    }
    right += positives * (negativesBelow + negatives / 2);
    wrong += negatives * (positivesBelow + positives / 2);
    positivesBelow += positives;
    negativesBelow += negatives;
  }
  return { area: right / (right + wrong), positive, negative };
}
