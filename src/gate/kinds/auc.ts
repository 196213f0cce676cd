import { record } from '../../domains/compose.ts';
import type { Rational } from '../../exact/rational.ts';
import { auc, type TieRule } from '../../model/auc.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import { exactly, labels, positions } from '../inputs/numbers.ts';
import { carryingWeight, distributionOf, rowsOf } from '../inputs/rows.ts';
import { type Scored, scoredCall } from '../inputs/scored-rows.ts';
import { FORMULA_RUNS, formulaSearches, type Variants } from '../kind/formula.ts';
import type { Kind } from '../kind/kind.ts';
import { classTraits, positionTraits, TIERS } from '../kind/tiers.ts';

function areaOf({ rows }: Scored, ties?: TieRule): Rational {
  const kept = carryingWeight(rows);
  return auc(
    kept.map(({ score }) => exactly(score)),
    distributionOf(kept),
    ties,
  );
}

const rescored =
  (change: (score: number, row: number) => number) =>
  ({ rows }: Scored): Rational =>
    areaOf({ rows: rows.map((row, i) => ({ ...row, score: change(row.score, i) })) });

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
};

export const aucKind: Kind = {
  name: 'auc',
  weighted: true,
  runs: FORMULA_RUNS,
  claim: () => ({ id: 'auc-optimal', statement: 'the share of (positive, negative) pairs in order, a tie counting ½' }),
  searches: (conventions, runs) =>
    formulaSearches<Scored>(
      {
        tiers: conventions.weights ? TIERS : ['ordinary', 'extreme'],
        samples: (tier) =>
          record({
            rows: rowsOf({ label: labels(2), score: positions(conventions.precision, tier) }, conventions, tier, 2),
          }),
        traits: ({ rows }) => [
          ...classTraits(
            rows.map(({ label }) => label),
            2,
          ),
          ...positionTraits(rows.map(({ score }) => score)),
        ],
        call: (sample) => scoredCall(sample, conventions),
        right: (sample) => areaOf(sample),
        variants: VARIANTS,
      },
      conventions,
      runs,
    ),
  starter: {
    inputs: ['labels', 'scores'],
    typescript: `const positives = scores.filter((_, i) => labels[i] === 1);
const negatives = scores.filter((_, i) => labels[i] === 0);
let credit = 0;
for (const p of positives) for (const n of negatives) credit += p > n ? 1 : p === n ? 0.5 : 0;
return credit / (positives.length * negatives.length);`,
    python: `positives = [s for y, s in zip(labels, scores) if y == 1]
negatives = [s for y, s in zip(labels, scores) if y == 0]
credit = sum((p > n) + (p == n) / 2 for p in positives for n in negatives)
return credit / (len(positives) * len(negatives))`,
  },
};
