import { atMost, equal, HALF, iff, lessThan, not, type Proof, pointwise, zeroOne } from 'noisecheck';
import { lean } from '../notation.ts';
import { isAtom, regretAt } from './atom.ts';

export const bayesSign: Proof = {
  fact: "an atom's 0-1 regret is never negative, and for η ≠ ½ it is 0 exactly when (2η − 1)s > 0",
  lift: 'a sum of terms that are not negative is 0 exactly when each is.',
  core: ({ mass, eta, s }) => {
    const regret = regretAt(pointwise.jointMass(mass, eta), zeroOne, s);
    return {
      given: [isAtom(mass, eta), not(equal(eta, HALF))],
      show: [atMost(0, regret), iff(equal(regret, 0), lessThan(0, lean(eta).mul(s)))],
    };
  },
};
