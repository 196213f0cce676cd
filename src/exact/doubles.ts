import { bitLength } from './gcd.ts';

const PRECISION = 53;
const LEAST_EXPONENT = -1074;
const bits = new DataView(new ArrayBuffer(8));

/** A finite double that is not an integer, as an odd numerator over 2^`twos`. */
export function splitDouble(value: number): { numerator: number; twos: number } {
  bits.setFloat64(0, value);
  const high = bits.getUint32(0);
  const low = bits.getUint32(4);
  const biased = (high >>> 20) & 0x7ff;
  const top = (high & 0xfffff) + (biased === 0 ? 0 : 0x100000);
  const zeros = low === 0 ? 32 + trailingZeros(top) : trailingZeros(low);
  return {
    numerator: (Math.sign(value) * (top * 2 ** 32 + low)) / 2 ** zeros,
    twos: 1 - LEAST_EXPONENT - Math.max(biased, 1) - zeros,
  };
}

function trailingZeros(word: number): number {
  return 31 - Math.clz32(word & -word);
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
