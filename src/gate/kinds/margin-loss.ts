import { labels, meanVariants, weights } from '../inputs/rows.ts';
import {
  declaredLoss,
  loss,
  lossMagnitude,
  marginScores,
  marginVariants,
  meanLoss,
  type Scored,
} from '../inputs/scored-rows.ts';
import { defineKind } from '../kind/formula.ts';
import { TIERS } from '../kind/tiers.ts';

const DEFINITIONS: Readonly<Record<string, readonly [claim: string, formula: string]>> = {
  'zero-one': ['zero-one-risk', '1 if yv < 0, ½ if v = 0, and otherwise 0'],
  hinge: ['surrogate-regret', 'max(0, 1 − yv)'],
  unhinged: ['unhinged-robust', '1 − yv'],
  square: ['surrogate-regret', '(1 − yv)²'],
  logistic: ['surrogate-regret', 'ln(1 + exp(−yv))'],
  exponential: ['surrogate-regret', 'exp(−yv)'],
  ramp: ['symmetric-loss', '(1 − yv)/2 clipped to [0, 1]'],
};

export const marginLoss = defineKind({
  name: 'margin-loss',
  inputs: { labels, scores: marginScores, weights },
  result: ['number', 'mean loss'],
  conventions: { loss },
  tiers: TIERS,
  meaning: 'the mean of the loss at z = label × score, for labels ±1',
  claim({ loss }) {
    const [id, formula] = DEFINITIONS[loss];
    return { id, statement: `the mean of ${formula}, for the label y = ±1 and the score v` };
  },
  right: (sample, conventions) => meanLoss(sample, declaredLoss(conventions)),
  magnitude: (sample, conventions) =>
    conventions.loss === 'exponential' ? 0 : lossMagnitude(sample, declaredLoss(conventions)),
  variants: (conventions) => ({
    ...marginVariants<Scored>(conventions, meanLoss),
    ...meanVariants((sample: Scored) => meanLoss(sample, declaredLoss(conventions))),
  }),
  starter: {
    conventions: { loss: 'hinge', labels: 'pm1' },
    typescript: 'return labels.reduce((sum, y, i) => sum + Math.max(0, 1 - y * scores[i]), 0) / labels.length;',
    python: 'return sum(max(0, 1 - y * v) for y, v in zip(labels, scores)) / len(labels)',
  },
});
