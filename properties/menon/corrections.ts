import {
  atMost,
  type Claim,
  type ClassNoise,
  claim,
  classNoise,
  classProblems,
  confusion,
  costSensitive,
  type Distribution,
  equal,
  fnr,
  fpr,
  fractions,
  HALF,
  logistic,
  losses,
  ONE,
  probabilities,
  type Rational,
  regret,
  risk,
  type ScoredProblem,
  scale,
  scoredProblems,
  square,
  sum,
  symmetricNoise,
  topic,
  type Vector,
  ZERO,
  zeroOne,
} from 'noisecheck';
import { ROUNDED_REGRET } from './conditions.ts';
import { contamination, labelMean, mean, sharesMinimiser } from './notation.ts';

const scored = scoredProblems({ noise: classNoise });
const estimates = scoredProblems({ noise: classNoise, scores: probabilities });

function f1(scorer: Vector, on: Distribution): Rational {
  const { truePositives, falsePositives, falseNegatives } = confusion(scorer, on);
  return truePositives.div(truePositives.add(falsePositives.add(falseNegatives).div(2)));
}

/** κp + ρ₋ for each estimate p of η. */
const forward = ({ noise, scorer }: ScoredProblem<ClassNoise>): Rational[] =>
  scorer.map((p) => noise.kappa.mul(p).add(noise.rhoMinus));

/** κ²·E(p − η)². */
const scaledError = ({ clean, noise, scorer }: ScoredProblem<ClassNoise>): Rational =>
  mean(clean, (i) => scorer[i].sub(clean.eta[i]).pow(2)).mul(noise.kappa.pow(2));

export const corrections: Claim[] = topic('corrections', [
  claim({
    id: 'threshold-correction',
    statement:
      'η > t exactly when η̄ > κt + ρ₋, and with c = (1 − ρ₊ + ρ₋)/2 the noisy cost-sensitive risk is affine in the clean 0-1 risk',
    forAll: { problem: scored, t: probabilities },
    check: ({ problem: { clean, noise, noisy, scorer }, t }) => {
      const { kappa, rhoPlus, rhoMinus } = noise;
      const sides = (on: Distribution, cut: Rational): number[] => on.eta.map((eta) => eta.compare(cut));
      const cost = rhoPlus.complement().add(rhoMinus).div(2);
      const [flippedDown, flippedUp] = [clean.prior.mul(rhoPlus), clean.prior.complement().mul(rhoMinus)];
      const offset = cost.mul(flippedDown).add(cost.complement().mul(flippedUp));
      const cleanRisk = risk(scorer, clean, zeroOne);
      return [
        equal(sides(clean, t), sides(noisy, kappa.mul(t).add(rhoMinus)), 'sign(η − t) = sign(η̄ − κt − ρ₋)'),
        equal(
          risk(scorer, noisy, costSensitive(cost)),
          kappa.mul(HALF).mul(cleanRisk).add(offset),
          'L(s; D̄, ℓᶜ) = (κ/2)·L(s; D, 0-1) + cπρ₊ + (1 − c)(1 − π)ρ₋',
        ),
      ];
    },
  }),

  claim({
    id: 'confusion-correction',
    statement: 'the noisy FPR, FNR and prior, with the rates, give the whole clean confusion matrix',
    forAll: { problem: scoredProblems({ noise: classNoise, bothClasses: true }) },
    check: ({ problem: { clean, noise, noisy, scorer } }) => {
      const prior = noisy.prior.sub(noise.rhoMinus).div(noise.kappa);
      const { alpha, beta, a0 } = contamination(prior, noise.rates);
      const [fp, fn] = [fpr(scorer, noisy), fnr(scorer, noisy)];
      const alarms = alpha.complement().mul(fp).add(beta.mul(fn)).sub(beta).div(a0);
      const missed = alpha.mul(fp).add(beta.complement().mul(fn)).sub(alpha).div(a0);
      const { truePositives, falseNegatives, falsePositives, trueNegatives } = confusion(scorer, clean);
      return [
        equal(
          [truePositives, falseNegatives],
          scale([missed.complement(), missed], prior),
          '(TP, FN) = their corrected values',
        ),
        equal(
          [falsePositives, trueNegatives],
          scale([alarms, alarms.complement()], prior.complement()),
          '(FP, TN) = their corrected values',
        ),
      ];
    },
  }),

  claim({
    id: 'confusion-correction-f1',
    statement: 'without correction, symmetric noise keeps a maximiser of F1 in any class',
    expected: 'refuted',
    forAll: { problem: classProblems({ noise: symmetricNoise, bothClasses: true, atoms: { max: 4 } }) },
    check: ({ problem }) => sharesMinimiser(problem.scorers, problem, (scorer, on) => f1(scorer, on).complement()),
  }),

  claim({
    id: 'importance-weights',
    statement: 'the weights (q − ρ′)/(κq) lie in [0, 1/(1 − ρ)], and make the weighted noisy risk the clean risk',
    forAll: { problem: scored, loss: losses },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) => {
      const weight = (q: Rational, other: Rational): Rational =>
        q.eq(0) ? ZERO : q.sub(other).div(noise.kappa.mul(q));
      const weights = noisy.eta.map((q) => ({
        plus: weight(q, noise.rhoMinus),
        minus: weight(q.complement(), noise.rhoPlus),
      }));
      const terms = (['plus', 'minus'] as const).flatMap((label) =>
        weights.map((each, i) => ({
          weight: each[label],
          rate: noise.rates[label],
          share: noisy.joint[i][label].mul(loss.at(scorer[i])[label]),
        })),
      );
      return [
        equal(
          sum(terms.map(({ weight, share }) => weight.mul(share))),
          risk(scorer, clean, loss),
          'weighted noisy risk = clean risk',
        ),
        terms.map(({ weight, rate }) => [
          weight.ge(0),
          atMost(weight, ONE.div(rate.complement()), 'weight ≤ 1/(1 − ρ)'),
        ]),
      ];
    },
    tight: true,
  }),

  claim({
    id: 'forward-correction',
    statement: 'the noisy Brier regret of κp + ρ₋ = κ²·E(p − η)²',
    forAll: { problem: estimates },
    nonTrivial: ({ problem }) => scaledError(problem).gt(0),
    check: ({ problem }) =>
      equal(regret(forward(problem).map(labelMean), problem.noisy, square).div(4), scaledError(problem)),
  }),

  claim({
    id: 'forward-correction-logistic',
    statement: '2κ²·E(p − η)² ≤ the noisy log-loss regret of κp + ρ₋',
    numeric: ROUNDED_REGRET,
    forAll: { problem: scoredProblems({ noise: classNoise, scores: fractions({ above: 0, below: 1 }) }) },
    nonTrivial: ({ problem }) => scaledError(problem).gt(0),
    check: ({ problem }) => {
      const logits = forward(problem).map((q) => Math.log(q.div(q.complement()).toNumber()));
      return atMost(scaledError(problem).mul(2), regret(logits, problem.noisy, logistic));
    },
  }),

  claim({
    id: 'forward-correction-unbiased',
    statement: 'the noisy Brier risk of κp + ρ₋ = the clean Brier risk of p',
    expected: 'refuted',
    remark: 'the minimiser is right, but the risk is biased',
    forAll: { problem: estimates },
    check: ({ problem }) =>
      equal(
        risk(forward(problem).map(labelMean), problem.noisy, square).div(4),
        risk(problem.scorer.map(labelMean), problem.clean, square).div(4),
      ),
  }),
]);
