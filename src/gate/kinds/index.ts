import { suggestion } from '../../runtime/nearest.ts';
import type { Kind } from '../contract/kind.ts';
import { aggregator } from './aggregator.ts';
import { agreement } from './agreement.ts';
import { aucKind } from './auc.ts';
import { backwardLoss } from './backward-loss.ts';
import { calibrationError } from './calibration-error.ts';
import { confusionMetric } from './confusion-metric.ts';
import { correctedLoss } from './corrected-loss.ts';
import { crossEntropy } from './cross-entropy.ts';
import { crowdLearner } from './crowd-learner.ts';
import { forwardLoss } from './forward-loss.ts';
import { anyFunction } from './function.ts';
import { isotonic } from './isotonic.ts';
import { learner } from './learner.ts';
import { majorityVote } from './majority-vote.ts';
import { marginLoss } from './margin-loss.ts';
import { multiclassLoss } from './multiclass-loss.ts';
import { noiseInjector } from './noise-injector.ts';
import { priorCorrection } from './prior-correction.ts';
import { priorInterval } from './prior-interval.ts';
import { puRisk } from './pu-risk.ts';
import { robustLoss } from './robust-loss.ts';
import { transitionEstimator } from './transition-estimator.ts';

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
  transitionEstimator,
  priorCorrection,
  priorInterval,
  confusionMetric,
  aucKind,
  calibrationError,
  isotonic,
  majorityVote,
  aggregator,
  agreement,
  learner,
  crowdLearner,
  anyFunction,
] as const;

/** `others` are further names that the caller knows, for the error to suggest. */
export function kindNamed(name: string, others: readonly string[] = []): Kind {
  const kind = KINDS.find((each) => each.name === name);
  if (kind) return kind;
  const bare = name.toLowerCase().replace(/[_ ]/g, '-');
  const other = /^(bce|binary-cross-?entropy)/.test(bare) ? 'logistic' : /smoothing/.test(bare) && 'smoothed';
  const value = other || bare.replace(/-(loss|score)$/, '');
  for (const each of KINDS as readonly Kind[]) {
    const convention = ['loss', 'metric'].find((field) => each.conventions?.[field]?.tried?.includes(value));
    if (convention)
      throw new Error(`there is no kind "${name}": use the kind "${each.name}", and declare ${convention}: "${value}"`);
  }
  const names = [...KINDS.map((each) => each.name), ...others];
  throw new Error(`there is no kind ${JSON.stringify(name)}: ${suggestion(name, names)}`);
}
