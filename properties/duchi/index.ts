// The claims of John Duchi's talk "How many labels do you have?", and those that join it to the theory of label noise.
import type { Claim } from 'noisecheck';
import { stated } from '../topics.ts';
import { allLabels } from './all-labels.ts';
import { crowdSimulations } from './crowd-simulations.ts';
import { linksAndLosses } from './links-and-losses.ts';
import { majorityVote } from './majority-vote.ts';
import { takeHome } from './take-home.ts';
import { threeStep } from './three-step.ts';
import { thresholdRule } from './threshold-rule.ts';
import { voteLink } from './vote-link.ts';
import { wrongLink } from './wrong-link.ts';

export const duchi: readonly Claim[] = [
  linksAndLosses,
  stated('duchi/all-labels', allLabels),
  stated('duchi/vote-link', voteLink),
  majorityVote,
  stated('duchi/wrong-link', wrongLink),
  takeHome,
  stated('duchi/three-step', threeStep),
  stated('duchi/threshold-rule', thresholdRule),
  stated('duchi/votes-as-noise'),
  crowdSimulations,
].flat();
