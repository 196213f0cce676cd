import { formulas, verifyClaim } from 'noisecheck';
import { expect, test } from 'vitest';
import { attempt } from '../../src/proofs/formula/attempt.ts';
import { Cases } from '../../src/proofs/formula/cases.ts';
import { Formulas } from './random-formulas.ts';

const FIRST_SEED = Number(process.env.FORMULAS_FROM ?? 0);
const [BATCHES, EACH] = [Number(process.env.FORMULA_BATCHES ?? 6), 100];
const ANY_SIZE = { sizes: {}, wholes: {} };

// The prover sees no samples here, so only its rules stand between a false formula and a proof.
test.each(Array.from({ length: BATCHES }, (_, i) => FIRST_SEED + i * EACH))(
  'of the random formulas from seed %i, none that is proved is refuted, or lacks a value',
  async (first) => {
    let proved = 0;
    for (let seed = first; seed < first + EACH; seed++) {
      const text = new Formulas(seed).nearlyTrue(`seed-${seed}`);
      const [claim] = formulas(text);
      const cases = new Cases(claim);
      const scope = /classes 2/.test(text) && seed % 2 === 0 ? { ...ANY_SIZE, sizes: { Y: 2 } } : ANY_SIZE;
      const { status } = await attempt(cases, scope, {
        steps: 200_000,
        patience: 40,
        deadline: Date.now() + 1e6,
        samples: 0,
      });
      if (status !== 'proved') continue;
      proved++;
      const { verdict, reason } = await verifyClaim(claim, { runs: 60 });
      expect(['holds', 'vacuous'], `${text}\n${reason}`).toContain(verdict);
    }
    // The test says little unless the formulas lie on both sides of the truth.
    expect(proved).toBeGreaterThan(EACH / 5);
    expect(proved).toBeLessThan((4 * EACH) / 5);
  },
);
