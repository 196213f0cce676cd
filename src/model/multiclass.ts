// K classes, numbered from 0.
import { type Matrix, solve } from '../exact/matrix.ts';
import type { Rational, RationalLike } from '../exact/rational.ts';
import { combine, dot, scale, sum } from '../exact/vector.ts';
import { readList, readNumber, readPositive, readProbability, readRows, requireTotalOne } from './fields.ts';

type Rows = readonly (readonly RationalLike[])[];

export interface MulticlassDistribution {
  /** P(x, k) for each atom x and class k. */
  readonly joint: Matrix;
}

function readStochastic(rows: Rows, field: string, length?: number): Rational[][] {
  const matrix = readRows(rows, field, readProbability, length);
  for (const [i, row] of matrix.entries()) requireTotalOne(row, `${field}[${i}]`);
  return matrix;
}

/** `eta[i][k]` is P(Y = k | atom i). */
export function multiclassDistribution(atoms: { mass: readonly RationalLike[]; eta: Rows }): MulticlassDistribution {
  const mass = readList(atoms.mass, 'mass', readPositive);
  requireTotalOne(mass, 'mass');
  return { joint: readStochastic(atoms.eta, 'eta', mass.length).map((row, i) => scale(row, mass[i])) };
}

/** A transition matrix: T[i][j] = P(noisy label j | true label i). */
export function transitionMatrix(rows: Rows): Matrix {
  const matrix = readStochastic(rows, 'transition');
  if (matrix.length !== matrix[0].length) {
    throw new RangeError(`transition must be square, not ${matrix.length} × ${matrix[0].length}`);
  }
  return matrix;
}

/** Each label flips with probability ρ, to each other class alike. */
export function uniformTransition(classes: number, rho: RationalLike): Matrix {
  if (!Number.isInteger(classes) || classes < 2) throw new RangeError(`classes must be 2, 3, …, not ${classes}`);
  const rate = readProbability(rho, 'rho');
  const labels = [...Array(classes).keys()];
  return labels.map((i) => labels.map((j) => (i === j ? rate.complement() : rate.div(classes - 1))));
}

/** Moves the share T[i][j] of each mass P(x, i) to (x, j). */
export function corruptMulticlass(clean: MulticlassDistribution, transition: Rows): MulticlassDistribution {
  const matrix = transitionMatrix(transition);
  const classes = clean.joint[0].length;
  if (matrix.length !== classes)
    throw new RangeError(`transition has ${matrix.length} classes, but the distribution has ${classes}`);
  return { joint: clean.joint.map((joint) => combine(joint, matrix)) };
}

/** E[ℓ(Y, X)], where `losses[i][k]` is the loss at atom i if its label is k. */
export function multiclassRisk(losses: Rows, on: MulticlassDistribution): Rational {
  return sum(readRows(losses, 'losses', readNumber, on.joint.length).map((row, i) => dot(on.joint[i], row)));
}

/** T⁻¹ℓ, for the losses of one atom by label. Throws `UndefinedError` if T is singular. */
export function backwardCorrected(losses: readonly RationalLike[], transition: Rows): Rational[] {
  const matrix = transitionMatrix(transition);
  return solve(matrix, readList(losses, 'losses', readNumber, matrix.length), 'transition');
}
