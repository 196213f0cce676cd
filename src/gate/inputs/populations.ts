// Exact populations, for the kinds that fit a model.
import { type Matrix, transpose, trySolve } from '../../exact/matrix.ts';
import { ONE, type Rational, rational } from '../../exact/rational.ts';
import { dot, type Vector } from '../../exact/vector.ts';
import { exactly } from './numbers.ts';

/** The least total that makes each of these masses a whole number of rows. */
export function commonDenominator(masses: Vector): Rational {
  return masses.reduce((total, mass) => total.mul(rational(mass.mul(total).denominator)), ONE);
}

export function areDistinct(points: readonly (readonly number[])[]): boolean {
  return new Set(points.map((x) => x.join())).size === points.length;
}

/** The points, with a last coordinate of 1. */
export function withIntercept(points: readonly (readonly number[])[]): Matrix {
  return points.map((x) => [...x.map(exactly), ONE]);
}

/** Σ weightᵢ·xᵢxᵢᵀ. */
export function gram(points: Matrix, weights: Vector): Matrix {
  const columns = transpose(points);
  return columns.map((a) => {
    const weighted = a.map((value, i) => value.mul(weights[i]));
    return columns.map((b) => dot(weighted, b));
  });
}

/** Whether least squares has one solution on these points, with or without an intercept. */
export function spanTheSpace(points: readonly (readonly number[])[]): boolean {
  const design = withIntercept(points);
  const ones = design.map(() => ONE);
  return trySolve(gram(design, ones), design[0]) !== undefined;
}
