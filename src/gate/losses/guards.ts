// The ways in which correct code keeps a probability or a divisor away from 0.

import type { LogChange as Guard } from '../../notation/derivative/row.ts';
import { sumOf } from '../../numeric/shares.ts';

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
  return peak === -Infinity ? peak : peak + Math.log(sumOf(values.map((value) => Math.exp(value - peak))));
}

/** p, rounded up or down: that matters where a loss takes it from 1. */
export function roundingsOf(error: number): Guards[] {
  const moved = (by: number): Guard => ({ log: (log) => Math.min(0, log + by), slope: () => 1 });
  return [error, -error].map((by) => ({ ...UNGUARDED, inLog: moved(by), outside: moved(by) }));
}

/** A probability that was found as 1 − q, in doubles, may be too small by their rounding. */
const lowered = (log: number): number => log + Math.log(Math.max(1 / 2, 1 - Number.EPSILON / Math.exp(log)));
const COMPLEMENT: Guard = { log: lowered, slope: (log) => Math.exp(log - lowered(log)) };

/** The guard, on a logarithm that may be of more than a probability. With `inverts`, that is the inverse of one. */
export function onAnyLog({ inLog, normaliser }: Guards, inverts: boolean): Guard | undefined {
  if (inLog === NONE && normaliser === 0) return undefined;
  const inverse = (log: number): number => -log - Math.log1p(normaliser * Math.exp(-log));
  const isShare = (log: number): boolean => (inverts ? log < 0 : log <= 0);
  return {
    log: (log) => (isShare(log) ? inLog.log(log) : inverts ? -inLog.log(inverse(log)) : log),
    slope: (log) => (isShare(log) ? inLog.slope(log) : inverts ? inLog.slope(-log) : 1),
  };
}

/**
 * Epsilon added, a clamp from below, and a clamp on both sides, each in every place where it is usual. Guarded
 * probabilities may also be divided by their sum, which has gained up to an epsilon from each.
 */
export function guardsWith(epsilon: number, classes = 2): Guards[] {
  if (epsilon === 0) return [];
  const floor = Math.log(epsilon);
  const plus = (log: number): number => Math.log(Math.exp(log) + epsilon);
  const added: Guard = { log: plus, slope: (log) => Math.exp(log - plus(log)) };
  const clamped = (ceiling: number): Guard => ({
    log: (log) => Math.min(ceiling, Math.max(floor, log)),
    slope: (log) => Number(log >= floor && log <= ceiling),
  });
  // A guard this small is tried on every wrong result, and each way of placing it gives much the same.
  if (epsilon <= Number.EPSILON)
    return [clamped(0), added, COMPLEMENT].map((guard) => ({ ...UNGUARDED, inLog: guard, outside: guard }));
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
