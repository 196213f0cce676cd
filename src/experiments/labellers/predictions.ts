import { allLabelsLimit, voteLimit } from '../../asymptotics/limits.ts';
import { dot, norm } from '../../estimators/vectors.ts';
import { links } from '../../numeric/links.ts';
import { type BudgetRow, type Estimator, type Measure, mean } from './summary.ts';

/** A measured slope agrees with the theory's if it is this near. */
const SLOPE_TOLERANCE = 0.15;
/** The repair counts as working if its norm is within this share of the all-labels norm. */
const REPAIR_TOLERANCE = 0.15;

/** One prediction of the Gaussian model, held against real votes. */
export interface PredictionCheck {
  readonly id: string;
  readonly prediction: string;
  /** "unclear": two standard errors could change the answer. */
  readonly outcome: 'holds' | 'fails' | 'unclear';
  readonly observed: string;
}

/** What the model needs to predict the slopes of this very experiment. */
export interface Protocol {
  readonly referenceNorm: number;
  /** The mean number of votes from which an item's are drawn. */
  readonly pool: number;
  readonly trainingShare: number;
}

export function testPredictions(rows: readonly BudgetRow[], protocol: Protocol): PredictionCheck[] {
  const last = rows.at(-1);
  if (!last || last.m < 3) return [];

  const larger = (
    id: string,
    prediction: string,
    measure: Measure,
    show: (value: number) => string,
  ): PredictionCheck[] => {
    const [gap, vote, all] = [last.difference[measure], last.vote[measure], last.allLabels[measure]];
    if (!gap || !vote || !all) return [];
    const isClear = Math.abs(gap.value) > 2 * gap.standardError;
    const observed = `${show(vote.value)} against ${show(all.value)} at m = ${last.m}`;
    return [{ id, prediction, outcome: isClear ? (gap.value > 0 ? 'holds' : 'fails') : 'unclear', observed }];
  };
  const weights = slopeWeights(rows.map(({ m }) => Math.log(m)));
  const rate = (id: string, prediction: string, estimator: Estimator, measure: Measure): PredictionCheck[] => {
    const points = rows.flatMap((row) => row[estimator][measure] ?? []);
    const slope = dot(
      weights,
      points.map(({ value }) => Math.log(value)),
    );
    if (!Number.isFinite(slope)) return [];
    const error = norm(points.map(({ value, standardError }, i) => (weights[i] * standardError) / value));
    const wanted = dot(
      weights,
      rows.map(({ m }) => Math.log(underTheModel(protocol, m, estimator, measure))),
    );
    const excess = Math.abs(slope - wanted) - SLOPE_TOLERANCE;
    const outcome = excess <= 0 ? 'holds' : excess > 2 * error ? 'fails' : 'unclear';
    return [
      {
        id,
        prediction,
        outcome,
        observed: `slope ${slope.toFixed(2)} against ${wanted.toFixed(2)} ± ${SLOPE_TOLERANCE}`,
      },
    ];
  };
  const fixed = (digits: number) => (value: number) => value.toFixed(digits);
  const percent = (value: number): string => `${(100 * value).toFixed(2)}%`;
  return [
    ...larger('overconfident', 'majority vote has the larger norm', 'normRatio', fixed(2)),
    ...rate('norm-rate', 'its norm grows like √m', 'vote', 'normRatio'),
    ...rate('vote-direction-rate', 'its direction error falls like m^(−1/4)', 'vote', 'directionError'),
    ...rate('all-labels-direction-rate', 'that of all labels falls like m^(−1/2)', 'allLabels', 'directionError'),
    ...repair(last),
    ...larger('log-loss', 'majority vote has the larger held-out log loss', 'logLoss', fixed(4)),
    ...larger('test-error', 'majority vote errs more often against the truth', 'testError', percent),
  ];
}

/** The repair assumes votes that are independent given the features. Where labellers see more, it shrinks too far. */
function repair({ m, repaired, allLabels }: BudgetRow): PredictionCheck[] {
  if (!repaired.normRatio || !allLabels.normRatio) return [];
  const [got, wanted] = [repaired.normRatio.value, allLabels.normRatio.value];
  return [
    {
      id: 'repair',
      prediction: 'the repaired vote has the norm of all labels',
      outcome: Math.abs(got / wanted - 1) <= REPAIR_TOLERANCE ? 'holds' : 'fails',
      observed: `${got.toFixed(2)} against ${wanted.toFixed(2)} ± ${100 * REPAIR_TOLERANCE}% at m = ${m}`,
    },
  ];
}

/**
 * The measure, up to a factor, if the votes followed the logistic model. The reference fit is efficient and has seen
 * every training vote, so its variance is taken off the fit's: that is why a small pool steepens the slopes.
 */
function underTheModel(
  { referenceNorm, pool, trainingShare }: Protocol,
  m: number,
  estimator: Estimator,
  measure: Measure,
): number {
  const model = { link: links.logistic, norm: Math.min(100, Math.max(0.01, referenceNorm)) };
  const limit = (estimator === 'vote' ? voteLimit : allLabelsLimit)(model, Math.min(m, Math.ceil(pool)));
  if (measure === 'normRatio') return limit.norm;
  return Math.sqrt(limit.variance / trainingShare - allLabelsLimit(model, Math.ceil(pool)).variance);
}

/** The least-squares slope of y in x is Σ weightᵢ·yᵢ. For one point the weight is NaN. */
function slopeWeights(xs: readonly number[]): number[] {
  const centre = mean(xs).value;
  const offsets = xs.map((x) => x - centre);
  return offsets.map((offset) => offset / dot(offsets, offsets));
}
