import { transpose } from '../../exact/matrix.ts';
import {
  crossEntropies,
  logitMagnitude,
  logits,
  logitVariants,
  logSumExp,
  meanCrossEntropy,
  type NoisyLogits,
  softmax,
} from '../inputs/logits.ts';
import { labels, weightedMean, weights } from '../inputs/rows.ts';
import { doubleMatrix, transition, transposedDiagnosis } from '../inputs/transitions.ts';
import { defineKind } from '../kind/formula.ts';
import { TIERS } from '../kind/tiers.ts';

/** −ln Σᵢ softmax(logits)ᵢ·T[i][label], summed in logarithms so that no term underflows. */
function right({ rows, transition }: NoisyLogits): number {
  const matrix = doubleMatrix(transition);
  return weightedMean(
    rows,
    ({ label, logits }) => -logSumExp(crossEntropies(logits).map((loss, i) => Math.log(matrix[i][label]) - loss)),
  );
}

/** The cross-entropy of softmax(before(logits)·T). */
function softmaxLast(before: (logits: readonly number[]) => readonly number[]): (sample: NoisyLogits) => number {
  return ({ rows, transition }) => {
    const columns = doubleMatrix(transpose(transition));
    return weightedMean(rows, ({ label, logits }) => {
      const row = before(logits);
      return crossEntropies(columns.map((column) => column.reduce((sum, entry, i) => sum + entry * row[i], 0)))[label];
    });
  };
}

export const forwardLoss = defineKind({
  name: 'forward-loss',
  inputs: { labels, logits, transition, weights },
  result: ['number', 'mean loss'],
  multiclass: true,
  tiers: TIERS,
  meaning: 'the mean of −ln (softmax(logits)·T)[label]',
  claim: () => ({ id: 'forward-correction' }),
  right,
  magnitude: logitMagnitude,
  variants: (conventions) => ({
    'T is ignored': meanCrossEntropy,
    [transposedDiagnosis(conventions)]: (sample) => right({ ...sample, transition: transpose(sample.transition) }),
    'softmax is taken a second time, after T: probabilities are passed on as logits': softmaxLast(softmax),
    'T is applied to the logits, not to the probabilities': softmaxLast((logits) => logits),
    ...logitVariants(right),
  }),
  starter: {
    typescript: `const logSumExp = (values: number[]) => {
  const peak = Math.max(...values);
  return peak + Math.log(values.reduce((sum, value) => sum + Math.exp(value - peak), 0));
};
const losses = logits.map(
  (row, i) => logSumExp(row) - logSumExp(row.map((z, k) => z + Math.log(transition[k][labels[i]]))),
);
return losses.reduce((sum, loss) => sum + loss) / losses.length;`,
    python: `def log_sum_exp(values):
    peak = max(values)
    return peak + math.log(sum(math.exp(value - peak) for value in values))

total = 0
for label, row in zip(labels, logits):
    routes = [z + math.log(t[label]) for z, t in zip(row, transition) if t[label] > 0]
    total += log_sum_exp(row) - log_sum_exp(routes)
return total / len(labels)`,
  },
});
