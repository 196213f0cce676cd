import {
  bayesRisk,
  type Claim,
  claim,
  costSensitive,
  type Distribution,
  distribution,
  equal,
  hinge,
  probabilities,
  type Rational,
  ramp,
  square,
  topic,
  zeroOne,
} from 'noisecheck';
import { labelMean, spread } from './notation.ts';

const oneAtom = (eta: Rational): Distribution => distribution({ mass: [1], eta: [eta] });

export const surrogateRegret: Claim[] = topic('surrogate-regret', [
  claim({
    id: 'surrogate-regret-least',
    statement:
      'the least conditional risks are min(η, 1 − η) for 0-1 and ramp, 1 − |2η − 1| for hinge, and 4η(1 − η) for square',
    expected: 'proved',
    forAll: { eta: probabilities, cost: probabilities },
    check: ({ eta, cost }) => {
      const smaller = eta.min(eta.complement());
      const weighted = eta.mul(cost.complement()).min(eta.complement().mul(cost));
      return equal(
        [zeroOne, ramp, hinge, square, costSensitive(cost)].map((loss) => bayesRisk(oneAtom(eta), loss)),
        [smaller, smaller, labelMean(eta).abs().complement(), spread(eta).mul(4), weighted],
      );
    },
  }),
]);
