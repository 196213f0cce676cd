import { type Matrix, transpose } from '../../exact/matrix.ts';
import { backwardCorrected } from '../../model/multiclass.ts';
import {
  crossEntropies,
  logitMagnitude,
  logits,
  logitVariants,
  meanCrossEntropy,
  type NoisyLogits,
} from '../inputs/logits.ts';
import { labels, weightedMean, weights } from '../inputs/rows.ts';
import { doubleMatrix, transition, transposedDiagnosis } from '../inputs/transitions.ts';
import { defineKind } from '../kind/formula.ts';
import { TIERS } from '../kind/tiers.ts';

/** T⁻¹, exactly. The correction is linear, so its columns are the corrections of the unit losses. */
function inverse(transition: Matrix): Matrix {
  const unit = (k: number): number[] => transition.map((_, j) => Number(j === k));
  return transpose(transition.map((_, k) => backwardCorrected(unit(k), transition)));
}

/** The mean of (M·ℓ)[label]. */
function meanMixed({ rows }: NoisyLogits, mixing: Matrix, floor = Number.NEGATIVE_INFINITY): number {
  const matrix = doubleMatrix(mixing);
  return weightedMean(rows, ({ label, logits }) =>
    Math.max(
      floor,
      crossEntropies(logits).reduce((total, loss, k) => total + matrix[label][k] * loss, 0),
    ),
  );
}

const right = (sample: NoisyLogits): number => meanMixed(sample, inverse(sample.transition));

export const backwardLoss = defineKind({
  name: 'backward-loss',
  inputs: { labels, logits, transition, weights },
  result: ['number', 'mean loss'],
  multiclass: true,
  tiers: TIERS,
  meaning: 'the mean of (T⁻¹ℓ)[label], where ℓ holds the cross-entropy of each class',
  claim: () => ({ id: 'multiclass-backward' }),
  right,
  // A computed inverse is off by about ε·‖T⁻¹‖².
  magnitude: (sample) =>
    logitMagnitude(sample) * Math.max(...doubleMatrix(inverse(sample.transition)).flat().map(Math.abs)) ** 2,
  variants: (conventions) => ({
    'T is ignored': meanCrossEntropy,
    [transposedDiagnosis(conventions)]: (sample) => meanMixed(sample, transpose(inverse(sample.transition))),
    'T is used in place of its inverse': (sample) => meanMixed(sample, sample.transition),
    'negative losses are clipped to 0': (sample) => meanMixed(sample, inverse(sample.transition), 0),
    'negative entries of T⁻¹ are clipped to 0': (sample) =>
      meanMixed(
        sample,
        inverse(sample.transition).map((row) => row.map((entry) => entry.max(0))),
      ),
    ...logitVariants(right),
  }),
  starter: {
    typescript: `const losses = logits.map((row, i) => {
  const peak = Math.max(...row);
  const normaliser = Math.log(row.reduce((sum, z) => sum + Math.exp(z - peak), 0));
  // Solve T·x = ℓ by Gauss–Jordan elimination.
  let system = transition.map((t, k) => [...t, peak - row[k] + normaliser]);
  for (const k of row.keys()) {
    const pivot = system[k].map((value) => value / system[k][k]);
    system = system.map((t, j) => (j === k ? pivot : t.map((value, c) => value - t[k] * pivot[c])));
  }
  return system[labels[i]][row.length];
});
return losses.reduce((sum, loss) => sum + loss) / losses.length;`,
    python: `total = 0
for label, row in zip(labels, logits):
    peak = max(row)
    normaliser = math.log(sum(math.exp(z - peak) for z in row))
    # Solve T x = losses by Gauss-Jordan elimination.
    system = [t + [peak - z + normaliser] for t, z in zip(transition, row)]
    for k in range(len(row)):
        pivot = [value / system[k][k] for value in system[k]]
        system = [pivot if j == k else [a - t[k] * b for a, b in zip(t, pivot)] for j, t in enumerate(system)]
    total += system[label][-1]
return total / len(labels)`,
  },
});
