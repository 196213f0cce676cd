// The exact claims, and those numeric ones that use the exact model, on the first fifth of their usual cases.
import { testClaims } from 'noisecheck/vitest';
import { duchi } from '../../properties/duchi/index.ts';
import { claims } from '../../properties/index.ts';

testClaims(
  claims.filter((claim) => !claim.statistical && !(claim.numeric && duchi.includes(claim))),
  { runs: 200 },
);
