import type { Rational } from './rational.ts';
import { UndefinedError } from './undefined-error.ts';
import { dot, scale, subtract, type Vector } from './vector.ts';

/** A matrix, listed by rows. */
export type Matrix = readonly Vector[];

export function transpose(matrix: Matrix): Rational[][] {
  return matrix[0].map((_, j) => matrix.map((row) => row[j]));
}

/** The product of a matrix and a column vector. */
export function multiply(matrix: Matrix, vector: Vector): Rational[] {
  return matrix.map((row) => dot(row, vector));
}

/** The one x with matrix·x = target, by Gauss–Jordan elimination, or undefined if the matrix is singular. */
export function trySolve(matrix: Matrix, target: Vector): Rational[] | undefined {
  const size = target.length;
  if (matrix.length !== size || matrix.some((row) => row.length !== size)) {
    throw new RangeError(`a system with ${size} targets needs a ${size} × ${size} matrix`);
  }
  let rows = matrix.map((row, i) => [...row, target[i]]);
  for (let column = 0; column < size; column++) {
    const found = rows.findIndex((row, i) => i >= column && row[column].sign !== 0);
    if (found === -1) return undefined;
    const pivot = rows[found].map((value) => value.div(rows[found][column]));
    rows[found] = rows[column];
    rows = rows.map((row, i) => (i === column ? pivot : subtract(row, scale(pivot, row[column]))));
  }
  return rows.map((row) => row[size]);
}

/** The one x with matrix·x = target. If there is none, throws an `UndefinedError` that calls the matrix `name`. */
export function solve(matrix: Matrix, target: Vector, name = 'the matrix'): Rational[] {
  const solution = trySolve(matrix, target);
  if (!solution) throw new UndefinedError(`${name} is singular`);
  return solution;
}
