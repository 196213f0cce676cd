import { lists, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import type { Matrix } from '../../exact/matrix.ts';
import { HALF, ONE, type Rational, rational } from '../../exact/rational.ts';
import { scale, sum } from '../../exact/vector.ts';
import { columnsOf, indices } from '../../numeric/shares.ts';
import { FEW_CLASSES } from '../contract/classes.ts';
import type { Conventions } from '../contract/conventions.ts';
import { perCall } from '../contract/input.ts';
import type { Tier } from '../contract/tiers.ts';
import { exactly, numbers } from './numbers.ts';

const GREATEST_FLIP = rational(2, 5);

function halvedTo(flips: readonly number[], greatest: Rational): readonly Rational[] {
  let rates = flips.map(exactly);
  while (sum(rates).gt(greatest)) rates = scale(rates, HALF);
  return rates;
}

/** Row i of T from its other entries, halved until the diagonal entry is at least 0.6. */
function rowOf(flips: readonly number[], i: number): Rational[] {
  const others = halvedTo(flips, GREATEST_FLIP);
  return others.toSpliced(i, 0, sum(others).complement());
}

/** share·T + (1 − share)·U, where every row of U is (½, ¼, …): singular in the limit, and exact in binary. */
function nearlySingular(matrix: Matrix, share: Rational): Matrix {
  const common = (j: number): Rational => HALF.pow(Math.min(j + 1, matrix.length - 1));
  return matrix.map((row) => row.map((entry, j) => entry.mul(share).add(common(j).mul(share.complement()))));
}

/** Each class flips to the next and to one far off, at rates that repeat down the rows, and a little to all alike. */
function manyClassTransitions(flip: Domain<number>, classes: number): Domain<Matrix> {
  const drawn = record({ even: oneOf([0, 0.125]), flips: lists(tuples(flip, 2), { min: 1, max: 5 }) });
  return drawn.map(({ even, flips }) => {
    // A power of 2 keeps each row's sum exact in float32.
    const floor = rational(even).div(2 ** Math.ceil(Math.log2(classes)));
    const rates = flips.map((pair) => halvedTo(pair, GREATEST_FLIP.sub(even)));
    return indices(classes).map((i) => {
      const [[near, far], row] = [rates[i % rates.length], Array<Rational>(classes).fill(floor)];
      row[(i + 1) % classes] = floor.add(near);
      row[(i + (classes >> 1)) % classes] = floor.add(far);
      row[i] = sum([floor.mul(classes - 1), near, far]).complement();
      return row;
    });
  });
}

/** Transition matrices, by rows. They are asymmetric as a rule, and often hold zeros. */
export function transitions({ precision }: Conventions, tier: Tier, classes: number): Domain<Matrix> {
  const parts = precision !== 'float64' ? 64 : 200;
  const flip = numbers(precision, {
    min: 0,
    max: 0.4,
    simplest: [0, 0.25, 0.125, 0.375, 0.1, 0.2, 0.4, 0.3, 0.0625, 0.05, 0.01],
    other: (source) => source.int(0, Math.floor(0.4 * parts)) / parts,
  });
  if (classes > FEW_CLASSES) return manyClassTransitions(flip, classes);
  const flips = tuples(tuples(flip, classes - 1), classes).map((rows): Matrix => rows.map(rowOf));
  if (tier !== 'extreme') return flips;
  const halvings = oneOf(precision !== 'float64' ? [0, 4, 8] : [0, 8, 16]);
  return record({ flips, halvings }).map(({ flips, halvings }) => nearlySingular(flips, HALF.pow(halvings)));
}

/** Each call of a case needs the same doubles, and with 1,000 classes they are most of its cost. */
const converted = new WeakMap<Matrix, number[][]>();

export function doubleMatrix(matrix: Matrix): number[][] {
  const doubles = converted.get(matrix) ?? matrix.map((row) => row.map((entry) => entry.toNumber()));
  converted.set(matrix, doubles);
  return doubles;
}

/** q ↦ q·M, for some matrix M. */
export type Mixer = (q: readonly number[]) => readonly number[];

export function mixerOf(exact: Matrix): Mixer {
  const [matrix, zeros] = [doubleMatrix(exact), exact.map(() => 0)];
  return (q) => q.reduce((sum, share, i) => (share ? sum.map((each, k) => each + share * matrix[i][k]) : sum), zeros);
}

/** T as the subject has it. */
export const oriented = <T>(
  matrix: readonly (readonly T[])[],
  { transition }: Conventions,
): readonly (readonly T[])[] => (transition === 'columns' ? columnsOf(matrix) : matrix);

export const transition = perCall(transitions, {
  given: (matrix, conventions) => oriented(doubleMatrix(matrix), conventions),
  traits: (matrix) => (matrix.some((row, i) => row[i].lt(ONE.sub(GREATEST_FLIP))) ? ['nearly singular noise'] : []),
});

export function transposedDiagnosis(conventions: Conventions): string {
  const other = conventions.transition === 'rows' ? 'columns' : 'rows';
  return `matches if T is transposed (if that is meant, declare transition: "${other}")`;
}
