// Linear scorers x ↦ ⟨w, x⟩, without a bias.

import { type Matrix, multiply, solve, transpose } from '../exact/matrix.ts';
import type { Rational, RationalLike } from '../exact/rational.ts';
import { refuseSurplus } from '../exact/surplus.ts';
import { combine, scale, type Vector } from '../exact/vector.ts';
import { classConditionals, type Distribution } from './distribution.ts';
import { readList, readNumber, readPositive } from './fields.ts';
import type { ByLabel } from './pointwise.ts';

export function features({ x }: Distribution): Matrix {
  if (!x) throw new RangeError('x is missing: this needs a distribution with feature vectors');
  return x;
}

/** The scorer x ↦ ⟨w, x⟩. */
export function linearScorer(w: readonly RationalLike[], on: Distribution): Rational[] {
  refuseSurplus(arguments, 2, 'linearScorer', 'it has no bias, so add that to each score');
  const x = features(on);
  return multiply(x, readList(w, 'w', readNumber, x[0].length));
}

/** μ = E[YX]. */
export function meanOperator(of: Distribution): Rational[] {
  refuseSurplus(arguments, 1, 'meanOperator', 'for noise, pass corrupt(clean, noise)');
  return combine(
    of.joint.map(({ plus, minus }) => plus.sub(minus)),
    features(of),
  );
}

/** μ₊ = E[X | Y = +1] and μ₋ = E[X | Y = −1]. */
export function centroids(of: Distribution): ByLabel<Vector> {
  const conditionals = classConditionals(of);
  const centroid = (label: keyof ByLabel): Vector =>
    combine(
      conditionals.map((conditional) => conditional[label]),
      features(of),
    );
  return { plus: centroid('plus'), minus: centroid('minus') };
}

/** Σ = E[XXᵀ]. */
export function secondMoment(of: Distribution): Rational[][] {
  const x = features(of);
  return transpose(x).map((coordinate) =>
    combine(
      coordinate.map((value, i) => value.mul(of.mass[i])),
      x,
    ),
  );
}

/** The w that minimises λ‖w‖²/2 + unhinged risk. */
export function unhingedMinimiser(on: Distribution, lambda: RationalLike): Rational[] {
  return scale(meanOperator(on), readPositive(lambda, 'lambda').pow(-1));
}

/** The w that minimises the square risk. Throws `UndefinedError` if there are several. */
export function squareMinimiser(on: Distribution): Rational[] {
  refuseSurplus(arguments, 1, 'squareMinimiser', 'it has no penalty');
  return solve(secondMoment(on), meanOperator(on), 'E[XXᵀ]');
}
