import { ONE, type Rational, ZERO } from '../../exact/rational.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { isNumber, mapEntries, toDouble } from '../contract/answer.ts';
import type { Conventions } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perCall } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import { LEAST_DETERMINANT } from '../contract/tiers.ts';
import { doubles, exactly } from '../inputs/numbers.ts';
import { classWeights, labels, weights } from '../inputs/rows.ts';
import {
  lossMagnitude,
  lossName,
  type MarginLoss,
  marginLossFormula,
  marginScores,
  mixedLoss,
  type Scored,
} from '../losses/margin.ts';
import { type LossOfRows, lossOf } from '../losses/reduction.ts';

type NoisyScored = Scored & Readonly<Record<'rhoPlus' | 'rhoMinus', number>>;

/** The factors of ℓ(y) and of ℓ(−y), from the rates of y and of −y. */
type Factors = (own: Rational, other: Rational, label: number) => Rational[];

const FORMULA = 'the mean of ((1 − ρ(−y))·ℓ(y) − ρ(y)·ℓ(−y))/(1 − ρ₊ − ρ₋)';
const RATES = [0, 0.25, 0.125, 0.5, 0.375, 0.1, 0.2, 0.3, 0.4, 0.625, 0.75, 0.05, 0.01];
const EXTREME_RATES = [0, 0.5, 0.5 - 2 ** -10, 0.25, 0.75 - 2 ** -14, 0.4375];

const kappa = ({ rhoPlus, rhoMinus }: NoisyScored): number => 1 - rhoPlus - rhoMinus;

const overKappa =
  (factors: Factors): Factors =>
  (own, other, label) =>
    factors(own, other, label).map((factor) => factor.div(own.add(other).complement()));
const undivided: Factors = (own, other) => [other.complement(), own.neg()];
const rightFactors = overKappa(undivided);

const corrected =
  (margin: MarginLoss, factors: Factors = rightFactors): LossOfRows<NoisyScored> =>
  (sample, guards) => {
    const [plus, minus] = [exactly(sample.rhoPlus), exactly(sample.rhoMinus)];
    const shrunk = (factor: Rational): Rational => factor.mul(kappa(sample) / (kappa(sample) + guards.divisor));
    const byLabel = [factors(minus, plus, 0).map(shrunk).reverse(), factors(plus, minus, 1).map(shrunk)];
    return ({ label, score }) => mixedLoss(margin, score, byLabel[label], guards);
  };

const evenly = (rate: Rational): Rational[] => rightFactors(rate, rate, 0);

const WRONG: Readonly<Record<string, Factors>> = {
  'no correction is applied': () => [ONE, ZERO],
  'rhoPlus and rhoMinus are swapped': (own, other) => rightFactors(other, own, 0),
  'matches if T is transposed: ℓ(−y) is weighted by the other rate': overKappa((_, r) => [r.complement(), r.neg()]),
  'ℓ(y) is weighted by 1 minus the rate of y, not of −y': overKappa((own) => [own.complement(), own.neg()]),
  'the other label’s loss is added, not subtracted': overKappa((own, other) => [other.complement(), own]),
  'rhoPlus is used for both classes': (own, other, label) => evenly(label ? own : other),
  'rhoMinus is used for both classes': (own, other, label) => evenly(label ? other : own),
  'the two rates are averaged': (own, other) => evenly(own.add(other).div(2)),
  'the division by 1 − rhoPlus − rhoMinus is missing': undivided,
};

const variantsOf = (margin: MarginLoss, conventions: Conventions): Variants<NoisyScored> => ({
  ...mapFields(WRONG, (factors) => lossOf(corrected(margin, factors), conventions)),
  'a negative result is clipped to 0': (sample) =>
    mapEntries(lossOf(corrected(margin), conventions)(sample), (each) =>
      isNumber(each) ? Math.max(0, toDouble(each)) : each,
    ),
});

const rate = perCall(({ precision }, tier) => doubles(precision, 0, 0.8, tier === 'extreme' ? EXTREME_RATES : RATES));

export const correctedLoss = defineKind({
  name: 'corrected-loss',
  inputs: { labels, scores: marginScores, rhoPlus: rate, rhoMinus: rate, weights, classWeights },
  meaning: `${FORMULA}, where ρ₊ is the rate at which positives flip`,
  claim: (conventions) => ({ id: 'ccn-corrected-loss', statement: `${FORMULA}, where ℓ is ${lossName(conventions)}` }),
  ...marginLossFormula(corrected, variantsOf),
  admits: (sample) => kappa(sample) >= 1e-6,
  traits: (sample) => (kappa(sample) < LEAST_DETERMINANT ? ['nearly singular noise'] : []),
  magnitude: (sample, conventions) => lossMagnitude(sample, conventions) / kappa(sample) ** 2,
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
