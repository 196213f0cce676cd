import { gaussianRule, integrate, type Rule } from '../numeric/quadrature.ts';
import { findRoot } from '../numeric/root.ts';
import { sigmoid } from '../numeric/sigmoid.ts';

/** The law, given Z = z, of the target T in [0, 1] to which a logistic regression is fitted. */
export interface Target {
  /** E[T] for z < 0, and 1 − E[T] for z > 0. It is small where E[T] is nearly 1, and so keeps its digits. */
  readonly wrong: number;
  readonly variance: number;
}

/** Where a logistic fit to n items goes as n grows. */
export interface FitLimit {
  /** t: the fit tends to t·u*, for u* the true direction. */
  readonly norm: number;
  /** V: the variance of √n·(û − u*) along each axis orthogonal to u*. */
  readonly variance: number;
  /** R: the variance of √n·(‖θ̂‖ − t). */
  readonly normVariance: number;
  /** H = E[s′(tZ)]: the loss's curvature orthogonal to u*. */
  readonly hessian: number;
  /** C = E[(s(tZ) − T)²]: the gradient's variance orthogonal to u*. */
  readonly scoreVariance: number;
  /** The share of targets on the wrong side of the true boundary. */
  readonly flipRate: number;
}

/** The quadrature resolves a fit this steep to full precision. */
const MAX_NORM = 5e7;
const MIN_NORM = 1e-6;

/** The limit of a logistic fit without intercept to any target. `sharp` lists the z ≠ 0 where the target turns quickly. */
export function fitLimit(target: (z: number) => Target, sharp: readonly number[] = []): FitLimit {
  return limitUnder(gaussianRule(sharp), target);
}

/** The same, in half the time, for a target that is the same at z and −z. It is asked only about z > 0. */
export function evenFitLimit(target: (z: number) => Target, kinks: readonly number[]): FitLimit {
  const { nodes, weights } = gaussianRule(kinks);
  const first = nodes.findIndex((z) => z > 0);
  return limitUnder({ nodes: nodes.slice(first), weights: weights.slice(first).map((weight) => 2 * weight) }, target);
}

function limitUnder(rule: Rule, target: (z: number) => Target): FitLimit {
  const at = rule.nodes.map((z) => target(z));
  // E[Z·s(tZ)] = E[Z·T], with E[max(Z, 0)] taken from both sides: left in, it would swamp them at large t.
  const wanted = integrate(rule, (z, i) => Math.abs(z) * at[i].wrong);
  const gap = (logT: number): number => {
    const t = Math.exp(logT);
    return Math.log(integrate(rule, (z) => Math.abs(z) * sigmoid(-t * Math.abs(z))) / wanted);
  };
  const [low, high] = [Math.log(MIN_NORM), Math.log(MAX_NORM)];
  if (!(gap(low) > 0)) throw new RangeError(`the targets carry too little signal: the fit's norm is below ${MIN_NORM}`);
  if (!(gap(high) < 0)) throw new RangeError(`the targets are nearly separable: the fit's norm is above ${MAX_NORM}`);
  const t = Math.exp(findRoot(gap, low, high));

  const tails = rule.nodes.map((z) => sigmoid(-t * Math.abs(z)));
  const curvature = (i: number): number => tails[i] * (1 - tails[i]);
  const squaredError = (i: number): number => (tails[i] - at[i].wrong) ** 2 + at[i].variance;
  const hessian = integrate(rule, (_, i) => curvature(i));
  const scoreVariance = integrate(rule, (_, i) => squaredError(i));
  return {
    norm: t,
    variance: scoreVariance / (t * hessian) ** 2,
    normVariance:
      integrate(rule, (z, i) => z * z * squaredError(i)) / integrate(rule, (z, i) => z * z * curvature(i)) ** 2,
    hessian,
    scoreVariance,
    flipRate: integrate(rule, (_, i) => at[i].wrong),
  };
}
