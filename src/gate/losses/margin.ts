// Binary losses of the margin z = label × score.
import { exponential, hinge, type Loss, ramp, square, unhinged, zeroOne } from '../../model/losses.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import { type Answer, type RightNumber, toDouble } from '../contract/answer.ts';
import { type Conventions, choice, required } from '../contract/conventions.ts';
import { perRow } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import type { RowSample, WeightedRow } from '../contract/samples.ts';
import { scoreTraits } from '../contract/tiers.ts';
import { exactly, lossScores } from '../inputs/numbers.ts';
import { type Guards, UNGUARDED } from './guards.ts';
import { combination, type RowLoss, weightedMean } from './reduction.ts';

export interface ScoredRow extends WeightedRow {
  readonly label: number;
  readonly score: number;
}

export interface Scored extends RowSample {
  readonly rows: readonly ScoredRow[];
}

export interface MarginLoss {
  readonly formula: string;
  readonly claim: string;
  at(z: number, guards: Guards): RightNumber;
  slope(z: number, guards: Guards): number;
  readonly kinks?: readonly number[];
}

/** Rounding can put a margin this near a kink on its other side. */
const NEAR_KINK = 1e-6;

const exact = (loss: Loss) => (z: number) => loss.at(exactly(z)).plus;
const logSigmoid = (z: number): number => Math.min(z, 0) - Math.log1p(Math.exp(-Math.abs(z)));
const claim = 'margin-losses';

export const MARGIN_LOSSES = {
  'zero-one': {
    formula: '1 if z < 0, ½ if z = 0, and otherwise 0',
    claim: 'zero-one-risk-coin',
    at: exact(zeroOne),
    slope: () => 0,
    kinks: [0],
  },
  hinge: { formula: 'max(0, 1 − z)', claim, at: exact(hinge), slope: (z) => (z < 1 ? -1 : 0), kinks: [1] },
  unhinged: { formula: '1 − z', claim, at: exact(unhinged), slope: () => -1 },
  square: { formula: '(1 − z)²', claim, at: exact(square), slope: (z) => 2 * (z - 1) },
  logistic: {
    formula: 'ln(1 + exp(−z))',
    claim: 'margin-losses-smooth',
    at: (z, { inLog, normaliser }) => -inLog.log(logSigmoid(z) - Math.log1p(normaliser * sigmoid(z))),
    slope: (z, { inLog }) => -inLog.slope(logSigmoid(z)) * sigmoid(-z),
  },
  exponential: {
    formula: 'exp(−z)',
    claim: 'margin-losses-smooth',
    at: (z) => Math.exp(-z),
    slope: (z) => -Math.exp(-z),
  },
  ramp: {
    formula: '(1 − z)/2 clipped to [0, 1]',
    claim,
    at: exact(ramp),
    slope: (z) => (Math.abs(z) < 1 ? -1 / 2 : 0),
    kinks: [-1, 1],
  },
  sigmoid: {
    formula: '1/(1 + exp(z))',
    claim: 'sigmoid-loss',
    at: (z, { normaliser }) => sigmoid(-z) / (1 + normaliser * sigmoid(-z)),
    slope: (z) => -sigmoid(z) * sigmoid(-z),
  },
} satisfies Record<string, MarginLoss>;

type Name = keyof typeof MARGIN_LOSSES;

export const loss = required(choice(Object.keys(MARGIN_LOSSES) as Name[]), 'logistic');

export const declaredLoss = (conventions: Conventions): MarginLoss => MARGIN_LOSSES[conventions.loss as Name];

export const marginScores = perRow(
  'score',
  (conventions, tier) => {
    // Beyond this, the exponential loss or its weighted sum has no finite value to be right about.
    const limit = { float32: 60, float64: 600 }[conventions.precision];
    return lossScores(conventions, tier, conventions.loss === exponential.name ? limit : undefined);
  },
  { traits: scoreTraits },
);

/** plus·ℓ(score) + minus·ℓ(−score). */
export function mixedLoss(
  { at, slope, kinks = [] }: MarginLoss,
  score: number,
  [plus, minus]: readonly RightNumber[],
  guards: Guards,
): RowLoss {
  const sides = [[plus, 1] as const, [minus, -1] as const].filter(([factor]) => toDouble(factor) !== 0);
  const atKink = (): boolean => sides.some(([, side]) => kinks.some((z) => Math.abs(side * score - z) < NEAR_KINK));
  return {
    value: combination(sides.map(([factor, side]) => [factor, at(side * score, guards)])),
    gradient: () =>
      atKink()
        ? null
        : sides.reduce((sum, [factor, side]) => sum + toDouble(factor) * side * slope(side * score, guards), 0),
  };
}

/** The mean of the greater loss value at each score. */
export function lossMagnitude({ rows }: Scored, conventions: Conventions): number {
  const size = (z: number): number => Math.abs(toDouble(declaredLoss(conventions).at(z, UNGUARDED)));
  const greater = ({ score }: ScoredRow): number => Math.max(size(score), size(-score));
  return conventions.reduction === 'none' ? Math.max(...rows.map(greater)) : toDouble(weightedMean(rows, greater));
}

/** Wrong readings of labels and scores, and the other losses. */
export function marginVariants<S extends Scored>(
  conventions: Conventions,
  under: (loss: MarginLoss) => (sample: S) => Answer,
): Variants<S> {
  const right = under(declaredLoss(conventions));
  const changed = (change: (row: ScoredRow, all: readonly ScoredRow[]) => Partial<ScoredRow>) => (sample: S) =>
    right({ ...sample, rows: sample.rows.map((row) => ({ ...row, ...change(row, sample.rows) })) });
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
  const others = Object.entries(MARGIN_LOSSES).filter(([name]) => name !== conventions.loss);
  return {
    ...miscoded,
    'the two classes are swapped': changed(({ label }) => ({ label: 1 - label })),
    'a lone class is taken as negative': changed((row, all) => (all.every(({ label }) => label) ? { label: 0 } : row)),
    ...(conventions.loss === 'zero-one' && {
      'a score of 0 counts as wrong, not as ½': changed(({ label, score }) => ({ score: score || 1 - 2 * label })),
      'a score of 0 counts as right, not as ½': changed(({ label, score }) => ({ score: score || 2 * label - 1 })),
      'a score of 0 predicts the positive class, where it should count ½': changed(({ score }) => ({
        score: score || 1,
      })),
      'a score of 0 predicts the negative class, where it should count ½': changed(({ score }) => ({
        score: score || -1,
      })),
    }),
    ...(conventions.loss === 'ramp' && {
      'this is min(1, hinge), not the centred ramp': changed(({ label, score }) => ({
        score: 2 * score + 1 - 2 * label,
      })),
    }),
    'scores pass through a sigmoid first': changed(({ score }) => ({ score: sigmoid(score) })),
    ...Object.fromEntries(others.map(([name, other]) => [`this is the ${name} loss`, under(other)])),
  };
}
