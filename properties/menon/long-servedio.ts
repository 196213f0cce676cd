import {
  type Claim,
  claim,
  corrupt,
  type Distribution,
  distribution,
  equal,
  exponential,
  fractions,
  HALF,
  hingeMinimisers,
  type Loss,
  lessThan,
  logistic,
  ONE,
  oneOf,
  type Rational,
  rational,
  risk,
  sameSet,
  scale,
  sln,
  squareMinimiser,
  topic,
  unhingedMinimiser,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { properRates } from './conditions.ts';
import { linearRisk } from './notation.ts';

/** Long and Servedio's three positives: A far out, B the puller, and H, which holds half the mass. */
function threePoints(gamma: Rational): Distribution {
  const x = [
    [ONE, 0],
    [gamma, gamma.mul(5)],
    [gamma, gamma.neg()],
  ];
  return distribution({ mass: ['1/4', '1/4', '1/2'], eta: [1, 1, 1], x });
}

const noisyPoints = (gamma: Rational, rho: Rational): Distribution => corrupt(threePoints(gamma), sln(rho));
const error = (w: Vector, gamma: Rational): Rational => linearRisk(w, threePoints(gamma), zeroOne);
const hingeErrors = (gamma: Rational, rho: Rational): Rational[] =>
  hingeMinimisers(noisyPoints(gamma, rho)).map((w) => error(w, gamma));

/** γ in (0, ½], counted in twelfths because the behaviour changes at 1/12 and 1/6. */
const gammas = fractions({ above: 0, max: 6 })
  .map((twelfths) => twelfths.div(12))
  .shownAs(String);
const rates = fractions({ min: 0, below: HALF });
const criticalRate = (gamma: Rational): Rational => gamma.mul(12).div(gamma.mul(24).add(5));

const smoothLosses = oneOf([logistic, exponential]);
const moderateRates = fractions({ min: '1/100', max: '49/100' });

/** g′(ln z), where g = (1 − ρ)ℓ₊ + ρℓ₋ is the noisy loss of a positive. It is rational in z. */
function noisySlope(loss: Loss, rho: Rational, z: Rational): Rational {
  return loss === logistic ? z.div(z.add(1)).sub(rho.complement()) : rho.mul(z).sub(rho.complement().div(z));
}

export const longServedio: Claim[] = topic('long-servedio', [
  claim({
    id: 'long-servedio',
    statement: 'for each ρ > 0 there is a separable three-point D on which the noisy hinge minimiser has error ½',
    erratum: { condition: 'The distribution is chosen after the loss and the rate' },
    forAll: { rho: properRates },
    construct: ({ rho }) => ({ gamma: rho.div(4) }),
    check: ({ rho }, { gamma }) => [
      equal(error([ONE, rational(0)], gamma), 0, 'error of (1, 0) = 0'),
      equal(hingeErrors(gamma, rho), [HALF], 'errors of the noisy minimisers = (½)'),
    ],
  }),

  claim({
    id: 'long-servedio-robust',
    statement: 'on the three points, errors of the noisy hinge minimisers = {0}',
    expected: 'refuted',
    remark: 'the search ranges over the parameters of this family',
    forAll: { gamma: gammas, rho: properRates },
    check: ({ gamma, rho }) => sameSet(hingeErrors(gamma, rho), [0]),
  }),

  claim({
    id: 'long-servedio-hinge',
    statement: 'for γ < 1/6, the hinge minimiser is (1, (1 − γ)/(5γ)) above ρ = 12γ/(5 + 24γ), and (1/γ, 0) below',
    forAll: { gamma: fractions({ above: 0, below: '1/6' }), rho: properRates, critical: oneOf([false, true]) },
    reaches: {
      'a rate below the critical one': ({ gamma, rho, critical }) => !critical && rho.lt(criticalRate(gamma)),
    },
    check: ({ gamma, rho, critical }) => {
      const rate = critical ? criticalRate(gamma) : rho;
      const [wrong, right] = [
        [ONE, gamma.complement().div(gamma.mul(5))],
        [gamma.pow(-1), rational(0)],
      ];
      const predicted = [
        ...(rate.ge(criticalRate(gamma)) ? [wrong] : []),
        ...(rate.le(criticalRate(gamma)) ? [right] : []),
      ];
      return [
        sameSet(hingeMinimisers(noisyPoints(gamma, rate)), predicted, 'minimisers = those stated'),
        equal([error(wrong, gamma), error(right, gamma)], [HALF, 0], 'their errors = (½, 0)'),
      ];
    },
  }),

  claim({
    id: 'long-servedio-wide',
    statement: 'at any rate, errors of the noisy hinge minimisers = {0}',
    forAll: { gamma: gammas, rho: properRates },
    assuming: { 'γ > 1/6': ({ gamma }) => gamma.gt('1/6') },
    check: ({ gamma, rho }) => sameSet(hingeErrors(gamma, rho), [0]),
  }),

  claim({
    id: 'long-servedio-unhinged',
    statement: 'the noisy unhinged minimiser points along (1 + 3γ, 3γ), and has error 0',
    forAll: { gamma: gammas, rho: rates },
    check: ({ gamma, rho }) => {
      const w = unhingedMinimiser(noisyPoints(gamma, rho), 1);
      const direction = [gamma.mul(3).add(1), gamma.mul(3)];
      return [
        equal(w, scale(direction, HALF.sub(rho).div(2)), 'w̄* = (1 − 2ρ)(1 + 3γ, 3γ)/4'),
        equal(error(w, gamma), 0, 'error = 0'),
      ];
    },
  }),

  claim({
    id: 'long-servedio-square',
    statement: 'with or without noise, the square minimiser has error ½ below γ = 1/12, ¼ there, and 0 above',
    forAll: { gamma: gammas, rho: rates },
    reaches: { 'γ = 1/12': ({ gamma }) => gamma.eq('1/12') },
    check: ({ gamma, rho }) =>
      equal(error(squareMinimiser(noisyPoints(gamma, rho)), gamma), rational(1 - gamma.compare('1/12'), 4)),
  }),

  claim({
    id: 'long-servedio-smooth',
    statement: 'for logistic and exponential loss and each ρ, some γ and t certify that the noisy minimiser errs on H',
    forAll: { loss: smoothLosses, rho: moderateRates },
    // With γ = 1/(6k), e^(t/6γ) is the rational zᵏ.
    construct: ({ loss, rho }) => {
      const z = rational(3, 2).sub(rho);
      const k =
        [2, 4, 8, 16, 32, 64].find((power) =>
          noisySlope(loss, rho, z.pow(power))
            .mul(power)
            .gt(noisySlope(loss, rho, ONE).abs()),
        ) ?? 64;
      return { z, k, gamma: rational(1, 6 * k) };
    },
    check: ({ loss, rho }, { z, k, gamma }) => {
      const atZero = noisySlope(loss, rho, ONE);
      return [
        lessThan(noisySlope(loss, rho, z), atZero.mul('2/5'), 'g′(t) < (2/5)·g′(0)'),
        lessThan(atZero.mul(gamma).mul('-12/5'), noisySlope(loss, rho, z.pow(k)), '−(12/5)γ·g′(0) < g′(t/6γ)'),
      ];
    },
  }),

  claim({
    id: 'long-servedio-slope',
    statement: 'the g′ of that certificate = the slope of the noisy risk',
    numeric: { tolerance: 1e-8, reason: 'a central difference with step 1e-5 is right to about 1e-10' },
    forAll: { loss: smoothLosses, rho: moderateRates, z: fractions({ min: '1/100', max: 100 }) },
    check: ({ loss, rho, z }) => {
      const noisy = corrupt(distribution({ mass: [1], eta: [1] }), sln(rho));
      const at = (step: number): Rational => risk([Math.log(z.toNumber()) + step], noisy, loss);
      return equal(noisySlope(loss, rho, z), at(1e-5).sub(at(-1e-5)).div(2e-5));
    },
  }),
]);
