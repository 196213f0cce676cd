import {
  auc,
  balancedRisk,
  type Claim,
  ccn,
  claim,
  classNoise,
  contaminate,
  corrupt,
  type Distribution,
  distribution,
  dot,
  equal,
  fractions,
  greatest,
  iff,
  least,
  losses,
  not,
  positiveUnlabelled,
  problems,
  type Rational,
  risk,
  scale,
  scoredProblems,
  topic,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { hasNoise } from './conditions.ts';
import { contamination, mean, overPairs, spread } from './notation.ts';

const noisyProblems = problems({ noise: classNoise });
const withPositives = scoredProblems().filter(({ clean }) => clean.prior.gt(0));
const labelRates = fractions({ above: 0, max: 1 });
const shares = fractions({ min: 0, below: 1 });

/** E[value | Y = +1]. */
const meanOnPositives = (values: Vector, on: Distribution): Rational =>
  dot(
    values,
    on.joint.map(({ plus }) => plus),
  ).div(on.prior);

const isSeparable = (on: Distribution): boolean => on.eta.every((eta) => spread(eta).eq(0));
const hasEta = (on: Distribution, value: number): boolean => on.eta.some((eta) => eta.eq(value));

export const noiseRates: Claim[] = topic('noise-rates', [
  claim({
    id: 'noise-rate-range',
    statement:
      'min η̄ = ρ₋ + κ·min η and 1 − max η̄ = ρ₊ + κ(1 − max η): each is the rate exactly when some η is 0, or 1',
    forAll: { problem: noisyProblems },
    check: ({ problem: { clean, noise, noisy } }) => {
      const [low, high] = [least(noisy.eta), greatest(noisy.eta).complement()];
      return [
        equal(low, noise.rhoMinus.add(noise.kappa.mul(least(clean.eta))), 'min η̄ = ρ₋ + κ·min η'),
        equal(
          high,
          noise.rhoPlus.add(noise.kappa.mul(greatest(clean.eta).complement())),
          '1 − max η̄ = ρ₊ + κ(1 − max η)',
        ),
        iff(low.eq(noise.rhoMinus), hasEta(clean, 0)),
        iff(high.eq(noise.rhoPlus), hasEta(clean, 1)),
      ];
    },
  }),

  claim({
    id: 'noise-rate-range-recovery',
    statement: 'π̄ and the range [lo, hi] of η̄ give π, α and β',
    forAll: { problem: problems({ noise: classNoise, atoms: { min: 2 } }) },
    assuming: {
      'some η is 0': ({ problem }) => least(problem.clean.eta).eq(0),
      'some η is 1': ({ problem }) => greatest(problem.clean.eta).eq(1),
    },
    check: ({ problem: { clean, noise, noisy } }) => {
      const [lo, hi, { prior }] = [least(noisy.eta), greatest(noisy.eta), noisy];
      const { alpha, beta } = contamination(clean.prior, noise.rates);
      const share = prior.sub(lo).div(hi.sub(lo));
      return [
        equal(clean.prior, share, 'π = (π̄ − lo)/(hi − lo)'),
        equal(alpha, lo.mul(hi.sub(prior)).div(prior.mul(hi.sub(lo))), 'α = lo(hi − π̄)/(π̄(hi − lo))'),
        equal(beta, hi.complement().mul(share).div(prior.complement()), 'β = (1 − hi)(π̄ − lo)/((1 − π̄)(hi − lo))'),
      ];
    },
  }),

  claim({
    id: 'noise-rate-range-unidentifiable',
    statement: 'for any noisy D̄, another clean distribution gives the same D̄ at half the rates',
    forAll: { problem: noisyProblems.filter(hasNoise) },
    construct: ({ problem: { noise, noisy } }) => {
      const half = ccn(noise.rhoPlus.div(2), noise.rhoMinus.div(2));
      return {
        half,
        other: distribution({ mass: noisy.mass, eta: noisy.eta.map((eta) => eta.sub(half.rhoMinus).div(half.kappa)) }),
      };
    },
    check: ({ problem: { noise, noisy } }, { half, other }) => [
      not(equal(half.kappa, noise.kappa)),
      equal(corrupt(other, half).eta, noisy.eta, 'its η̄ = the given η̄'),
    ],
  }),

  claim({
    id: 'positive-unlabelled',
    statement: 'η̄ = eη, and E[η̄ | labelled] = e·Eη²/Eη, which is e exactly when every η is 0 or 1',
    forAll: { problem: withPositives, e: labelRates },
    nonTrivial: ({ e }) => e.lt(1),
    reaches: { 'classes that do not overlap': ({ problem }) => isSeparable(problem.clean) },
    check: ({ problem: { clean }, e }) => {
      const noisy = corrupt(clean, positiveUnlabelled(e));
      const estimate = meanOnPositives(noisy.eta, noisy);
      const meanSquare = mean(clean, (i) => clean.eta[i].pow(2));
      return [
        equal(noisy.eta, scale(clean.eta, e), 'η̄ = eη'),
        equal(estimate, e.mul(meanSquare).div(clean.prior), 'E[η̄ | labelled] = e·Eη²/Eη'),
        iff(estimate.eq(e), isSeparable(clean)),
      ];
    },
  }),

  claim({
    id: 'positive-unlabelled-risk',
    statement: 'L(s; D, ℓ) = π·E[ℓ₊ − ℓ₋ | labelled] + E[ℓ₋]',
    forAll: { problem: withPositives, e: labelRates, loss: losses },
    nonTrivial: ({ e }) => e.lt(1),
    check: ({ problem: { clean, scorer }, e, loss }) => {
      const noisy = corrupt(clean, positiveUnlabelled(e));
      const values = scorer.map((score) => loss.at(score));
      const gaps = values.map(({ plus, minus }) => plus.sub(minus));
      const asNegative = mean(noisy, (i) => values[i].minus);
      return equal(risk(scorer, clean, loss), clean.prior.mul(meanOnPositives(gaps, noisy)).add(asNegative));
    },
  }),

  claim({
    id: 'mutual-contamination',
    statement:
      'contamination keeps the order of η and the side of the prior, and moves balanced error and AUC affinely',
    forAll: {
      problem: scoredProblems({ bothClasses: true, atoms: { max: 12 } }),
      alpha: shares,
      beta: shares,
      prior: fractions({ above: 0, below: 1 }),
    },
    assuming: { 'α + β < 1': ({ alpha, beta }) => alpha.add(beta).lt(1) },
    nonTrivial: ({ problem, alpha, beta }) => problem.clean.size > 1 && alpha.add(beta).gt(0),
    check: ({ problem: { clean, scorer }, alpha, beta, prior }) => {
      const noisy = contaminate(clean, { alpha, beta, prior });
      const order = (on: Distribution, i: number, j: number): number => on.eta[i].compare(on.eta[j]);
      const sides = (on: Distribution): number[] => on.eta.map((eta) => eta.compare(on.prior));
      const wrong = alpha.add(beta);
      const a0 = wrong.complement();
      const [error, noisyError] = [clean, noisy].map((on) => balancedRisk(scorer, on, zeroOne));
      const [area, noisyArea] = [clean, noisy].map((on) => auc(scorer, on));
      return [
        equal(noisy.prior, prior, 'the noisy prior = the one asked for'),
        overPairs(clean, (i, j) => equal(order(noisy, i, j), order(clean, i, j), 'the order of η̄ = the order of η')),
        equal(sides(noisy), sides(clean), 'sign(η̄ − π̄) = sign(η − π)'),
        equal(noisyError, a0.mul(error).add(wrong), 'B(s; D̄) = a₀·B(s; D) + α + β'),
        equal(noisyArea, a0.mul(area).add(wrong.div(2)), 'AUC(s; D̄) = a₀·AUC(s; D) + (α + β)/2'),
      ];
    },
  }),

  claim({
    id: 'mutual-contamination-ccn',
    statement: 'class-conditional noise is the contamination with its own α, β and π̄',
    forAll: { problem: problems({ noise: classNoise, bothClasses: true }) },
    check: ({ problem: { clean, noise, noisy } }) => {
      const blended = contaminate(clean, { ...contamination(clean.prior, noise.rates), prior: noisy.prior });
      return equal([blended.mass, blended.eta], [noisy.mass, noisy.eta]);
    },
  }),
]);
