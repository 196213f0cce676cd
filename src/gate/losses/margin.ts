// Binary losses of a label y = ±1 and a score v.
import { rowValue } from '../../notation/derivative/row.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import { type Answer, type RightNumber, sizeOf, toDouble } from '../contract/answer.ts';
import { type Conventions, meant, required } from '../contract/conventions.ts';
import { perRow } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import type { RowSample, WeightedRow } from '../contract/samples.ts';
import { scoreTraits } from '../contract/tiers.ts';
import { exactly, lossScores, rangeOf } from '../inputs/numbers.ts';
import { FORMULA, formulaOf, nearKink } from './formulas.ts';
import { type Guards, onAnyLog, UNGUARDED } from './guards.ts';
import { combination, type RowLoss, weightedMean } from './reduction.ts';

export interface ScoredRow extends WeightedRow {
  readonly label: number;
  readonly score: number;
}

export interface Scored extends RowSample {
  readonly rows: readonly ScoredRow[];
}

/** The loss of a score when the label is +1 or −1, and its derivative. It has none at a kink. */
export type MarginLoss = (side: number, score: number, guards: Guards) => { value: RightNumber; slope?: number };

/** Each loss's name in the library, what that means at z = label × score, and its claim. */
const MARGIN_LOSSES = {
  'zero-one': ['zeroOne', '1 if z < 0, ½ if z = 0, and otherwise 0', 'zero-one-risk-coin'],
  hinge: ['hinge', 'max(0, 1 − z)', 'margin-losses'],
  unhinged: ['unhinged', '1 − z', 'margin-losses'],
  square: ['square', '(1 − z)²', 'margin-losses'],
  logistic: ['logistic', 'ln(1 + exp(−z))', 'margin-losses-smooth'],
  exponential: ['exponential', 'exp(−z)', 'margin-losses-smooth'],
  ramp: ['ramp', '(1 − z)/2 clipped to [0, 1]', 'margin-losses'],
  sigmoid: ['sigmoidLoss', '1/(1 + exp(z))', 'sigmoid-loss'],
};

type Name = keyof typeof MARGIN_LOSSES;

export const MARGIN_CONVENTIONS = {
  loss: required(meant(Object.keys(MARGIN_LOSSES) as Name[]), 'logistic'),
  ...FORMULA,
};

/** A formula that cannot be read throws its own error. */
export const marginRefusal = ({ formula }: Conventions): undefined =>
  void (formula !== undefined && formulaOf(formula, 'margin'));

export const lossName = ({ loss, formula }: Conventions): string => formula ?? `the ${loss} loss`;

export function marginClaim({ loss, formula }: Conventions): { id: string; statement: string } {
  const [, meaning, id] = MARGIN_LOSSES[loss as Name];
  const statement = formula
    ? `${formula}, where y is the label ±1 and v the score`
    : `${meaning}, where z = label × score for labels ±1`;
  return { id, statement: `the mean of ${statement}` };
}

export function declaredLoss(conventions: Conventions): MarginLoss {
  const text = conventions.formula ?? `${MARGIN_LOSSES[conventions.loss as Name][0]}(y, v)`;
  return (side, score, guards) => {
    const point = { shares: side > 0 ? [1, 0] : [0, 1], v: { value: score, exact: exactly(score) } };
    const departures = { inLog: onAnyLog(guards, true), divisor: guards.normaliser, near: nearKink(conventions) };
    const { value, exact, slopes } = rowValue(formulaOf(text, 'margin'), point, departures);
    return { value: exact ?? value, slope: conventions.gradient ? slopes()?.v : undefined };
  };
}

export const marginScores = perRow(
  'score',
  (conventions, tier) => {
    // Beyond this, the exponential loss or its weighted sum has no finite value to be right about.
    const limit = { float16: 5, bfloat16: 60, float32: 60, float64: 600 }[conventions.precision];
    return lossScores(conventions, tier, conventions.loss === 'exponential' ? limit : undefined);
  },
  { traits: (scores, _, conventions) => scoreTraits(scores, rangeOf(conventions)) },
);

/** plus·ℓ(+1, score) + minus·ℓ(−1, score). */
export function mixedLoss(margin: MarginLoss, score: number, factors: readonly RightNumber[], guards: Guards): RowLoss {
  const terms = factors.flatMap((factor, i) =>
    toDouble(factor) === 0 ? [] : { factor, ...margin(1 - 2 * i, score, guards) },
  );
  const slope = terms.reduce((sum, term) => sum + toDouble(term.factor) * (term.slope ?? Number.NaN), 0);
  return {
    value: combination(terms.map(({ factor, value }) => [factor, value])),
    gradient: Number.isNaN(slope) ? null : slope,
  };
}

/** The mean of the greater loss value at each score. */
export function lossMagnitude({ rows }: Scored, conventions: Conventions): number {
  const margin = declaredLoss(conventions);
  const greater = ({ score }: ScoredRow): number => sizeOf([1, -1].map((side) => margin(side, score, UNGUARDED).value));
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
  const others = Object.keys(MARGIN_LOSSES).map((loss) => [
    `this is the ${loss} loss`,
    under(declaredLoss({ ...conventions, loss, formula: undefined })),
  ]);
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
    ...Object.fromEntries(others),
  };
}
