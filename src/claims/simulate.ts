import type { StatisticalClaim } from './claim.ts';
import { judge } from './judge.ts';
import { type ClaimResult, headingOf, type StatisticResult } from './result.ts';
import { describeFinding } from './show-case.ts';
import { NO_TOLERANCE } from './sides.ts';
import { withoutSlips } from './slips.ts';

/** Runs a statistical claim's one design. There is nothing to shrink: the seed replays it. */
export function simulateClaim(claim: StatisticalClaim, seed: number, thorough: boolean): ClaimResult {
  const { falseAlarm, power } = claim.statistical;
  const { check } = withoutSlips(() => ({ check: claim.simulate({ seed, thorough }) }), claim.simulate);
  const { truth: holds, findings } = judge(check, NO_TOLERANCE);
  const statistics = findings.flatMap(({ fact, negated }): StatisticResult[] => {
    if (fact.relation !== 'in') return [];
    const { label = 'statistic', statistic, low, high } = fact;
    return [{ name: label, value: statistic, low, high, shouldMiss: negated }];
  });
  const statedPower = typeof power === 'string' ? power : thorough ? power.thorough : power.quick;
  const result = {
    ...headingOf(claim),
    cases: 1,
    distinctCases: 1,
    hypotheses: [],
    statistical: { falseAlarm, power: statedPower, statistics },
  };
  const last = findings.at(-1);
  if (!last) return { ...result, verdict: 'vacuous', reason: 'the simulation compared nothing' };
  if (holds) return { ...result, verdict: 'holds' };
  const counterexample = { atoms: [], parameters: {}, ...describeFinding(last, undefined, true) };
  return { ...result, verdict: 'refuted', counterexample };
}
