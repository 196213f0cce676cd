import { summariseTrials } from '../trial-summary.ts';

export const ESTIMATORS = ['allLabels', 'vote', 'repaired', 'threeStep'] as const;
export type Estimator = (typeof ESTIMATORS)[number];

export const MEASURES = ['normRatio', 'calibrationError', 'directionError', 'logLoss', 'testError'] as const;
export type Measure = (typeof MEASURES)[number];
export type Measures<T> = Partial<Record<Measure, T>>;

export interface Estimate {
  readonly value: number;
  readonly standardError: number;
}

/** One trial at one m. */
export type TrialOutcome = Record<Estimator, Measures<number> & { readonly converged: boolean }>;

export type BudgetRow = Record<Estimator, Measures<Estimate> & { readonly unconverged: number }> & {
  readonly m: number;
  /** Majority vote minus all labels, paired by trial. */
  readonly difference: Measures<Estimate>;
  /** What the limit theorems predict, for simulated votes. */
  readonly theory?: Partial<Record<Estimator, Measures<number>>>;
};

export type Progress = (done: number, total: number) => void;

export function byEstimator<T>(value: (estimator: Estimator) => T): Record<Estimator, T> {
  return Object.fromEntries(ESTIMATORS.map((estimator) => [estimator, value(estimator)])) as Record<Estimator, T>;
}

export function mean(values: readonly number[]): Estimate {
  const { mean: value, standardError } = summariseTrials(values);
  return { value, standardError };
}

export function rootMeanSquare(values: readonly number[]): Estimate {
  const { value, standardError } = mean(values.map((each) => each * each));
  return { value: Math.sqrt(value), standardError: standardError / (2 * Math.sqrt(value) || 1) };
}

/** Averages over the trials. A fit that did not converge is counted, and stays in the averages. */
export function summarise(m: number, trials: readonly TrialOutcome[], average: typeof mean = mean): BudgetRow {
  const over = (
    read: (trial: TrialOutcome, measure: Measure) => number | undefined,
    by: typeof mean,
  ): Measures<Estimate> =>
    Object.fromEntries(
      MEASURES.flatMap((measure) => {
        const values = trials.flatMap((trial) => read(trial, measure) ?? []);
        return values.length < 2 ? [] : [[measure, by(values)]];
      }),
    );
  return {
    m,
    ...byEstimator((estimator) => ({
      ...over((trial, measure) => trial[estimator][measure], average),
      unconverged: trials.filter((trial) => !trial[estimator].converged).length,
    })),
    difference: over(({ vote, allLabels }, measure) => {
      const [a, b] = [vote[measure], allLabels[measure]];
      return a === undefined || b === undefined ? undefined : a - b;
    }, mean),
  };
}
