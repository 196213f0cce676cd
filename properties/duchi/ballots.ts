import { ONE, type Rational, rational, sum, ZERO } from 'noisecheck';

export function alike(m: number, chance: Rational): Rational[] {
  return Array(m).fill(chance);
}

export function choose(n: number, k: number): Rational {
  return k === 0 ? ONE : choose(n - 1, k - 1).mul(rational(n, k));
}

/** P(Bin(m, p) = j). */
export function binomialMass(m: number, j: number, p: Rational): Rational {
  return choose(m, j)
    .mul(p.pow(j))
    .mul(p.complement().pow(m - j));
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
