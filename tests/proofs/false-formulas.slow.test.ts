import { readFileSync } from 'node:fs';
import { formulas } from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { attempt } from '../../src/proofs/formula/attempt.ts';
import { Cases } from '../../src/proofs/formula/cases.ts';
import { theoremOfFormula } from '../../src/proofs/formula/theorem.ts';

const read = (path) => formulas(readFileSync(new URL(path, import.meta.url), 'utf8'), path);
const deadline = () => Date.now() + 120_000;
const ANY_SIZE = { sizes: {}, wholes: {} };

// With no samples, only the rules stand between a false claim and a proof.
describe.each(['traps.claims', '../search/false.claims'])('the rules alone prove nothing of %s', (path) => {
  for (const claim of read(path)) {
    test(claim.id, async () => {
      const limits = { steps: 1_000_000, patience: 40, deadline: deadline(), samples: 0 };
      expect((await attempt(new Cases(claim), ANY_SIZE, limits)).status).not.toBe('proved');
    });
  }
});

describe('no trap is proved, even if a case is said to meet its hypotheses', () => {
  for (const claim of read('traps.claims')) {
    test(claim.id, async () => {
      const { status } = await theoremOfFormula(claim, deadline(), { isMet: true, fallsBack: false });
      expect(status).not.toBe('proved');
    });
  }
});
