// Labels and weights, which most kinds take, and means over their rows.
import { UndefinedError } from '../../exact/undefined-error.ts';
import { type Distribution, empirical } from '../../model/distribution.ts';
import { type RightNumber, toDouble } from '../kind/answer.ts';
import { FEW_CLASSES } from '../kind/classes.ts';
import { coded } from '../kind/conventions.ts';
import { perRow } from '../kind/input.ts';
import type { Variants } from '../kind/laws.ts';
import { type RowSample, totalWeight, type Weighted, weightOf } from '../kind/samples.ts';
import { classTraits, weightTraits } from '../kind/tiers.ts';
import { classLabels, exactly, rowWeights } from './numbers.ts';

export const labels = perRow('label', (_, __, classes) => classLabels(classes), {
  whole: true,
  given: coded,
  traits: (column, classes) => classTraits(column, classes > FEW_CLASSES ? 2 : classes),
});

export const weights = perRow('weight', rowWeights, {
  when: (conventions) => conventions.weights,
  traits: weightTraits,
});

/** The rows that count. */
export function carryingWeight<R extends Weighted>(rows: readonly R[]): R[] {
  const kept = rows.filter((row) => weightOf(row) > 0);
  if (kept.length === 0) throw new UndefinedError('every weight is 0');
  return kept;
}

/** The empirical distribution of rows of positive weight, with an atom for each. */
export function distributionOf(rows: readonly (Weighted & { readonly label: number })[]): Distribution {
  return empirical({ labels: rows.map(({ label }) => label), weights: rows.map((row) => exactly(weightOf(row))) });
}

/** Σ weight·value / Σ weight, for losses whose values are irrational. */
export function weightedMean<R extends Weighted>(rows: readonly R[], value: (row: R) => number): number {
  const kept = carryingWeight(rows);
  return kept.reduce((total, row) => total + weightOf(row) * value(row), 0) / totalWeight(kept);
}

/** Wrong ways to take a mean, given the right way. */
export function meanVariants<S extends RowSample>(right: (sample: S) => RightNumber): Variants<S> {
  const total = (sample: S): number => toDouble(right(sample)) * totalWeight(sample.rows);
  return {
    'a sum, not a mean': total,
    'the weighted sum is divided by the number of rows, not by the total weight': (sample) =>
      total(sample) / sample.rows.length,
    'the sum is divided by n − 1, not by n': (sample) => total(sample) / (totalWeight(sample.rows) - 1),
    'logarithms are to base 2, not e': (sample) => toDouble(right(sample)) / Math.LN2,
    'logarithms are to base 10, not e': (sample) => toDouble(right(sample)) / Math.LN10,
  };
}
