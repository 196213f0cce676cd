// Exact facts about whole numbers, for roots, binomial coefficients and logarithms.
import { bigGcd } from '../gcd.ts';
import { type Rational, rational, ZERO } from '../rational.ts';
import { bitLength } from '../words.ts';

/** The fraction whose `degree`th power is a positive `value`, if there is one. */
export function exactRoot(value: Rational, degree: bigint): Rational | undefined {
  const bottom = wholeRoot(value.denominator, degree);
  const top = bottom && wholeRoot(value.numerator, degree);
  return top ? rational(top, bottom) : undefined;
}

function wholeRoot(value: bigint, degree: bigint): bigint | undefined {
  if (value === 1n) return value;
  const bits = BigInt(bitLength(value));
  if (degree >= bits) return undefined;
  // Newton's method, from above.
  let root = 1n << (bits / degree + 1n);
  for (;;) {
    const next = ((degree - 1n) * root + value / root ** (degree - 1n)) / degree;
    if (next >= root) return root ** degree === value ? root : undefined;
    root = next;
  }
}

/** For 0 ≤ k ≤ n. */
export function binomial(n: number, k: number): bigint {
  let result = 1n;
  for (let i = 0; i < k; i++) result = (result * BigInt(n - i)) / BigInt(i + 1);
  return result;
}

/** The length of its longer part. */
export function bitsOf(value: Rational): number {
  return bitLength(value.abs().numerator | value.denominator);
}

/** One more than twice a prime, and so small that a double holds its square. */
const PRIME = 67_108_187;
const residue = (value: bigint, modulus: number): number => (Number(value % BigInt(modulus)) + modulus) % modulus;

function powerOf(base: number, exponent: number): number {
  let result = 1;
  for (let [square, left] = [base, exponent]; left > 0; left >>= 1, square = (square * square) % PRIME) {
    if (left & 1) result = (result * square) % PRIME;
  }
  return result;
}

/** If logarithms cancel, Π value^(weight·c) is 1 modulo a prime, where c is the product of the weights' denominators. */
function mayCancel(terms: readonly (readonly [value: Rational, weight: Rational])[]): boolean {
  let [top, bottom, common] = [1, 1, 1];
  for (const [value, weight] of terms) {
    const [a, b] = [residue(value.numerator, PRIME), residue(value.denominator, PRIME)];
    if (a === 0 || b === 0) return true;
    const [n, d] = [
      (residue(weight.numerator, PRIME - 1) * common) % (PRIME - 1),
      residue(weight.denominator, PRIME - 1),
    ];
    top = (powerOf(top, d) * powerOf(a, n)) % PRIME;
    bottom = (powerOf(bottom, d) * powerOf(b, n)) % PRIME;
    common = (common * d) % (PRIME - 1);
  }
  return top === bottom;
}

/**
 * Whether Σ weight·log(value) is 0, for positive values. It is rewritten over whole numbers that are pairwise coprime,
 * whose logarithms are linearly independent over the fractions.
 */
export function logsCancel(terms: readonly (readonly [value: Rational, weight: Rational])[]): boolean {
  if (!mayCancel(terms)) return false;
  const coprime = new Map<bigint, Rational>();
  const pending = terms.flatMap(([value, weight]): [bigint, Rational][] => [
    [value.numerator, weight],
    [value.denominator, weight.neg()],
  ]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [a, weight] = next;
    if (a === 1n || weight.sign === 0) continue;
    const b = coprime.has(a) ? a : [...coprime.keys()].find((other) => bigGcd(a, other) > 1n);
    if (b === undefined) {
      coprime.set(a, weight);
      continue;
    }
    const [common, other] = [bigGcd(a, b), coprime.get(b) ?? ZERO];
    coprime.delete(b);
    pending.push([a / common, weight], [b / common, other], [common, weight.add(other)]);
  }
  return coprime.size === 0;
}
