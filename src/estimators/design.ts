/** The matrix X of examples by features, with the three products that linear learners spend their time in. */
export interface Design {
  readonly rows: number;
  readonly columns: number;
  /** The mean over the rows of ‖x‖². */
  meanSquaredNorm(): number;
  /** Writes X·w to `out`. */
  times(w: Float64Array, out: Float64Array): Float64Array;
  /** Xᵀ·r. */
  transposeTimes(r: Float64Array): Float64Array;
  /** The lower triangle of Xᵀ·diag(c)·X, in a square array stored by rows. */
  gram(c: Float64Array): Float64Array;
}
