// The exact claims, and those numeric ones that use the exact model, on the first fifth of their usual cases.
import { testClaims } from 'noisecheck/vitest';
import { duchi } from '../../properties/duchi/index.ts';
import { menon } from '../../properties/menon/index.ts';

testClaims(
  [...menon, ...duchi.filter((claim) => !claim.numeric)].filter((claim) => !claim.statistical),
  { runs: 200 },
);
