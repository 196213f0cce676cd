import {
  atMost,
  type ByLabel,
  type Claim,
  claim,
  corrupt,
  type Distribution,
  distribution,
  equal,
  exponential,
  features,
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
  solve,
  squareMinimiser,
  topic,
  transpose,
  unhingedMinimiser,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { findRoot } from 'noisecheck/asymptotics';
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

/** The slope of an atom's share of the risk, at the score ln z. It is rational in z. */
function slopeAt(z: Rational, loss: Loss, { plus, minus }: ByLabel): Rational {
  return loss === logistic ? minus.mul(z).sub(plus).div(z.add(1)) : minus.mul(z).sub(plus.div(z));
}

/** The w at which the gradient of the risk is 0, in doubles. The risk is convex, so each partial derivative has one root. */
function smoothMinimiser(on: Distribution, loss: Loss): number[] {
  const x = features(on).map((row) => row.map((entry) => entry.toNumber()));
  const joint = on.joint.map(({ plus, minus }) => [plus.toNumber(), minus.toNumber()]);
  const falls = (margin: number): number => 1 / (Math.exp(margin) + Number(loss === logistic));
  const partial = (axis: number, w: readonly number[]): number =>
    x.reduce((total, row, i) => {
      const score = row[0] * w[0] + row[1] * w[1];
      return total + row[axis] * (joint[i][1] * falls(-score) - joint[i][0] * falls(score));
    }, 0);
  const reach = 10 / x[1][0];
  const second = (first: number): number => findRoot((next) => partial(1, [first, next]), -reach, reach);
  const first = findRoot((next) => partial(0, [next, second(next)]), 0, 10);
  return [first, second(first)];
}

/** A γ small enough for the loss and the rate, with the two scores t = ln z and v = ln Z that show it. */
function certificate(loss: Loss, rho: Rational): Record<'z' | 'Z' | 'gamma', Rational> {
  const [z, Z] = [rational(3, 2).sub(rho), rho.complement().div(rho).pow(2)];
  const slope = (at: Rational): Rational => slopeAt(at, loss, { plus: rho.complement(), minus: rho });
  return {
    z,
    Z,
    gamma: z
      .sub(1)
      .div(Z.sub(1))
      .min(slope(Z).div(slope(ONE)).abs())
      .div(6),
  };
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
    expected: 'proved',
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
    statement: 'for logistic and exponential loss and each ρ in (0, ½), some γ makes the noisy minimiser err on H',
    remark: 'the minimiser is irrational, so this checks a certificate in fractions',
    expected: 'proved',
    forAll: { loss: smoothLosses, rho: properRates },
    construct: ({ loss, rho }) => certificate(loss, rho),
    check: ({ loss, rho }, { z, Z, gamma }) => {
      const noisy = noisyPoints(gamma, rho);
      const [[A, B, H], [xA, xB, xH]] = [noisy.joint, features(noisy)];
      // x_H = a·x_A − b·x_B. So a gradient of 0 makes the slopes at A and B equal −a and b times that at H.
      const [a, b] = solve(transpose([xA, scale(xB, -1)]), xH);
      const atZero = slopeAt(ONE, loss, H);
      return [
        [a, b, z.sub(1), Z.sub(z)].map((value) => lessThan(0, value, '0 < each of a, b, t and v − t')),
        lessThan(slopeAt(z, loss, B), b.mul(atZero), 'slope at B of t < b × slope at H of 0'),
        lessThan(a.mul(atZero).neg(), slopeAt(Z, loss, A), '−a × slope at H of 0 < slope at A of v'),
        // Bernoulli's inequality: Z^(a/b) ≤ 1 + (a/b)(Z − 1).
        atMost(a.div(b).mul(Z.sub(1)), z.sub(1), '(a/b)(eᵛ − 1) ≤ eᵗ − 1'),
      ];
    },
  }),

  claim({
    id: 'long-servedio-smooth-fit',
    statement: 'at that γ, for ρ from 1/100 to 49/100, the computed noisy minimiser has error ½',
    numeric: { tolerance: 1e-15, reason: 'each loss is rounded to a double' },
    forAll: { loss: smoothLosses, rho: moderateRates },
    check: ({ loss, rho }) => {
      const { gamma } = certificate(loss, rho);
      const noisy = noisyPoints(gamma, rho);
      const w = smoothMinimiser(noisy, loss).map((entry) => rational(entry));
      const rivals = ['99/100', '101/100'].flatMap((factor) => [
        [w[0].mul(factor), w[1]],
        [w[0], w[1].mul(factor)],
      ]);
      return [
        rivals.map((rival) =>
          lessThan(linearRisk(w, noisy, loss), linearRisk(rival, noisy, loss), 'L(w) < L(a w nearby)'),
        ),
        equal(error(w, gamma), HALF, 'error = ½'),
      ];
    },
    runs: 100,
  }),

  claim({
    id: 'long-servedio-slope',
    statement: 'the slope in that certificate = the slope of the noisy risk',
    numeric: { tolerance: 1e-8, reason: 'a central difference with step 1e-5 is right to about 1e-10' },
    forAll: { loss: smoothLosses, rho: moderateRates, z: fractions({ min: '1/100', max: 100 }) },
    check: ({ loss, rho, z }) => {
      const noisy = corrupt(distribution({ mass: [1], eta: [1] }), sln(rho));
      const at = (step: number): Rational => risk([Math.log(z.toNumber()) + step], noisy, loss);
      return equal(slopeAt(z, loss, noisy.joint[0]), at(1e-5).sub(at(-1e-5)).div(2e-5));
    },
  }),
]);
