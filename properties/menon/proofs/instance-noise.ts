import {
  anyOf,
  atMost,
  type Check,
  equal,
  HALF,
  hinge,
  iff,
  lessThan,
  type Proof,
  pointwise,
  ramp,
  square,
  type Term,
  zeroOne,
} from 'noisecheck';
import { damping, lean } from '../notation.ts';
import { atom, EACH_ATOM, inUnit, isAtom, isBelowHalf, type Pair, pair, regretAt, SUM_OVER_ATOMS } from './atom.ts';

const { conditionalRisk, etaOf, jointMass, weigh } = pointwise;
type Reals = Readonly<Record<string, Term>>;

export const idnEta: Proof = {
  fact: 'after mass moves between the labels at one rate ρ, η̄ − ½ = (1 − 2ρ)(η − ½)',
  lift: EACH_ATOM,
  core: ({ mass, eta, rho }) => ({
    given: [isAtom(mass, eta), inUnit(rho)],
    show: equal(etaOf(atom(mass, eta, pair(rho)).noisy).sub(HALF), damping(rho).mul(eta.sub(HALF))),
  }),
};

export const bayesClassifier: Proof = {
  fact: 'if the errors cost A and B, with A = B or AB < 0, then noise does not change which signs are best at an atom',
  lift: 'the risk of a ±1-valued scorer is least exactly when each atom gets one of its best signs.',
  core: ({ mass, eta, rho, A, B }) => {
    const { clean, noisy } = atom(mass, eta, pair(rho));
    const advantage = (joint: Pair): Term => weigh(joint, pair(A, B.neg()));
    return {
      given: [isAtom(mass, eta), isBelowHalf(rho), anyOf(equal(A, B), lessThan(A.mul(B), 0))],
      show: [
        iff(lessThan(0, advantage(clean)), lessThan(0, advantage(noisy))),
        iff(lessThan(advantage(clean), 0), lessThan(advantage(noisy), 0)),
      ],
    };
  },
};

export const zeroOneRegret: Proof = {
  fact: "an atom's 0-1 regret is mass·|2η − 1| for a wrong sign, half of that for a zero score, and otherwise 0",
  lift: SUM_OVER_ATOMS,
  core: ({ mass, eta, s }) => {
    const blame = lean(eta)
      .mul(s)
      .ifLess(0, 1, 0)
      .add(s.abs().neg().ifLess(0, 0, HALF));
    return {
      given: isAtom(mass, eta),
      show: equal(regretAt(jointMass(mass, eta), zeroOne, s), mass.mul(lean(eta).abs()).mul(blame)),
    };
  },
};

/** An atom's clean 0-1 regret, and its noisy regret under `loss`. */
function regrets({ mass, eta, rho, s }: Reals, loss = zeroOne): { given: Check; r: Term; noisy: Term } {
  const { clean, noisy } = atom(mass, eta, pair(rho));
  return {
    given: [isAtom(mass, eta), isBelowHalf(rho)],
    r: regretAt(clean, zeroOne, s),
    noisy: regretAt(noisy, loss, s),
  };
}

const regretBound = (loss: typeof zeroOne): Proof => ({
  fact: `if ρ ≤ ρmax < ½, an atom's clean 0-1 regret is at most its noisy ${loss.name} regret over 1 − 2ρmax`,
  lift: SUM_OVER_ATOMS,
  core: (reals) => {
    const { given, r, noisy } = regrets(reals, loss);
    return {
      given: [given, atMost(reals.rho, reals.rhoMax), isBelowHalf(reals.rhoMax)],
      show: atMost(r, noisy.div(damping(reals.rhoMax))),
    };
  },
});

export const idnRegret: Proof = regretBound(zeroOne);
export const hingeRegret: Proof = regretBound(hinge);

export const idnRegretLower: Proof = {
  fact: "if ρmin ≤ ρ, an atom's noisy 0-1 regret is at most 1 − 2ρmin times its clean one",
  lift: SUM_OVER_ATOMS,
  core: (reals) => {
    const { given, r, noisy } = regrets(reals);
    return { given: [given, atMost(reals.rhoMin, reals.rho)], show: atMost(noisy, damping(reals.rhoMin).mul(r)) };
  },
};

export const idnRegretTail: Proof = {
  fact: "an atom's clean 0-1 regret is at most its noisy one over t, plus its mass if 1 − 2ρ < t",
  lift: SUM_OVER_ATOMS,
  core: (reals) => {
    const { given, r, noisy } = regrets(reals);
    const { mass, rho, t } = reals;
    return { given: [given, lessThan(0, t)], show: atMost(r, noisy.div(t).add(damping(rho).ifLess(t, mass, 0))) };
  },
};

export const squareRegret: Proof = {
  fact: 'at an atom, ((1 − 2ρ) × the conditional 0-1 regret)² is at most the conditional noisy square regret',
  lift: 'use ρ ≤ ρmax, average over the atoms, and note that the square of a mean is at most the mean square.',
  core: (reals) => {
    const { given, r, noisy } = regrets(reals, square);
    const scaled = damping(reals.rho).mul(r);
    return { given, show: atMost(scaled.mul(scaled), noisy.mul(reals.mass)) };
  },
};

export const leastRisks: Proof = {
  fact: 'for 0-1, ramp, hinge and square loss, the least conditional risk has the stated form, and no score does better',
  lift: 'none is needed for these four losses.',
  core: ({ eta, s }) => {
    const named = [zeroOne, ramp, hinge, square];
    const smaller = eta.min(eta.complement());
    const stated = [smaller, smaller, lean(eta).abs().complement(), eta.mul(eta.complement()).mul(4)];
    return {
      given: inUnit(eta),
      show: named.map((loss, i) => [
        equal(loss.leastRisk(eta), stated[i]),
        atMost(loss.leastRisk(eta), conditionalRisk(eta, loss.at(s))),
      ]),
    };
  },
};
