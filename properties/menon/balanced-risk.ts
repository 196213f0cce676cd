import {
  balancedRisk,
  type Check,
  type Claim,
  type ClassNoise,
  type ClassProblem,
  centroids,
  claim,
  classNoise,
  classProblems,
  type Distribution,
  dot,
  equal,
  fnr,
  fpr,
  type Loss,
  lessThan,
  linearProblems,
  linearScorer,
  losses,
  type Rational,
  risk,
  scale,
  scoredProblems,
  subtract,
  symmetricLosses,
  topic,
  unhinged,
  type Vector,
  zeroOne,
} from 'noisecheck';
import { eachRateBelowHalf, hasNoise, smallRates, symmetricOnClass } from './conditions.ts';
import { contamination, derivedLoss, lossSum, sameOrder, sharesMinimiser, spread } from './notation.ts';

const options = { bothClasses: true, atoms: { max: 32 } };
const problem = classProblems({ ...options, noise: classNoise });
const positiveKappa = smallRates(classProblems({ ...options, noise: classNoise.unrestricted }));

/** A loss weighted by 1/π on positives and 1/(1 − π) on negatives. */
const weighted = (loss: Loss, prior: Rational): Loss =>
  derivedLoss('weighted', loss, ({ plus, minus }) => ({ plus: plus.div(prior), minus: minus.div(prior.complement()) }));

/** B(s; D̄) = a₀·B(s; D) + (α + β)C for each scorer, and so the minimisers agree. */
function affineBalancedRisk({ clean, noise, noisy, scorers }: ClassProblem<ClassNoise>, loss: Loss): Check {
  const { alpha, beta, a0 } = contamination(clean.prior, noise.rates);
  const [before, after] = [clean, noisy].map((on) => scorers.map((scorer) => balancedRisk(scorer, on, loss)));
  const offset = alpha.add(beta).mul(lossSum(loss));
  return [
    after.map((value, i) => equal(value, a0.mul(before[i]).add(offset), 'B(s; D̄) = a₀·B(s; D) + (α + β)C')),
    sameOrder(before, after),
  ];
}

/** B(s) − B(−s) for unhinged loss. */
const contrast = (scorer: Vector, on: Distribution): Rational =>
  balancedRisk(scorer, on, unhinged).sub(balancedRisk(scale(scorer, -1), on, unhinged));

export const balancedRiskClaims: Claim[] = topic('balanced-risk', [
  claim({
    id: 'balanced-risk',
    statement: 'weighting a loss by 1/π and 1/(1 − π) gives its balanced risk, which for 0-1 loss is FNR + FPR',
    forAll: { problem: scoredProblems({ bothClasses: true }), loss: losses },
    nonTrivial: ({ problem }) => !problem.clean.prior.eq('1/2'),
    check: ({ problem: { clean, scorer }, loss }) => [
      equal(risk(scorer, clean, weighted(loss, clean.prior)), balancedRisk(scorer, clean, loss), 'weighted risk = B'),
      equal(balancedRisk(scorer, clean, zeroOne), fnr(scorer, clean).add(fpr(scorer, clean)), 'B = FNR + FPR'),
    ],
  }),

  claim({
    id: 'rate-matrix',
    statement: 'noisy (FPR, FNR) = (FPR, FNR)·[[1 − β, −α], [−β, 1 − α]] + (β, α), and a₀ = κπ(1 − π)/(π̄(1 − π̄))',
    forAll: { problem: scoredProblems({ bothClasses: true, noise: classNoise }) },
    check: ({ problem: { clean, noise, noisy, scorer } }) => {
      const { alpha, beta, a0 } = contamination(clean.prior, noise.rates);
      const [alarms, missed] = [fpr(scorer, clean), fnr(scorer, clean)];
      return [
        equal(
          fpr(scorer, noisy),
          beta.complement().mul(alarms).sub(beta.mul(missed)).add(beta),
          'noisy FPR = (1 − β)·FPR − β·FNR + β',
        ),
        equal(
          fnr(scorer, noisy),
          alpha.complement().mul(missed).sub(alpha.mul(alarms)).add(alpha),
          'noisy FNR = (1 − α)·FNR − α·FPR + α',
        ),
        equal(a0, noise.kappa.mul(spread(clean.prior)).div(spread(noisy.prior)), 'a₀ = κπ(1 − π)/(π̄(1 − π̄))'),
      ];
    },
  }),

  claim({
    id: 'ber-affine',
    statement: 'B(s; D̄, 0-1) = a₀·B(s; D, 0-1) + α + β with both constants positive, so minimisers agree in any class',
    erratum: {
      condition: 'b > 0 needs some noise, a > 0 needs ρ₊ + ρ₋ < 1, and the weights come from the noisy prior',
    },
    forAll: { problem },
    assuming: { 'κ > 0': positiveKappa, 'some rate is not 0': ({ problem }) => hasNoise(problem) },
    check: ({ problem }) => {
      const { alpha, beta, a0 } = contamination(problem.clean.prior, problem.noise.rates);
      return [affineBalancedRisk(problem, zeroOne), lessThan(0, a0, '0 < a'), lessThan(0, alpha.add(beta), '0 < b')];
    },
  }),

  claim({
    id: 'ber-affine-stale-weights',
    statement: 'a minimiser is also kept if the noisy labels are weighted by the clean π',
    expected: 'refuted',
    remark: 'the weights must come from π̄',
    forAll: { problem: problem.filter(eachRateBelowHalf) },
    check: ({ problem }) =>
      sharesMinimiser(problem.scorers, problem, (scorer, on) =>
        risk(scorer, on, weighted(zeroOne, problem.clean.prior)),
      ),
  }),

  claim({
    id: 'balanced-unhinged',
    statement: 'for unhinged and any symmetric loss, B(s; D̄) = a₀·B(s; D) + (α + β)C, so minimisers agree in any class',
    forAll: { problem, loss: symmetricLosses },
    assuming: { 'κ > 0': positiveKappa, 'ℓ₊ + ℓ₋ = C': symmetricOnClass },
    check: ({ problem, loss }) => affineBalancedRisk(problem, loss),
  }),

  claim({
    id: 'balanced-unhinged-as-printed',
    statement: 'B(s; D) = a·B(s; D̄) + b with a > 0 and b > 0',
    erratum: {
      printed: 'B(s; D) = a·B(s; D̄) + b with b > 0',
      correct: 'b = −(α + β)C/a₀, which is negative. The robustness stands',
    },
    expected: 'refuted',
    remark: 'b is negative: see balanced-unhinged',
    forAll: {
      problem: scoredProblems({ ...options, noise: classNoise }).filter(
        (each) => hasNoise(each) && eachRateBelowHalf(each) && contrast(each.scorer, each.noisy).sign !== 0,
      ),
    },
    // The scorers s and −s leave only one choice of a and b.
    check: ({ problem: { clean, noisy, scorer } }) => {
      const a = contrast(scorer, clean).div(contrast(scorer, noisy));
      const b = balancedRisk(scorer, clean, unhinged).sub(a.mul(balancedRisk(scorer, noisy, unhinged)));
      return [lessThan(0, a, '0 < a'), lessThan(0, b, '0 < b, as s and −s fix it')];
    },
  }),

  claim({
    id: 'balanced-unhinged-minimiser',
    statement: 'the balanced unhinged risk is 2 − ⟨w, μ₊ − μ₋⟩, and noise scales μ₊ − μ₋ by a₀',
    forAll: { problem: linearProblems({ ...options, noise: classNoise }) },
    check: ({ problem: { clean, noise, noisy, w } }) => {
      const [gap, noisyGap] = [clean, noisy].map(centroids).map(({ plus, minus }) => subtract(plus, minus));
      return [
        equal(
          balancedRisk(linearScorer(w, clean), clean, unhinged),
          dot(w, gap).neg().add(2),
          'B(w) = 2 − ⟨w, μ₊ − μ₋⟩',
        ),
        equal(noisyGap, scale(gap, contamination(clean.prior, noise.rates).a0), 'μ̄₊ − μ̄₋ = a₀(μ₊ − μ₋)'),
      ];
    },
  }),
]);
