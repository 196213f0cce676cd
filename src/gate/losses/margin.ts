// Binary losses of a label y = ±1 and a score v.
import { ZERO } from '../../exact/rational.ts';
import { rowValue } from '../../notation/derivative/row.ts';
import { sumOf } from '../../numeric/shares.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, type RightNumber, sizeOf, toDouble } from '../contract/answer.ts';
import { type Conventions, meant, required } from '../contract/conventions.ts';
import { perRow } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import { scoreTraits } from '../contract/tiers.ts';
import { type RowSample, withRows } from '../contract/weighted-rows.ts';
import { exactly, lossScores, rangeOf } from '../inputs/numbers.ts';
import { formulaIn, formulaOf, nearKink } from './formulas.ts';
import { type Guards, onAnyLog, UNGUARDED } from './guards.ts';
import { combination, type LossOfRows, lossFormula, lossOf, type RowLoss, weightedMean } from './reduction.ts';
import { ofValues, reductionVariants } from './wrong-reductions.ts';

export type Scored = RowSample<Readonly<Record<'label' | 'score', number>>>;
type ScoredRow = Scored['rows'][number];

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
  loss: required(meant(Object.keys(MARGIN_LOSSES) as Name[], 'it is another loss'), 'logistic'),
  formula: formulaIn('margin'),
};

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

/** Beyond this, the exponential loss or its weighted sum has no finite value to be right about. */
const EXPONENTS = { float16: 5, bfloat16: 60, float32: 60, float64: 600 };

export const marginScores = perRow(
  'score',
  (each, tier) => lossScores(each, tier, each.loss === 'exponential' ? EXPONENTS[each.precision] : undefined),
  { traits: (scores, _, conventions) => scoreTraits(scores, rangeOf(conventions)) },
);

const NOTHING = { value: ZERO, slope: 0 };

/** plus·ℓ(+1, score) + minus·ℓ(−1, score). */
export function mixedLoss(margin: MarginLoss, score: number, factors: readonly RightNumber[], guards: Guards): RowLoss {
  const terms = factors.map((factor, i) => (toDouble(factor) === 0 ? NOTHING : margin(1 - 2 * i, score, guards)));
  const slope = sumOf(terms.map((term, i) => toDouble(factors[i]) * (term.slope ?? Number.NaN)));
  const values = terms.map(({ value }) => value);
  return { value: combination(factors, values), gradient: Number.isNaN(slope) ? null : slope };
}

/** The mean of the greater loss value at each score. */
export function lossMagnitude({ rows }: Scored, conventions: Conventions): number {
  const margin = declaredLoss(conventions);
  const greater = ({ score }: ScoredRow): number => sizeOf([1, -1].map((side) => margin(side, score, UNGUARDED).value));
  return conventions.reduction === 'none' ? Math.max(...rows.map(greater)) : toDouble(weightedMean(rows, greater));
}

/** What a score of 0 might be taken for, given the label. */
const AT_ZERO: Record<string, (label: number) => number> = {
  'a score of 0 counts as wrong, not as ½': (label) => 1 - 2 * label,
  'a score of 0 counts as right, not as ½': (label) => 2 * label - 1,
  'a score of 0 predicts the positive class, where it should count ½': () => 1,
  'a score of 0 predicts the negative class, where it should count ½': () => -1,
};

/** Wrong readings of labels and scores. */
export function marginVariants<S extends Scored>(right: (sample: S) => Answer, { loss }: Conventions): Variants<S> {
  const rescored = (change: (score: number, label: number) => number) => (sample: S) =>
    right(withRows(sample, ({ score, label }) => ({ score: change(score, label) })));
  return {
    'the two classes are swapped': (sample) => right(withRows(sample, ({ label }) => ({ label: 1 - label }))),
    'a lone class is taken as negative': (sample) =>
      right(sample.rows.every(({ label }) => label) ? withRows(sample, () => ({ label: 0 })) : sample),
    ...mapFields(loss === 'zero-one' ? AT_ZERO : {}, (taken) => rescored((score, label) => score || taken(label))),
    ...(loss === 'ramp' && { 'this is min(1, hinge), not the centred ramp': rescored((v, y) => 2 * v + 1 - 2 * y) }),
    'scores pass through a sigmoid first': rescored(sigmoid),
  };
}

/** What all losses of a label and a score declare alike. `wrong` are the kind's own wrong losses. */
export function marginLossFormula<S extends Scored>(
  loss: (margin: MarginLoss) => LossOfRows<S>,
  wrong?: (margin: MarginLoss, conventions: Conventions) => Variants<S>,
) {
  return {
    ...lossFormula((conventions) => loss(declaredLoss(conventions))),
    conventions: MARGIN_CONVENTIONS,
    variants(conventions: Conventions): Variants<S> {
      const margin = declaredLoss(conventions);
      const values = {
        ...wrong?.(margin, conventions),
        ...marginVariants(lossOf(loss(margin), conventions), conventions),
      };
      return { ...ofValues(values, conventions), ...reductionVariants(loss(margin), conventions) };
    },
  };
}
