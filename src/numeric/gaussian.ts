import { gammaTails } from './gamma.ts';
import { findRoot } from './root.ts';

/** φ, the standard normal density. */
export function normalDensity(x: number): number {
  return Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
}

/** Φ, with full relative accuracy in the lower tail. */
export function normalCdf(x: number): number {
  const tail = gammaTails(0.5, (x * x) / 2).above / 2;
  return x < 0 ? tail : 1 - tail;
}

/** The z for which a standard normal lies within ±z with this chance. */
export function criticalValue(level: number): number {
  return findRoot((z) => normalCdf(-z) - (1 - level) / 2, 0, 40);
}

/** P(low ≤ χ²/ν ≤ high) fails with this probability, for ν degrees of freedom. */
export function chiSquareOutside(degrees: number, low: number, high: number): number {
  return gammaTails(degrees / 2, (degrees * low) / 2).below + gammaTails(degrees / 2, (degrees * high) / 2).above;
}
