// The ways in which correct code keeps a probability or a divisor away from 0.

/** ln p after a guard on p, as a function of ln p, and its derivative. */
export interface Guard {
  log(log: number): number;
  slope(log: number): number;
}

export interface Guards {
  /** On a probability whose logarithm is taken. */
  readonly inLog: Guard;
  /** On a probability that is used as it is. */
  readonly outside: Guard;
  /** Added to the sum that turns scores into probabilities. */
  readonly normaliser: number;
  /** Added to the loss's own divisor. */
  readonly divisor: number;
}

const NONE: Guard = { log: (log) => log, slope: () => 1 };

export const UNGUARDED: Guards = { inLog: NONE, outside: NONE, normaliser: 0, divisor: 0 };

/** ln Σ eᶻ, without overflow. */
export function logSumExp(values: readonly number[]): number {
  const peak = Math.max(...values);
  return peak === -Infinity
    ? peak
    : peak + Math.log(values.reduce((total, value) => total + Math.exp(value - peak), 0));
}

/**
 * Epsilon added, a clamp from below, and a clamp on both sides, each in every place where it is usual. Guarded
 * probabilities may also be divided by their sum, which has gained up to an epsilon from each.
 */
export function guardsWith(epsilon: number, classes = 2): Guards[] {
  const floor = Math.log(epsilon);
  const plus = (log: number): number => Math.log(Math.exp(log) + epsilon);
  const added: Guard = { log: plus, slope: (log) => Math.exp(log - plus(log)) };
  const clamped = (ceiling: number): Guard => ({
    log: (log) => Math.min(ceiling, Math.max(floor, log)),
    slope: (log) => Number(log >= floor && log <= ceiling),
  });
  const ways = [added, clamped(0), clamped(Math.log1p(-epsilon))].flatMap((guard) => [
    { inLog: guard },
    { outside: guard },
    { inLog: guard, outside: guard },
  ]);
  const divisors = [{ divisor: epsilon }, { normaliser: epsilon }].flatMap((each) => [each, { ...each, inLog: added }]);
  const rescaled = [added, clamped(0)]
    .map(({ log, slope }): Guard => ({ log: (each) => log(each) - Math.log1p(epsilon * classes), slope }))
    .map((guard) => ({ inLog: guard, outside: guard }));
  return [...ways, ...divisors, ...rescaled].map((each) => ({ ...UNGUARDED, ...each }));
}
