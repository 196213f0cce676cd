import {
  atLeastShare,
  atMost,
  claim,
  corrupt,
  equal,
  fractions,
  HALF,
  implies,
  integers,
  lessThan,
  majority,
  oneOf,
  probabilities,
  problems,
  type Rational,
  rational,
  topic,
  voteChance,
  voteNoise,
} from 'noisecheck';
import { majorityProbability } from 'noisecheck/asymptotics';
import { alike, binomialMass, isUncertain, steepness, sumOver } from './ballots.ts';
import { derivative } from './crowds.ts';

/** Pₘ(p), in the exact model. */
export function P(m: number, p: Rational): Rational {
  return voteChance(alike(m, p));
}

export const votes = integers(1, 16);
const halves = integers(1, 8);
const isTelling = ({ p }: { p: Rational }): boolean => isUncertain(p) && !p.eq(HALF);

export const voteLink = topic('vote-link', [
  claim({
    id: 'vote-link',
    statement: 'under majority vote η̄ = Pₘ(η) = P(Bin(m, η) > m/2) + ½·P(Bin(m, η) = m/2)',
    expected: 'proved',
    forAll: { problem: problems(), m: votes },
    check: ({ problem: { clean }, m }) => {
      const byFormula = clean.eta.map((eta) =>
        sumOver(Math.ceil(m / 2), m, (j) => binomialMass(m, j, eta).div(2 * j === m ? 2 : 1)),
      );
      const voted = corrupt(clean, voteNoise(clean, m));
      return [equal(voted.eta, byFormula, 'η̄ = Pₘ(η)'), equal(voted.mass, clean.mass, 'mass after = mass before')];
    },
    nonTrivial: ({ problem: { clean }, m }) => m > 1 && clean.eta.some((p) => isTelling({ p })),
  }),
  claim({
    id: 'vote-link-even',
    statement: 'P₂ₖ(p) = P₂ₖ₋₁(p): an even labeller adds nothing',
    // The last labeller's chance is p moved this share of the way to 1.
    expected: 'proved',
    forAll: { p: probabilities, k: halves, ties: oneOf<string>(['coin']), unlike: oneOf([rational(0)]) },
    assuming: {
      'a fair coin for ties': { holds: ({ ties }) => ties === 'coin', without: { ties: oneOf(['+1']) } },
      'labellers who are alike': { holds: ({ unlike }) => unlike.eq(0), without: { unlike: probabilities } },
    },
    check: ({ p, k, ties, unlike }) => {
      const panel = [...alike(2 * k - 1, p), p.add(unlike.mul(p.complement()))];
      const rule = ties === 'coin' ? majority : atLeastShare(HALF);
      return equal(voteChance(panel, rule), P(2 * k - 1, p), 'P₂ₖ(p) = P₂ₖ₋₁(p)');
    },
    nonTrivial: isTelling,
  }),
  claim({
    id: 'vote-link-bounds',
    statement: '|Pₘ(p) − ½| lies between |p − ½| and Dₘ·|p − ½|, and below p = ½ it has Pₘ(p)² ≤ (4p(1 − p))ᵐ',
    expected: 'proved',
    forAll: { p: probabilities, m: votes },
    check: ({ p, m }) => {
      const voted = P(m, p);
      const [one, all] = [p, voted].map((chance) => chance.sub(HALF).abs());
      return [
        atMost(all, one.mul(steepness(m)), '|Pₘ(p) − ½| ≤ Dₘ·|p − ½|'),
        atMost(one, all, '|p − ½| ≤ |Pₘ(p) − ½|'),
        implies(p.lt(HALF), atMost(voted.pow(2), p.mul(p.complement()).mul(4).pow(m), 'Pₘ(p)² ≤ (4p(1 − p))ᵐ')),
      ];
    },
    nonTrivial: ({ p, m }) => m > 2 && isTelling({ p }),
    tight: { along: 'p → ½, with m = 5', at: (n) => ({ p: `${n + 1}/${2 * n}`, m: 5 }) },
  }),
  claim({
    id: 'vote-link-slope',
    statement: 'Dₘ = Pₘ′(½) lies between √(2m/π) and √(2(m + 1)/π), for odd m',
    forAll: { k: integers(1, 500) },
    check: ({ k }) => {
      const m = 2 * k - 1;
      const slope = derivative((p) => majorityProbability(m, p), 0.5, 1e-6);
      return [
        equal(slope, steepness(m), 'Pₘ′(½) = Dₘ'),
        lessThan(Math.sqrt((2 * m) / Math.PI), slope, '√(2m/π) < Dₘ'),
        lessThan(slope, Math.sqrt((2 * (m + 1)) / Math.PI), 'Dₘ < √(2(m + 1)/π)'),
      ];
    },
    numeric: { tolerance: 1e-7, reason: 'the slope is a central difference with step 1e-6' },
    runs: 100,
  }),
  claim({
    id: 'vote-link-doubles',
    statement: 'the floating-point Pₘ behind every limit agrees with the exact model, relatively',
    forAll: { p: fractions({ min: '1/100', below: 1 }), m: integers(1, 100) },
    check: ({ p, m }) => equal(majorityProbability(m, p.toNumber()) / P(m, p).toNumber(), 1, 'computed/exact = 1'),
    nonTrivial: isTelling,
    numeric: { tolerance: 1e-12, reason: 'p is rounded to a double, and Pₘ magnifies that up to m/2 times' },
    runs: 300,
  }),
]);
