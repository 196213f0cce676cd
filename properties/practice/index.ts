// Theory beyond the two talks: what the gate's kinds rest on.
import type { Claim } from 'noisecheck';
import { stated } from '../topics.ts';
import { aggregation } from './aggregation.ts';
import { agreement } from './agreement.ts';
import { metrics } from './metrics.ts';
import { puLearning } from './pu-learning.ts';
import { symmetricLossClaims } from './symmetric-losses.ts';
import { transitions } from './transitions.ts';

export const practice: readonly Claim[] = [
  stated('practice/transitions', transitions),
  stated('practice/symmetric-losses', symmetricLossClaims),
  stated('practice/training-losses'),
  stated('practice/pu-learning', puLearning),
  stated('practice/known-noise'),
  aggregation,
  stated('practice/agreement', agreement),
  stated('practice/metrics', metrics),
].flat();
