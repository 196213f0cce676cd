// From the loss of each row to what a subject returns: a mean, a sum or a list, alone or with its gradient.
import { Rational } from '../../exact/rational.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { dot, sum } from '../../exact/vector.ts';
import { sumOf } from '../../numeric/shares.ts';
import { type Answer, type RightNumber, times, toDouble } from '../contract/answer.ts';
import type { Conventions } from '../contract/conventions.ts';
import { PRECISIONS, roundedTo } from '../contract/precision.ts';
import { divisorOf } from '../contract/row-conventions.ts';
import { TIERS } from '../contract/tiers.ts';
import {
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
export function combination(factors: readonly RightNumber[], values: readonly RightNumber[]): RightNumber {
  if (values.every((value) => value instanceof Rational)) return dot(factors.map(asExact), values);
  return sumOf(values.map((value, i) => toDouble(factors[i]) * toDouble(value)));
}

/** Σ weight·value / Σ weight. */
export function weightedMean<R extends WeightedRow>(rows: readonly R[], value: (row: R, i: number) => RightNumber) {
  if (totalWeight(rows) === 0) throw new UndefinedError('no row counts');
  const total = combination(rows.map(weightOf), rows.map(value));
  return typeof total === 'number' ? total / totalWeight(rows) : total.div(sum(rows.map(weightOf).map(exactly)));
}

export function lossOf<S extends RowSample>(loss: LossOfRows<S>, conventions: Conventions, guards = UNGUARDED) {
  const { reduction, gradient } = conventions;
  return (sample: S): Answer => {
    const [{ rows }, divisor] = [sample, divisorOf(sample.rows, conventions)];
    const losses = rows.map(loss(sample, guards));
    const values = losses.map(({ value }) => value);
    const mean = weightedMean(rows, (_, i) => values[i]);
    const shares = () => rows.map((row) => exactly(weightOf(row)).div(divisor));
    const each = () => rows.map((row, i) => combination([ownWeight(row)], [values[i]]));
    const value = reduction === 'mean' ? mean : reduction === 'none' ? each() : combination(shares(), values);
    if (!gradient) return value;
    return { value, gradient: rows.map((row, i) => times(losses[i].gradient, ownWeight(row) / divisor)) };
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
