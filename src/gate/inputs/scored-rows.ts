// What the two binary loss kinds share.
import type { Domain } from '../../domains/domain.ts';
import { exponential, hinge, type Loss, logistic, ramp, square, unhinged, zeroOne } from '../../model/losses.ts';
import { risk } from '../../model/risk.ts';
import type { RightNumber } from '../kind/answer.ts';
import { type Conventions, choice, required } from '../kind/conventions.ts';
import { perRow } from '../kind/input.ts';
import type { Variants } from '../kind/laws.ts';
import type { Weighted } from '../kind/samples.ts';
import { scoreTraits, type Tier } from '../kind/tiers.ts';
import { exactly, lossScores } from './numbers.ts';
import { carryingWeight, distributionOf, weightedMean } from './rows.ts';

export interface ScoredRow extends Weighted {
  readonly label: number;
  readonly score: number;
}

export interface Scored {
  readonly classes: number;
  readonly rows: readonly ScoredRow[];
}

const LOSSES = { 'zero-one': zeroOne, hinge, unhinged, square, logistic, exponential, ramp };

export const loss = required(choice(Object.keys(LOSSES) as (keyof typeof LOSSES)[]));

export function declaredLoss(conventions: Conventions): Loss {
  return LOSSES[conventions.loss as keyof typeof LOSSES];
}

function scoreDomain(conventions: Conventions, tier: Tier): Domain<number> {
  // Beyond this, the exponential loss or its weighted sum has no finite value to be right about.
  const limit = conventions.loss === 'exponential' ? { float32: 60, float64: 600 }[conventions.precision] : undefined;
  return lossScores(conventions, tier, limit);
}

export const marginScores = perRow('score', scoreDomain, { traits: scoreTraits });

/** The risk of `loss`, which is `base` or its correction. It is a double if the values of `base` are irrational. */
export function meanLoss({ rows }: Scored, base: Loss, loss: Loss = base): RightNumber {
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
  mean: (sample: S, loss: Loss) => RightNumber,
): Variants<S> {
  const loss = declaredLoss(conventions);
  const changed =
    (change: (row: ScoredRow, all: readonly ScoredRow[]) => Partial<ScoredRow>) =>
    (sample: S): RightNumber =>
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
  const others = Object.values(LOSSES)
    .filter((other) => other !== loss)
    .map((other) => [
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
