// From the loss of each row to what a subject returns: a mean, a sum or a list, alone or with its gradient.
import { Rational, ZERO } from '../../exact/rational.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, partAt, type RightNumber, times, toDouble, valueIn } from '../contract/answer.ts';
import type { Conventions } from '../contract/conventions.ts';
import { PRECISIONS, roundedTo } from '../contract/precision.ts';
import { isIgnored } from '../contract/row-conventions.ts';
import { divisorOf, type Variants } from '../contract/rules.ts';
import { TIERS } from '../contract/tiers.ts';
import {
  copiesOf,
  countOf,
  ownWeight,
  type RowSample,
  totalWeight,
  type WeightedRow,
  weightOf,
  withRows,
} from '../contract/weighted-rows.ts';
import { exactly } from '../inputs/numbers.ts';
import { type Guards, guardsWith, roundingsOf, UNGUARDED } from './guards.ts';

/** One row's loss, and its derivative in the row's score or logits. That is null at a kink. */
export interface RowLoss {
  readonly value: RightNumber;
  readonly gradient: Answer;
}

/** A kind's loss. The outer function does the work that all rows share. */
export type LossOfRows<S extends RowSample> = (sample: S, guards: Guards) => (row: S['rows'][number]) => RowLoss;

const asExact = (number: RightNumber): Rational => (number instanceof Rational ? number : exactly(number));

/** Σ factor·value. It is exact if the values are. */
export function combination(terms: readonly (readonly [factor: RightNumber, value: RightNumber])[]): RightNumber {
  if (terms.every(([, value]) => value instanceof Rational)) {
    return terms.reduce((total, [factor, value]) => total.add(asExact(factor).mul(value)), ZERO);
  }
  return terms.reduce((total, [factor, value]) => total + toDouble(factor) * toDouble(value), 0);
}

/** Σ weight·value / Σ weight. */
export function weightedMean<R extends WeightedRow>(rows: readonly R[], value: (row: R) => RightNumber): RightNumber {
  if (totalWeight(rows) === 0) throw new UndefinedError('no row counts');
  const total = combination(rows.map((row) => [weightOf(row), value(row)]));
  if (typeof total === 'number') return total / totalWeight(rows);
  return total.div(rows.reduce((sum, row) => sum.add(exactly(weightOf(row))), ZERO));
}

export function lossOf<S extends RowSample>(loss: LossOfRows<S>, conventions: Conventions, guards = UNGUARDED) {
  const { reduction, gradient } = conventions;
  return (sample: S): Answer => {
    const [at, divisor] = [loss(sample, guards), divisorOf(sample.rows, conventions)];
    const rows = sample.rows.map((row) => ({ weight: row.weight, copies: row.copies, ...at(row) }));
    const mean = weightedMean(rows, ({ value }) => value);
    const total = () => combination(rows.map((row) => [exactly(weightOf(row)).div(divisor), row.value]));
    const each = () => rows.map((row) => combination([[ownWeight(row), row.value]]));
    const value = reduction === 'mean' ? mean : reduction === 'none' ? each() : total();
    return gradient ? { value, gradient: rows.map((row) => times(row.gradient, ownWeight(row) / divisor)) } : value;
  };
}

/** Each score and logit moved by a little of its own, and so off any kink. A formula knows its kinks, but a reference does not. */
export function offKinks(sample: RowSample, { reference, gradient, precision }: Conventions): RowSample {
  if (!reference || !gradient) return sample;
  const moved = (value: number, k = 0): number =>
    roundedTo(precision, value + (0.5 + (((k + 1) * Math.SQRT2) % 1)) / 32);
  return withRows(sample, ({ score, logits }: WeightedRow & { score?: number; logits?: number[] }) => ({
    score: score === undefined ? undefined : moved(score),
    logits: logits?.map(moved),
  }));
}

/** What all losses of rows declare alike. */
export function lossFormula<S extends RowSample>(loss: (conventions: Conventions) => LossOfRows<S>) {
  return {
    result: ['loss', 'loss'] as const,
    tiers: TIERS,
    nudged: offKinks,
    right: (sample: S, conventions: Conventions) => lossOf(loss(conventions), conventions)(sample),
    withEpsilon(sample: S, epsilon: number, conventions: Conventions): Answer[] {
      const rounded = roundingsOf(4 * PRECISIONS[conventions.precision].spacing);
      const guards = [...rounded, ...guardsWith(epsilon, sample.classes)];
      const answers = guards.map((each) => lossOf(loss(conventions), conventions, each)(sample));
      const total = totalWeight(sample.rows);
      if (conventions.reduction !== 'mean' || epsilon <= Number.EPSILON) return answers;
      return [...answers, ...answers.map((each) => times(each, total / (total + epsilon)))];
    },
    unit({ rows }: S, conventions: Conventions): number {
      if (conventions.reduction === 'none') return Math.max(1, ...rows.map(ownWeight));
      return Math.max(1, totalWeight(rows) / divisorOf(rows, conventions));
    },
  };
}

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
  const sum = lossOf(loss, { ...conventions, reduction: 'sum' });
  const [squared, unit] = [weighted((row) => weightOf(row) ** 2, sum), weighted(() => 1)];
  const ofReduction: Record<string, Variants<S>> = {
    mean: {
      'a sum, not a mean': sum,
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
