import type { Rational } from '../../exact/rational.ts';
import { auc, type TieRule } from '../../model/auc.ts';
import { empirical } from '../../model/distribution.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import { defineKind } from '../contract/formula.ts';
import { perRow } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import { positionTraits } from '../contract/tiers.ts';
import { totalWeight, weightOf, withRows } from '../contract/weighted-rows.ts';
import { exactly, positions } from '../inputs/numbers.ts';
import { carryingWeight, classWeights, labels, weights } from '../inputs/rows.ts';
import type { Scored } from '../losses/margin.ts';

function areaOf({ rows }: Scored, ties?: TieRule): Rational {
  const kept = carryingWeight(rows);
  const [scores, masses] = [kept.map(({ score }) => exactly(score)), kept.map((row) => exactly(weightOf(row)))];
  return auc(scores, empirical({ labels: kept.map(({ label }) => label), weights: masses }), ties);
}

const rescored = (change: (score: number, row: number) => number) => (sample: Scored) =>
  areaOf(withRows(sample, ({ score }, i) => ({ score: change(score, i) })));

const classSizes = ({ rows }: Scored): number[] =>
  [1, 0].map((wanted) => totalWeight(rows.filter(({ label }) => label === wanted)));

function overflowing(sample: Scored): number {
  const pairs = classSizes(sample).reduce((a, b) => a * b);
  return (areaOf(sample).toNumber() * pairs) / (pairs < 2 ** 31 ? pairs : pairs | 0);
}

const strictly = (sample: Scored): Rational => areaOf(sample, { strict: true });
const { fround } = Math;

const VARIANTS: Variants<Scored> = {
  'ties count 0, not ½': strictly,
  'ties count 1, not ½': (sample) => areaOf(sample).mul(2).sub(strictly(sample)),
  'ties are broken by row order: one ROC point a row, not a score': rescored((score, row) => score - row * 1e-6),
  'ties are broken by row order: each row has a rank of its own': rescored((score, row) => score + row * 1e-6),
  'this is 1 − AUC: the classes, or the order, are reversed': (sample) => areaOf(sample).complement(),
  'an AUC below ½ is mirrored': (sample) => areaOf(sample).max(areaOf(sample).complement()),
  'this is the Gini coefficient, 2·AUC − 1': (sample) => areaOf(sample).mul(2).sub(1),
  'scores are clipped to [0, 1]': rescored((score) => Math.min(1, Math.max(0, score))),
  'scores are cut at 0 into predictions': rescored((score) => Number(score > 0)),
  'scores are cut at ½ into predictions': rescored((score) => Number(score > 0.5)),
  'scores are rounded to 2 decimals': rescored((score) => Math.round(score * 100)),
  'close scores are treated as tied': rescored((score) => Math.round(score * 1e6)),
  'scores are rounded to float32': rescored(fround),
  'scores pass through a float32 sigmoid, which saturates': rescored((score) => fround(sigmoid(score))),
  'scores pass through a sigmoid in float32, which saturates': rescored((score) =>
    fround(1 / fround(1 + fround(Math.exp(-score)))),
  ),
  'scores pass through a sigmoid, which saturates': rescored(sigmoid),
  'positives × negatives overflows 32 bits': overflowing,
};

export const aucKind = defineKind({
  name: 'auc',
  inputs: { labels, scores: perRow('score', positions, { traits: positionTraits }), weights, classWeights },
  result: ['number', 'number'],
  countsHits: true,
  tiers: ['ordinary', 'extreme'],
  meaning: 'the share of (positive, negative) pairs in order, a tie counting ½',
  claim: () => ({ id: 'auc-pairs' }),
  right: (sample) => areaOf(sample),
  withEpsilon(sample, epsilon) {
    const [area, [p, n]] = [areaOf(sample).toNumber(), classSizes(sample)];
    return [p * n + epsilon, (p + epsilon) * (n + epsilon)].map((pairs) => (area * p * n) / pairs);
  },
  variants: () => VARIANTS,
  starter: {
    typescript: 'return auc(labels, scores);',
    imports: 'auc',
    python: `# At each score, the number of negatives and of positives.
counts = {score: [0, 0] for score in scores}
for label, score in zip(labels, scores):
    counts[score][label] += 1
credit = below = 0
for _, (negatives, positives) in sorted(counts.items()):
    credit += positives * (below + negatives / 2)
    below += negatives
return credit / (below * (len(labels) - below))`,
  },
});
