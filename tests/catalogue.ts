import * as fc from 'fast-check';
import { testClaims } from 'noisecheck/vitest';
import { describe, expect, test } from 'vitest';
import { EXCLUDED } from '../src/domains/domain.ts';
import { TooCostly } from '../src/exact/real/enclosures.ts';
import { isPlainlyTrue } from './plain-truth.ts';

/** The catalogue's own standard: enough cases, each hypothesis shown to be needed, and each tight bound to be tight. */
export function expectFullAudit(result, runs = 1000) {
  expect(result.hypotheses.filter(({ needed }) => needed !== true)).toEqual([]);
  expect(result.tight).not.toBe('not-found');
  if (['exact', 'certified'].includes(result.evidence) && result.verdict === 'holds' && !result.exhaustive) {
    expect(result.cases).toBeGreaterThanOrEqual(runs);
  }
}

/** A claim as fast-check alone would have it. A case that a formula refuses to work out is left out. */
function propertyOf({ domain, assuming = {}, construct, check, hooks }) {
  return fc.property(domain.arbitrary, (values) => {
    try {
      for (const hypothesis of Object.values(assuming)) fc.pre((hypothesis.holds ?? hypothesis)(values));
      const holdsAt = (given) => isPlainlyTrue(check(given, construct?.(given)));
      return holdsAt(values) || (hooks !== undefined && holdsAt(hooks.precisely(values)));
    } catch (thrown) {
      fc.pre(thrown !== EXCLUDED && !(thrown instanceof TooCostly));
      throw thrown;
    }
  });
}

/** Runs each claim, and then has fast-check confirm the verdict on each exact one, without our runner. */
export function testCatalogue(claims, runs) {
  const exact = claims.filter(({ numeric, statistical }) => !numeric && !statistical);
  testClaims(claims, {
    inspect(result) {
      expectFullAudit(result, runs);
      const claim = exact.find(({ id }) => id === result.id);
      if (!claim || result.verdict !== 'refuted') return;
      const { value } = claim.domain.valueAt(claim.domain.open(result.counterexample.case.values));
      const { counterexample, errorInstance } = fc.check(propertyOf(claim), { examples: [[value]], numRuns: 1 });
      expect(counterexample).not.toBeNull();
      expect(errorInstance.message).toContain('returning false');
    },
  });
  describe('as plain fast-check properties', () => {
    for (const claim of exact.filter(({ expected }) => expected !== 'refuted')) {
      test(claim.id, () => fc.assert(propertyOf(claim), { numRuns: Math.min(100, claim.runs ?? 100) }));
    }
  });
}
