// A real fit to a Gaussian population in the plane. It shares no quadrature and no equation with the limits under test.
import { logisticRegression } from 'noisecheck/estimators';

/** u*, which lies along neither axis. */
export const DIRECTION = [0.6, 0.8];

const STEP = 1 / 40;
const REACH = 3;
/** The normal density is below 1e-17 beyond this. */
const LAST_Z = 9;

/** The tanh-sinh rule for E[f(Z); from < Z < to]. Its nodes crowd at both ends, so it resolves a steep rise there. */
function nodes(from: number, to: number): { z: number; weight: number }[] {
  return Array.from({ length: (2 * REACH) / STEP + 1 }, (_, i) => {
    const at = i * STEP - REACH;
    const share = 1 / (1 + Math.exp(-Math.PI * Math.sinh(at)));
    const z = from + (to - from) * share;
    return { z, weight: (to - from) * Math.cosh(at) * share * (1 - share) * Math.exp((-z * z) / 2) };
  });
}

/**
 * θ̂ for labels that are positive with the chance `target(Z)`, where target(−z) = 1 − target(z). By that symmetry
 * Z < 0 stands for the whole line, and W = ±1 has the moments of a standard normal that matter.
 */
export function populationFit(target: (z: number) => number, kinks: readonly number[]): number[] {
  const ends = [-LAST_Z, ...kinks.filter((z) => z < 0 && z > -LAST_Z).sort((a, b) => a - b), 0];
  const points = ends.slice(1).flatMap((end, i) => nodes(ends[i], end));
  const [cos, sin] = DIRECTION;
  const rows = points.flatMap(({ z, weight }) => {
    const y = target(z);
    return [1, -1].map((w) => ({ x: [z * cos - w * sin, z * sin + w * cos], y, weight }));
  });
  // The curvature along u* is about 1/t³. Without a penalty, however slight, the solver takes so flat a loss for separation.
  const options = { weights: rows.map(({ weight }) => weight), tolerance: 1e-15, lambda: 1e-30 };
  return [
    ...logisticRegression(
      rows.map(({ x }) => x),
      rows.map(({ y }) => y),
      options,
    ).coefficients,
  ];
}
