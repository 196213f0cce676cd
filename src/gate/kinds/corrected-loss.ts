import { UndefinedError } from '../../exact/undefined-error.ts';
import { corrected, type Loss } from '../../model/losses.ts';
import { ccn } from '../../model/noise.ts';
import { doubles, exactly } from '../inputs/numbers.ts';
import { labels, meanVariants, weightedMean, weights } from '../inputs/rows.ts';
import {
  declaredLoss,
  loss,
  lossMagnitude,
  marginScores,
  marginVariants,
  meanLoss,
  type Scored,
} from '../inputs/scored-rows.ts';
import { type RightNumber, toDouble } from '../kind/answer.ts';
import { defineKind } from '../kind/formula.ts';
import { perCall } from '../kind/input.ts';
import type { Variants } from '../kind/laws.ts';
import { LEAST_DETERMINANT, TIERS } from '../kind/tiers.ts';

interface Rates {
  readonly rhoPlus: number;
  readonly rhoMinus: number;
}

type NoisyScored = Scored & Rates;

const FORMULA = 'the mean of ((1 − ρ(−y))·ℓ(y) − ρ(y)·ℓ(−y))/(1 − ρ₊ − ρ₋)';
const RATES = [0, 0.25, 0.125, 0.5, 0.375, 0.1, 0.2, 0.3, 0.4, 0.625, 0.75, 0.05, 0.01];
const EXTREME_RATES = [0, 0.5, 0.5 - 2 ** -10, 0.25, 0.75 - 2 ** -14, 0.4375];

const kappa = ({ rhoPlus, rhoMinus }: Rates): number => 1 - rhoPlus - rhoMinus;

function meanCorrected(sample: NoisyScored, loss: Loss): RightNumber {
  if (kappa(sample) < 1e-6) throw new UndefinedError('the rates must sum to less than 1');
  return meanLoss(sample, loss, corrected(loss, ccn(exactly(sample.rhoPlus), exactly(sample.rhoMinus))));
}

function rateVariants(loss: Loss): Variants<NoisyScored> {
  const withRates = (change: (rates: Rates) => readonly [number, number]) => (sample: NoisyScored) => {
    const [rhoPlus, rhoMinus] = change(sample);
    return meanCorrected({ ...sample, rhoPlus, rhoMinus }, loss);
  };
  /** (a·ℓ(y) − b·ℓ(−y))/κ, where `mix` makes a and b from the label's own rate and the other. */
  const mixed = (mix: (own: number, other: number) => readonly [number, number]) => (sample: NoisyScored) =>
    weightedMean(sample.rows, ({ label, score }) => {
      const { plus, minus } = loss.at(exactly(label === 1 ? score : -score));
      const [a, b] = label === 1 ? mix(sample.rhoPlus, sample.rhoMinus) : mix(sample.rhoMinus, sample.rhoPlus);
      return (a * plus.toNumber() - b * minus.toNumber()) / kappa(sample);
    });
  return {
    'no correction is applied': withRates(() => [0, 0]),
    'rhoPlus and rhoMinus are swapped': withRates(({ rhoPlus, rhoMinus }) => [rhoMinus, rhoPlus]),
    'matches if T is transposed: ℓ(−y) is weighted by the rate of −y, not of y': mixed((_, other) => [
      1 - other,
      other,
    ]),
    'ℓ(y) is weighted by 1 minus the rate of y, not of −y': mixed((own) => [1 - own, own]),
    'the other label’s loss is added, not subtracted': mixed((own, other) => [1 - other, -own]),
    'rhoPlus is used for both classes': withRates(({ rhoPlus }) => [rhoPlus, rhoPlus]),
    'rhoMinus is used for both classes': withRates(({ rhoMinus }) => [rhoMinus, rhoMinus]),
    'the two rates are averaged': withRates((rates) => [(1 - kappa(rates)) / 2, (1 - kappa(rates)) / 2]),
    'the division by 1 − rhoPlus − rhoMinus is missing': (sample) =>
      toDouble(meanCorrected(sample, loss)) * kappa(sample),
    'a negative mean is clipped to 0': (sample) => Math.max(0, toDouble(meanCorrected(sample, loss))),
  };
}

const rate = perCall(({ precision }, tier) => doubles(precision, 0, 0.8, tier === 'extreme' ? EXTREME_RATES : RATES));

export const correctedLoss = defineKind({
  name: 'corrected-loss',
  inputs: { labels, scores: marginScores, rhoPlus: rate, rhoMinus: rate, weights },
  result: ['number', 'mean loss'],
  conventions: { loss },
  tiers: TIERS,
  meaning: `${FORMULA}, where ρ₊ is the rate at which positives flip`,
  claim: ({ loss }) => ({ id: 'ccn-corrected-loss', statement: `${FORMULA}, for the ${loss} loss ℓ` }),
  traits: (sample) => (kappa(sample) < LEAST_DETERMINANT ? ['nearly singular noise'] : []),
  right: (sample, conventions) => meanCorrected(sample, declaredLoss(conventions)),
  magnitude: (sample, conventions) => lossMagnitude(sample, declaredLoss(conventions)) / kappa(sample) ** 2,
  variants: (conventions) => ({
    ...rateVariants(declaredLoss(conventions)),
    ...marginVariants(conventions, meanCorrected),
    ...meanVariants((sample: NoisyScored) => meanCorrected(sample, declaredLoss(conventions))),
  }),
  starter: {
    conventions: { loss: 'hinge', labels: 'pm1' },
    typescript: `const hinge = (margin: number) => Math.max(0, 1 - margin);
let sum = 0;
for (const [i, y] of labels.entries()) {
  const [own, other] = y > 0 ? [rhoPlus, rhoMinus] : [rhoMinus, rhoPlus];
  sum += (1 - other) * hinge(y * scores[i]) - own * hinge(-y * scores[i]);
}
return sum / (1 - rhoPlus - rhoMinus) / labels.length;`,
    python: `total = 0
for y, v in zip(labels, scores):
    own, other = (rhoPlus, rhoMinus) if y > 0 else (rhoMinus, rhoPlus)
    total += (1 - other) * max(0, 1 - y * v) - own * max(0, 1 + y * v)
return total / (1 - rhoPlus - rhoMinus) / len(labels)`,
  },
});
