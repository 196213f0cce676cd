// What doubles hold exactly: any safe integer times any power of two within their range.
import { gcd } from './gcd.ts';
import { bitLength, lowestBit } from './words.ts';

const PRECISION = 53;
const LEAST_EXPONENT = -1074;

/** The product of two positive whole numbers, or Infinity if either is that, or no double holds it. */
export function exactProduct(a: number, b: number): number {
  const product = a * b;
  const isExact =
    product <= Number.MAX_SAFE_INTEGER || product / lowestBit(a) / lowestBit(b) <= Number.MAX_SAFE_INTEGER;
  return isExact ? product : Number.POSITIVE_INFINITY;
}

/** Their least common multiple, or Infinity in the same cases. */
export function exactMultiple(a: number, b: number): number {
  if (a * b <= Number.MAX_SAFE_INTEGER) return a * (b / gcd(a, b));
  if (Math.max(a, b) === Number.POSITIVE_INFINITY) return Number.POSITIVE_INFINITY;
  const first = lowestBit(a);
  const second = lowestBit(b);
  const odd = (a / first) * (b / second / gcd(a / first, b / second));
  return odd <= Number.MAX_SAFE_INTEGER ? odd * Math.max(first, second) : Number.POSITIVE_INFINITY;
}

/** The double nearest to numerator/denominator, both positive. A tie goes to the even one. */
export function nearestDouble(numerator: bigint, denominator: bigint): number {
  const scaled = (exponent: number): [bigint, bigint] =>
    exponent < 0 ? [numerator << BigInt(-exponent), denominator] : [numerator, denominator << BigInt(exponent)];
  const gap = bitLength(numerator) - bitLength(denominator);
  const [top, bottom] = scaled(gap);
  // The exponent of the result's last bit.
  const exponent = Math.max(gap - PRECISION + (top >= bottom ? 1 : 0), LEAST_EXPONENT);
  const [n, d] = scaled(exponent);
  const whole = n / d;
  const roundsUp = 2n * (n % d) + (whole & 1n) > d;
  return Number(roundsUp ? whole + 1n : whole) * 2 ** exponent;
}

/** Its lower half is all zeros, as that of 3/8 or 2⁻⁴⁰ is. Rounding leaves that in one double of a hundred million. */
export function hasFewBits(value: number): boolean {
  return value === 0 || Math.abs(value) / lowestBit(Math.abs(value)) < 2 ** Math.floor(PRECISION / 2);
}

/** How many digits the shortest decimal has that JavaScript reads as this double. */
export function decimalDigits(value: number): number {
  return value.toExponential().replace(/e.*|\D/g, '').length;
}
