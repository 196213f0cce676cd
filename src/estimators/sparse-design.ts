import type { Design } from './design.ts';
import { dot } from './vectors.ts';

/** A matrix that stores only its non-zero entries, row after row. Images of digits are four-fifths zeros. */
export class SparseDesign implements Design {
  readonly rows: number;
  readonly columns: number;
  readonly #values: Float64Array;
  readonly #columnOf: Int32Array;
  /** Row i is the entries from `#starts[i]` up to `#starts[i + 1]`. */
  readonly #starts: Int32Array;

  constructor(entries: Float64Array, rows: number, columns: number, nonZero: number) {
    this.rows = rows;
    this.columns = columns;
    this.#values = new Float64Array(nonZero);
    this.#columnOf = new Int32Array(nonZero);
    this.#starts = new Int32Array(rows + 1);
    let p = 0;
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++) {
        if (entries[i * columns + j] === 0) continue;
        this.#values[p] = entries[i * columns + j];
        this.#columnOf[p++] = j;
      }
      this.#starts[i + 1] = p;
    }
  }

  meanSquaredNorm(): number {
    return dot(this.#values, this.#values) / this.rows;
  }

  times(w: Float64Array, out: Float64Array): Float64Array {
    const values = this.#values;
    const columnOf = this.#columnOf;
    for (let i = 0, p = 0; i < this.rows; i++) {
      let sum = 0;
      for (const end = this.#starts[i + 1]; p < end; p++) sum += values[p] * w[columnOf[p]];
      out[i] = sum;
    }
    return out;
  }

  transposeTimes(r: Float64Array): Float64Array {
    const values = this.#values;
    const columnOf = this.#columnOf;
    const out = new Float64Array(this.columns);
    for (let i = 0, p = 0; i < this.rows; i++) {
      const factor = r[i];
      for (const end = this.#starts[i + 1]; p < end; p++) out[columnOf[p]] += factor * values[p];
    }
    return out;
  }

  gram(c: Float64Array): Float64Array {
    const values = this.#values;
    const columnOf = this.#columnOf;
    const out = new Float64Array(this.columns * this.columns);
    for (let i = 0; i < this.rows; i++) {
      const start = this.#starts[i];
      for (let p = start; p < this.#starts[i + 1]; p++) {
        const factor = c[i] * values[p];
        const row = columnOf[p] * this.columns;
        for (let q = start; q <= p; q++) out[row + columnOf[q]] += factor * values[q];
      }
    }
    return out;
  }
}
