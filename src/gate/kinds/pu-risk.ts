import { type Answer, type RightNumber, toDouble } from '../contract/answer.ts';
import { allowance, type Conventions, meant } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perCall } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import { TIERS } from '../contract/tiers.ts';
import { ownWeight, totalWeight } from '../contract/weighted-rows.ts';
import { doubles } from '../inputs/numbers.ts';
import { labels } from '../inputs/rows.ts';
import { type Guards, guardsWith, UNGUARDED } from '../losses/guards.ts';
import {
  declaredLoss,
  lossMagnitude,
  lossName,
  MARGIN_CONVENTIONS,
  marginScores,
  marginVariants,
  mixedLoss,
  type Scored,
} from '../losses/margin.ts';
import { combination, offKinks, weightedMean } from '../losses/reduction.ts';
import { gradientVariants, ofValues } from '../losses/wrong-reductions.ts';

type PartlyLabelled = Scored & { readonly prior: number };
type ScoredRow = Scored['rows'][number];

const PRIORS = [0.5, 0.25, 0.75, 0.125, 0.875, 0.4, 0.1, 0.3, 0.9, 0.05];

const isPositive = ({ label }: ScoredRow): boolean => label === 1;
const inU = (row: ScoredRow, { sampling }: Conventions): boolean => sampling === 'single' || !isPositive(row);
const setsOf = ({ rows }: Scored, conventions: Conventions): ScoredRow[][] => [
  rows.filter(isPositive),
  rows.filter((row) => inU(row, conventions)),
];

/** The means that the risk is made of: of ℓ(s) and of ℓ(−s) over P, and of ℓ(−s) over U. */
function meansOf(sample: Scored, conventions: Conventions, guards: Guards): RightNumber[] {
  const [[p, u], margin] = [setsOf(sample, conventions), declaredLoss(conventions)];
  function mean(rows: readonly ScoredRow[], side: number): RightNumber {
    const plain = weightedMean(rows, ({ score }) => margin(side, score, guards).value);
    return guards.divisor > 0 ? toDouble(plain) / (1 + guards.divisor / totalWeight(rows)) : plain;
  }
  return [mean(p, 1), mean(p, -1), mean(u, -1)];
}

function riskOf(sample: PartlyLabelled, conventions: Conventions, guards = UNGUARDED): Answer {
  const [{ prior }, { nonNegative }, margin] = [sample, conventions, declaredLoss(conventions)];
  const [positive, flipped, unlabelled] = meansOf(sample, conventions, guards);
  const negative = combination([1, -prior], [unlabelled, flipped]);
  const counts = Number(!nonNegative || toDouble(negative) > 0);
  const value = combination([prior, counts], [positive, negative]);
  if (!conventions.gradient) return value;

  const atKink = nonNegative && Math.abs(toDouble(negative)) <= allowance(toDouble(unlabelled), conventions);
  const [p, u] = setsOf(sample, conventions).map((rows) => totalWeight(rows) + guards.divisor);
  const gradient = sample.rows.map((row) => {
    const [inP, rest] = [isPositive(row) ? prior / p : 0, inU(row, conventions) ? 1 / u : 0];
    const factors = [inP, counts * (rest - inP)].map((factor) => factor * ownWeight(row));
    return atKink ? null : mixedLoss(margin, row.score, factors, guards).gradient;
  });
  return { value, gradient };
}

function variantsOf(conventions: Conventions): Variants<PartlyLabelled> {
  const [{ nonNegative }, right] = [conventions, (sample: PartlyLabelled) => riskOf(sample, conventions)];
  const clamp = (negative: number): number => (nonNegative ? Math.max(0, negative) : negative);
  /** `mix` gets the prior, the three means, and the shares of the rows that P and U have. */
  const mixed = (mix: (prior: number, means: number[], shares: number[]) => number) => (sample: PartlyLabelled) => {
    const shares = setsOf(sample, conventions).map((rows) => totalWeight(rows) / totalWeight(sample.rows));
    return mix(sample.prior, meansOf(sample, conventions, UNGUARDED).map(toDouble), shares);
  };
  const atZero = toDouble(declaredLoss(conventions)(1, 0, UNGUARDED).value);
  const wrong: Variants<PartlyLabelled> = {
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
    ...marginVariants(right, conventions),
  };
  return { ...gradientVariants(right, conventions), ...ofValues(wrong, conventions) };
}

const FORMULA = 'prior·mean_P ℓ(s) + N, where N = mean_U ℓ(−s) − prior·mean_P ℓ(−s)';

export const puRisk = defineKind({
  name: 'pu-risk',
  inputs: { labels, scores: marginScores, prior: perCall(({ precision }) => doubles(precision, 0.05, 0.95, PRIORS)) },
  result: ['loss', 'risk'],
  conventions: {
    ...MARGIN_CONVENTIONS,
    nonNegative: meant([false, true], 'it differs in whether N is clipped at 0'),
    sampling: meant(['case-control', 'single'], 'it takes other rows as U'),
  },
  lacks: ['reduction'],
  tiers: ({ sampling }) => (sampling === 'single' ? TIERS : ['ordinary', 'extreme']),
  weighsRows: true,
  nudged: offKinks,
  meaning: FORMULA,
  claim: ({ nonNegative, sampling, ...conventions }) => ({
    id: nonNegative ? 'pu-risk-non-negative' : 'pu-risk',
    statement: `${nonNegative ? FORMULA.replace('+ N', '+ max(N, 0)') : FORMULA}, P is the labelled rows, U is ${sampling === 'single' ? 'all rows' : 'the others'}, and ℓ is ${lossName(conventions)}`,
  }),
  right: riskOf,
  withEpsilon: (sample, epsilon, conventions) => guardsWith(epsilon).map((each) => riskOf(sample, conventions, each)),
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
