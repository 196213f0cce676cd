import { ONE, type Rational, ZERO } from './rational.ts';
import { UndefinedError } from './undefined-error.ts';
import { dot, scale, subtract, type Vector } from './vector.ts';

/** A matrix, listed by rows. */
export type Matrix = readonly Vector[];

export function transpose<T = Rational>(matrix: readonly (readonly T[])[]): T[][] {
  return matrix[0].map((_, j) => matrix.map((row) => row[j]));
}

/** The product of a matrix and a column vector. */
export function multiply(matrix: Matrix, vector: Vector): Rational[] {
  return matrix.map((row) => dot(row, vector));
}

/** The product of two matrices. */
export function product(a: Matrix, b: Matrix): Rational[][] {
  const columns = transpose(b);
  return a.map((row) => multiply(columns, row));
}

/**
 * Gauss–Jordan elimination of the first `size` columns. Row i ends with a 1 in column i, and the other rows with a 0.
 * It stops at a column that has no pivot, and the determinant is then 0.
 */
function eliminate(matrix: Matrix, size: number): { rows: Matrix; determinant: Rational } {
  let [rows, determinant] = [[...matrix], ONE];
  for (let column = 0; column < size; column++) {
    const found = rows.findIndex((row, i) => i >= column && row[column].sign !== 0);
    if (found === -1) return { rows, determinant: ZERO };
    const lead = rows[found][column];
    const pivot = rows[found].map((value) => value.div(lead));
    determinant = determinant.mul(found === column ? lead : lead.neg());
    rows[found] = rows[column];
    rows = rows.map((row, i) => (i === column ? pivot : subtract(row, scale(pivot, row[column]))));
  }
  return { rows, determinant };
}

export function determinant(matrix: Matrix): Rational {
  if (matrix.some((row) => row.length !== matrix.length)) throw new RangeError('a determinant needs a square matrix');
  return eliminate(matrix, matrix.length).determinant;
}

/** The one x with matrix·x = target, or undefined if the matrix is singular. */
export function trySolve(matrix: Matrix, target: Vector): Rational[] | undefined {
  const size = target.length;
  if (matrix.length !== size || matrix.some((row) => row.length !== size)) {
    throw new RangeError(`a system with ${size} targets needs a ${size} × ${size} matrix`);
  }
  const { rows, determinant } = eliminate(
    matrix.map((row, i) => [...row, target[i]]),
    size,
  );
  return determinant.sign === 0 ? undefined : rows.map((row) => row[size]);
}

/** The one x with matrix·x = target. If there is none, throws an `UndefinedError` that calls the matrix `name`. */
export function solve(matrix: Matrix, target: Vector, name = 'the matrix'): Rational[] {
  const solution = trySolve(matrix, target);
  if (!solution) throw new UndefinedError(`${name} is singular`);
  return solution;
}
