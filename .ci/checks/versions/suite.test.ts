import * as fc from 'fast-check';
import { probabilities } from 'noisecheck';
import { testClaims, testGate } from 'noisecheck/vitest';
import { test } from 'vitest';
import * as claims from './claims.js';

testClaims(claims);
testGate('gate.ts', { runs: 20, save: false });

test('a domain as an arbitrary', async () => {
  await fc.assert(
    fc.property(probabilities.arbitrary.map(String), (p) => p === '0'),
    { seed: 1 },
  );
});
