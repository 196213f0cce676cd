import { checkCount, checkPositive } from './inputs.ts';
import { type LinearModel, type LinearProblem, penaltyOf } from './linear-model.ts';
import { factor } from './normal-equations.ts';
import { addScaled, dot, largestMagnitude, norm } from './vectors.ts';

/**
 * A mean loss as a function of every example's score. It returns the value, and writes the first and second
 * derivative in each score (mass included) to `slopes` and `curvatures`. Without `curvatures`, only the slopes are used.
 */
export type SmoothRisk = (scores: Float64Array, slopes: Float64Array, curvatures?: Float64Array) => number;

export interface NewtonOptions {
  /** The `gradientNorm` at which to stop. Default 1e-10. */
  readonly tolerance?: number;
  /** Default 100. */
  readonly maxIterations?: number;
}

export interface NewtonFit extends LinearModel {
  readonly converged: boolean;
  /**
   * Why the solver stopped. "diverged": the loss keeps falling as the coefficients grow, as on separable data, so
   * only their direction means anything; a positive `lambda` cures it. "stalled": rounding hides any further gain.
   */
  readonly status: 'converged' | 'diverged' | 'stalled' | 'iteration-limit';
  readonly iterations: number;
  /** The norm of the objective's gradient, each feature in units of its root mean square (sampled, on large data). */
  readonly gradientNorm: number;
}

/** Near a minimiser Newton's steps vanish. On a loss's exponential tail each one moves some score by about 1. */
export const SETTLED_MOVE = 1e-2;
const FLAT_GRADIENT = 1e-11;
const MAX_HALVINGS = 60;

/** Minimises risk(X·w) + Σ penaltyⱼ·wⱼ²/2 by Newton's method from w = 0, halving any step that gains too little. */
export function minimiseRisk(problem: LinearProblem, risk: SmoothRisk, options: NewtonOptions = {}): NewtonFit {
  const { tolerance, maxIterations } = readNewtonOptions(options);
  const { design, masses, penalties } = problem;
  const [scores, trialScores, moves, slopes, curvatures] = Array.from(
    { length: 5 },
    () => new Float64Array(design.rows),
  );
  const objective = (at: Float64Array, atScores: Float64Array): number =>
    risk(atScores, slopes, curvatures) + penaltyOf(problem, at);

  const moments = design.gram(masses);
  const fullRank = factor(moments, penalties).rank;
  const penalised = penalties[0] > 0;
  const w = new Float64Array(design.columns);
  let value = objective(w, scores);

  for (let iterations = 0; ; iterations++) {
    const gradient = gradientOf(problem, w, slopes);
    const gradientNorm = scaledNorm(gradient, moments);
    const stop = (status: NewtonFit['status']): NewtonFit => ({
      ...problem.toModel(w),
      converged: status === 'converged',
      status,
      iterations,
      gradientNorm,
    });
    const hessian = factor(design.gram(curvatures), penalties);
    if (!penalised && hessian.rank < fullRank) return stop('diverged');
    const step = hessian.solve(gradient);
    design.times(step, moves);
    const move = largestMagnitude(moves);
    const settled = move <= SETTLED_MOVE;
    if (gradientNorm <= tolerance && settled) return stop('converged');
    if (gradientNorm <= FLAT_GRADIENT && !settled && !penalised) return stop('diverged');
    if (iterations === maxIterations) return stop('iteration-limit');

    const promised = dot(gradient, step);
    const rounding = 1e-13 * Math.abs(value);
    // Where the loss is nearly straight, the full step is astronomically long.
    const longest = Math.min(1, (20 + 4 * largestMagnitude(scores)) / move);
    const trial = new Float64Array(w.length);
    for (let halvings = 0; ; halvings++) {
      if (halvings === MAX_HALVINGS) return stop('stalled');
      const t = longest * 2 ** -halvings;
      const next = objective(addScaled(w, -t, step, trial), addScaled(scores, -t, moves, trialScores));
      if (next <= value - 1e-4 * t * promised + rounding) {
        value = next;
        break;
      }
    }
    w.set(trial);
    scores.set(trialScores);
  }
}

export function readNewtonOptions({ tolerance = 1e-10, maxIterations = 100 }: NewtonOptions): Required<NewtonOptions> {
  checkPositive('tolerance', tolerance);
  checkCount('maxIterations', maxIterations);
  return { tolerance, maxIterations };
}

export function gradientOf({ design, penalties }: LinearProblem, w: Float64Array, slopes: Float64Array): Float64Array {
  return design.transposeTimes(slopes).map((slope, j) => slope + penalties[j] * w[j]);
}

/** The norm of a gradient with each feature in units of its root mean square, read off the diagonal of E[XXᵀ]. */
export function scaledNorm(gradient: Float64Array, moments: Float64Array): number {
  return norm(gradient.map((slope, j) => slope / (Math.sqrt(moments[j * gradient.length + j]) || 1)));
}
