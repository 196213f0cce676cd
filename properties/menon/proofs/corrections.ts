import { atMost, equal, iff, lessThan, type Proof, pointwise, square, zeroOne } from 'noisecheck';
import { kappaOf, lean } from '../notation.ts';
import { atom, hasPositiveKappa, inUnit, isAtom, pair, regretAt, SUM_OVER_ATOMS } from './atom.ts';

const { blend, etaOf, weigh, withCosts } = pointwise;

export const positiveUnlabelled: Proof = {
  fact: "an atom's risk is its labelled mass over e, times ℓ₊ − ℓ₋, plus its mass times ℓ₋",
  lift: 'sum over the atoms, and note that the labelled mass totals eπ.',
  core: ({ mass, eta, e, lossPlus, lossMinus }) => {
    const { clean, noisy } = atom(mass, eta, pair(e.complement(), e.mul(0)));
    return {
      given: [isAtom(mass, eta), inUnit(e), lessThan(0, e)],
      show: equal(
        weigh(clean, pair(lossPlus, lossMinus)),
        noisy.plus.div(e).mul(lossPlus.sub(lossMinus)).add(mass.mul(lossMinus)),
      ),
    };
  },
};

export const contamination: Proof = {
  fact: 'contamination scales P − Q at an atom, and PQ′ − P′Q at a pair, by 1 − α − β',
  lift: 'these have the signs of η − π and η − η′; balanced error and AUC are affine in their sums.',
  core: ({ p, q, p2, q2, alpha, beta }) => {
    const [first, second] = [blend(pair(p, q), alpha, beta), blend(pair(p2, q2), alpha, beta)];
    const a0 = alpha.complement().sub(beta);
    return {
      given: [inUnit(p, q, p2, q2), hasPositiveKappa(pair(alpha, beta))],
      show: [
        equal(first.plus.sub(first.minus), a0.mul(p.sub(q))),
        equal(first.plus.mul(second.minus).sub(second.plus.mul(first.minus)), a0.mul(p.mul(q2).sub(p2.mul(q)))),
      ],
    };
  },
};

export const threshold: Proof = {
  fact: "η > t exactly when η̄ > κt + ρ₋, and an atom's noisy cost-sensitive risk is κ/2 times its clean 0-1 risk plus a term without the score",
  lift: SUM_OVER_ATOMS,
  core: ({ mass, eta, rhoPlus, rhoMinus, t, s }) => {
    const rates = pair(rhoPlus, rhoMinus);
    const { clean, noisy } = atom(mass, eta, rates);
    const cost = rhoPlus.complement().add(rhoMinus).div(2);
    const offset = weigh(clean, pair(cost.mul(rhoPlus), cost.complement().mul(rhoMinus)));
    return {
      given: [isAtom(mass, eta), hasPositiveKappa(rates)],
      show: [
        iff(lessThan(t, eta), lessThan(kappaOf(rates).mul(t).add(rhoMinus), etaOf(noisy))),
        equal(
          weigh(noisy, withCosts(zeroOne.at(s), cost)),
          kappaOf(rates)
            .div(2)
            .mul(weigh(clean, zeroOne.at(s)))
            .add(offset),
        ),
      ],
    };
  },
};

export const importanceWeights: Proof = {
  fact: 'where q = η̄ > 0, the weight (q − ρ₋)/(κq) lies in [0, 1/(1 − ρ₊)] and turns the noisy positive mass into the clean one',
  lift: 'where q = 0 both masses are 0; swap the labels for the negatives, multiply by the losses, and sum over the atoms.',
  core: ({ mass, eta, rhoPlus, rhoMinus }) => {
    const rates = pair(rhoPlus, rhoMinus);
    const { clean, noisy } = atom(mass, eta, rates);
    const weight = etaOf(noisy)
      .sub(rhoMinus)
      .div(kappaOf(rates).mul(etaOf(noisy)));
    return {
      given: [isAtom(mass, eta), hasPositiveKappa(rates), lessThan(0, noisy.plus)],
      show: [equal(weight.mul(noisy.plus), clean.plus), atMost(0, weight), atMost(weight.mul(rhoPlus.complement()), 1)],
    };
  },
};

export const forward: Proof = {
  fact: "an atom's noisy square regret at the score 2(κp + ρ₋) − 1 is 4·mass·κ²(p − η)²",
  lift: 'sum over the atoms; square loss is 4 times Brier loss.',
  core: ({ mass, eta, rhoPlus, rhoMinus, p }) => {
    const rates = pair(rhoPlus, rhoMinus);
    const gap = kappaOf(rates).mul(p.sub(eta));
    const score = lean(kappaOf(rates).mul(p).add(rhoMinus));
    return {
      given: [isAtom(mass, eta), hasPositiveKappa(rates)],
      show: equal(regretAt(atom(mass, eta, rates).noisy, square, score), mass.mul(gap).mul(gap).mul(4)),
    };
  },
};
