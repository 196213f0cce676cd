import {
  anyOf,
  type Check,
  equal,
  lessThan,
  not,
  type Proof,
  pointwise,
  ramp,
  type Term,
  unhinged,
  zeroOne,
} from 'noisecheck';
import { damping } from '../notation.ts';
import { AFFINE_KEEPS_MINIMISERS, atom, both, isAtom, isBelowHalf, type Pair, pair } from './atom.ts';

const { correction, massOf, weigh } = pointwise;
type Reals = Readonly<Record<string, Term>>;

function affineShare({ mass, eta, rho }: Reals, loss: Pair, total: Term | number): { given: Check; show: Check } {
  const { clean, noisy } = atom(mass, eta, pair(rho));
  return {
    given: [isAtom(mass, eta), isBelowHalf(rho)],
    show: [
      equal(weigh(noisy, loss), damping(rho).mul(weigh(clean, loss)).add(mass.mul(rho).mul(total))),
      lessThan(0, damping(rho)),
    ],
  };
}

const AFFINE_SHARE = "an atom's noisy risk is (1 − 2ρ) times its clean risk, plus ρC times its mass";

export const slnZeroOne: Proof = {
  fact: `at any score, ${AFFINE_SHARE}, with C = 1`,
  lift: AFFINE_KEEPS_MINIMISERS,
  core: (reals) => affineShare(reals, zeroOne.at(reals.s), 1),
};

export const unhingedRobust: Proof = {
  fact: `at any score, ${AFFINE_SHARE}, with C = 2`,
  lift: AFFINE_KEEPS_MINIMISERS,
  core: (reals) => affineShare(reals, unhinged.at(reals.s), 2),
};

export const symmetricLoss: Proof = {
  fact: `for any loss values with sum C, ℓ̄ = (ℓ − ρC)/(1 − 2ρ), and ${AFFINE_SHARE}`,
  lift: AFFINE_KEEPS_MINIMISERS,
  core: (reals) => {
    const { rho, lossPlus, C } = reals;
    const loss = pair(lossPlus, C.sub(lossPlus));
    const { given, show } = affineShare(reals, loss, C);
    const predicted = both(loss).map((value) => value.sub(rho.mul(C)).div(damping(rho)));
    return { given, show: [show, equal(both(correction(pair(rho))(loss)), predicted)] };
  },
};

export const namedSymmetric: Proof = {
  fact: 'the two values of 0-1, ramp and unhinged loss sum to 1, 1 and 2 at any score',
  lift: 'none is needed.',
  core: ({ s }) => ({
    given: [],
    show: equal(
      [zeroOne, ramp, unhinged].map((loss) => massOf(loss.at(s))),
      [1, 1, 2],
    ),
  }),
};

/** A change (a, b) of the loss between two scores is an eigenvector of the correction. */
const isEigenvector = ({ rho, a, b, lambda }: Reals): Check =>
  equal(both(correction(pair(rho))(pair(a, b))), [lambda.mul(a), lambda.mul(b)]);

export const eigenLoss: Proof = {
  fact: "if correction scales a change (a, b) ≠ 0 of the loss by λ, then λ > 0, and an atom's clean risk changes by λ times its noisy risk",
  lift: 'sum over the atoms: the difference of two risks is scaled by one λ > 0, so it keeps its sign.',
  core: (reals) => {
    const { mass, eta, rho, a, b, lambda } = reals;
    const { clean, noisy } = atom(mass, eta, pair(rho));
    return {
      given: [isAtom(mass, eta), isBelowHalf(rho), not(equal([a, b], [0, 0])), isEigenvector(reals)],
      show: [lessThan(0, lambda), equal(weigh(clean, pair(a, b)), lambda.mul(weigh(noisy, pair(a, b))))],
    };
  },
};

export const eigenFamilies: Proof = {
  fact: 'if correction scales a change (a, b) ≠ 0 of the loss by λ, then a = −b and λ = 1/(1 − 2ρ), or a = b and λ = 1',
  lift: 'the two values of λ differ, so all changes of one loss are of the same kind.',
  core: (reals) => {
    const { rho, a, b, lambda } = reals;
    return {
      given: [isBelowHalf(rho), lessThan(0, rho), not(equal([a, b], [0, 0])), isEigenvector(reals)],
      show: anyOf(equal([a.add(b), lambda.mul(damping(rho))], [0, 1]), equal([a, lambda], [b, 1])),
    };
  },
};

export const meanShrinks: Proof = {
  fact: "noise scales an atom's P(x, +1) − P(x, −1) by 1 − 2ρ",
  lift: 'multiply by x and sum over the atoms, which gives μ; then divide by λ.',
  core: ({ mass, eta, rho }) => {
    const { clean, noisy } = atom(mass, eta, pair(rho));
    return {
      given: [isAtom(mass, eta), isBelowHalf(rho)],
      show: equal(noisy.plus.sub(noisy.minus), damping(rho).mul(clean.plus.sub(clean.minus))),
    };
  },
};
