import {
  declaredLoss,
  LOSS_OPTION,
  lossMagnitude,
  marginVariants,
  meanLoss,
  type Scored,
  scoredCall,
  scoredSamples,
  scoredTraits,
} from '../inputs/scored-rows.ts';
import { FORMULA_RUNS, formulaSearches, meanVariants } from '../kind/formula.ts';
import type { Kind } from '../kind/kind.ts';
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

export const marginLoss: Kind = {
  name: 'margin-loss',
  weighted: true,
  options: LOSS_OPTION,
  runs: FORMULA_RUNS,
  claim({ loss }) {
    const [id, formula] = DEFINITIONS[`${loss}`];
    return { id, statement: `the mean of ${formula}, for the label y = ±1 and the score v` };
  },
  searches(conventions, runs) {
    const loss = declaredLoss(conventions);
    const right = (sample: Scored): ReturnType<typeof meanLoss> => meanLoss(sample, loss);
    return formulaSearches<Scored>(
      {
        tiers: TIERS,
        samples: (tier) => scoredSamples(conventions, tier),
        traits: scoredTraits,
        call: (sample) => scoredCall(sample, conventions),
        right,
        magnitude: (sample) => (loss.name === 'exponential' ? 0 : lossMagnitude(sample, loss)),
        variants: { ...marginVariants<Scored>(conventions, meanLoss), ...meanVariants(right) },
      },
      conventions,
      runs,
    );
  },
  starter: {
    conventions: { loss: 'hinge', labels: 'pm1' },
    inputs: ['labels', 'scores'],
    typescript: 'return labels.reduce((sum, y, i) => sum + Math.max(0, 1 - y * scores[i]), 0) / labels.length;',
    python: 'return sum(max(0, 1 - y * v) for y, v in zip(labels, scores)) / len(labels)',
  },
};
