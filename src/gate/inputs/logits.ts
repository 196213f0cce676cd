// What the multiclass loss kinds share.
import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import type { Matrix } from '../../exact/matrix.ts';
import type { Call } from '../kind/call.ts';
import type { Conventions } from '../kind/conventions.ts';
import { type Formula, meanVariants, type Variants } from '../kind/formula.ts';
import { classTraits, GREATEST_SCORE, sizeTraits, TIERS, type Tier, type Trait } from '../kind/tiers.ts';
import { labels, scores } from './numbers.ts';
import { byClasses, rowsOf, type Weighted, weightedMean } from './rows.ts';
import { transitionInput, transitions, transitionTraits } from './transitions.ts';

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

export function logitRows(classes: number, conventions: Conventions, tier: Tier): Domain<LogitRow[]> {
  const logits = tuples(scores(conventions.precision, tier), classes);
  return rowsOf({ label: labels(classes), logits }, conventions, tier, classes);
}

export function logitTraits({ rows, classes }: Logits): Trait[] {
  const sizes = rows.flatMap(({ logits }) => logits);
  const present = rows.map(({ label }) => label);
  return [...classTraits(present, classes), ...sizeTraits(sizes, GREATEST_SCORE)];
}

export function logitCall({ rows }: Logits): Call {
  return { rows: { labels: rows.map(({ label }) => label), logits: rows.map(({ logits }) => logits) } };
}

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

/** The inputs of a loss that takes a transition matrix. */
export function noisyLogitInputs(
  conventions: Conventions,
): Pick<Formula<NoisyLogits>, 'tiers' | 'samples' | 'traits' | 'call'> {
  return {
    tiers: TIERS,
    samples: (tier) =>
      byClasses(conventions, (classes) =>
        record({ transition: transitions(classes, conventions, tier), rows: logitRows(classes, conventions, tier) }),
      ),
    traits: (sample) => [...logitTraits(sample), ...transitionTraits(sample.transition)],
    call: (sample) => ({
      ...logitCall(sample),
      shared: { transition: transitionInput(sample.transition, conventions) },
    }),
  };
}
