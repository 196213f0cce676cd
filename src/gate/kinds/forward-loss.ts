import { transpose } from '../../exact/matrix.ts';
import { defineKind } from '../contract/formula.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { classWeights } from '../inputs/rows.ts';
import { mixerOf, transition, transposedDiagnosis } from '../inputs/transitions.ts';
import { classLossFormula, crossEntropyLoss, logSoftmax, type NoisyLoss, rereading } from '../losses/class-loss.ts';
import { logSumExp } from '../losses/guards.ts';

/** −Σⱼ qⱼ·ln Σᵢ pᵢ·T[i][j], summed in logarithms so that no term underflows. */
const forward: NoisyLoss = ({ transition }, { inLog, outside }) => {
  const columns: number[][] = [];
  return (targets, logs) => {
    let value = 0;
    const slopes = logs.map(() => 0);
    for (const [j, q] of targets.entries()) {
      if (q === 0) continue;
      columns[j] ??= transition.map((row) => Math.log(row[j].toNumber()));
      const routes = logs.map((log, i) => outside.log(log) + columns[j][i]);
      const mixed = logSumExp(routes);
      value -= q * inLog.log(mixed);
      const factor = q * inLog.slope(mixed);
      for (const [i, route] of routes.entries()) slopes[i] -= factor * Math.exp(route - mixed) * outside.slope(logs[i]);
    }
    return { value, slopes: () => ({ logs: slopes }) };
  };
};

/** The cross-entropy of softmax(before(logit, ln p)·T). */
const softmaxLast = (before: (logit: number, log: number) => number): NoisyLoss =>
  rereading(({ transition }) => (targets, logs, row) => {
    const given = logs.map((log, k) => before(row?.logits?.[k] ?? log, log));
    return [targets, logSoftmax(mixerOf(transition)(given))];
  });

export const forwardLoss = defineKind({
  name: 'forward-loss',
  inputs: { ...CLASS_INPUTS, transition, classWeights },
  meaning: 'the mean of −ln (softmax(logits)·T)[label]',
  claim: () => ({ id: 'multiclass-forward' }),
  ...classLossFormula(
    () => forward,
    (conventions): Record<string, NoisyLoss> => ({
      'T is ignored': crossEntropyLoss,
      [transposedDiagnosis(conventions)]: (sample, guards) =>
        forward({ ...sample, transition: transpose(sample.transition) }, guards, conventions),
      'softmax is taken a second time, after T': softmaxLast((_, log) => Math.exp(log)),
      'T is applied to the logits, not to the probabilities': softmaxLast((logit) => logit),
    }),
  ),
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
