import { expect } from 'vitest';

/** The catalogue's own standard: enough cases, each hypothesis shown to be needed, and each tight bound to be tight. */
export function expectFullAudit(result, runs = 1000) {
  expect(result.hypotheses.filter(({ needed }) => needed !== true)).toEqual([]);
  expect(result.tight).not.toBe('not-found');
  if (result.evidence === 'exact' && result.verdict === 'holds' && !result.exhaustive) {
    expect(result.cases).toBeGreaterThanOrEqual(runs);
  }
}
