import { fitCentred } from './centring.ts';
import { checkOptions, type Features, type Numbers, readLabels } from './inputs.ts';
import { type LinearModel, type LinearOptions, readLinearProblem } from './linear-model.ts';
import { factor } from './normal-equations.ts';
import { addScaled } from './vectors.ts';

export interface LeastSquaresFit extends LinearModel {
  /** Whether the features are linearly dependent, so that other coefficients give the same training scores. */
  readonly singular: boolean;
}

/** Least squares on labels coded ±1: w = E[XXᵀ]⁻¹·E[YX]. The score estimates 2η − 1. */
export function leastSquares(
  features: Features,
  labels: Numbers,
  options: Omit<LinearOptions, 'lambda'> = {},
): LeastSquaresFit {
  checkOptions('leastSquares', options, ['weights', 'intercept']);
  return ridge(features, labels, { ...options, lambda: 0 });
}

/** Minimises the mean of (s − y)²/2, y = ±1, plus λ‖w‖²/2 (default λ = 1): w = (E[XXᵀ] + λI)⁻¹·E[YX]. */
export function ridge(features: Features, labels: Numbers, options: LinearOptions = {}): LeastSquaresFit {
  checkOptions('ridge', options, ['weights', 'lambda', 'intercept']);
  return fitCentred(features, options, (centred) => fitRidge(centred, labels, options));
}

function fitRidge(features: Features, labels: Numbers, options: LinearOptions): LeastSquaresFit {
  const { lambda = 1 } = options;
  const { design, masses, penalties, toModel } = readLinearProblem(features, { ...options, lambda });
  const targets = readLabels(labels, design.rows).map((label) => 2 * label - 1);
  const moments = factor(design.gram(masses), penalties);
  // Forming XᵀX squares the condition number. Solving again for what the first answer left over wins the digits back.
  const w = new Float64Array(design.columns);
  const scores = new Float64Array(design.rows);
  for (let round = 0; round < 3; round++) {
    const residuals = design.times(w, scores).map((score, i) => masses[i] * (targets[i] - score));
    const step = moments.solve(design.transposeTimes(residuals).map((entry, j) => entry - penalties[j] * w[j]));
    addScaled(w, 1, step, w);
  }
  return { ...toModel(w), singular: moments.rank < design.columns };
}
