// The claims of John Duchi's talk "How many labels do you have?", and those that join it to the theory of label noise.
import type { Claim } from 'noisecheck';
import { allLabels } from './all-labels.ts';
import { losses } from './losses.ts';
import { simulations } from './simulations.ts';
import { takeHome } from './take-home.ts';
import { threeStep } from './three-step.ts';
import { thresholdRule } from './threshold-rule.ts';
import { voteLimits } from './vote-limits.ts';
import { voteLink } from './vote-link.ts';
import { votesAsNoise } from './votes-as-noise.ts';
import { wrongLink } from './wrong-link.ts';

export const manyLabellers: readonly Claim[] = [
  ...losses,
  ...allLabels,
  ...voteLink,
  ...voteLimits,
  ...wrongLink,
  ...takeHome,
  ...threeStep,
  ...thresholdRule,
  ...votesAsNoise,
  ...simulations,
];
