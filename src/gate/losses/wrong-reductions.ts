// Mistakes that any loss can make, in reducing its rows or in its gradient.
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, partAt, times, valueIn } from '../contract/answer.ts';
import type { Conventions } from '../contract/conventions.ts';
import { divisorOf, isIgnored } from '../contract/row-conventions.ts';
import type { Variants } from '../contract/rules.ts';
import {
  copiesOf,
  countOf,
  type RowSample,
  totalWeight,
  type WeightedRow,
  weightOf,
  withRows,
} from '../contract/weighted-rows.ts';
import { type LossOfRows, lossOf } from './reduction.ts';

/** Variants that say nothing of the gradient. */
export function ofValues<S>(variants: Variants<S>, { gradient }: Conventions): Variants<S> {
  if (!gradient) return variants;
  return mapFields(variants, (variant) => (sample) => ({ value: valueIn(variant(sample)), gradient: null }));
}

/** Right values with wrong gradients. */
export function gradientVariants<S extends RowSample>(right: (sample: S) => Answer, { gradient }: Conventions) {
  const scaled = (factor: (sample: S) => number) => (sample: S) => {
    const answer = right(sample);
    return { value: partAt(answer, ['value']), gradient: times(partAt(answer, ['gradient']), factor(sample)) };
  };
  if (!gradient) return undefined;
  return {
    'the gradient has the wrong sign, so training would raise the loss': scaled(() => -1),
    'the gradient is that of the sum, not of the mean': scaled(({ rows }) => totalWeight(rows)),
    'the gradient is divided by the number of rows once too often': scaled(({ rows }) => 1 / totalWeight(rows)),
    'the gradient is half what it should be': scaled(() => 1 / 2),
    'the gradient is twice what it should be': scaled(() => 2),
  };
}

/** Wrong ways to reduce, given the right loss. */
export function reductionVariants<S extends RowSample>(loss: LossOfRows<S>, conventions: Conventions): Variants<S> {
  const right = lossOf(loss, conventions);
  const { reduction, ignoreLabel, classWeights } = conventions;
  type Rows = readonly WeightedRow[];
  const over =
    (divisor: (rows: Rows) => number, of = right) =>
    (sample: S) =>
      times(of(sample), divisorOf(sample.rows, conventions) / divisor(sample.rows));
  const weighted =
    (weight: (row: WeightedRow, sample: S) => number, of = right) =>
    (sample: S) =>
      of(withRows(sample, (row) => ({ weight: weight(row, sample) })));
  const kept = (rows: Rows): number => countOf(rows.filter((row) => !isIgnored(row, conventions)));
  const summed = lossOf(loss, { ...conventions, reduction: 'sum' });
  const [squared, unit] = [weighted((row) => weightOf(row) ** 2, summed), weighted(() => 1)];
  const ofReduction: Record<string, Variants<S>> = {
    mean: {
      'a sum, not a mean': summed,
      ...(ignoreLabel !== undefined && { 'ignored rows count in the divisor': over(countOf) }),
      'the weighted sum is divided by the number of rows, not by the total weight': over(kept),
      'the sum is divided by n − 1, not by n': over((rows) => totalWeight(rows) - 1),
      'weights are applied twice in the sum, but not the divisor': (each) =>
        times(squared(each), 1 / totalWeight(each.rows)),
    },
    rows: {
      'the sum is divided by the total weight, not by the number of rows': over(totalWeight),
      'the weights multiply a loss that is already a mean': over(
        (rows) => countOf(rows) ** 2 / totalWeight(rows),
        unit,
      ),
    },
  };
  const counted = (row: WeightedRow) => (isIgnored(row, conventions) ? { label: 0, weight: copiesOf(row) } : {});
  const unweighted = weighted((row, sample) => weightOf(row) / (sample.classWeights?.[Object(row).label] || 1));
  return {
    ...gradientVariants(right, conventions),
    ...(ofReduction[reduction as string] ?? { 'it is divided by the number of rows, as in a mean': over(totalWeight) }),
    ...(ignoreLabel !== undefined && { 'ignored rows count as class 0': (sample) => right(withRows(sample, counted)) }),
    ...(classWeights && { 'class weights are ignored': unweighted }),
    'logarithms are to base 2, not e': (sample) => times(right(sample), Math.LOG2E),
    'logarithms are to base 10, not e': (sample) => times(right(sample), Math.LOG10E),
  };
}
