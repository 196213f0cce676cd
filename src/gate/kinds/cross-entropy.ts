import {
  crossEntropies,
  type Logits,
  logitMagnitude,
  logits,
  logitVariants,
  meanCrossEntropy,
} from '../inputs/logits.ts';
import { labels, weightedMean, weights } from '../inputs/rows.ts';
import { defineKind } from '../kind/formula.ts';
import { TIERS } from '../kind/tiers.ts';

const CLIPS = [1e-2, 1e-3, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12, 1e-15, Number.EPSILON];

const clipped = CLIPS.map((clip) => [
  `probabilities are clipped at ${clip.toExponential(0)}`,
  ({ rows }: Logits) =>
    weightedMean(rows, ({ label, logits }) => Math.min(crossEntropies(logits)[label], -Math.log(clip))),
]);

export const crossEntropy = defineKind({
  name: 'cross-entropy',
  inputs: { labels, logits, weights },
  result: ['number', 'mean loss'],
  multiclass: true,
  tiers: TIERS,
  meaning: 'the mean of −ln softmax(logits)[label]',
  claim: () => ({ id: 'surrogate-regret' }),
  right: meanCrossEntropy,
  magnitude: logitMagnitude,
  variants: () => ({
    'the logits are taken as log-probabilities, without normalising': ({ rows }: Logits) =>
      weightedMean(rows, ({ label, logits }) => -logits[label]),
    ...logitVariants(meanCrossEntropy),
    ...Object.fromEntries(clipped),
  }),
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
