import { type Estimator, logLogSlope, type Measure, type Row } from './summary.ts';

/** A measured slope agrees with the theory's if it is this near. */
const SLOPE_TOLERANCE = 0.15;
/** The repair counts as working if its norm is within this share of the all-labels norm. */
const REPAIR_TOLERANCE = 0.15;

/** One prediction of the Gaussian model, held against real votes. */
export interface Finding {
  readonly id: string;
  readonly prediction: string;
  /** "unclear": a difference is within two standard errors of 0. */
  readonly outcome: 'holds' | 'fails' | 'unclear';
  readonly observed: string;
}

export function testPredictions(rows: readonly Row[]): Finding[] {
  const last = rows.at(-1);
  if (!last || last.m < 3) return [];

  const larger = (id: string, prediction: string, measure: Measure, show: (value: number) => string): Finding[] => {
    const [gap, vote, all] = [last.difference[measure], last.vote[measure], last.allLabels[measure]];
    if (!gap || !vote || !all) return [];
    const isClear = Math.abs(gap.value) > 2 * gap.standardError;
    const observed = `${show(vote.value)} against ${show(all.value)} at m = ${last.m}`;
    return [{ id, prediction, outcome: isClear ? (gap.value > 0 ? 'holds' : 'fails') : 'unclear', observed }];
  };
  const rate = (id: string, prediction: string, estimator: Estimator, measure: Measure, power: number): Finding[] => {
    const slope = logLogSlope(rows, estimator, measure);
    if (slope === undefined) return [];
    const outcome = Math.abs(slope - power) <= SLOPE_TOLERANCE ? 'holds' : 'fails';
    return [{ id, prediction, outcome, observed: `slope ${slope.toFixed(2)}, for ${power} ± ${SLOPE_TOLERANCE}` }];
  };
  const fixed = (digits: number) => (value: number) => value.toFixed(digits);
  const percent = (value: number): string => `${(100 * value).toFixed(2)}%`;
  return [
    ...larger('overconfident', 'majority vote has the larger norm', 'normRatio', fixed(2)),
    ...rate('norm-rate', 'its norm grows like √m', 'vote', 'normRatio', 0.5),
    ...rate('vote-direction-rate', 'its direction error falls like m^(−1/4)', 'vote', 'directionError', -0.25),
    ...rate('all-labels-direction-rate', 'that of all labels falls like m^(−1/2)', 'allLabels', 'directionError', -0.5),
    ...repair(last),
    ...larger('log-loss', 'majority vote has the larger held-out log loss', 'logLoss', fixed(4)),
    ...larger('test-error', 'majority vote errs more often against the truth', 'testError', percent),
  ];
}

/** The repair assumes votes that are independent given the features. Where labellers see more, it shrinks too far. */
function repair({ m, repaired, allLabels }: Row): Finding[] {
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
