// A test of one rate. Chernoff's bound, P(count/n ≥ q) ≤ exp(−n·KL(q‖p)), holds for independent events whose chances
// average p, and also for draws without replacement (Hoeffding 1963), so it is fair to injectors that flip an exact count.
import { deviance } from './gamma.ts';

export const POWER = 0.99;

/** n·KL(count/n ‖ p). */
function surprise(count: number, n: number, p: number): number {
  const term = (seen: number, mean: number): number => (seen === 0 ? mean : deviance(seen, mean));
  return term(count, n * p) + term(n - count, n * (1 - p));
}

/** The last point from `inside` towards `outside` at which `holds` is true. */
export function boundary(inside: number, outside: number, holds: (point: number) => boolean): number {
  let [near, far] = [inside, outside];
  for (let step = 0; step < 50; step++) {
    const middle = (near + far) / 2;
    if (holds(middle)) near = middle;
    else far = middle;
  }
  return near;
}

/**
 * The counts, out of n, that agree with the rate p. A true rate is rejected with chance `level` at most. `slack` allows
 * for counts that were rounded to whole rows.
 */
export function acceptedCounts(n: number, p: number, level: number, slack = 0): { low: number; high: number } {
  if (p === 0 || p === 1) return { low: n * p, high: n * p };
  const plausible = (count: number): boolean => surprise(count, n, p) <= Math.log(2 / level);
  return {
    low: Math.max(0, Math.floor(boundary(n * p, 0, plausible)) - slack),
    high: Math.min(n, Math.ceil(boundary(n * p, n, plausible)) + slack),
  };
}

/** A bias in any rate that n rows reveal with chance `POWER`. Hoeffding: a count strays by t with chance ≤ exp(−2t²/n). */
export function detectableBias(n: number, level: number, slack: number): number {
  const stray = (chance: number): number => Math.sqrt((n * Math.log(1 / chance)) / 2);
  return (stray(level / 2) + stray(1 - POWER) + slack + 1) / n;
}
