// Labels and weights, which most kinds take.
import { UndefinedError } from '../../exact/undefined-error.ts';
import { FEW_CLASSES } from '../contract/classes.ts';
import { type Conventions, coded } from '../contract/conventions.ts';
import { perCall, perRow } from '../contract/input.ts';
import { classTraits, type Tier, type Trait, weightTraits } from '../contract/tiers.ts';
import { type WeightedRow, weightOf } from '../contract/weighted-rows.ts';
import { classLabels, forEachClass, rowWeights } from './numbers.ts';

/** Of very many classes, some are always absent. */
export const labelTraits = (column: readonly number[], classes: number): Trait[] =>
  classTraits(column, classes > FEW_CLASSES ? 2 : classes);

const classColumn = (_: Conventions, __: Tier, classes: number) => classLabels(classes);

export const labels = perRow('label', classColumn, {
  whole: true,
  given: (label, conventions) => (label === null ? conventions.ignoreLabel : coded(label, conventions)),
  traits: labelTraits,
});

export const predictions = perRow('prediction', classColumn, { whole: true, given: coded });

export const weights = perRow('weight', rowWeights, { when: ({ weights }) => weights, traits: weightTraits });

export const classWeights = perCall(
  (each, tier, classes) =>
    forEachClass(rowWeights(each, tier === 'edge' && each.loss !== 'smoothed' ? tier : 'ordinary'), classes),
  { when: (conventions) => conventions.classWeights === true, traits: weightTraits },
);

/** The rows that count. */
export function carryingWeight<R extends WeightedRow>(rows: readonly R[]): R[] {
  const kept = rows.filter((row) => weightOf(row) > 0);
  if (kept.length === 0) throw new UndefinedError('every weight is 0');
  return kept;
}
