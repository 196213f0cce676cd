import {
  badValue,
  checkOptions,
  checkProbability,
  type FlipRates,
  type Numbers,
  readKappa,
  readMasses,
  readProbabilities,
  type Weighted,
} from './inputs.ts';
import { sortedOrder } from './sorted-order.ts';
import { dot } from './vectors.ts';

export interface NoiseEstimate extends FlipRates {
  /** The clean P(class 1). */
  readonly prior: number;
}

export interface NoiseEstimateOptions extends Weighted {
  /** The share of the weight to pass over at each end, below ½. Default 0. Fitted probabilities overshoot there. */
  readonly trim?: number;
}

/**
 * Flip rates and the clean prior from estimates of η̄ = P(noisy label 1 | x): ρ₋ = min η̄ and ρ₊ = 1 − max η̄.
 * This is right only if some examples are surely negative and some surely positive; otherwise the rates are too high.
 */
export function estimateNoise(noisyEta: Numbers, options: NoiseEstimateOptions = {}): NoiseEstimate {
  checkOptions('estimateNoise', options, ['weights', 'trim']);
  const { weights, trim = 0 } = options;
  if (!(typeof trim === 'number' && trim >= 0 && trim < 0.5)) throw badValue('trim', trim, 'give a share below 0.5');
  const eta = readProbabilities('noisyEta', noisyEta);
  const masses = readMasses(weights, eta.length);
  const firstPastTrim = (order: Int32Array): number => {
    let passed = 0;
    let k = 0;
    // The slack keeps rounding from deciding a trim that falls exactly between two examples.
    for (; k < order.length - 1 && passed + masses[order[k]] <= trim * (1 + 1e-9); k++) passed += masses[order[k]];
    return eta[order[k]];
  };
  const order = sortedOrder(eta);
  const low = firstPastTrim(order);
  const high = firstPastTrim(order.reverse());
  if (low >= high) throw new RangeError(`noisyEta is constant at ${low}, which says nothing about the flip rates`);
  const prior = (dot(masses, eta) - low) / (high - low);
  return { rhoPlus: 1 - high, rhoMinus: low, prior: Math.min(1, Math.max(0, prior)) };
}

/**
 * The clean probability behind a noisy one, be it a prior or η̄ at a point: (noisy − ρ₋)/κ. It is unbiased, and so may
 * leave [0, 1] unless `clip` is set.
 */
export function correctedProbability(
  noisy: number,
  noise: FlipRates,
  options: { readonly clip?: boolean } = {},
): number {
  checkOptions('correctedProbability', options, ['clip']);
  const { clip = false } = options;
  checkProbability('the noisy probability', noisy);
  const kappa = readKappa(noise);
  const clean = (noisy - noise.rhoMinus) / kappa;
  return clip ? Math.min(1, Math.max(0, clean)) : clean;
}

/** The threshold on η̄ that makes the same decisions as `threshold` on the clean η: κ·threshold + ρ₋. */
export function correctedThreshold(noise: FlipRates, threshold = 0.5): number {
  checkProbability('threshold', threshold);
  return readKappa(noise) * threshold + noise.rhoMinus;
}
