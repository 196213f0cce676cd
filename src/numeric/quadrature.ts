import { normalDensity } from './gaussian.ts';

const ORDER = 16;
/** The normal mass beyond this is 2·10⁻³³. */
const REACH = 12;
const FINEST_POWER = -24;
const MAX_END = 10_000;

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

/** A rule for ∫f from `low` to `high`. Panels are at most 2 wide, and halve towards 0 and each of the `sharp` points. */
function gradedRule(low: number, high: number, sharp: readonly number[]): Rule {
  const edges = new Set([low, high]);
  for (let edge = 2 * Math.ceil(low / 2); edge < high; edge += 2) edges.add(edge);
  for (const centre of [0, ...sharp]) {
    edges.add(centre);
    for (let power = FINEST_POWER; power <= 0; power++) edges.add(centre - 2 ** power).add(centre + 2 ** power);
  }
  const sorted = [...edges].filter((edge) => edge >= low && edge <= high).sort((a, b) => a - b);
  const nodes: number[] = [];
  const weights: number[] = [];
  for (let panel = 1; panel < sorted.length; panel++) {
    const half = (sorted[panel] - sorted[panel - 1]) / 2;
    for (const { x, weight } of LEGENDRE) {
      nodes.push(sorted[panel] - half + half * x);
      weights.push(half * weight);
    }
  }
  return { nodes, weights };
}

/**
 * A rule for E[f(Z)], Z standard normal, where f may jump or turn on any scale above 10⁻⁷ at 0 and the `sharp` points.
 * Gauss–Hermite nodes are too far apart for a vote of many labellers, whose integrands have width 1/√m.
 */
export function gaussianRule(sharp: readonly number[] = []): Rule {
  const { nodes, weights } = gradedRule(-REACH, REACH, sharp);
  return { nodes, weights: weights.map((weight, i) => weight * normalDensity(nodes[i])) };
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

/** ∫f from `from` to `to`, for an f that is smooth on the scale of 1 except at 0 and the `sharp` points. */
export function integral(f: (x: number) => number, from: number, to: number, sharp: readonly number[] = []): number {
  if (!(Math.abs(from) <= MAX_END && Math.abs(to) <= MAX_END)) {
    throw new RangeError(`the ends of an integral must be within ±${MAX_END}, not ${from} and ${to}`);
  }
  return Math.sign(to - from) * integrate(gradedRule(Math.min(from, to), Math.max(from, to), sharp), (x) => f(x));
}
