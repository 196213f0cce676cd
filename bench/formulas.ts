// Times a case of a formula beside the same claim as a JavaScript check. Both go through the runner, on the same cases:
// it builds the values, tests the hypotheses, runs the check and judges it. Drawing the cases is not timed.
import * as assert from 'node:assert/strict';
import * as fc from 'fast-check';
import * as n from 'noisecheck';
import type { ForAllClaim } from '../dist/src/claims/claim.js';
import { tryCase } from '../dist/src/claims/trial.js';
import { Domain } from '../dist/src/domains/domain.js';
import { exactLosses } from '../dist/src/domains/losses.js';
import { alignRows } from '../src/report/terminal/table.ts';

const ROUNDS = 15;
const CASES = 4000;

const [unbiased, regretBound, pinsker] = n.formulas(`
claim unbiased
  for D distribution
  for s(X) real
  for l loss
  for a, b in [0, 1/2)
  show risk(s, ccn(D, a, b), corrected(l, a, b)) = risk(s, D, l)

claim regret-bound
  for D distribution
  for s(X) real
  for rho(X) in [0, 1/2)
  show regret(s, D, zeroOne) <= regret(s, idn(D, rho), zeroOne) / (1 - 2 * max(x in X: rho(x)))

claim pinsker
  for p, q in (0, 1)
  show 2 * (p - q)^2 <= p * log(p/q) + (1 - p) * log((1 - p) / (1 - q))
`) as ForAllClaim[];

const rates = n.fractions({ min: 0, below: '1/2' });
const chances = n.fractions({ above: 0, below: 1 });
const scores = n.fractions({ min: -100, max: 100 });

interface Row {
  readonly name: string;
  readonly target: number;
  readonly formula: ForAllClaim;
  readonly check: ForAllClaim;
  /** The same case as the check's, in the form in which the formula saves one. */
  convert(values: never, saved: Record<string, unknown>): unknown;
}

const massesOf = ({ joint }: n.Distribution): n.Rational[][] => joint.map(({ plus, minus }) => [plus, minus]);

const ROWS: Row[] = [
  {
    name: 'an identity of fractions',
    target: 1.5,
    formula: unbiased,
    check: n.claim({
      id: 'unbiased',
      statement: 'L(s; D̄, ℓ̄) = L(s; D, ℓ)',
      forAll: { problem: n.problems({ each: { s: scores } }), l: exactLosses, a: rates, b: rates },
      check({ problem: { clean, s }, l, a, b }) {
        const noise = n.ccn(a, b);
        return n.equal(n.risk(s, n.corrupt(clean, noise), n.corrected(l, noise)), n.risk(s, clean, l));
      },
    }) as ForAllClaim,
    convert: ({ problem }: { problem: n.Problem & { s: n.Vector } }, { l, a, b }) => ({
      D: massesOf(problem.clean),
      s: problem.s,
      l,
      a,
      b,
    }),
  },
  {
    name: 'an inequality of fractions',
    target: 1.5,
    formula: regretBound,
    check: n.claim({
      id: 'regret-bound',
      statement: 'reg(s; D) ≤ reg(s; D̄)/(1 − 2ρmax)',
      forAll: { problem: n.problems({ each: { s: scores, rho: rates } }) },
      check({ problem: { clean, s, rho } }) {
        const noise = n.idn(rho);
        const noisy = n.regret(s, n.corrupt(clean, noise), n.zeroOne);
        return n.atMost(n.regret(s, clean, n.zeroOne), noisy.div(noise.maxRate.mul(2).complement()));
      },
    }) as ForAllClaim,
    convert: ({ problem: { clean, s, rho } }: { problem: n.Problem & { s: n.Vector; rho: n.Vector } }) => ({
      D: massesOf(clean),
      s,
      rho,
    }),
  },
  {
    name: 'an inequality with logarithms',
    target: 5,
    formula: pinsker,
    check: n.claim({
      id: 'pinsker',
      statement: '2(p − q)² ≤ KL(p, q)',
      numeric: { tolerance: 1e-12, reason: 'logarithms in doubles' },
      forAll: { p: chances, q: chances },
      check(values) {
        const [p, q] = [values.p.toNumber(), values.q.toNumber()];
        return n.atMost(2 * (p - q) ** 2, p * Math.log(p / q) + (1 - p) * Math.log((1 - p) / (1 - q)));
      },
    }) as ForAllClaim,
    convert: (_, saved) => saved,
  },
];

function microseconds(claim: ForAllClaim, raws: readonly never[]): number {
  const setting = { claim, domain: claim.domain };
  const start = process.cpuUsage();
  for (const raw of raws) {
    const trial = tryCase(setting, raw);
    assert.ok(trial.outcome === 'judged' && trial.holds);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / raws.length;
}

function measure({ name, target, formula, check, convert }: Row): string[] {
  const rawsOnly = new Domain(check.domain.shape, (raw) => raw);
  const raws = fc.sample(rawsOnly.arbitrary, { numRuns: CASES, seed: 1 }) as never[];
  const same = raws.map((raw) => {
    const converted = convert(
      check.domain.valueAt(raw)?.value as never,
      check.domain.save(raw) as Record<string, unknown>,
    );
    return formula.domain.open(JSON.parse(JSON.stringify(converted)));
  }) as never[];
  let [ours, theirs] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    ours = Math.min(ours, microseconds(formula, same));
    theirs = Math.min(theirs, microseconds(check, raws));
  }
  const verdict = `≤ ${target} ${ours / theirs <= target ? 'met' : 'MISSED'}`;
  return [name, `${ours.toFixed(1)} µs`, `${theirs.toFixed(1)} µs`, `${(ours / theirs).toFixed(2)}× the time`, verdict];
}

console.log(alignRows([['one case of', 'formula', 'JavaScript', 'ratio', 'target'], ...ROWS.map(measure)]).join('\n'));
