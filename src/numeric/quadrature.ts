import { normalDensity } from './gaussian.ts';

const ORDER = 16;
/** The normal mass beyond this is 2·10⁻³³. */
const REACH = 12;
const FINEST_POWER = -24;

/** Σ weightᵢ·f(nodeᵢ) stands for an integral. */
export interface Rule {
  readonly nodes: readonly number[];
  readonly weights: readonly number[];
}

/** Gauss–Legendre on [−1, 1]: the roots of the Legendre polynomial, by Newton's method. */
const LEGENDRE = Array.from({ length: ORDER }, (_, i) => {
  let x = -Math.cos((Math.PI * (i + 0.75)) / (ORDER + 0.5));
  let slope = 0;
  for (let step = 0; step < 8; step++) {
    let [previous, value] = [1, x];
    for (let n = 2; n <= ORDER; n++) [previous, value] = [value, ((2 * n - 1) * x * value - (n - 1) * previous) / n];
    slope = (ORDER * (x * value - previous)) / (x * x - 1);
    x -= value / slope;
  }
  return { x, weight: 2 / ((1 - x * x) * slope * slope) };
});

/**
 * A rule for E[f(Z)], Z standard normal. Its panels halve in width towards 0 and each of the `sharp` points, so f may
 * jump or turn there on any scale above 10⁻⁷. Gauss–Hermite cannot: it is off 29-fold for a vote of 1,001 labellers.
 */
export function gaussianRule(sharp: readonly number[] = []): Rule {
  const edges = new Set<number>();
  for (let edge = -REACH; edge <= REACH; edge += 2) edges.add(edge);
  for (const centre of [0, ...sharp]) {
    edges.add(centre);
    for (let power = FINEST_POWER; power <= 0; power++) edges.add(centre - 2 ** power).add(centre + 2 ** power);
  }
  const sorted = [...edges].filter((edge) => Math.abs(edge) <= REACH).sort((a, b) => a - b);
  const nodes: number[] = [];
  const weights: number[] = [];
  for (let panel = 1; panel < sorted.length; panel++) {
    const half = (sorted[panel] - sorted[panel - 1]) / 2;
    for (const { x, weight } of LEGENDRE) {
      const z = sorted[panel] - half + half * x;
      nodes.push(z);
      weights.push(half * weight * normalDensity(z));
    }
  }
  return { nodes, weights };
}

const PLAIN = gaussianRule();

export function integrate({ nodes, weights }: Rule, f: (z: number, index: number) => number): number {
  let sum = 0;
  for (let i = 0; i < nodes.length; i++) sum += weights[i] * f(nodes[i], i);
  return sum;
}

/** E[f(Z)] for standard normal Z. List in `sharp` the points other than 0 where f jumps or turns quickly. */
export function gaussianMean(f: (z: number) => number, sharp: readonly number[] = []): number {
  return integrate(sharp.length === 0 ? PLAIN : gaussianRule(sharp), (z) => f(z));
}
