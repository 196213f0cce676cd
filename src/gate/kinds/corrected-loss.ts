import { ONE, type Rational, ZERO } from '../../exact/rational.ts';
import { type ByLabel, correction } from '../../model/pointwise.ts';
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
  declaredLoss,
  lossMagnitude,
  lossName,
  MARGIN_CONVENTIONS,
  type MarginLoss,
  marginRefusal,
  marginScores,
  marginVariants,
  mixedLoss,
  type Scored,
} from '../losses/margin.ts';
import {
  LOSS_CONVENTIONS,
  type LossOfRows,
  lossFormula,
  lossOf,
  ofValues,
  reductionVariants,
} from '../losses/reduction.ts';

interface NoisyScored extends Scored {
  readonly rhoPlus: number;
  readonly rhoMinus: number;
}

/** The factors of ℓ(y) and of ℓ(−y), from the rates of y and of −y. */
type Factors = (own: Rational, other: Rational, label: number) => readonly [Rational, Rational];

const FORMULA = 'the mean of ((1 − ρ(−y))·ℓ(y) − ρ(y)·ℓ(−y))/(1 − ρ₊ − ρ₋)';
const RATES = [0, 0.25, 0.125, 0.5, 0.375, 0.1, 0.2, 0.3, 0.4, 0.625, 0.75, 0.05, 0.01];
const EXTREME_RATES = [0, 0.5, 0.5 - 2 ** -10, 0.25, 0.75 - 2 ** -14, 0.4375];

const kappa = ({ rhoPlus, rhoMinus }: NoisyScored): number => 1 - rhoPlus - rhoMinus;

function rightFactors(own: Rational, other: Rational): [Rational, Rational] {
  const correct = correction({ plus: own, minus: other });
  const factor = (unit: ByLabel): Rational => correct(unit).plus;
  return [factor({ plus: ONE, minus: ZERO }), factor({ plus: ZERO, minus: ONE })];
}

const corrected =
  (margin: MarginLoss, factors: Factors = rightFactors): LossOfRows<NoisyScored> =>
  (sample, guards) => {
    const [plus, minus] = [exactly(sample.rhoPlus), exactly(sample.rhoMinus)];
    const shrunk = (factor: Rational): Rational => factor.mul(kappa(sample) / (kappa(sample) + guards.divisor));
    const byLabel = [factors(minus, plus, 0).map(shrunk).reverse(), factors(plus, minus, 1).map(shrunk)];
    return ({ label, score }) => mixedLoss(margin, score, byLabel[label], guards);
  };

const overKappa =
  (factors: Factors): Factors =>
  (own, other, label) => {
    const [a, b] = factors(own, other, label).map((factor) => factor.div(own.add(other).complement()));
    return [a, b];
  };
const evenly = (rate: Rational): ReturnType<Factors> => rightFactors(rate, rate);

const WRONG: Readonly<Record<string, Factors>> = {
  'no correction is applied': () => [ONE, ZERO],
  'rhoPlus and rhoMinus are swapped': (own, other) => rightFactors(other, own),
  'matches if T is transposed: ℓ(−y) is weighted by the rate of −y, not of y': overKappa((_, other) => [
    other.complement(),
    other.neg(),
  ]),
  'ℓ(y) is weighted by 1 minus the rate of y, not of −y': overKappa((own) => [own.complement(), own.neg()]),
  'the other label’s loss is added, not subtracted': overKappa((own, other) => [other.complement(), own]),
  'rhoPlus is used for both classes': (own, other, label) => evenly(label ? own : other),
  'rhoMinus is used for both classes': (own, other, label) => evenly(label ? other : own),
  'the two rates are averaged': (own, other) => evenly(own.add(other).div(2)),
  'the division by 1 − rhoPlus − rhoMinus is missing': (own, other) => [other.complement(), own.neg()],
};

function variantsOf(conventions: Conventions): Variants<NoisyScored> {
  const margin = declaredLoss(conventions);
  const right = lossOf(corrected(margin), conventions);
  const wrong = {
    ...mapFields(WRONG, (factors) => lossOf(corrected(margin, factors), conventions)),
    'a negative result is clipped to 0': (sample: NoisyScored) =>
      mapEntries(right(sample), (entry) => (isNumber(entry) ? Math.max(0, toDouble(entry)) : entry)),
    ...marginVariants(conventions, (other) => lossOf(corrected(other), conventions)),
  };
  return { ...ofValues(wrong, conventions), ...reductionVariants(corrected(margin), conventions) };
}

const rate = perCall(({ precision }, tier) => doubles(precision, 0, 0.8, tier === 'extreme' ? EXTREME_RATES : RATES));

export const correctedLoss = defineKind({
  name: 'corrected-loss',
  inputs: { labels, scores: marginScores, rhoPlus: rate, rhoMinus: rate, weights, classWeights },
  conventions: MARGIN_CONVENTIONS,
  refusal: marginRefusal,
  common: LOSS_CONVENTIONS,
  meaning: `${FORMULA}, where ρ₊ is the rate at which positives flip`,
  claim: (conventions) => ({ id: 'ccn-corrected-loss', statement: `${FORMULA}, where ℓ is ${lossName(conventions)}` }),
  ...lossFormula((conventions) => corrected(declaredLoss(conventions))),
  admits: (sample) => kappa(sample) >= 1e-6,
  traits: (sample) => (kappa(sample) < LEAST_DETERMINANT ? ['nearly singular noise'] : []),
  magnitude: (sample, conventions) => lossMagnitude(sample, conventions) / kappa(sample) ** 2,
  variants: variantsOf,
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
