import { defineKind } from '../contract/formula.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { classWeights } from '../inputs/rows.ts';
import { classLoss, classLossFormula, crossEntropyLoss } from '../losses/class-loss.ts';

const WRONG = {
  'probabilities go in with no logarithm': classLoss('-p(y)'),
  'each class gets a binary cross-entropy of its own': classLoss('-sum(k in Y: log(if k = y then p(k) else 1 - p(k)))'),
};

export const crossEntropy = defineKind({
  name: 'cross-entropy',
  inputs: { ...CLASS_INPUTS, classWeights },
  meaning: 'the mean of −ln softmax(logits)[label]',
  claim: () => ({ id: 'cross-entropy' }),
  ...classLossFormula(
    () => crossEntropyLoss,
    () => WRONG,
  ),
  starter: {
    typescript: `const losses = logits.map((row, i) => {
  const peak = Math.max(...row);
  return peak - row[labels[i]] + Math.log(row.reduce((sum, z) => sum + Math.exp(z - peak), 0));
});
return losses.reduce((sum, loss) => sum + loss) / losses.length;`,
    python: `total = 0
for label, row in zip(labels, logits):
    peak = max(row)
    total += peak - row[label] + math.log(sum(math.exp(z - peak) for z in row))
return total / len(labels)`,
  },
});
