// From the loss of each row to what a subject returns: a mean, a sum or a list, alone or with its gradient.
import { Rational, ZERO } from '../../exact/rational.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, partAt, type RightNumber, times, toDouble, valueIn } from '../contract/answer.ts';
import { type Conventions, choice, LOGIT_RANGE, meant } from '../contract/conventions.ts';
import { PRECISIONS, roundedTo } from '../contract/precision.ts';
import { IGNORE_LABEL, isIgnored } from '../contract/row-conventions.ts';
import type { KindFormula, Variants } from '../contract/rules.ts';
import { copiesOf, type RowSample, totalWeight, type WeightedRow, weightOf } from '../contract/samples.ts';
import { TIERS } from '../contract/tiers.ts';
import { exactly } from '../inputs/numbers.ts';
import { type Guards, guardsWith, roundingsOf, UNGUARDED } from './guards.ts';

export const RISK_CONVENTIONS = {
  gradient: { ...choice([false, true]), tried: [true] },
  ...IGNORE_LABEL,
  ...LOGIT_RANGE,
};
export const LOSS_CONVENTIONS = { reduction: meant(['mean', 'sum', 'none', 'rows']), ...RISK_CONVENTIONS };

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
export function weightedMean<R extends WeightedRow>(
  rows: readonly R[],
  value: (row: R, i: number) => RightNumber,
): RightNumber {
  if (totalWeight(rows) === 0) throw new UndefinedError('no row counts');
  const total = combination(rows.map((row, i) => [weightOf(row), value(row, i)]));
  if (typeof total === 'number') return total / totalWeight(rows);
  return total.div(rows.reduce((sum, row) => sum.add(exactly(weightOf(row))), ZERO));
}

const countOf = (rows: readonly WeightedRow[]): number => rows.reduce((total, row) => total + copiesOf(row), 0);

function reduced(rows: readonly WeightedRow[], losses: readonly RowLoss[], conventions: Conventions): Answer {
  const { reduction, gradient } = conventions;
  const own = (i: number): number => weightOf(rows[i]) / copiesOf(rows[i]);
  const mean = weightedMean(rows, (_, i) => losses[i].value);
  const divisor = reduction === 'mean' ? totalWeight(rows) : reduction === 'rows' ? countOf(rows) : 1;
  const value =
    reduction === 'mean'
      ? mean
      : reduction === 'none'
        ? losses.map((loss, i) => combination([[own(i), loss.value]]))
        : combination(rows.map((row, i) => [exactly(weightOf(row)).div(divisor), losses[i].value]));
  if (!gradient) return value;
  return { value, gradient: losses.map((loss, i) => times(loss.gradient, own(i) / divisor)) };
}

export function lossOf<S extends RowSample>(loss: LossOfRows<S>, conventions: Conventions, guards = UNGUARDED) {
  return (sample: S): Answer => reduced(sample.rows, sample.rows.map(loss(sample, guards)), conventions);
}

/** Each score and logit moved by a little of its own, and so off any kink. A formula knows its kinks, but a reference does not. */
export function offKinks(sample: RowSample, { reference, gradient, precision }: Conventions): RowSample {
  if (!reference || !gradient) return sample;
  const moved = (value: number, k = 0): number =>
    roundedTo(precision, value + (0.5 + (((k + 1) * Math.SQRT2) % 1)) / 32);
  const rows = sample.rows.map((row: WeightedRow & { score?: number; logits?: number[] }) => ({
    ...row,
    score: row.score === undefined ? undefined : moved(row.score),
    logits: row.logits?.map(moved),
  }));
  return { ...sample, rows };
}

/** What all losses of rows declare alike. */
export function lossFormula<S extends RowSample>(
  loss: (conventions: Conventions) => LossOfRows<S>,
): Pick<KindFormula<S, Conventions>, 'tiers' | 'right' | 'withEpsilon' | 'unit' | 'nudged'> & {
  result: readonly ['loss', string];
} {
  return {
    result: ['loss', 'loss'],
    tiers: TIERS,
    nudged: offKinks,
    right: (sample, conventions) => lossOf(loss(conventions), conventions)(sample),
    withEpsilon(sample, epsilon, conventions) {
      const rounded = roundingsOf(4 * PRECISIONS[conventions.precision].spacing);
      const answers = [...rounded, ...guardsWith(epsilon, sample.classes)].map((each) =>
        lossOf(loss(conventions), conventions, each)(sample),
      );
      const total = totalWeight(sample.rows);
      const shrunk =
        conventions.reduction === 'mean' && epsilon > Number.EPSILON
          ? answers.map((each) => times(each, total / (total + epsilon)))
          : [];
      return [...answers, ...shrunk];
    },
    unit({ rows }, { reduction }) {
      const [total, greatest] = [totalWeight(rows), Math.max(...rows.map((row) => weightOf(row) / copiesOf(row)))];
      return Math.max(1, { sum: total, rows: total / countOf(rows), none: greatest }[reduction as string] ?? 1);
    },
  };
}

/** Variants that say nothing of the gradient. */
export function ofValues<S>(variants: Variants<S>, { gradient }: Conventions): Variants<S> {
  if (!gradient) return variants;
  return mapFields(variants, (variant) => (sample) => ({ value: valueIn(variant(sample)), gradient: null }));
}

/** Right values with wrong gradients. */
export function gradientVariants<S extends RowSample>(
  right: (sample: S) => Answer,
  { gradient }: Conventions,
): Variants<S> {
  const scaled = (factor: (sample: S) => number) => (sample: S) => {
    const answer = right(sample);
    return { value: partAt(answer, ['value']), gradient: times(partAt(answer, ['gradient']), factor(sample)) };
  };
  if (!gradient) return {};
  return {
    'the gradient is 0: the loss is detached from its input': scaled(() => 0),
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
  const scaled = (factor: (sample: S) => number) => (sample: S) => times(right(sample), factor(sample));
  const overCount = (count: (row: WeightedRow) => number, less = 0) =>
    scaled(({ rows }) => totalWeight(rows) / (rows.reduce((total, row) => total + count(row), 0) - less));
  const withRows = (change: (row: S['rows'][number]) => object) => (sample: S) =>
    right({ ...sample, rows: sample.rows.map((row) => ({ ...row, ...change(row) })) });
  const squared = withRows((row) => ({ weight: weightOf(row) ** 2 }));
  const ofMeans = {
    'a sum, not a mean (if that is meant, declare reduction: "sum")': scaled(({ rows }) => totalWeight(rows)),
    ...(conventions.ignoreLabel !== undefined && { 'ignored rows count in the divisor': overCount(copiesOf) }),
    'the weighted sum is divided by the number of rows, not by the total weight': overCount((row) =>
      isIgnored(row, conventions) ? 0 : copiesOf(row),
    ),
    'the sum is divided by n − 1, not by n': overCount(weightOf, 1),
    'weights are applied twice in the sum, and once in the divisor': (sample: S) =>
      times(squared(sample), sample.rows.reduce((sum, row) => sum + weightOf(row) ** 2, 0) / totalWeight(sample.rows)),
  };
  const ofSums = { 'it is divided by the number of rows, as in a mean': scaled(({ rows }) => 1 / totalWeight(rows)) };
  const ofRows = {
    'the sum is divided by the total weight, not by the number of rows': scaled(
      ({ rows }) => countOf(rows) / totalWeight(rows),
    ),
    'the weights multiply a loss that is already a mean': (sample: S) =>
      times(withRows(() => ({ weight: 1 }))(sample), totalWeight(sample.rows) / countOf(sample.rows)),
  };
  const counted = withRows((row) => (isIgnored(row, conventions) ? { label: 0, weight: copiesOf(row) } : {}));
  const wrongValues = {
    ...(conventions.reduction === 'mean' ? ofMeans : conventions.reduction === 'rows' ? ofRows : ofSums),
    ...(conventions.ignoreLabel !== undefined && { 'ignored rows count as class 0': counted }),
    ...(conventions.classWeights && {
      'class weights are ignored': (sample: S) =>
        withRows((row) => ({ weight: weightOf(row) / (sample.classWeights?.[Object(row).label] || 1) }))(sample),
    }),
    'logarithms are to base 2, not e': scaled(() => Math.LOG2E),
    'logarithms are to base 10, not e': scaled(() => Math.LOG10E),
  };
  return { ...gradientVariants(right, conventions), ...ofValues(wrongValues, conventions) };
}
