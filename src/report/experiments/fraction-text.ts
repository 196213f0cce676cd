/** 0.125 as 1/8; any number that is not the reciprocal of a whole one as it is. */
export function fractionText(value: number): string {
  const reciprocal = Math.round(1 / value);
  return reciprocal > 1 && 1 / reciprocal === value ? `1/${reciprocal}` : String(value);
}
