export type { Features, FlipRates, Numbers } from './inputs.ts';
export { type LinearModel, linearScores } from './linear-model.ts';
export { logisticRegression } from './logistic.ts';
