// Theory beyond the two talks: what the gate's kinds rest on.
import type { Claim } from 'noisecheck';
import { stated } from '../topics.ts';

export const practice: readonly Claim[] = [
  stated('practice/transitions'),
  stated('practice/symmetric-losses'),
  stated('practice/training-losses'),
  stated('practice/pu-learning'),
  stated('practice/known-noise'),
  stated('practice/aggregation'),
  stated('practice/agreement'),
  stated('practice/metrics'),
].flat();
