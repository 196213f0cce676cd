// What the multiclass loss kinds share.
import { tuples } from '../../domains/compose.ts';
import type { Matrix } from '../../exact/matrix.ts';
import { perRow } from '../kind/input.ts';
import type { Variants } from '../kind/laws.ts';
import type { Weighted } from '../kind/samples.ts';
import { GREATEST_SCORE, sizeTraits } from '../kind/tiers.ts';
import { lossScores } from './numbers.ts';
import { meanVariants, weightedMean } from './rows.ts';

export interface LogitRow extends Weighted {
  readonly label: number;
  readonly logits: readonly number[];
}

export interface Logits {
  readonly classes: number;
  readonly rows: readonly LogitRow[];
}

export interface NoisyLogits extends Logits {
  readonly transition: Matrix;
}

/** ln Σ eᶻ, without overflow. */
export function logSumExp(values: readonly number[]): number {
  const peak = Math.max(...values);
  return peak + Math.log(values.reduce((total, value) => total + Math.exp(value - peak), 0));
}

/** −ln softmax(logits), for each class. */
export function crossEntropies(logits: readonly number[]): number[] {
  const peak = Math.max(...logits);
  const normaliser = logSumExp(logits.map((logit) => logit - peak));
  return logits.map((logit) => peak - logit + normaliser);
}

export function softmax(logits: readonly number[]): number[] {
  return crossEntropies(logits).map((loss) => Math.exp(-loss));
}

export function meanCrossEntropy({ rows }: Logits): number {
  return weightedMean(rows, ({ label, logits }) => crossEntropies(logits)[label]);
}

export const logits = perRow('logits', (conventions, tier, classes) => tuples(lossScores(conventions, tier), classes), {
  traits: (rows) => sizeTraits(rows.flat(), GREATEST_SCORE),
});

export function logitMagnitude({ rows }: Logits): number {
  return weightedMean(rows, ({ logits }) => Math.max(1, ...logits.map(Math.abs)));
}

/** Wrong readings of the logits, and wrong means. */
export function logitVariants<S extends Logits>(right: (sample: S) => number): Variants<S> {
  const changed = (change: (logits: readonly number[]) => number[]) => (sample: S) =>
    right({ ...sample, rows: sample.rows.map((row) => ({ ...row, logits: change(row.logits) })) });
  return {
    'softmax is applied twice to the logits': changed(softmax),
    'the logits are negated': changed((logits) => logits.map((logit) => -logit)),
    'the mean is over classes as well as rows': (sample) => right(sample) / sample.classes,
    ...meanVariants(right),
  };
}
