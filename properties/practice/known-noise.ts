// What known or measured flip rates give back: a risk, a rate, and that rate's error.
import {
  atMost,
  type Claim,
  type ClassNoise,
  ccn,
  claim,
  classNoise,
  corrected,
  equal,
  expectation,
  fractions,
  instanceLabelNoise,
  integers,
  losses,
  ONE,
  type Problem,
  pointwise,
  problems,
  type Rational,
  record,
  risk,
  scoredProblems,
  sum,
  topic,
  ZERO,
} from 'noisecheck';
import { spread } from '../menon/notation.ts';
import { independent, type Law, meanOf, sampleMean } from './chance.ts';

/** What is known of a judge: the share of items that it calls positive, and how often it is right on each class. */
interface Rates {
  readonly observed: Rational;
  readonly tpr: Rational;
  readonly tnr: Rational;
}

const ratesOf = ({ noise, noisy }: Problem<ClassNoise>): Rates => ({
  observed: noisy.prior,
  tpr: noise.rhoPlus.complement(),
  tnr: noise.rhoMinus.complement(),
});

const correctedRate = ({ observed, tpr, tnr }: Rates): Rational => observed.add(tnr).sub(1).div(tpr.add(tnr).sub(1));

/** The law of the share of heads in n tosses. */
const shareOf = (heads: Rational, n: number): Law<Rational> =>
  sampleMean(
    [
      { chance: heads, value: ONE },
      { chance: heads.complement(), value: ZERO },
    ],
    n,
  );

const judged = problems({ noise: classNoise });
/** A rate depends on a distribution only through its prior, so one atom covers every case. */
const judgedRates = problems({ noise: classNoise, atoms: { max: 1 } });
const sizes = record({ items: integers(1, 3), positives: integers(1, 3), negatives: integers(1, 3) });

/** E[Z] and E[Z²] for Z = κ̂(π̂ − π), over every outcome of the three samples. Z is defined even where κ̂ is 0. */
function errorMoments(
  problem: Problem<ClassNoise>,
  n: Record<'items' | 'positives' | 'negatives', number>,
): Rational[] {
  const [{ observed, tpr, tnr }, { prior }] = [ratesOf(problem), problem.clean];
  const predicted = independent(shareOf(tpr, n.positives), shareOf(tnr, n.negatives), (onPositives, onNegatives) =>
    prior.mul(onPositives).add(prior.complement().mul(onNegatives.complement())),
  );
  const Z = independent(shareOf(observed, n.items), predicted, (seen, expected) => seen.sub(expected));
  return [meanOf(Z, (z) => z), meanOf(Z, (z) => z.pow(2))];
}

export const knownNoise: Claim[] = topic('known-noise', [
  claim({
    id: 'known-rates',
    statement: 'with the rates known at each atom, L(s; D̄, T(x)⁻¹ℓ) = L(s; D, ℓ)',
    remark: 'so a learner that is told the rates can make the clean fit, and keep its signs and its order',
    forAll: { problem: scoredProblems({ noise: instanceLabelNoise }), loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) => {
      const atAtoms = scorer.map((score, i) =>
        pointwise.conditionalRisk(noisy.eta[i], corrected(loss, ccn(noise.at(i).plus, noise.at(i).minus)).at(score)),
      );
      return equal(expectation(atAtoms, noisy), risk(scorer, clean, loss), 'L(s; D̄, T(x)⁻¹ℓ) = L(s; D, ℓ)');
    },
  }),

  claim({
    id: 'corrected-rate',
    statement:
      '(observed + tnr − 1)/(tpr + tnr − 1) is the true rate π, and clipping an estimate to [0, 1] never hurts',
    forAll: { problem: judged, estimate: fractions({ min: -2, max: 3 }) },
    check: ({ problem, estimate }) => {
      const error = (value: Rational): Rational => value.sub(problem.clean.prior).abs();
      return [
        equal(correctedRate(ratesOf(problem)), problem.clean.prior, 'corrected rate = π'),
        atMost(error(estimate.max(0).min(1)), error(estimate), 'error when clipped ≤ error'),
      ];
    },
  }),

  claim({
    id: 'corrected-rate-variance',
    statement: 'κ̂(π̂ − π) has mean 0 and variance π̄(1 − π̄)/n + π²·tpr(1 − tpr)/n₊ + (1 − π)²·tnr(1 − tnr)/n₋',
    remark:
      'n items are judged, and n₊ positives and n₋ negatives measure tpr and tnr; an interval needs all three terms',
    forAll: { problem: judgedRates, n: sizes },
    check: ({ problem, n }) => {
      const [{ observed, tpr, tnr }, { prior }] = [ratesOf(problem), problem.clean];
      const variance = sum([
        spread(observed).div(n.items),
        prior.pow(2).mul(spread(tpr)).div(n.positives),
        prior.complement().pow(2).mul(spread(tnr)).div(n.negatives),
      ]);
      return equal(errorMoments(problem, n), [0, variance], '(mean, variance) = (0, the three terms)');
    },
    runs: 300,
  }),

  claim({
    id: 'corrected-rate-variance-plug-in',
    statement: 'variance of κ̂(π̂ − π) = π̄(1 − π̄)/n',
    expected: 'refuted',
    remark: 'it treats the measured tpr and tnr as exact: see corrected-rate-variance',
    forAll: { problem: judgedRates, n: sizes },
    check: ({ problem, n }) => equal(errorMoments(problem, n)[1], spread(problem.noisy.prior).div(n.items)),
  }),

  claim({
    id: 'corrected-rate-known-judge',
    statement: 'with tpr and tnr known, π̂ from n items has mean π and variance π̄(1 − π̄)/(nκ²)',
    forAll: { problem: judgedRates, n: integers(1, 6) },
    check: ({ problem, n }) => {
      const { clean, noise, noisy } = problem;
      const error = (observed: Rational): Rational => correctedRate({ ...ratesOf(problem), observed }).sub(clean.prior);
      const shares = shareOf(noisy.prior, n);
      return [
        equal(meanOf(shares, error), 0, 'bias = 0'),
        equal(
          meanOf(shares, (share) => error(share).pow(2)),
          spread(noisy.prior).div(noise.kappa.pow(2).mul(n)),
          'variance = π̄(1 − π̄)/(nκ²)',
        ),
      ];
    },
    runs: 300,
  }),
]);
