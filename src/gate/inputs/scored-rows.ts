// What the two binary loss kinds share.
import { record } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { exponential, hinge, type Loss, logistic, ramp, square, unhinged, zeroOne } from '../../model/losses.ts';
import { risk } from '../../model/risk.ts';
import type { Quantity } from '../kind/answer.ts';
import type { Call } from '../kind/call.ts';
import { type Conventions, coded, type Options } from '../kind/conventions.ts';
import type { Variants } from '../kind/formula.ts';
import { classTraits, scoreTraits, type Tier, type Trait } from '../kind/tiers.ts';
import { exactly, labels, scores } from './numbers.ts';
import { carryingWeight, distributionOf, rowsOf, type Weighted, weightedMean } from './rows.ts';

export interface ScoredRow extends Weighted {
  readonly label: number;
  readonly score: number;
}

export interface Scored {
  readonly rows: readonly ScoredRow[];
}

const LOSSES: readonly Loss[] = [zeroOne, hinge, unhinged, square, logistic, exponential, ramp];

export const LOSS_OPTION: Options = { loss: { values: LOSSES.map(({ name }) => name), required: true } };

export function declaredLoss({ loss }: Conventions): Loss {
  return LOSSES.find(({ name }) => name === loss) as Loss;
}

export function scoredRows(conventions: Conventions, tier: Tier): Domain<ScoredRow[]> {
  // Beyond this, the exponential loss or its weighted sum has no finite value to be right about.
  const limit =
    conventions.loss === exponential.name ? { float32: 60, float64: 600 }[conventions.precision] : undefined;
  return rowsOf({ label: labels(2), score: scores(conventions.precision, tier, limit) }, conventions, tier, 2);
}

export function scoredSamples(conventions: Conventions, tier: Tier): Domain<Scored> {
  return record({ rows: scoredRows(conventions, tier) });
}

export function scoredTraits({ rows }: Scored): Trait[] {
  return [
    ...classTraits(
      rows.map(({ label }) => label),
      2,
    ),
    ...scoreTraits(rows.map(({ score }) => score)),
  ];
}

export function scoredCall({ rows }: Scored, conventions: Conventions): Call {
  return {
    rows: { labels: rows.map(({ label }) => coded(label, conventions)), scores: rows.map(({ score }) => score) },
  };
}

/** The risk of `loss`, which is `base` or its correction. It is a double if the values of `base` are irrational. */
export function meanLoss({ rows }: Scored, base: Loss, loss: Loss = base): Quantity {
  const kept = carryingWeight(rows);
  if (base === logistic || base === exponential) {
    return weightedMean(kept, ({ label, score }) => loss.at(exactly(score))[label === 1 ? 'plus' : 'minus'].toNumber());
  }
  return risk(
    kept.map(({ score }) => exactly(score)),
    distributionOf(kept),
    loss,
  );
}

/** The mean of the greater loss value at each score. */
export function lossMagnitude({ rows }: Scored, loss: Loss): number {
  return weightedMean(rows, ({ score }) => {
    const { plus, minus } = loss.at(exactly(score));
    return plus.abs().max(minus.abs()).toNumber();
  });
}

/** Wrong readings of labels and scores, and the other losses. */
export function marginVariants<S extends Scored>(
  conventions: Conventions,
  mean: (sample: S, loss: Loss) => Quantity,
): Variants<S> {
  const loss = declaredLoss(conventions);
  const changed =
    (change: (row: ScoredRow, all: readonly ScoredRow[]) => Partial<ScoredRow>) =>
    (sample: S): Quantity =>
      mean({ ...sample, rows: sample.rows.map((row) => ({ ...row, ...change(row, sample.rows) })) }, loss);
  const miscoded: Variants<S> =
    conventions.labels === '01'
      ? {
          'labels are read as ±1, so a label of 0 gives a margin of 0 (if that is meant, declare labels: "pm1")':
            changed(({ label, score }) => ({ score: label * score })),
        }
      : {
          'labels are read as 0 and 1, so −1 becomes −3 (if that is meant, declare labels: "01")': changed(
            ({ label, score }) => ({ score: label === 1 ? score : 3 * score }),
          ),
        };
  const others = LOSSES.filter((other) => other !== loss).map((other) => [
    `this is the ${other.name} loss`,
    (sample: S) => (sample.rows.some(({ score }) => Math.abs(score) > 700) ? Number.NaN : mean(sample, other)),
  ]);
  return {
    ...miscoded,
    'the two classes are swapped': changed(({ label }) => ({ label: 1 - label })),
    'a lone class is taken as negative': changed((row, all) => (all.every(({ label }) => label) ? { label: 0 } : row)),
    ...(loss === zeroOne && {
      'a score of 0 counts as wrong, not as ½': changed(({ label, score }) => ({ score: score || 1 - 2 * label })),
      'a score of 0 counts as right, not as ½': changed(({ label, score }) => ({ score: score || 2 * label - 1 })),
      'a score of 0 predicts the positive class, where it should count ½': changed(({ score }) => ({
        score: score || 1,
      })),
      'a score of 0 predicts the negative class, where it should count ½': changed(({ score }) => ({
        score: score || -1,
      })),
    }),
    ...(loss === ramp && {
      'this is min(1, hinge), not the centred ramp': changed(({ label, score }) => ({
        score: 2 * score + 1 - 2 * label,
      })),
    }),
    ...Object.fromEntries(others),
  };
}
