// The types in which a subject may compute.

/** `roundings` is how many correct code may make. Libraries work on the 16-bit types in float32, and round once or twice. */
export const PRECISIONS = {
  float64: { spacing: 2 ** -52, least: 2 ** -1074, greatest: Number.MAX_VALUE, tolerance: 1e-9, roundings: 16 },
  float32: { spacing: 2 ** -23, least: 2 ** -149, greatest: 3.4e38, tolerance: 1e-4, roundings: 16 },
  float16: { spacing: 2 ** -10, least: 2 ** -24, greatest: 65_504, tolerance: 5e-3, roundings: 2 },
  bfloat16: { spacing: 2 ** -7, least: 2 ** -133, greatest: 3.3e38, tolerance: 4e-2, roundings: 2 },
};

export type Precision = keyof typeof PRECISIONS;

export const isHalf = (precision: Precision): boolean => precision.endsWith('16');

export function roundedTo(precision: Precision, value: number): number {
  if (!isHalf(precision)) return precision === 'float32' ? Math.fround(value) : value;
  const { spacing, least } = PRECISIONS[precision];
  const step = Math.max(least, spacing * 2 ** Math.floor(Math.log2(Math.abs(value))));
  return Math.round(value / step) * step + 0;
}

/** The error that correct code may make with terms of this size. */
export function roundingAt(size: number, { precision }: { readonly precision: Precision }): number {
  const { roundings, spacing, least } = PRECISIONS[precision];
  return roundings * (spacing * size + least);
}
