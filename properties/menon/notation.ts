// Quantities that several claims name. They belong to the statements, not to the model.
import {
  type ByLabel,
  type Check,
  type Distribution,
  dot,
  expectation,
  type Loss,
  linearScorer,
  type Rational,
  rational,
  risk,
  scale,
  subtract,
  type Vector,
  ZERO,
} from 'noisecheck';

/** 1 − 2ρ: the share of E[Y | x] that flips at the rate ρ leave. */
export const signalLeft = (rho: Rational): Rational => rho.complement().sub(rho);

/** κ = 1 − ρ₊ − ρ₋. */
export const kappaOf = ({ plus, minus }: ByLabel): Rational => plus.complement().sub(minus);

/** E[Y | x] = 2η − 1. */
export const labelMean = (eta: Rational): Rational => eta.mul(2).sub(1);

/** π(1 − π). */
export const spread = (prior: Rational): Rational => prior.mul(prior.complement());

/** ℓ₊(v) + ℓ₋(v). For a symmetric loss it is the constant C. */
export function lossSum(loss: Loss, score: Rational = ZERO): Rational {
  const { plus, minus } = loss.at(score);
  return plus.add(minus);
}

export const normSquared = (vector: Vector): Rational => dot(vector, vector);

export const add = (a: Vector, b: Vector): Rational[] => subtract(a, scale(b, -1));

export const indicator = (met: boolean): Rational => rational(Number(met));

/** One result for each ordered pair of different atoms. */
export function overPairs<T = Check>({ joint }: Distribution, each: (i: number, j: number) => T): T[] {
  return joint.flatMap((_, i) => joint.flatMap((_, j) => (j === i ? [] : [each(i, j)])));
}

/** E[value(X)], where X is known by its position. */
export function mean(on: Distribution, value: (i: number) => Rational): Rational {
  const values = on.joint.map((_, i) => value(i));
  return expectation(values, on);
}

export const linearRisk = (w: Vector, on: Distribution, loss: Loss): Rational => risk(linearScorer(w, on), on, loss);
