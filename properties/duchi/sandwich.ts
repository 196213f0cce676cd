import { gaussianMean } from 'noisecheck/asymptotics';

/** An estimating equation Σ residual·X = 0 in the plane, whose solution is `norm` times the unit vector at `angle`. */
export interface Equation {
  readonly norm: number;
  readonly angle: number;
  /** The residual's derivative in the score, given Z. */
  readonly curvature: (z: number) => number;
  /** The residual's mean square, given Z. */
  readonly noise: (z: number) => number;
  readonly kinks: readonly number[];
}

/**
 * The variances of the solution's angle and length, from the whole matrix A⁻¹BA⁻¹ in fixed axes and the delta method.
 * It makes none of the reductions to one dimension that the formulas under test make.
 */
export function sandwichVariances({ norm, angle, curvature, noise, kinks }: Equation): { V: number; R: number } {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  // E[weight(Z)·f(X)] for a quadratic f, in which W = ±1 has the moments of a standard normal.
  const moment = (weight: (z: number) => number, f: (x: number, y: number) => number): number =>
    gaussianMean((z) => (weight(z) * (f(z * cos - sin, z * sin + cos) + f(z * cos + sin, z * sin - cos))) / 2, kinks);
  const xx = moment(curvature, (x) => x * x);
  const xy = moment(curvature, (x, y) => x * y);
  const yy = moment(curvature, (_, y) => y * y);
  const determinant = xx * yy - xy * xy;
  // ∇ᵀA⁻¹BA⁻¹∇, for the gradient ∇ = (a, b) of a function of θ.
  const variance = (a: number, b: number): number =>
    moment(noise, (x, y) => ((x * (yy * a - xy * b) + y * (xx * b - xy * a)) / determinant) ** 2);
  return { V: variance(-sin / norm, cos / norm), R: variance(cos, sin) };
}
