import { testClaims } from 'noisecheck/vitest';
import { expect } from 'vitest';

/** Runs claims as tests, to the catalogue's own standard: each hypothesis is shown to be needed, and each tight bound to be tight. */
export function testCatalogue(claims) {
  testClaims(claims, {
    inspect(result) {
      expect(result.hypotheses.filter(({ needed }) => needed !== true)).toEqual([]);
      expect(result.tight).not.toBe('not-found');
      if (result.evidence === 'exact' && result.verdict === 'holds' && !result.exhaustive) {
        expect(result.cases).toBeGreaterThanOrEqual(1000);
      }
    },
  });
}
