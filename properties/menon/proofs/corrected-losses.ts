import { equal, not, type Proof, pointwise, type Term } from 'noisecheck';
import { kappaOf } from '../notation.ts';
import { atom, both, inUnit, isAtom, type Pair, pair, SUM_OVER_ATOMS } from './atom.ts';

const { correction, weigh } = pointwise;

const unbiased = (ratesOf: (reals: Readonly<Record<string, Term>>) => Pair): Proof => ({
  fact: "for any two loss values, an atom's noisy corrected risk is its clean risk",
  lift: SUM_OVER_ATOMS,
  core: (reals) => {
    const { mass, eta, lossPlus, lossMinus } = reals;
    const [rates, loss] = [ratesOf(reals), pair(lossPlus, lossMinus)];
    const { clean, noisy } = atom(mass, eta, rates);
    return {
      given: [isAtom(mass, eta), inUnit(...both(rates)), not(equal(kappaOf(rates), 0))],
      show: equal(weigh(noisy, correction(rates)(loss)), weigh(clean, loss)),
    };
  },
});

export const slnCorrectedLoss: Proof = unbiased(({ rho }) => pair(rho));
export const ccnCorrectedLoss: Proof = unbiased(({ rhoPlus, rhoMinus }) => pair(rhoPlus, rhoMinus));

export const slnMixedLoss: Proof = {
  fact: "an atom's noisy risk is its clean risk under the mixed loss",
  lift: SUM_OVER_ATOMS,
  core: ({ mass, eta, rho, lossPlus, lossMinus }) => {
    const { clean, noisy } = atom(mass, eta, pair(rho));
    const mix = (own: Term, other: Term): Term => rho.complement().mul(own).add(rho.mul(other));
    return {
      given: [isAtom(mass, eta), inUnit(rho)],
      show: equal(
        weigh(noisy, pair(lossPlus, lossMinus)),
        weigh(clean, pair(mix(lossPlus, lossMinus), mix(lossMinus, lossPlus))),
      ),
    };
  },
};

export const ccnEigenvector: Proof = {
  fact: 'T⁻¹ fixes (c, c), and divides (ρ₊, −ρ₋) by κ',
  lift: 'T has the eigenvectors of T⁻¹, with the reciprocal eigenvalues.',
  core: ({ rhoPlus, rhoMinus, c }) => {
    const rates = pair(rhoPlus, rhoMinus);
    const second = pair(rhoPlus, rhoMinus.neg());
    return {
      given: [inUnit(rhoPlus, rhoMinus), not(equal(kappaOf(rates), 0))],
      show: [
        equal(both(correction(rates)(pair(c))), [c, c]),
        equal(
          both(correction(rates)(second)),
          both(second).map((value) => value.div(kappaOf(rates))),
        ),
      ],
    };
  },
};
