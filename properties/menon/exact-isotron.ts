// The Isotron in fractions, written from its definition. Its weights are a population's, so there is no sampling.
import { dot, greatest, least, type Matrix, multiply, type Rational, sum, type Vector, ZERO } from 'noisecheck';

export interface Targets {
  readonly mass: Vector;
  readonly x: Matrix;
  /** The mean label at each atom. */
  readonly y: Vector;
}

/** Isotonic regression of y on `scores`, by the max-min formula. Equal scores fall in the same intervals. */
export function isotonic(scores: Vector, { mass, y }: Omit<Targets, 'x'>): Rational[] {
  const mean = (from: Rational, to: Rational): Rational => {
    const inside = mass.map((each, i) => (scores[i].ge(from) && scores[i].le(to) ? each : ZERO));
    return dot(inside, y).div(sum(inside));
  };
  return scores.map((score) => {
    const [lefts, rights] = [scores.filter((s) => s.le(score)), scores.filter((s) => s.ge(score))];
    return greatest(lefts.map((from) => least(rights.map((to) => mean(from, to)))));
  });
}

/** wₜ and the fitted values uₜ(⟨wₜ, x⟩) for t = 1 … `steps`, from w₀ = 0 and u₀(0) = `start`. */
export function isotronPath(targets: Targets, start: Rational, steps: number): { w: Vector; u: Vector }[] {
  const { mass, x, y } = targets;
  let w = x[0].map(() => ZERO);
  let u = y.map(() => start);
  return Array.from({ length: steps }, () => {
    w = w.map((entry, j) => entry.add(sum(x.map((row, i) => mass[i].mul(y[i].sub(u[i])).mul(row[j])))));
    u = isotonic(multiply(x, w), targets);
    return { w, u };
  });
}
