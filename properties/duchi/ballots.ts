import { ONE, type Rational, rational, sum, ZERO } from 'noisecheck';

/** Σ value(k)·ways[k]/outOf. Whole numbers over one denominator are much quicker to add than fractions. */
function weighed(ways: readonly bigint[], outOf: bigint, value: (positives: number) => Rational): Rational {
  return sum(ways.map((way, positives) => value(positives).mul(way))).div(outOf);
}

/** E[value(number of positive votes)], by going through all 2ᵐ ways in which independent labellers can vote. */
export function overBallots(chances: readonly Rational[], value: (positives: number) => Rational): Rational {
  const odds = chances.map(({ numerator, denominator }) => [denominator - numerator, numerator]);
  const ways = Array<bigint>(odds.length + 1).fill(0n);
  const cast = (next: number, positives: number, way: bigint): void => {
    if (next === odds.length) ways[positives] += way;
    else for (const vote of [0, 1]) cast(next + 1, positives + vote, way * odds[next][vote]);
  };
  cast(0, 0, 1n);
  return weighed(
    ways,
    ways.reduce((a, b) => a + b),
    value,
  );
}

/** E[value(j)] for j ~ Bin(m, p), by the formula C(m, j)·pʲ(1 − p)ᵐ⁻ʲ. */
export function overBinomial(
  m: number,
  { numerator, denominator }: Rational,
  value: (j: number) => Rational,
): Rational {
  const way = (j: number): bigint =>
    choose(m, j).numerator * numerator ** BigInt(j) * (denominator - numerator) ** BigInt(m - j);
  return weighed(
    Array.from({ length: m + 1 }, (_, j) => way(j)),
    denominator ** BigInt(m),
    value,
  );
}

export function alike(m: number, chance: Rational): Rational[] {
  return Array(m).fill(chance);
}

export function choose(n: number, k: number): Rational {
  return k === 0 ? ONE : choose(n - 1, k - 1).mul(rational(n, k));
}

/** Σ term(j) over j = `from`, …, `to`. */
export function sumOver(from: number, to: number, term: (j: number) => Rational): Rational {
  return from > to ? ZERO : sum(Array.from({ length: to - from + 1 }, (_, offset) => term(from + offset)));
}

/** Dₘ = Pₘ′(½) = k·C(2k − 1, k)/4ᵏ⁻¹, for k = ⌈m/2⌉. */
export function steepness(m: number): Rational {
  const k = Math.ceil(m / 2);
  return choose(2 * k - 1, k)
    .mul(k)
    .div(rational(4).pow(k - 1));
}

export function isUncertain(p: Rational): boolean {
  return p.gt(0) && p.lt(1);
}
