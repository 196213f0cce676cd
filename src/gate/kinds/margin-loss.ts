import { sizeOf } from '../contract/answer.ts';
import { defineKind } from '../contract/formula.ts';
import { classWeights, labels, weights } from '../inputs/rows.ts';
import { marginClaim, marginLossFormula, marginScores, mixedLoss } from '../losses/margin.ts';

export const marginLoss = defineKind({
  name: 'margin-loss',
  inputs: { labels, scores: marginScores, weights, classWeights },
  meaning: 'the mean of the loss at z = label × score, for labels ±1',
  claim: marginClaim,
  ...marginLossFormula(
    (margin) => (_, guards) => (row) => mixedLoss(margin, row.score, [row.label, 1 - row.label], guards),
  ),
  magnitude: ({ rows }) => sizeOf(rows.map(({ score }) => score)),
  starter: {
    conventions: { loss: 'hinge', labels: 'pm1' },
    typescript: 'return labels.reduce((sum, y, i) => sum + Math.max(0, 1 - y * scores[i]), 0) / labels.length;',
    python: 'return sum(max(0, 1 - y * v) for y, v in zip(labels, scores)) / len(labels)',
  },
});
