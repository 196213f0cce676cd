// Labels and weights, which most kinds take, and means over their rows.
import { UndefinedError } from '../../exact/undefined-error.ts';
import { type Distribution, empirical } from '../../model/distribution.ts';
import { FEW_CLASSES } from '../contract/classes.ts';
import { coded } from '../contract/conventions.ts';
import { perCall, perRow } from '../contract/input.ts';
import { type WeightedRow, weightOf } from '../contract/samples.ts';
import { classTraits, weightTraits } from '../contract/tiers.ts';
import { classLabels, exactly, forEachClass, rowWeights } from './numbers.ts';

export const labels = perRow('label', (_, __, classes) => classLabels(classes), {
  whole: true,
  given: (label, conventions) => (label === null ? conventions.ignoreLabel : coded(label, conventions)),
  traits: (column, classes) => classTraits(column, classes > FEW_CLASSES ? 2 : classes),
});

export const predictions = perRow('prediction', (_, __, classes) => classLabels(classes), {
  whole: true,
  given: coded,
});

export const weights = perRow('weight', rowWeights, {
  when: (conventions) => conventions.weights,
  traits: weightTraits,
});

export const classWeights = perCall(
  (conventions, tier, classes) =>
    forEachClass(
      rowWeights(conventions, tier === 'edge' && conventions.loss !== 'smoothed' ? tier : 'ordinary'),
      classes,
    ),
  { when: (conventions) => conventions.classWeights === true, traits: weightTraits },
);

/** The rows that count. */
export function carryingWeight<R extends WeightedRow>(rows: readonly R[]): R[] {
  const kept = rows.filter((row) => weightOf(row) > 0);
  if (kept.length === 0) throw new UndefinedError('every weight is 0');
  return kept;
}

/** The empirical distribution of rows of positive weight, with an atom for each. */
export function distributionOf(rows: readonly (WeightedRow & { readonly label: number })[]): Distribution {
  return empirical({ labels: rows.map(({ label }) => label), weights: rows.map((row) => exactly(weightOf(row))) });
}
