import {
  type Check,
  equal,
  HALF,
  lessThan,
  type Proof,
  pointwise,
  square,
  type Term,
  unhinged,
  zeroOne,
} from 'noisecheck';
import { contamination, kappaOf } from '../notation.ts';
import { atom, both, hasPositiveKappa, inUnit, isAtom, type Pair, pair, SUM_OVER_ATOMS } from './atom.ts';

const { blend, flip, givenLabel, massOf, weigh, withCosts } = pointwise;
type Reals = Readonly<Record<string, Term>>;

const signedMass = ({ plus, minus }: Pair): Term => plus.sub(minus);

export const costSensitive: Proof = {
  fact: "an atom's noisy 0-1 risk is 2κ times its clean cost-sensitive risk, plus its flipped mass",
  lift: SUM_OVER_ATOMS,
  core: ({ mass, eta, rhoPlus, rhoMinus, s }) => {
    const rates = pair(rhoPlus, rhoMinus);
    const { clean, noisy } = atom(mass, eta, rates);
    const costly = withCosts(zeroOne.at(s), rhoMinus.neg().add(HALF).div(kappaOf(rates)));
    return {
      given: [isAtom(mass, eta), hasPositiveKappa(rates)],
      show: equal(
        weigh(noisy, zeroOne.at(s)),
        kappaOf(rates).mul(2).mul(weigh(clean, costly)).add(weigh(clean, rates)),
      ),
    };
  },
};

export const meanOperator: Proof = {
  fact: "for unhinged and square loss, an atom's risk is ½·mass·(ℓ₊ + ℓ₋) − (d/2)·s·(P(x, +1) − P(x, −1)), and noise keeps the mass",
  lift: 'put s = ⟨w, x⟩ and sum over the atoms.',
  core: ({ mass, eta, rhoPlus, rhoMinus, s }) => {
    const { clean, noisy } = atom(mass, eta, pair(rhoPlus, rhoMinus));
    const factorised = (joint: Pair, loss: Pair, d: number): Check =>
      equal(weigh(joint, loss), mass.mul(massOf(loss)).sub(signedMass(joint).mul(s).mul(d)).div(2));
    return {
      given: [isAtom(mass, eta), inUnit(rhoPlus, rhoMinus)],
      show: [clean, noisy].map((joint) => [factorised(joint, unhinged.at(s), 2), factorised(joint, square.at(s), 4)]),
    };
  },
};

export const correctedMean: Proof = {
  fact: "an atom's κ·(P(x, +1) − P(x, −1)) is its noisy signed mass plus (ρ₊ − ρ₋) times its mass",
  lift: 'multiply by x and sum over the atoms.',
  core: ({ mass, eta, rhoPlus, rhoMinus }) => {
    const rates = pair(rhoPlus, rhoMinus);
    const { clean, noisy } = atom(mass, eta, rates);
    return {
      given: [isAtom(mass, eta), hasPositiveKappa(rates)],
      show: equal(kappaOf(rates).mul(signedMass(clean)), signedMass(noisy).add(mass.mul(rhoPlus.sub(rhoMinus)))),
    };
  },
};

/** One atom's class-conditional masses, in a distribution with any prior. */
function conditionals({ plus, minus, prior, rhoPlus, rhoMinus }: Reals) {
  const [joint, rates] = [pair(plus, minus), pair(rhoPlus, rhoMinus)];
  // Flipping is linear, so the noisy prior is the flip of the class totals.
  const noisyPrior = flip(pair(prior, prior.complement()), rates).plus;
  return {
    given: [inUnit(plus, minus), lessThan(0, prior), lessThan(prior, 1), hasPositiveKappa(rates)],
    clean: givenLabel(joint, prior),
    noisy: givenLabel(flip(joint, rates), noisyPrior),
    ...contamination(prior, rates),
  };
}

export const noiseIsContamination: Proof = {
  fact: "an atom's noisy class-conditional masses are (1 − α)P + αQ and βP + (1 − β)Q",
  lift: 'multiply by the 0-1 loss, whose two values sum to 1, and sum over the atoms.',
  core: (reals) => {
    const { given, clean, noisy, alpha, beta } = conditionals(reals);
    return { given, show: equal(both(noisy), both(blend(clean, alpha, beta))) };
  },
};

const balancedShare = (fact: string, lossOf: (reals: Reals) => { loss: Pair; total: Term | number }): Proof => ({
  fact: `${fact}, an atom's noisy balanced risk is a₀ times its clean one plus C(βP + αQ), and a₀ > 0`,
  lift: 'sum over the atoms, where P and Q each sum to 1; an increasing affine map keeps minimisers.',
  core: (reals) => {
    const { given, clean, noisy, alpha, beta, a0 } = conditionals(reals);
    const { loss, total } = lossOf(reals);
    const offset = weigh(clean, pair(beta, alpha)).mul(total);
    return { given, show: [equal(weigh(noisy, loss), a0.mul(weigh(clean, loss)).add(offset)), lessThan(0, a0)] };
  },
});

export const berAffine: Proof = balancedShare('for 0-1 loss at any score, with C = 1', ({ s }) => ({
  loss: zeroOne.at(s),
  total: 1,
}));

export const balancedSymmetric: Proof = balancedShare('for any loss values with sum C', ({ lossPlus, C }) => ({
  loss: pair(lossPlus, C.sub(lossPlus)),
  total: C,
}));
