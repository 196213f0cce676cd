import { defineKind } from '../contract/formula.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { weights } from '../inputs/rows.ts';
import { classLossFormula, crossEntropyLoss, summed, weighed } from '../losses/class-loss.ts';

const WRONG = {
  'probabilities go in with no logarithm': summed((q, p) => [-q * p]),
  'each class gets a binary cross-entropy of its own': summed((q, p, log) => [
    -weighed(q, log) - weighed(1 - q, Math.log1p(-p)),
  ]),
};

export const crossEntropy = defineKind({
  name: 'cross-entropy',
  inputs: { ...CLASS_INPUTS, weights },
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
