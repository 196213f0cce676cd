import { suggestion } from '../../runtime/nearest.ts';
import type { Kind } from '../kind/kind.ts';
import { aucKind } from './auc.ts';
import { backwardLoss } from './backward-loss.ts';
import { confusionMetric } from './confusion-metric.ts';
import { correctedLoss } from './corrected-loss.ts';
import { crossEntropy } from './cross-entropy.ts';
import { crowdLearner } from './crowd-learner.ts';
import { forwardLoss } from './forward-loss.ts';
import { isotonic } from './isotonic.ts';
import { learner } from './learner.ts';
import { majorityVote } from './majority-vote.ts';
import { marginLoss } from './margin-loss.ts';
import { multiclassLoss } from './multiclass-loss.ts';
import { noiseInjector } from './noise-injector.ts';
import { priorCorrection } from './prior-correction.ts';
import { puRisk } from './pu-risk.ts';
import { robustLoss } from './robust-loss.ts';

export const KINDS = [
  marginLoss,
  correctedLoss,
  crossEntropy,
  backwardLoss,
  forwardLoss,
  multiclassLoss,
  robustLoss,
  puRisk,
  noiseInjector,
  priorCorrection,
  confusionMetric,
  aucKind,
  isotonic,
  majorityVote,
  learner,
  crowdLearner,
] as const;

/** `others` are further names that the caller knows, for the error to suggest. */
export function kindNamed(name: string, others: readonly string[] = []): Kind {
  const kind = KINDS.find((each) => each.name === name);
  if (kind) return kind;
  const names = [...KINDS.map((each) => each.name), ...others];
  throw new Error(`there is no kind ${JSON.stringify(name)}: ${suggestion(name, names)}`);
}
