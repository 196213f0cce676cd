import { atMost, type Check, equal, HALF, implies, lessThan, type Proof, pointwise, type Term } from 'noisecheck';
import { kappaOf } from '../notation.ts';
import { atom, EACH_ATOM, hasPositiveKappa, inUnit, isAtom, type Pair, pair } from './atom.ts';

const { blend, etaOf, jointMass, massOf, rankCredit } = pointwise;
type Reals = Readonly<Record<string, Term>>;

export const ilnEta: Proof = {
  fact: 'after mass moves between the labels at rates ρ₊ and ρ₋, η̄ = κη + ρ₋ and the mass is the same',
  lift: EACH_ATOM,
  core: ({ mass, eta, rhoPlus, rhoMinus }) => {
    const { noisy } = atom(mass, eta, pair(rhoPlus, rhoMinus));
    return {
      given: [isAtom(mass, eta), inUnit(rhoPlus, rhoMinus)],
      show: equal([etaOf(noisy), massOf(noisy)], [kappaOf(pair(rhoPlus, rhoMinus)).mul(eta).add(rhoMinus), mass]),
    };
  },
};

/** Two atoms with η′ < η, under flip functions that are known by their values at those two points. */
function consistentPair({ mass, eta, rhoPlus, rhoMinus, mass2, eta2, rhoPlus2, rhoMinus2 }: Reals) {
  const [rates, rates2] = [pair(rhoPlus, rhoMinus), pair(rhoPlus2, rhoMinus2)];
  const noGreater = (a: Pair, b: Pair): Check => [atMost(a.plus, b.plus), atMost(a.minus, b.minus)];
  const given = [
    [isAtom(mass, eta), isAtom(mass2, eta2), lessThan(eta2, eta)],
    [implies(lessThan(eta, HALF), noGreater(rates2, rates)), implies(lessThan(HALF, eta2), noGreater(rates, rates2))],
    atMost(rhoPlus.sub(rhoMinus), rhoPlus2.sub(rhoMinus2)),
    [hasPositiveKappa(rates), hasPositiveKappa(rates2)],
  ];
  return {
    given,
    high: atom(mass, eta, rates),
    low: atom(mass2, eta2, rates2),
    slope: kappaOf(rates).min(kappaOf(rates2)),
  };
}

export const consistentMonotone: Proof = {
  fact: 'for two atoms with η′ < η under consistent noise, η̄ − η̄′ ≥ min(κ, κ′)·(η − η′) > 0',
  lift: 'apply it to each pair of atoms; atoms with equal η have equal rates, and so equal η̄.',
  core: (reals) => {
    const { given, high, low, slope } = consistentPair(reals);
    const floor = slope.mul(reals.eta.sub(reals.eta2));
    return { given, show: [atMost(floor, etaOf(high.noisy).sub(etaOf(low.noisy))), lessThan(0, floor)] };
  },
};

/** What two atoms earn towards π(1 − π)·AUC: with the first above, tied, and with the first below. */
function credits(first: Pair, second: Pair, tie: number): { above: Term; tied: Term; below: Term } {
  const none = first.plus.mul(0);
  const stacked = (top: Pair, bottom: Pair): Term =>
    rankCredit(bottom, none, tie).add(rankCredit(top, bottom.minus, tie));
  const together = pair(first.plus.add(second.plus), first.minus.add(second.minus));
  return { above: stacked(first, second), tied: rankCredit(together, none, tie), below: stacked(second, first) };
}

const PAIRS_ADD_UP =
  'π(1 − π)·AUC is a constant plus a sum over pairs of atoms, and sorting is best for every pair at once';

export const pairOrder: Proof = {
  fact: 'putting an atom above another, and not below, earns m·m′·(η − η′), and a tie earns half of that',
  lift: `${PAIRS_ADD_UP}.`,
  core: ({ mass, eta, mass2, eta2 }) => {
    const { above, tied, below } = credits(jointMass(mass, eta), jointMass(mass2, eta2), 0.5);
    const gain = mass.mul(mass2).mul(eta.sub(eta2));
    return {
      given: [isAtom(mass, eta), isAtom(mass2, eta2)],
      show: equal([above.sub(below), tied.sub(below)], [gain, gain.div(2)]),
    };
  },
};

export const sameBestOrder: Proof = {
  fact: 'for two atoms with η′ < η under consistent noise, the one best order is the same on D and D̄',
  lift: `${PAIRS_ADD_UP}; a pair with equal η has equal η̄, and any order suits it.`,
  core: (reals) => {
    const { given, high, low } = consistentPair(reals);
    const both = [credits(high.clean, low.clean, 0.5), credits(high.noisy, low.noisy, 0.5)];
    return { given, show: both.map(({ above, tied, below }) => [lessThan(tied, above), lessThan(below, above)]) };
  },
};

export const aucRegret: Proof = {
  fact: 'for two atoms with η′ < η under consistent noise, a tie or a swap loses at least min(κ, κ′) times as much on D̄ as on D, when ties count ½',
  lift: `${PAIRS_ADD_UP}; use min(κ, κ′) ≥ 1 − 2ρmax, add the pairs, and divide by π(1 − π). Strict AUC is tested, not proved.`,
  core: (reals) => {
    const { given, high, low, slope } = consistentPair(reals);
    const [clean, noisy] = [credits(high.clean, low.clean, 0.5), credits(high.noisy, low.noisy, 0.5)];
    const loses = (order: 'tied' | 'below'): Check =>
      atMost(slope.mul(clean.above.sub(clean[order])), noisy.above.sub(noisy[order]));
    return { given, show: [loses('tied'), loses('below')] };
  },
};

export const aucAffine: Proof = {
  fact: 'contamination scales what a pair of atoms gains from either order, over a tie, by 1 − α − β',
  lift: 'class-conditional noise is such a contamination (rate-matrix), and AUC − ½ is the sum of those gains over the pairs.',
  core: ({ p, q, p2, q2, alpha, beta }) => {
    const [first, second] = [pair(p, q), pair(p2, q2)];
    const gains = ({ above, tied, below }: ReturnType<typeof credits>): Term[] => [above.sub(tied), below.sub(tied)];
    const noisy = gains(credits(blend(first, alpha, beta), blend(second, alpha, beta), 0.5));
    return {
      given: inUnit(p, q, p2, q2, alpha, beta),
      show: equal(
        noisy,
        gains(credits(first, second, 0.5)).map((gain) => gain.mul(alpha.complement().sub(beta))),
      ),
    };
  },
};
