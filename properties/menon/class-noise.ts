import {
  atMost,
  type Check,
  type Claim,
  claim,
  classNoise,
  classProblems,
  costSensitive,
  type Distribution,
  dot,
  equal,
  features,
  fractions,
  greatest,
  HALF,
  iff,
  instanceLabelNoise,
  type LinearProblem,
  type Loss,
  least,
  linearProblems,
  linearScorer,
  logistic,
  meanOperator,
  minimisers,
  oneOf,
  type Rational,
  risk,
  scale,
  scoredProblems,
  square,
  squareMinimiser,
  subtract,
  symmetricNoise,
  topic,
  tuples,
  unhinged,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { eachRateBelowHalf, hasInvertibleMoment } from './conditions.ts';
import { labelMean, linearRisk, lossSum, mean, normSquared, sharesMinimiser } from './notation.ts';

const mildProblems = classProblems({ noise: classNoise }).filter(eachRateBelowHalf);
const anyNoise = linearProblems({ noise: instanceLabelNoise.unrestricted, atoms: { max: 16 } });

/** Linear-odd losses: ℓ₋(v) − ℓ₊(v) = d·v. */
const oddLosses = oneOf([
  { name: 'unhinged', loss: unhinged, d: 2 },
  { name: 'square', loss: square, d: 4 },
]);

const meanShift = ({ clean, noisy }: LinearProblem): Vector => subtract(meanOperator(clean), meanOperator(noisy));

function factorises(problem: LinearProblem, loss: Loss, d: number): Check {
  const { clean, noisy, w } = problem;
  const scores = linearScorer(w, clean);
  const even = mean(clean, (i) => lossSum(loss, scores[i]));
  const cleanRisk = linearRisk(w, clean, loss);
  return [
    equal(cleanRisk, even.sub(dot(w, meanOperator(clean)).mul(d)).div(2), 'L(w; D) = ½E[ℓ₊ + ℓ₋] − (d/2)⟨w, μ⟩'),
    equal(
      linearRisk(w, noisy, loss).sub(cleanRisk),
      dot(w, meanShift(problem)).mul(d / 2),
      'L(w; D̄) − L(w; D) = (d/2)⟨w, μ − μ̄⟩',
    ),
  ];
}

/** The greatest excess risk on `judged` of a minimiser on `trained`. */
function worstExcess(members: readonly Vector[], trained: Distribution, judged: Distribution, loss: Loss): Rational {
  const risks = members.map((w) => linearRisk(w, judged, loss));
  return greatest(minimisers(members, (w) => linearRisk(w, trained, loss)).map((i) => risks[i])).sub(least(risks));
}

export const classNoiseClaims: Claim[] = topic('class-noise', [
  claim({
    id: 'ccn-not-robust',
    statement: 'under class-conditional noise, unhinged loss keeps a minimiser in any class',
    expected: 'refuted',
    forAll: { problem: mildProblems },
    check: ({ problem }) => sharesMinimiser(problem.scorers, problem, (scorer, on) => risk(scorer, on, unhinged)),
  }),

  claim({
    id: 'ccn-not-robust-zero-one',
    statement: 'under class-conditional noise, 0-1 loss keeps a minimiser in any class',
    expected: 'refuted',
    forAll: { problem: mildProblems },
    check: ({ problem }) => sharesMinimiser(problem.scorers, problem, (scorer, on) => risk(scorer, on, zeroOne)),
  }),

  claim({
    id: 'ccn-cost-sensitive',
    statement: 'L(s; D̄, 0-1) = 2κ·L(s; D, ℓᶜ) + πρ₊ + (1 − π)ρ₋, with c = (1 − 2ρ₋)/(2κ)',
    forAll: { problem: scoredProblems({ noise: classNoise }) },
    reaches: { 'a negative cost': ({ problem }) => problem.noise.rhoPlus.gt(HALF) },
    check: ({ problem }) => {
      const { clean, noise, noisy, scorer } = problem;
      const cost = HALF.sub(noise.rhoMinus).div(noise.kappa);
      const a = noise.kappa.mul(2);
      const b = clean.prior.mul(noise.rhoPlus).add(clean.prior.complement().mul(noise.rhoMinus));
      const costly = risk(scorer, clean, costSensitive(cost));
      return [
        equal(risk(scorer, noisy, zeroOne), a.mul(costly).add(b), 'L(s; D̄, 0-1) = a·L(s; D, ℓᶜ) + b'),
        iff(cost.gt(0) && cost.lt(1), eachRateBelowHalf(problem), 'both costs are positive ⇔ both rates are below ½'),
      ];
    },
  }),

  claim({
    id: 'mean-operator',
    statement: 'if ℓ₋(v) − ℓ₊(v) = d·v, labels enter the risk only through μ, under any noise',
    forAll: { problem: anyNoise, loss: oddLosses },
    nonTrivial: ({ problem }) => dot(problem.w, meanShift(problem)).sign !== 0,
    check: ({ problem, loss: { loss, d } }) => factorises(problem, loss, d),
  }),

  claim({
    id: 'mean-operator-logistic',
    statement: 'the same holds for logistic loss, with d = 1',
    numeric: { tolerance: 1e-12, reason: 'logistic losses up to 48 are rounded to doubles, by at most 1e-14 each' },
    forAll: { problem: anyNoise },
    nonTrivial: ({ problem }) => dot(problem.w, meanShift(problem)).sign !== 0,
    check: ({ problem }) => factorises(problem, logistic, 1),
  }),

  claim({
    id: 'mean-operator-excess',
    statement:
      'in a class with ‖w‖ ≤ W, a minimiser on either distribution has excess risk at most |d|·W·‖μ − μ̄‖ on the other',
    forAll: {
      problem: linearProblems({ noise: instanceLabelNoise.unrestricted }),
      rival: tuples(fractions({ min: -4, max: 4 }), 3),
      loss: oddLosses,
    },
    check: ({ problem, rival, loss: { loss, d } }) => {
      const { clean, noisy, w } = problem;
      const members = [w, scale(w, -1), rival.slice(0, w.length)];
      const excess = worstExcess(members, clean, noisy, loss).max(worstExcess(members, noisy, clean, loss));
      return atMost(
        excess.pow(2),
        greatest(members.map(normSquared))
          .mul(normSquared(meanShift(problem)))
          .mul(d * d),
        'excess² ≤ d²W²‖μ − μ̄‖²',
      );
    },
    tight: true,
  }),

  claim({
    id: 'mean-operator-symmetric',
    statement: 'under symmetric noise, μ − μ̄ = 2ρμ',
    forAll: { problem: linearProblems({ noise: symmetricNoise.unrestricted }) },
    check: ({ problem }) => equal(meanShift(problem), scale(meanOperator(problem.clean), problem.noise.rho.mul(2))),
  }),

  claim({
    id: 'mean-operator-corrected',
    statement: 'μ = E[X·(Ȳ + ρ₊ − ρ₋)]/κ',
    forAll: { problem: linearProblems({ noise: classNoise }) },
    check: ({ problem: { clean, noise, noisy, w } }) => {
      const labels = noisy.eta.map((eta) => labelMean(eta).add(noise.rhoPlus).sub(noise.rhoMinus).div(noise.kappa));
      const estimate = w.map((_, j) => mean(noisy, (i) => features(noisy)[i][j].mul(labels[i])));
      return equal(meanOperator(clean), estimate);
    },
  }),

  claim({
    id: 'mean-operator-relative',
    statement: 'under class-conditional noise, the noisy excess risk of the clean square minimiser = 0',
    expected: 'refuted',
    remark: 'so no bound can be proportional to ‖μ‖',
    forAll: { problem: linearProblems({ noise: classNoise }).filter(eachRateBelowHalf).filter(hasInvertibleMoment) },
    assuming: { 'μ = 0': ({ problem }) => normSquared(meanOperator(problem.clean)).eq(0) },
    check: ({ problem: { clean, noisy } }) =>
      equal(
        linearRisk(squareMinimiser(clean), noisy, square).sub(linearRisk(squareMinimiser(noisy), noisy, square)),
        0,
      ),
  }),
]);
