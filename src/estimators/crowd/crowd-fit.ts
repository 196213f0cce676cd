import { sigmoid } from '../../numeric/sigmoid.ts';
import { fitCentred } from '../centring.ts';
import type { Features } from '../inputs.ts';
import { interpolate, type MonotoneFunction } from '../isotonic.ts';
import { type LinearModel, type LinearOptions, type LinearProblem, linearScores } from '../linear-model.ts';
import type { NewtonFit, NewtonOptions, SmoothRisk } from '../newton.ts';
import { factor } from '../normal-equations.ts';
import { dot } from '../vectors.ts';

/** The number of votes sets an item's weight, so there is no `weights`. */
export interface CrowdOptions extends Omit<LinearOptions, 'weights'>, NewtonOptions {}

export interface CrowdFit extends NewtonFit {
  /**
   * The sandwich covariance of the coefficients, and last of the intercept if one was fitted. Items are taken as
   * independent, votes on one item are not, and the link may be wrong. Absent if the fit did not converge or the
   * features are collinear.
   */
  readonly covariance?: readonly (readonly number[])[];
  /** The square roots of its diagonal. */
  readonly standardErrors?: readonly number[];
  /** P(positive vote) as a function of the score, if it was fitted. Otherwise it is logistic. */
  readonly link?: MonotoneFunction;
}

/** The chance that one labeller votes positive, for each row of `features`. */
export function crowdProbabilities(fit: LinearModel & Pick<CrowdFit, 'link'>, features: Features): number[] {
  const scores = linearScores(fit, features);
  return fit.link ? interpolate(fit.link, scores) : scores.map(sigmoid);
}

/** `fitCentred`, with the covariance carried over: the intercept becomes b − ⟨w, origin⟩. */
export function fitCrowdCentred(
  features: Features,
  options: CrowdOptions,
  learn: (rows: Features) => CrowdFit,
): CrowdFit {
  let origin: number[] = [];
  const fit = fitCentred(features, options, (rows) => {
    if (rows !== features) origin = Array.from(rows[0], (entry, j) => features[0][j] - entry);
    return learn(rows);
  });
  if (origin.length === 0 || !fit.covariance) return fit;
  const moved = (row: readonly number[]): number[] => row.with(-1, row[origin.length] - dot(origin, row));
  const half = fit.covariance.map(moved);
  return withCovariance(
    fit,
    half.map((_, j) => moved(half.map((row) => row[j]))),
  );
}

function withCovariance(fit: CrowdFit, covariance: readonly number[][]): CrowdFit {
  return { ...fit, covariance, standardErrors: covariance.map((row, j) => Math.sqrt(Math.max(0, row[j]))) };
}

export function parametersOf({ coefficients, intercept }: LinearModel, { design }: LinearProblem): Float64Array {
  return Float64Array.from([...coefficients, intercept].slice(0, design.columns));
}

/** Adds A⁻¹BA⁻¹, for A the objective's Hessian and B the sum of squares of the items' gradients. */
export function withSandwich(
  fit: NewtonFit,
  problem: LinearProblem,
  risk: SmoothRisk,
  project: (change: Float64Array) => Float64Array = (change) => change,
): CrowdFit {
  if (!fit.converged) return fit;
  const { design, penalties } = problem;
  const size = design.columns;
  const [scores, slopes, curvatures] = [0, 1, 2].map(() => new Float64Array(design.rows));
  risk(design.times(parametersOf(fit, problem), scores), slopes, curvatures);
  const hessian = factor(design.gram(curvatures), penalties);
  if (hessian.rank < size) return fit;
  const meat = design.gram(slopes.map((slope) => slope * slope));
  const indices = [...penalties.keys()];
  const column = (entry: (i: number) => number): Float64Array =>
    project(hessian.solve(Float64Array.from(indices, entry)));
  const half = indices.map((j) => column((i) => meat[Math.max(i, j) * size + Math.min(i, j)]));
  return withCovariance(
    fit,
    indices.map((j) => Array.from(column((i) => half[i][j]))),
  );
}

/** Takes from a change of the parameters the part that only rescales them, so that ‖coefficients‖ stays put. */
export function atFixedLength(fit: LinearModel, problem: LinearProblem): (change: Float64Array) => Float64Array {
  const { coefficients } = fit;
  const parameters = parametersOf(fit, problem);
  return (change) => {
    const growth = dot(coefficients, change) / (dot(coefficients, coefficients) || 1);
    return change.map((entry, j) => entry - growth * parameters[j]);
  };
}
