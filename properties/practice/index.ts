// Theory beyond the two talks: what the gate's kinds rest on.
import type { Claim } from 'noisecheck';
import { aggregation } from './aggregation.ts';
import { agreement } from './agreement.ts';
import { generalisedCrossEntropy } from './generalised-cross-entropy.ts';
import { knownNoise } from './known-noise.ts';
import { metrics } from './metrics.ts';
import { puLearning } from './pu-learning.ts';
import { symmetricLossClaims } from './symmetric-losses.ts';
import { trainingLosses } from './training-losses.ts';
import { transitions } from './transitions.ts';

export const practice: readonly Claim[] = [
  transitions,
  symmetricLossClaims,
  trainingLosses,
  generalisedCrossEntropy,
  puLearning,
  knownNoise,
  aggregation,
  agreement,
  metrics,
].flat();
