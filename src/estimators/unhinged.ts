import { classMasses } from './class-masses.ts';
import {
  checkOptions,
  checkPositive,
  type Features,
  type Numbers,
  readLabels,
  readMasses,
  type Weighted,
} from './inputs.ts';
import type { LinearModel } from './linear-model.ts';
import { readDesign } from './read-design.ts';
import { dot } from './vectors.ts';

export interface UnhingedOptions extends Weighted {
  /** The penalty is λ‖w‖²/2. Default 1. It scales the scores and changes no prediction. */
  readonly lambda?: number;
}

/** The minimiser of the unhinged loss 1 − y·s, y = ±1: w = E[YX]/λ. Symmetric noise only shrinks it. */
export function unhingedClassifier(features: Features, labels: Numbers, options: UnhingedOptions = {}): LinearModel {
  checkOptions('unhingedClassifier', options, ['weights', 'lambda']);
  const { weights, lambda = 1 } = options;
  checkPositive('lambda', lambda);
  const design = readDesign(features);
  const masses = readMasses(weights, design.rows);
  const mean = design.transposeTimes(readLabels(labels, design.rows).map((label, i) => masses[i] * (2 * label - 1)));
  return { coefficients: Array.from(mean, (entry) => entry / lambda), intercept: 0 };
}

/**
 * The minimiser of the balanced unhinged risk: w = (μ₊ − μ₋)/λ, from the class centroids. Class-conditional noise only
 * shrinks it. With `intercept` the boundary passes through the mean of all examples, which no label noise can move.
 */
export function balancedUnhingedClassifier(
  features: Features,
  labels: Numbers,
  options: UnhingedOptions & { readonly intercept?: boolean } = {},
): LinearModel {
  checkOptions('balancedUnhingedClassifier', options, ['weights', 'lambda', 'intercept']);
  const { weights, lambda = 1, intercept = false } = options;
  checkPositive('lambda', lambda);
  const design = readDesign(features);
  const masses = readMasses(weights, design.rows);
  const observed = readLabels(labels, design.rows);
  const { positive, negative } = classMasses(observed, masses, 'the balanced unhinged classifier');
  const gap = design.transposeTimes(observed.map((y, i) => masses[i] * (y / positive - (1 - y) / negative)));
  const coefficients = Array.from(gap, (entry) => entry / lambda);
  return { coefficients, intercept: intercept ? -dot(coefficients, design.transposeTimes(masses)) : 0 };
}
