import { readFileSync } from 'node:fs';
import { formulas, verifyClaim } from 'noisecheck';
import { testClaims } from 'noisecheck/vitest';
import { expect, test } from 'vitest';

const text = readFileSync(new URL('false.claims', import.meta.url), 'utf8');

// With `expect refuted` the search would run longer than it does for a conjecture.
for (const claim of formulas(text)) {
  test(`${claim.id} is refuted by default`, async () => {
    expect((await verifyClaim(claim)).verdict).toBe('refuted');
  });
}

testClaims(new URL('../../examples/claims/lemmas.claims', import.meta.url));
