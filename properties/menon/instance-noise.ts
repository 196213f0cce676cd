import {
  atMost,
  type Claim,
  claim,
  classProblems,
  corrupt,
  distribution,
  equal,
  expectation,
  fractions,
  greatest,
  HALF,
  instanceNoise,
  type Loss,
  least,
  losses,
  lossTable,
  minimisers,
  not,
  ONE,
  problems,
  type Rational,
  rational,
  record,
  regret,
  risk,
  type ScoredProblem,
  sameSet,
  scoredProblems,
  sln,
  symmetricLosses,
  symmetricNoise,
  topic,
  unhinged,
  ZERO,
  zeroOne,
} from 'noisecheck';
import { allLists } from '../orderings.ts';
import { lossValues, properRates, smallRates, symmetricOnClass } from './conditions.ts';
import { argmin, indicator, labelMean, mean, sharesMinimiser, signalLeft } from './notation.ts';

export const scored = scoredProblems({ noise: instanceNoise });
export const belowHalf = smallRates(scoredProblems({ noise: instanceNoise.unrestricted }));

/** r and r̄: the clean and noisy 0-1 regrets. */
export const r = ({ clean, scorer }: ScoredProblem): Rational => regret(scorer, clean, zeroOne);
const rBar = ({ noisy, scorer }: ScoredProblem): Rational => regret(scorer, noisy, zeroOne);
export const hasRegret = ({ problem }: { readonly problem: ScoredProblem }): boolean => r(problem).gt(0);

/** 1 − 2ρ(x) at an atom. */
const signalAt = ({ noise }: ScoredProblem, i: number): Rational => signalLeft(noise.at(i).plus);

function printedRegret({ clean, scorer }: ScoredProblem): Rational {
  const isWrong = (i: number): boolean => labelMean(clean.eta[i]).mul(scorer[i]).lt(0);
  return mean(clean, (i) => (isWrong(i) ? clean.eta[i].sub(HALF).abs() : ZERO));
}

const SIGNS = [ONE, rational(-1)];

/** A and B: what a wrong sign costs on a positive, and on a negative. */
function costsOf(loss: Loss): Rational[] {
  const [up, down] = SIGNS.map((sign) => loss.at(sign));
  return [down.plus.sub(up.plus), up.minus.sub(down.minus)];
}

function bestSigns(eta: Rational, loss: Loss): Rational[] {
  const atom = distribution({ mass: [1], eta: [eta] });
  return minimisers(SIGNS, (sign) => risk([sign], atom, loss)).map((k) => SIGNS[k]);
}

const balancedCosts = ([a, b]: readonly Rational[]): boolean => a.eq(b) || a.sign * b.sign < 0;

export const instanceNoiseClaims: Claim[] = topic('instance-noise', [
  claim({
    id: 'idn-not-robust',
    statement: 'under instance-dependent noise, unhinged loss keeps a minimiser in any class',
    expected: 'refuted',
    forAll: { problem: classProblems({ noise: instanceNoise }) },
    check: ({ problem }) => sharesMinimiser(problem.scorers, problem, (scorer, on) => risk(scorer, on, unhinged)),
  }),

  claim({
    id: 'idn-eta',
    statement: 'η̄ − ½ = (1 − 2ρ(x))(η − ½)',
    forAll: { problem: problems({ noise: instanceNoise.unrestricted }) },
    check: ({ problem: { clean, noise, noisy } }) =>
      equal(
        noisy.eta.map((eta) => eta.sub(HALF)),
        clean.eta.map((eta, i) => signalLeft(noise.at(i).plus).mul(eta.sub(HALF))),
      ),
  }),

  claim({
    id: 'idn-bayes-classifier',
    statement: 'among all ±1-valued scorers, the minimisers on D = those on D̄',
    erratum: { condition: 'Both errors cost the same, or one sign always wins' },
    forAll: { problem: problems({ noise: instanceNoise }), loss: losses },
    assuming: {
      'ρ(x) < ½': smallRates(problems({ noise: instanceNoise.unrestricted })),
      'both errors cost the same, or one sign always wins': ({ loss }) => balancedCosts(costsOf(loss)),
    },
    nonTrivial: ({ loss }) => costsOf(loss)[0].sign !== 0,
    // The risk is a sum over atoms, so a scorer is a minimiser just if it has a best sign at each.
    check: ({ problem: { clean, noisy }, loss }) =>
      clean.eta.map((eta, i) => sameSet(bestSigns(eta, loss), bestSigns(noisy.eta[i], loss))),
  }),

  claim({
    id: 'idn-bayes-classifier-converse',
    statement: 'for any other costs A and B of the two errors, noise changes the minimisers at η = B/(A + B)',
    forAll: {
      costs: record({ A: lossValues, B: lossValues }).filter(({ A, B }) => !balancedCosts([A, B])),
      rho: properRates,
    },
    construct: ({ costs: { A, B } }) => distribution({ mass: [1], eta: [B.div(A.add(B))] }),
    check: ({ costs: { A, B }, rho }, clean) => {
      const loss = lossTable([
        { score: -1, plus: A, minus: 0 },
        { score: 1, plus: 0, minus: B },
      ]);
      const [before, after] = [clean, corrupt(clean, sln(rho))].map((on) => argmin(allLists(SIGNS, 1), on, loss));
      return not(sameSet(before, after, 'argmin on D = argmin on D̄'));
    },
  }),

  claim({
    id: 'zero-one-regret',
    statement: 'regret(s; D, 0-1) = E[|2η − 1|·(1(s has the wrong sign) + ½·1(s is 0))]',
    forAll: { problem: scoredProblems() },
    nonTrivial: hasRegret,
    reaches: { 'a zero score': ({ problem }) => problem.scorer.some(({ sign }) => sign === 0) },
    check: ({ problem }) => {
      const terms = problem.clean.eta.map(labelMean).map((margin, i) => {
        const score = problem.scorer[i];
        return margin.abs().mul(indicator(margin.mul(score).lt(0)).add(indicator(score.eq(0)).div(2)));
      });
      return equal(r(problem), expectation(terms, problem.clean));
    },
  }),

  claim({
    id: 'zero-one-regret-as-printed',
    statement: 'regret(s; D, 0-1) = E[|η − ½|·1(s has the wrong sign)]',
    erratum: {
      printed: 'The regret is E[|η − ½|·1(wrong sign)]',
      correct: 'It is E[|2η − 1|·(1(wrong sign) + ½·1(s = 0))]. The bound proved from it stands',
    },
    expected: 'refuted',
    remark: 'a factor 2 and the zero scores are missing: see zero-one-regret',
    forAll: { problem: scoredProblems() },
    check: ({ problem }) => equal(r(problem), printedRegret(problem)),
  }),

  claim({
    id: 'zero-one-regret-factor',
    statement: 'regret(s; D, 0-1) = E[|η − ½|·1(s has the wrong sign)]',
    expected: 'refuted',
    remark: 'the printed formula fails without zero scores too',
    forAll: { problem: scoredProblems() },
    assuming: { 'no score is 0': ({ problem }) => problem.scorer.every(({ sign }) => sign !== 0) },
    check: ({ problem }) => equal(r(problem), printedRegret(problem)),
  }),

  claim({
    id: 'idn-regret',
    statement: 'regret(s; D) ≤ regret(s; D̄)/(1 − 2ρmax)',
    forAll: { problem: scored },
    assuming: { 'ρ(x) < ½': belowHalf },
    nonTrivial: hasRegret,
    check: ({ problem }) => atMost(r(problem), rBar(problem).div(signalLeft(problem.noise.maxRate))),
    tight: true,
  }),

  claim({
    id: 'idn-regret-lower',
    statement: 'regret(s; D̄) ≤ (1 − 2ρmin)·regret(s; D)',
    forAll: { problem: scored },
    assuming: { 'ρ(x) < ½': belowHalf },
    nonTrivial: hasRegret,
    check: ({ problem }) => atMost(rBar(problem), signalLeft(problem.noise.minRate).mul(r(problem))),
    tight: true,
  }),

  claim({
    id: 'idn-regret-constant',
    statement: 'for constant ρ, regret(s; D̄) = (1 − 2ρ)·regret(s; D)',
    forAll: { problem: scoredProblems({ noise: symmetricNoise }) },
    nonTrivial: hasRegret,
    check: ({ problem }) => equal(rBar(problem), signalLeft(problem.noise.rho).mul(r(problem))),
  }),

  claim({
    id: 'idn-regret-mean',
    statement: 'regret(s; D)² ≤ regret(s; D̄)·E[1/(1 − 2ρ(X))]',
    forAll: { problem: scored },
    assuming: { 'ρ(x) < ½': belowHalf },
    nonTrivial: hasRegret,
    check: ({ problem }) => {
      const meanInverse = mean(problem.clean, (i) => ONE.div(signalAt(problem, i)));
      return atMost(r(problem).pow(2), rBar(problem).mul(meanInverse));
    },
    tight: true,
  }),

  claim({
    id: 'idn-regret-tail',
    statement: 'regret(s; D) ≤ regret(s; D̄)/t + P(1 − 2ρ(X) is below t)',
    forAll: { problem: scored, t: fractions({ above: 0, max: 2 }) },
    nonTrivial: hasRegret,
    check: ({ problem, t }) => {
      const tail = mean(problem.clean, (i) => indicator(signalAt(problem, i).lt(t)));
      return atMost(r(problem), rBar(problem).div(t).add(tail));
    },
    tight: true,
  }),

  claim({
    id: 'ghosh-bound',
    statement: 'in any class, clean risk of a noisy minimiser ≤ (1 − 2ρmin)/(1 − 2ρmax) × the least clean risk',
    forAll: { problem: classProblems({ noise: instanceNoise, atoms: { max: 16 } }), loss: symmetricLosses },
    assuming: {
      'ρ(x) < ½': smallRates(classProblems({ noise: instanceNoise.unrestricted })),
      'ℓ₊ + ℓ₋ = C': symmetricOnClass,
      'ℓ ≥ 0': ({ problem, loss }) =>
        problem.scorers.flat().every((score) => least(Object.values(loss.at(score))).ge(0)),
    },
    nonTrivial: ({ problem: { noise } }) => noise.minRate.lt(noise.maxRate),
    check: ({ problem: { clean, noise, noisy, scorers }, loss }) => {
      const risks = scorers.map((scorer) => risk(scorer, clean, loss));
      const worst = greatest(argmin(scorers, noisy, loss).map((i) => risks[i]));
      return atMost(worst, signalLeft(noise.minRate).div(signalLeft(noise.maxRate)).mul(least(risks)));
    },
    // Equality needs an exact tie between two noisy risks, which a blind search seldom hits.
    tight: {
      along: 'a positive atom n times heavier than a negative one is flipped with probability (n − 1)/2n',
      at: (n) => {
        const atoms = [
          { weight: n, eta: 1, rho: `${n - 1}/${2 * n}` },
          { weight: 1, eta: 0, rho: 0 },
        ];
        return {
          problem: { classSize: 2, atoms: atoms.map((atom) => ({ ...atom, scores: [1, -1] })) },
          loss: { name: 'zero-one' },
        };
      },
    },
  }),
]);
