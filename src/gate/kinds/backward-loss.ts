import { type Matrix, solve, transpose } from '../../exact/matrix.ts';
import { ONE, ZERO } from '../../exact/rational.ts';
import { indices, sumOf } from '../../numeric/shares.ts';
import { type Answer, sizeOf } from '../contract/answer.ts';
import { FEW_CLASSES } from '../contract/classes.ts';
import { defineKind } from '../contract/formula.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { classWeights } from '../inputs/rows.ts';
import { doubleMatrix, type Mixer, mixerOf, transition, transposedDiagnosis } from '../inputs/transitions.ts';
import { classLossFormula, crossEntropyLoss, logitMagnitude, type NoisyLoss } from '../losses/class-loss.ts';

/** With a diagonal of 0.6 or more, each step takes off a third of the error. */
const JACOBI_STEPS = 96;

/** T⁻¹, found exactly, a column at a time. */
function exactInverse(matrix: Matrix): Matrix {
  const unit = (k: number): Matrix[number] => matrix.map((_, j) => (j === k ? ONE : ZERO));
  return transpose(matrix.map((_, k) => solve(matrix, unit(k))));
}

/** Solves x·T = q by Jacobi's method. With very many classes, T is one least entry and a few others in each row. */
function jacobi(transition: Matrix): Mixer {
  const matrix = doubleMatrix(transition);
  const floor = Math.min(...matrix.map((row) => Math.min(...row)));
  const others = matrix.flatMap((row, i) =>
    [...row.keys()].filter((k) => k !== i && row[k] > floor).map((k) => ({ i, k, rate: row[k] })),
  );
  return (targets) => {
    let x = targets;
    for (let step = 0; step < JACOBI_STEPS; step++) {
      const total = sumOf(x);
      const rest = targets.map((q, k) => q - floor * (total - x[k]));
      for (const { i, k, rate } of others) rest[k] -= x[i] * (rate - floor);
      const before = x;
      x = rest.map((each, k) => each / matrix[k][k]);
      if (x.every((each, k) => Math.abs(each - before[k]) < 1e-15)) break;
    }
    return x;
  };
}

/** Laws, guards and variants all need the same inverse, at the same rows. */
const inverses = new WeakMap<Matrix, Mixer>();

function inverseOf(transition: Matrix): Mixer {
  if (!inverses.has(transition)) {
    const isEasy = transition.length > 4 && transition.every((row, i) => row[i].ge(0.6));
    const mix = isEasy ? jacobi(transition) : mixerOf(exactInverse(transition));
    const known = new Map<unknown, readonly number[]>();
    inverses.set(transition, (targets) => {
      const key = targets.includes(1) ? targets.indexOf(1) : targets;
      return known.get(key) ?? (known.set(key, mix(targets)).get(key) as readonly number[]);
    });
  }
  return inverses.get(transition) as Mixer;
}

/** The cross-entropy against mixed targets. It has no value if some class has none, as a matrix product would find. */
const mixing =
  (mixer: (transition: Matrix) => Mixer, floor = -Infinity): NoisyLoss =>
  (sample, guards, conventions) => {
    const [mix, loss] = [mixer(sample.transition), crossEntropyLoss(sample, guards, conventions)];
    return (targets, logs) => {
      const { value, slopes } = loss(mix(targets), logs);
      return { value: logs.map(guards.inLog.log).includes(-Infinity) ? Number.NaN : Math.max(floor, value), slopes };
    };
  };

export const backwardLoss = defineKind({
  name: 'backward-loss',
  inputs: { ...CLASS_INPUTS, transition, classWeights },
  meaning: 'the mean of (T⁻¹ℓ)[label], where ℓ holds the cross-entropy of each class',
  claim: () => ({ id: 'multiclass-backward' }),
  ...classLossFormula(
    () => mixing(inverseOf),
    (conventions): Record<string, NoisyLoss> => ({
      'T is ignored': crossEntropyLoss,
      [transposedDiagnosis(conventions)]: mixing((matrix) => inverseOf(transpose(matrix))),
      'T is used in place of its inverse': mixing(mixerOf),
      'negative losses are clipped to 0': mixing(inverseOf, 0),
      'negative entries of T⁻¹ are clipped to 0': mixing(
        (matrix) => (q) => inverseOf(matrix)(q).map((x) => Math.max(0, x)),
      ),
    }),
  ),
  // A computed inverse is off by about ε·‖T⁻¹‖². Many classes never have nearly singular noise.
  magnitude(sample, conventions) {
    const all = indices(sample.classes);
    const inverse = (): Answer => all.map((i) => inverseOf(sample.transition)(all.map((k) => Number(k === i))));
    return logitMagnitude(sample, conventions) * (sample.classes > FEW_CLASSES ? 2 : sizeOf(inverse())) ** 2;
  },
  // The loss of a masked class would count too, and outweigh all the rest.
  lacks: ['maskedLogit'],
  starter: {
    typescript: `// Gauss–Jordan elimination turns [T I] into [I T⁻¹].
let system = transition.map((t, i) => [...t, ...t.map((_, k) => Number(k === i))]);
for (const k of transition.keys()) {
  const pivot = system[k].map((value) => value / system[k][k]);
  system = system.map((t, j) => (j === k ? pivot : t.map((value, c) => value - t[k] * pivot[c])));
}
const losses = logits.map((row, i) => {
  const peak = Math.max(...row);
  const normaliser = Math.log(row.reduce((sum, z) => sum + Math.exp(z - peak), 0));
  return row.reduce((sum, z, k) => sum + system[labels[i]][row.length + k] * (peak - z + normaliser), 0);
});
return losses.reduce((sum, loss) => sum + loss) / losses.length;`,
    python: `# Gauss-Jordan elimination turns [T I] into [I T^-1].
system = [t + [float(k == i) for k in range(len(t))] for i, t in enumerate(transition)]
for k in range(len(system)):
    pivot = [value / system[k][k] for value in system[k]]
    system = [pivot if j == k else [a - t[k] * b for a, b in zip(t, pivot)] for j, t in enumerate(system)]
total = 0
for label, row in zip(labels, logits):
    peak = max(row)
    normaliser = math.log(sum(math.exp(z - peak) for z in row))
    total += sum(share * (peak - z + normaliser) for share, z in zip(system[label][len(row) :], row))
return total / len(labels)`,
  },
});
