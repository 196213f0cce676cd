import { type Answer, type RightNumber, toDouble } from '../contract/answer.ts';
import { allowance, type Conventions, choice } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perCall } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import { copiesOf, totalWeight, weightOf } from '../contract/samples.ts';
import { TIERS } from '../contract/tiers.ts';
import { doubles, exactly } from '../inputs/numbers.ts';
import { labels } from '../inputs/rows.ts';
import { type Guards, guardsWith, UNGUARDED } from '../losses/guards.ts';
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
  type ScoredRow,
} from '../losses/margin.ts';
import {
  combination,
  gradientVariants,
  offKinks,
  ofValues,
  RISK_CONVENTIONS,
  weightedMean,
} from '../losses/reduction.ts';

interface PartlyLabelled extends Scored {
  readonly prior: number;
}

/** The means that the risk is made of: of ℓ(s) and of ℓ(−s) over P, and of ℓ(−s) over U. */
type Means = Readonly<Record<'positive' | 'flipped' | 'unlabelled', RightNumber>>;

const PRIORS = [0.5, 0.25, 0.75, 0.125, 0.875, 0.4, 0.1, 0.3, 0.9, 0.05];

const isPositive = ({ label }: ScoredRow): boolean => label === 1;
const inU = (row: ScoredRow, { sampling }: Conventions): boolean => sampling === 'single' || !isPositive(row);
const setsOf = ({ rows }: Scored, conventions: Conventions): ScoredRow[][] => [
  rows.filter(isPositive),
  rows.filter((row) => inU(row, conventions)),
];

function meansOf(sample: Scored, conventions: Conventions, margin: MarginLoss, guards: Guards): Means {
  const [p, u] = setsOf(sample, conventions);
  function mean(rows: readonly ScoredRow[], side: number): RightNumber {
    const plain = weightedMean(rows, ({ score }) => margin(side, score, guards).value);
    return guards.divisor > 0 ? toDouble(plain) / (1 + guards.divisor / totalWeight(rows)) : plain;
  }
  return { positive: mean(p, 1), flipped: mean(p, -1), unlabelled: mean(u, -1) };
}

const riskOf =
  (conventions: Conventions, margin = declaredLoss(conventions), guards = UNGUARDED) =>
  (sample: PartlyLabelled): Answer => {
    const { prior } = sample;
    const { positive, flipped, unlabelled } = meansOf(sample, conventions, margin, guards);
    const negative = combination([
      [1, unlabelled],
      [exactly(prior).neg(), flipped],
    ]);
    const counts = Number(!conventions.nonNegative || toDouble(negative) > 0);
    const value = combination([
      [prior, positive],
      [counts, negative],
    ]);
    if (!conventions.gradient) return value;

    const atKink =
      conventions.nonNegative && Math.abs(toDouble(negative)) <= allowance(toDouble(unlabelled), conventions);
    const [p, u] = setsOf(sample, conventions).map((rows) => totalWeight(rows) + guards.divisor);
    const gradient = sample.rows.map((row) => {
      const own = weightOf(row) / copiesOf(row);
      const [inP, rest] = [isPositive(row) ? (own * prior) / p : 0, inU(row, conventions) ? own / u : 0];
      const factors = [inP, counts * (rest - inP)];
      return atKink ? null : mixedLoss(margin, row.score, factors, guards).gradient;
    });
    return { value, gradient };
  };

function variantsOf(conventions: Conventions): Variants<PartlyLabelled> {
  const { nonNegative, sampling } = conventions;
  const other = sampling === 'single' ? 'case-control' : 'single';
  const margin = declaredLoss(conventions);
  const right = riskOf(conventions);
  const clamp = (negative: number): number => (nonNegative ? Math.max(0, negative) : negative);
  /** `mix` gets the prior, the three means, and the shares of the rows that P and U have. */
  const mixed = (mix: (prior: number, means: number[], shares: number[]) => number) => (sample: PartlyLabelled) => {
    const means = Object.values(meansOf(sample, conventions, margin, UNGUARDED)).map(toDouble);
    return mix(
      sample.prior,
      means,
      setsOf(sample, conventions).map((rows) => totalWeight(rows) / totalWeight(sample.rows)),
    );
  };
  const atZero = toDouble(margin(1, 0, UNGUARDED).value);
  const wrong: Variants<PartlyLabelled> = {
    [`N is ${nonNegative ? 'not ' : ''}clipped at 0 (if that is meant, declare nonNegative: ${!nonNegative})`]: riskOf({
      ...conventions,
      nonNegative: !nonNegative,
    }),
    [`U is ${other === 'single' ? 'all the rows' : 'the unlabelled rows only'} (if that is meant, declare sampling: "${other}")`]:
      riskOf({ ...conventions, sampling: other }),
    'the mask multiplies the score, not the loss, so each other row adds ℓ(0)': mixed((prior, [a, b, c], [p, u]) => {
      const [inP, inU] = [p, u].map((share) => (atZero * (1 - share)) / share);
      return prior * (a + inP) + clamp(c + inU - prior * (b + inP));
    }),
    'the mask multiplies the score, not the loss, and means are over all rows': mixed((prior, [a, b, c], [p, u]) => {
      const diluted = (mean: number, share: number): number => share * mean + (1 - share) * atZero;
      return prior * diluted(a, p) + clamp(diluted(c, u) - prior * diluted(b, p));
    }),
    'each sum is divided by all the rows, not by those of P or U': mixed(
      (prior, [a, b, c], [p, u]) => prior * p * a + clamp(u * c - prior * p * b),
    ),
    'the whole risk is clipped at 0, not N': mixed((prior, [a, b, c]) => Math.max(0, prior * (a - b) + c)),
    'a negative N counts as |N|': mixed((prior, [a, b, c]) => prior * a + Math.abs(c - prior * b)),
    'where N is negative the result is −N, which is a step of training and not the risk': mixed((prior, [a, b, c]) =>
      c < prior * b ? prior * b - c : prior * (a - b) + c,
    ),
    'the unlabelled rows are taken as negatives: nothing is subtracted': mixed((prior, [a, , c]) => prior * a + c),
    'the positives’ part of N is added, not subtracted': mixed((prior, [a, b, c]) => prior * (a + b) + c),
    'the prior is 1 − prior': (sample) => right({ ...sample, prior: 1 - sample.prior }),
    'the prior is taken from the share of labelled rows': mixed((_, [a, b, c], [p]) => p * a + clamp(c - p * b)),
    ...marginVariants<PartlyLabelled>(conventions, (each) => riskOf(conventions, each)),
  };
  return { ...gradientVariants(right, conventions), ...ofValues(wrong, conventions) };
}

const FORMULA = 'prior·mean_P ℓ(s) + N, where N = mean_U ℓ(−s) − prior·mean_P ℓ(−s)';

export const puRisk = defineKind({
  name: 'pu-risk',
  inputs: { labels, scores: marginScores, prior: perCall(({ precision }) => doubles(precision, 0.05, 0.95, PRIORS)) },
  result: ['loss', 'risk'],
  refusal: marginRefusal,
  conventions: {
    ...MARGIN_CONVENTIONS,
    nonNegative: choice([false, true]),
    sampling: choice(['case-control', 'single']),
  },
  common: RISK_CONVENTIONS,
  tiers: ({ sampling }) => (sampling === 'single' ? TIERS : ['ordinary', 'extreme']),
  weighsRows: true,
  nudged: offKinks,
  meaning: FORMULA,
  claim: ({ nonNegative, sampling, ...conventions }) => ({
    id: nonNegative ? 'pu-risk-non-negative' : 'pu-risk',
    statement: `${nonNegative ? FORMULA.replace('+ N', '+ max(N, 0)') : FORMULA}, P is the labelled rows, U is ${sampling === 'single' ? 'all rows' : 'the others'}, and ℓ is ${lossName(conventions)}`,
  }),
  right: (sample, conventions) => riskOf(conventions)(sample),
  withEpsilon: (sample, epsilon, conventions) =>
    guardsWith(epsilon).map((guards) => riskOf(conventions, declaredLoss(conventions), guards)(sample)),
  magnitude: (sample, conventions) => lossMagnitude(sample, { ...conventions, reduction: 'none' }),
  variants: variantsOf,
  starter: {
    conventions: { loss: 'sigmoid', nonNegative: true },
    typescript: `const meanLoss = (label: number, side: number) => {
  const chosen = scores.filter((_, i) => labels[i] === label);
  return chosen.reduce((sum, score) => sum + 1 / (1 + Math.exp(side * score)), 0) / chosen.length;
};
return prior * meanLoss(1, 1) + Math.max(0, meanLoss(0, -1) - prior * meanLoss(1, -1));`,
    python: `def mean_loss(label, side):
    chosen = [s for y, s in zip(labels, scores) if y == label]
    return sum((1 - math.tanh(side * s / 2)) / 2 for s in chosen) / len(chosen)

return prior * mean_loss(1, 1) + max(0, mean_loss(0, -1) - prior * mean_loss(1, -1))`,
  },
});
