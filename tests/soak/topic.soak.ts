// One topic of the catalogue, on a fresh seed and with many more cases.
import { expect, test } from 'vitest';
import { claims } from '../../dist/properties/index.js';
import { isAsExpected } from '../../dist/src/claims/result.js';
import { verifyClaim } from '../../dist/src/index.js';
import { claimText } from '../../dist/src/report/terminal/claim-text.js';
import { expectFullAudit } from '../catalogue.ts';

const seed = Number(process.env.SOAK_SEED);
const runs = Number(process.env.SOAK_RUNS ?? 100_000);
const seeds = Number(process.env.SOAK_SEEDS ?? 100);

/** The chance that the soak wrongly rejects one claim's false-alarm rate. */
const LEVEL = 1e-4;

/** The most failures in `trials` that fit the rate: more has a binomial probability below LEVEL. */
function mostFailures(trials, rate) {
  let term = (1 - rate) ** trials;
  let [count, tail] = [0, 1 - term];
  for (; tail >= LEVEL; tail -= term) term *= ((trials - count) / ++count) * (rate / (1 - rate));
  return count;
}

const replay = ({ id }) => `SOAK_SEED=${seed} npm run soak -- -t '^${id} '`;

for (const claim of claims.filter(({ topic }) => topic === process.env.SOAK_TOPIC)) {
  if (claim.statistical) {
    test(`${claim.id} on ${seeds} seeds from ${seed}`, async () => {
      const failures = [];
      for (let each = seed; each < seed + seeds; each++) {
        const result = await verifyClaim(claim, { seed: each, thorough: true });
        if (!isAsExpected(result)) failures.push(`--thorough --seed ${each}\n${claimText(result)}`);
      }
      console.log(`${claim.id}: ${failures.length} failures in ${seeds} seeds`);
      expect(failures.length, failures.join('\n')).toBeLessThanOrEqual(
        mostFailures(seeds, claim.statistical.falseAlarm),
      );
    });
  } else {
    // A numeric case can cost a thousand exact ones.
    const scaled = claim.numeric ? Math.ceil(runs / 10) : runs;
    test(`${claim.id} with --runs ${scaled} --seed ${seed}`, async () => {
      const result = await verifyClaim(claim, { seed, runs: scaled });
      expect(isAsExpected(result), claimText(result, { detailed: true, replay })).toBe(true);
      expectFullAudit(result, (scaled * (claim.runs ?? 1000)) / 1000);
    });
  }
}
