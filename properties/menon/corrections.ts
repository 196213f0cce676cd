import { type Claim, claim, classNoise, confusion, equal, fnr, fpr, scale, scoredProblems, topic } from 'noisecheck';
import { contamination } from './notation.ts';

export const corrections: Claim[] = topic('corrections', [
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
]);
