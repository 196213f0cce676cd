/** 1/(1 + e⁻ˣ). For 1 − sigmoid(x) call sigmoid(−x): the difference is 0 from x = 37. */
export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/** ln(1 + eˣ), without overflow. */
export function softplus(x: number): number {
  return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
}
