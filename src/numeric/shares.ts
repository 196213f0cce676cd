// Lists of doubles that are counts or chances.

/** 0 to n − 1. */
export function indices(n: number): number[] {
  return Array.from({ length: n }, (_, i) => i);
}

export function sumOf(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The values, scaled to sum to 1. */
export function sharesOf(values: readonly number[]): number[] {
  const total = sumOf(values);
  return values.map((value) => value / total);
}

/** The first position of the greatest value. */
export function argmax(values: readonly number[]): number {
  return values.reduce((best, value, i) => (value > values[best] ? i : best), 0);
}

export function columnsOf<T>(rows: readonly (readonly T[])[]): T[][] {
  return rows[0].map((_, j) => rows.map((row) => row[j]));
}
