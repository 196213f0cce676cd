// K classes, numbered from 0.
import { type Matrix, solve } from '../exact/matrix.ts';
import { ONE, type Rational, type RationalLike } from '../exact/rational.ts';
import { combine, dot, scale, sum, type Vector } from '../exact/vector.ts';
import { readList, readNumber, readPositive, readProbability, readRows, requireTotalOne } from './fields.ts';

type Rows = readonly (readonly RationalLike[])[];

export class MulticlassDistribution {
  /** P(x, k) for each atom x and class k. Everything else follows from these. */
  readonly joint: Matrix;
  #mass: Vector | undefined;
  #eta: Matrix | undefined;

  constructor(joint: Matrix) {
    this.joint = joint;
  }

  get mass(): Vector {
    this.#mass ??= this.joint.map((row) => sum(row));
    return this.#mass;
  }

  /** P(Y = k | atom i), at `eta[i][k]`. */
  get eta(): Matrix {
    this.#eta ??= this.joint.map((row) => scale(row, ONE.div(sum(row))));
    return this.#eta;
  }
}

type Joint = Pick<MulticlassDistribution, 'joint'>;

function readStochastic(rows: Rows, field: string, length?: number): Rational[][] {
  const matrix = readRows(rows, field, readProbability, length);
  for (const [i, row] of matrix.entries()) requireTotalOne(row, `${field}[${i}]`);
  return matrix;
}

/** `eta[i][k]` is P(Y = k | atom i). */
export function multiclassDistribution(atoms: { mass: readonly RationalLike[]; eta: Rows }): MulticlassDistribution {
  const mass = readList(atoms.mass, 'mass', readPositive);
  requireTotalOne(mass, 'mass');
  return new MulticlassDistribution(readStochastic(atoms.eta, 'eta', mass.length).map((row, i) => scale(row, mass[i])));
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
export function corruptMulticlass(clean: Joint, transition: Rows): MulticlassDistribution {
  const matrix = transitionMatrix(transition);
  const classes = clean.joint[0].length;
  if (matrix.length !== classes)
    throw new RangeError(`transition has ${matrix.length} classes, but the distribution has ${classes}`);
  return new MulticlassDistribution(clean.joint.map((joint) => combine(joint, matrix)));
}

/** E[ℓ(Y, X)], where `losses[i][k]` is the loss at atom i if its label is k. */
export function multiclassRisk(losses: Rows, on: Joint): Rational {
  return sum(readRows(losses, 'losses', readNumber, on.joint.length).map((row, i) => dot(on.joint[i], row)));
}

/** T⁻¹ℓ, for the losses of one atom by label. Throws `UndefinedError` if T is singular. */
export function backwardCorrected(losses: readonly RationalLike[], transition: Rows): Rational[] {
  const matrix = transitionMatrix(transition);
  return solve(matrix, readList(losses, 'losses', readNumber, matrix.length), 'transition');
}
