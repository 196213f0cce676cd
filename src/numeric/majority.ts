import { continuedFraction, deviance, stirlingError } from './gamma.ts';

// Each function takes q = 1 − p too, for callers who know it better than the subtraction would.

/** ln P(Bin(n, p) = k), by the saddle-point form: C(n, k) overflows from n = 1030. */
function logMass(n: number, k: number, p: number, q: number): number {
  if (k === n) return n * (p < 0.5 ? Math.log(p) : Math.log1p(-q));
  const corrections = stirlingError(n) - stirlingError(k) - stirlingError(n - k);
  return corrections - deviance(k, n * p) - deviance(n - k, n * q) + Math.log(n / (2 * Math.PI * k * (n - k))) / 2;
}

/** ln P(Bin(n, p) ≥ k), by the continued fraction of the incomplete beta function Iₚ(k, n − k + 1). */
function logBinomialTail(n: number, k: number, p: number, q = 1 - p): number {
  if (k <= 0) return 0;
  if (k > n || p === 0) return Number.NEGATIVE_INFINITY;
  if (p * (n - k + 2) > q * (k + 1)) return Math.log1p(-Math.exp(logBinomialTail(n, n - k + 1, q, p)));
  const numerator = (i: number): number => {
    const j = i >> 1;
    return ((i % 2 === 1 ? -(k + j) * (n + 1 + j) : j * (n - k + 1 - j)) * p) / ((k + i - 1) * (k + i));
  };
  return logMass(n, k, p, q) + Math.log(q / continuedFraction(numerator, () => 1));
}

/** P(Bin(n, p) ≥ k). */
export function binomialTail(n: number, k: number, p: number, q = 1 - p): number {
  return Math.exp(logBinomialTail(n, k, p, q));
}

/** ln Pₘ(p). With a fair coin for ties, 2k votes act as 2k − 1. */
export function logMajorityProbability(m: number, p: number, q = 1 - p): number {
  const k = Math.ceil(m / 2);
  return logBinomialTail(2 * k - 1, k, p, q);
}

/** Pₘ(p): the chance that the majority of m independent votes is positive, if each is with chance p. */
export function majorityProbability(m: number, p: number, q = 1 - p): number {
  return Math.exp(logMajorityProbability(m, p, q));
}

/** ln of p·q·Pₘ′(p), which is the derivative of Pₘ in the log-odds of p. */
export function logMajoritySlope(m: number, p: number, q = 1 - p): number {
  const k = Math.ceil(m / 2);
  return Math.log(k * q) + logMass(2 * k - 1, k, p, q);
}

/** The chance of a positive majority among m votes drawn without replacement from a pool; a tie counts ½. */
export function poolMajorityProbability(m: number, positives: number, pool: number): number {
  // Hypergeometric masses up to a factor, in logs, from the ratio of neighbours.
  const least = Math.max(0, m - (pool - positives));
  const logs = [0];
  for (let v = least; v < Math.min(m, positives); v++) {
    logs.push(logs[v - least] + Math.log(((positives - v) * (m - v)) / ((v + 1) * (pool - positives - m + v + 1))));
  }
  const peak = logs.reduce((a, b) => Math.max(a, b));
  let [total, won] = [0, 0];
  for (const [offset, log] of logs.entries()) {
    const mass = Math.exp(log - peak);
    total += mass;
    won += (mass * (1 + Math.sign(2 * (least + offset) - m))) / 2;
  }
  return won / total;
}
