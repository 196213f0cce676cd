const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188, -691 / 360360];

/** Stirling's series has full precision from here. */
const SERIES_FROM = 15;

/** ln Γ(x + 1) − ln(√(2πx)·(x/e)ˣ), for x > 0. It is small, so ratios of huge factorials keep their digits. */
export function stirlingError(x: number): number {
  if (x < SERIES_FROM) return Number.isInteger(2 * x) ? AT_HALVES[2 * x] : byRecurrence(x);
  let sum = 0;
  for (let term = STIRLING.length - 1; term >= 0; term--) sum = STIRLING[term] + sum / (x * x);
  return sum / x;
}

function byRecurrence(x: number): number {
  return x < SERIES_FROM ? byRecurrence(x + 1) + (x + 0.5) * Math.log1p(1 / x) - 1 : stirlingError(x);
}

const AT_HALVES = Float64Array.from({ length: 2 * SERIES_FROM }, (_, halves) => byRecurrence(halves / 2));

/** x·ln(x/mean) + mean − x, without cancellation near x = mean (Loader 2000). */
export function deviance(x: number, mean: number): number {
  const v = (x - mean) / (x + mean);
  if (Math.abs(v) >= 0.1) return x * (Math.log(x) - Math.log(mean)) + mean - x;
  let series = 0;
  for (let power = 17; power >= 3; power -= 2) series = (series + 1 / power) * v * v;
  return (x - mean) * v + 2 * x * v * series;
}

/** b₀ + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method. */
export function continuedFraction(a: (n: number) => number, b: (n: number) => number): number {
  const tiny = 1e-300;
  let value = b(0) || tiny;
  let c = value;
  let d = 0;
  for (let n = 1; n < 1e6; n++) {
    const an = a(n);
    const bn = b(n);
    d = 1 / (bn + an * d || tiny);
    c = bn + an / c || tiny;
    value *= c * d;
    if (!(Math.abs(c * d - 1) > Number.EPSILON)) return value;
  }
  throw new RangeError('a continued fraction did not converge');
}

/** P(G ≤ x) and P(G > x) for a gamma variable G of scale 1. The smaller one keeps its relative accuracy. */
export function gammaTails(shape: number, x: number): { below: number; above: number } {
  if (x <= 0) return { below: 0, above: 1 };
  if (x === Number.POSITIVE_INFINITY) return { below: 1, above: 0 };
  // x^shape·e⁻ˣ/Γ(shape + 1)
  const leading = Math.exp(-deviance(shape, x) - stirlingError(shape)) / Math.sqrt(2 * Math.PI * shape);
  if (x < shape + 1) {
    let sum = 1;
    for (let n = 1, term = 1; term > 1e-17 * sum; n++) {
      term *= x / (shape + n);
      sum += term;
    }
    return { below: leading * sum, above: 1 - leading * sum };
  }
  const fraction = continuedFraction(
    (n) => n * (shape - n),
    (n) => x + 2 * n + 1 - shape,
  );
  const above = (leading * shape) / fraction;
  return { below: 1 - above, above };
}
