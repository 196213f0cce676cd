import { DenseDesign, paddedRows } from './dense-design.ts';
import type { Design } from './design.ts';
import { badValue, checkList, type Features, type Numbers } from './inputs.ts';
import { SparseDesign } from './sparse-design.ts';

/** 2 GB of doubles. */
const MAX_ENTRIES = 2 ** 28;
/** Squares and their sums stay finite. */
const MAX_MAGNITUDE = 1e100;
/** Below this share of non-zero entries, skipping the zeros pays for the indirection. */
const SPARSE_BELOW = 0.35;

/** A checked copy of `features`, with a last column of ones if `intercept` is set. */
export function readDesign(features: Features, intercept = false): Design {
  checkList('features', features);
  checkList('features[0]', features[0]);
  const rows = features.length;
  const width = features[0].length;
  const columns = width + (intercept ? 1 : 0);
  if (rows * columns > MAX_ENTRIES) {
    throw new RangeError(`features has ${rows} × ${width} entries; the limit is ${MAX_ENTRIES}`);
  }
  const entries = new Float64Array(paddedRows(rows) * columns);
  let nonZero = intercept ? rows : 0;
  for (let i = 0; i < rows; i++) {
    const row = features[i];
    if (typeof row !== 'object' || row?.length !== width) checkList(`features[${i}]`, row, width);
    nonZero += copyRow(row, i, entries, i * columns);
    if (intercept) entries[i * columns + width] = 1;
  }
  return nonZero < SPARSE_BELOW * rows * columns
    ? new SparseDesign(entries, rows, columns, nonZero)
    : new DenseDesign(entries, rows, columns);
}

/** Copies row `i` to `entries` from `start`, and returns how many of its values are not 0. */
function copyRow(row: Numbers, i: number, entries: Float64Array, start: number): number {
  let nonZero = row.length;
  for (let j = 0; j < row.length; j++) {
    const value = row[j];
    if (!(typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE)) throw badEntry(row, i, j);
    entries[start + j] = value;
    if (value === 0) nonZero--;
  }
  return nonZero;
}

/** Apart from the loop, which would otherwise box every value in case it had to report it. */
function badEntry(row: Numbers, i: number, j: number): RangeError {
  return badValue(`features[${i}][${j}]`, row[j], `give a number within ±${MAX_MAGNITUDE}`);
}
