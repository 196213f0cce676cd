import type { Design } from './design.ts';
import { dot } from './vectors.ts';

const BLOCK = 4;

/** The number of rows that a dense design's array must have room for. Those past the last stay 0. */
export function paddedRows(rows: number): number {
  return BLOCK * Math.ceil(rows / BLOCK);
}

/**
 * A matrix stored by rows. Each product takes four rows at a time, which loads each shared operand once and keeps
 * four sums in flight.
 */
export class DenseDesign implements Design {
  readonly rows: number;
  readonly columns: number;
  readonly #entries: Float64Array;
  /** One number for each row, padding included. */
  readonly #padded: Float64Array;

  constructor(entries: Float64Array, rows: number, columns: number) {
    this.rows = rows;
    this.columns = columns;
    this.#entries = entries;
    this.#padded = new Float64Array(paddedRows(rows));
  }

  meanSquaredNorm(): number {
    return dot(this.#entries, this.#entries) / this.rows;
  }

  times(w: Float64Array, out: Float64Array): Float64Array {
    const d = this.columns;
    const x = this.#entries;
    const sums = this.#padded;
    for (let i = 0; i < sums.length; i += BLOCK) {
      let s0 = 0;
      let s1 = 0;
      let s2 = 0;
      let s3 = 0;
      for (let j = 0, p = i * d; j < d; j++, p++) {
        const wj = w[j];
        s0 += x[p] * wj;
        s1 += x[p + d] * wj;
        s2 += x[p + 2 * d] * wj;
        s3 += x[p + 3 * d] * wj;
      }
      sums[i] = s0;
      sums[i + 1] = s1;
      sums[i + 2] = s2;
      sums[i + 3] = s3;
    }
    out.set(sums.subarray(0, this.rows));
    return out;
  }

  transposeTimes(r: Float64Array): Float64Array {
    const d = this.columns;
    const c = this.#pad(r);
    const out = new Float64Array(d);
    for (let i = 0; i < c.length; i += BLOCK) {
      addRows(this.#entries, i * d, d, c[i], c[i + 1], c[i + 2], c[i + 3], out, 0, d);
    }
    return out;
  }

  gram(factors: Float64Array): Float64Array {
    const d = this.columns;
    const x = this.#entries;
    const c = this.#pad(factors);
    const out = new Float64Array(d * d);
    for (let i = 0; i < c.length; i += BLOCK) {
      for (let j = 0, p = i * d; j < d; j++, p++) {
        addRows(
          x,
          i * d,
          d,
          c[i] * x[p],
          c[i + 1] * x[p + d],
          c[i + 2] * x[p + 2 * d],
          c[i + 3] * x[p + 3 * d],
          out,
          j * d,
          j + 1,
        );
      }
    }
    return out;
  }

  #pad(values: Float64Array): Float64Array {
    this.#padded.set(values);
    return this.#padded.fill(0, this.rows);
  }
}

/** Adds a combination of the four rows of width `d` from `x[from]` on to `length` entries of `out` from `to` on. */
function addRows(
  x: Float64Array,
  from: number,
  d: number,
  a0: number,
  a1: number,
  a2: number,
  a3: number,
  out: Float64Array,
  to: number,
  length: number,
): void {
  for (let k = to, p = from, end = to + length; k < end; k++, p++) {
    out[k] += a0 * x[p] + a1 * x[p + d] + (a2 * x[p + 2 * d] + a3 * x[p + 3 * d]);
  }
}
