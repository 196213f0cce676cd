import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { dot } from './vectors.ts';

/** Factoring takes d³/6 steps and d² doubles: about half a minute at this size. */
const MAX_COLUMNS = 4000;
/** On a unit diagonal, a smaller pivot or eigenvalue is what rounding leaves of a zero. */
const NEGLIGIBLE = 1e-13;

export interface Factored {
  readonly rank: number;
  /** Whether some direction has negative curvature. `solve` then takes each curvature's magnitude. */
  readonly indefinite: boolean;
  /** A⁻¹b. If A is singular, the shortest solution in the units that give A a unit diagonal. */
  solve(b: Float64Array): Float64Array;
}

export function checkSolvable(columns: number): void {
  if (columns > MAX_COLUMNS) throw new RangeError(`there are ${columns} features; this solver takes ${MAX_COLUMNS}`);
}

/**
 * Factors A = G + diag(penalties), given the lower triangle of G.
 * A is scaled to a unit diagonal first, so that its rank does not depend on the features' units.
 */
export function factor(gram: Float64Array, penalties: Float64Array): Factored {
  const size = penalties.length;
  const entry = (i: number, j: number): number => gram[i * size + j] + (i === j ? penalties[i] : 0);
  const used = [...penalties.keys()].filter((j) => entry(j, j) !== 0);
  if (used.length === 0) return { rank: 0, indefinite: false, solve: () => new Float64Array(size) };

  const scales = used.map((j) => 1 / Math.sqrt(Math.abs(entry(j, j))));
  const scaled = new Matrix(used.length, used.length);
  for (let i = 0; i < used.length; i++) {
    for (let j = 0; j <= i; j++) {
      const value = entry(used[i], used[j]) * scales[i] * scales[j];
      scaled.set(i, j, value).set(j, i, value);
    }
  }
  const inner = byCholesky(scaled) ?? byEigenvalues(scaled);
  return {
    ...inner,
    solve(b) {
      const solution = inner.solve(Float64Array.from(used, (j, i) => b[j] * scales[i]));
      const full = new Float64Array(size);
      for (const [i, j] of used.entries()) full[j] = solution[i] * scales[i];
      return full;
    },
  };
}

function byCholesky(matrix: Matrix): Factored | undefined {
  const cholesky = new CholeskyDecomposition(matrix);
  if (!cholesky.lowerTriangularMatrix.diag().every((root) => root * root > NEGLIGIBLE)) return undefined;
  return {
    rank: matrix.rows,
    indefinite: false,
    solve: (b) => Float64Array.from(cholesky.solve(Matrix.columnVector(b)).getColumn(0)),
  };
}

function byEigenvalues(matrix: Matrix): Factored {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  const floor = NEGLIGIBLE * Math.max(...realEigenvalues.map(Math.abs));
  const kept = realEigenvalues
    .map((value, k) => ({ value, vector: eigenvectorMatrix.getColumn(k) }))
    .filter(({ value }) => Math.abs(value) > floor);
  return {
    rank: kept.length,
    indefinite: kept.some(({ value }) => value < 0),
    solve(b) {
      const solution = new Float64Array(b.length);
      for (const { value, vector } of kept) {
        const along = dot(vector, b) / Math.abs(value);
        for (let j = 0; j < b.length; j++) solution[j] += along * vector[j];
      }
      return solution;
    },
  };
}
