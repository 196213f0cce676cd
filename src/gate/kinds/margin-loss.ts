import { sizeOf } from '../contract/answer.ts';
import { defineKind } from '../contract/formula.ts';
import { classWeights, labels, weights } from '../inputs/rows.ts';
import {
  declaredLoss,
  MARGIN_CONVENTIONS,
  type MarginLoss,
  marginClaim,
  marginRefusal,
  marginScores,
  marginVariants,
  mixedLoss,
  type Scored,
} from '../losses/margin.ts';
import {
  LOSS_CONVENTIONS,
  type LossOfRows,
  lossFormula,
  lossOf,
  ofValues,
  reductionVariants,
} from '../losses/reduction.ts';

const plain =
  (margin: MarginLoss): LossOfRows<Scored> =>
  (_, guards) =>
  ({ label, score }) =>
    mixedLoss(margin, score, [label, 1 - label], guards);

export const marginLoss = defineKind({
  name: 'margin-loss',
  inputs: { labels, scores: marginScores, weights, classWeights },
  conventions: MARGIN_CONVENTIONS,
  refusal: marginRefusal,
  common: LOSS_CONVENTIONS,
  meaning: 'the mean of the loss at z = label × score, for labels ±1',
  claim: marginClaim,
  ...lossFormula((conventions) => plain(declaredLoss(conventions))),
  magnitude: ({ rows }) => sizeOf(rows.map(({ score }) => score)),
  variants: (conventions) => ({
    ...ofValues(
      marginVariants(conventions, (other) => lossOf(plain(other), conventions)),
      conventions,
    ),
    ...reductionVariants(plain(declaredLoss(conventions)), conventions),
  }),
  starter: {
    conventions: { loss: 'hinge', labels: 'pm1' },
    typescript: 'return labels.reduce((sum, y, i) => sum + Math.max(0, 1 - y * scores[i]), 0) / labels.length;',
    python: 'return sum(max(0, 1 - y * v) for y, v in zip(labels, scores)) / len(labels)',
  },
});
