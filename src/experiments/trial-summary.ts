/** A quantity over independent trials. One trial shows no spread, so its `deviation` and `standardError` are 0. */
export interface TrialSummary {
  readonly mean: number;
  readonly deviation: number;
  readonly standardError: number;
}

export function summariseTrials(values: readonly number[]): TrialSummary {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const deviation = Math.sqrt(squares / Math.max(1, values.length - 1));
  return { mean, deviation, standardError: deviation / Math.sqrt(values.length) };
}
