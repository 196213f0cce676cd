import type { Design } from './design.ts';
import {
  badValue,
  checkList,
  checkNonNegative,
  type Features,
  readMasses,
  readNumbers,
  type Weighted,
} from './inputs.ts';
import { checkSolvable } from './normal-equations.ts';
import { readDesign } from './read-design.ts';

/** The scorer s(x) = ⟨coefficients, x⟩ + intercept. A positive score means class 1. */
export interface LinearModel {
  readonly coefficients: readonly number[];
  readonly intercept: number;
}

export interface LinearOptions extends Weighted {
  /** The penalty λ‖w‖²/2 is added to the mean loss. It leaves the intercept alone. */
  readonly lambda?: number;
  /** Whether to fit an intercept. Default false: the theory's linear scorers have none. */
  readonly intercept?: boolean;
}

/** The options that every iterative fit takes. */
export const SOLVER_OPTIONS = ['lambda', 'intercept', 'tolerance', 'maxIterations'] as const;

/** A penalised fit's checked inputs. An intercept is the last column of the design, with penalty 0. */
export interface LinearProblem {
  readonly design: Design;
  readonly masses: Float64Array;
  readonly penalties: Float64Array;
  toModel(w: Float64Array): LinearModel;
}

export function readLinearProblem(features: Features, options: LinearOptions): LinearProblem {
  const { weights, lambda = 0, intercept = false } = options;
  checkNonNegative('lambda', lambda);
  const design = readDesign(features, intercept);
  checkSolvable(design.columns);
  const width = features[0].length;
  return {
    design,
    masses: readMasses(weights, design.rows),
    penalties: new Float64Array(design.columns).fill(lambda, 0, width),
    toModel: (w) => ({ coefficients: Array.from(w.subarray(0, width)), intercept: intercept ? w[width] : 0 }),
  };
}

/** The model's score for each row of `features`. */
export function linearScores(model: LinearModel, features: Features): number[] {
  const design = readDesign(features);
  checkList('features[0]', features[0], model.coefficients.length);
  if (!Number.isFinite(model.intercept)) throw badValue('intercept', model.intercept, 'give a finite number');
  const products = design.times(readNumbers('coefficients', model.coefficients), new Float64Array(design.rows));
  return Array.from(products, (product) => product + model.intercept);
}

/** λ‖w‖²/2, without the intercept. */
export function penaltyOf({ penalties }: LinearProblem, w: Float64Array): number {
  return penalties.reduce((sum, penalty, j) => sum + (penalty * w[j] ** 2) / 2, 0);
}
