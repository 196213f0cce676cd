import type { Design } from './design.ts';
import {
  checkCount,
  checkOptions,
  checkProbability,
  type Features,
  type Numbers,
  readLabels,
  readMasses,
  type Weighted,
} from './inputs.ts';
import { interpolate, type MonotoneFunction, poolAdjacentViolators } from './isotonic.ts';
import { type LinearModel, linearScores } from './linear-model.ts';
import { readDesign } from './read-design.ts';
import { addScaled } from './vectors.ts';

export interface IsotronOptions extends Weighted {
  /** Default 100. The Isotron has no stopping rule: on noisy samples, stopping early is its only regulariser. */
  readonly iterations?: number;
  /** u₀(0), the value fitted everywhere before the first step. Default 1, as in Menon's talk. */
  readonly start?: number;
}

/** The single-index model P(label 1 | x) = link(⟨coefficients, x⟩). The link absorbs any intercept. */
export interface IsotronFit extends LinearModel {
  readonly link: MonotoneFunction;
  /** The mean of (fitted − label)² after each iteration. It need not fall at every one. */
  readonly squaredErrors: readonly number[];
}

/** Kalai and Sastry's Isotron: w ← w + mean((y − u(⟨w, x⟩))·x), then u ← the isotonic regression of y on ⟨w, x⟩. */
export function isotron(features: Features, labels: Numbers, options: IsotronOptions = {}): IsotronFit {
  checkOptions('isotron', options, ['weights', 'iterations', 'start']);
  const design = readDesign(features);
  return isotronOn(design, readLabels(labels, design.rows), options);
}

/** The Isotron on a design that several fits share. */
export function isotronOn(design: Design, labels: Float64Array, options: IsotronOptions): IsotronFit {
  const { weights, iterations = 100, start = 1 } = options;
  checkCount('iterations', iterations);
  checkProbability('start', start);
  const masses = readMasses(weights, design.rows);
  const w = new Float64Array(design.columns);
  const scores = new Float64Array(design.rows);
  const residuals = labels.map((label, i) => masses[i] * (label - start));
  // Distinct points often have equal scores. If rounding split them, the fit would jump, and every later step with it.
  const slack = 1e-13 * design.meanSquaredNorm();
  const squaredErrors: number[] = [];
  for (;;) {
    addScaled(w, 1, design.transposeTimes(residuals), w);
    const { fitted, ...link } = poolAdjacentViolators(design.times(w, scores), labels, weights && masses, slack);
    let squaredError = 0;
    for (let i = 0; i < labels.length; i++) {
      residuals[i] = masses[i] * (labels[i] - fitted[i]);
      squaredError += residuals[i] * (labels[i] - fitted[i]);
    }
    squaredErrors.push(squaredError);
    if (squaredErrors.length === iterations) return { coefficients: Array.from(w), intercept: 0, link, squaredErrors };
  }
}

/** The estimate of P(label 1) for each row. Classify by comparing it with ½, not by the sign of the score. */
export function isotronProbabilities(fit: IsotronFit, features: Features): number[] {
  return interpolate(fit.link, linearScores(fit, features));
}
