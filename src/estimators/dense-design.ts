import type { Design } from './design.ts';

/**
 * A matrix stored by rows. Each product takes four rows at a time, which loads each shared operand once and keeps
 * four sums in flight. Past the last row, a block repeats that row with weight 0.
 */
export class DenseDesign implements Design {
  readonly rows: number;
  readonly columns: number;
  readonly #entries: Float64Array;

  constructor(entries: Float64Array, rows: number, columns: number) {
    this.#entries = entries;
    this.rows = rows;
    this.columns = columns;
  }

  times(w: Float64Array, out: Float64Array): Float64Array {
    const { rows, columns } = this;
    const x = this.#entries;
    for (let i = 0; i < rows; i += 4) {
      const i1 = Math.min(i + 1, rows - 1);
      const i2 = Math.min(i + 2, rows - 1);
      const i3 = Math.min(i + 3, rows - 1);
      const p0 = i * columns;
      const p1 = i1 * columns;
      const p2 = i2 * columns;
      const p3 = i3 * columns;
      let s0 = 0;
      let s1 = 0;
      let s2 = 0;
      let s3 = 0;
      for (let j = 0; j < columns; j++) {
        const wj = w[j];
        s0 += x[p0 + j] * wj;
        s1 += x[p1 + j] * wj;
        s2 += x[p2 + j] * wj;
        s3 += x[p3 + j] * wj;
      }
      out[i] = s0;
      out[i1] = s1;
      out[i2] = s2;
      out[i3] = s3;
    }
    return out;
  }

  transposeTimes(r: Float64Array): Float64Array {
    const out = new Float64Array(this.columns);
    for (let i = 0; i < this.rows; i += 4) this.#addBlock(i, r, -1, out, 0, this.columns);
    return out;
  }

  gram(c: Float64Array): Float64Array {
    const { rows, columns } = this;
    const out = new Float64Array(columns * columns);
    for (let i = 0; i < rows; i += 4) {
      for (let j = 0; j < columns; j++) this.#addBlock(i, c, j, out, j * columns, j + 1);
    }
    return out;
  }

  /** Adds the first `length` entries of rows i to i + 3 to `out`, each row times its `c` and its entry in `column`. */
  #addBlock(i: number, c: Float64Array, column: number, out: Float64Array, start: number, length: number): void {
    const { rows, columns } = this;
    const x = this.#entries;
    const p0 = i * columns;
    const p1 = Math.min(i + 1, rows - 1) * columns;
    const p2 = Math.min(i + 2, rows - 1) * columns;
    const p3 = Math.min(i + 3, rows - 1) * columns;
    let a0 = c[i];
    let a1 = i + 1 < rows ? c[i + 1] : 0;
    let a2 = i + 2 < rows ? c[i + 2] : 0;
    let a3 = i + 3 < rows ? c[i + 3] : 0;
    if (column >= 0) {
      a0 *= x[p0 + column];
      a1 *= x[p1 + column];
      a2 *= x[p2 + column];
      a3 *= x[p3 + column];
    }
    for (let k = 0; k < length; k++) {
      out[start + k] += a0 * x[p0 + k] + a1 * x[p1 + k] + (a2 * x[p2 + k] + a3 * x[p3 + k]);
    }
  }
}
