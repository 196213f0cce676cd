// The claims that run the exact model, on the first fifth of their usual cases. A formula runs the notation's library
// instead, so it reaches the model through the tests that hold each to the other.
import { testClaims } from 'noisecheck/vitest';
import { duchi } from '../../properties/duchi/index.ts';
import { claims } from '../../properties/index.ts';
import '../../src/notation/library.test.ts';

testClaims(
  claims.filter((claim) => !claim.statistical && !claim.formula && !(claim.numeric && duchi.includes(claim))),
  { runs: 200 },
);
