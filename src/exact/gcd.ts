import { bitLength, lowestBit, lowWord, widened } from './words.ts';

const INT32_MAX = 2 ** 31 - 1;
const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const LEADING_BITS = 50;

/** The greatest common divisor of two safe integers, neither negative. */
export function gcd(a: number, b: number): number {
  while (a > INT32_MAX || b > INT32_MAX) {
    if (b === 0) return a;
    const rest = a % b;
    a = b;
    b = rest;
  }
  // A remainder of 32-bit integers is one instruction; that of doubles is a library call.
  let x = a | 0;
  let y = b | 0;
  while (y !== 0) {
    const rest = (x % y) | 0;
    x = y;
    y = rest;
  }
  return x;
}

/** The greatest common divisor of any `numerator` and a positive `denominator`. */
export function bigGcd(numerator: bigint, denominator: bigint): bigint {
  if (denominator <= MAX_SAFE) return widened(smallGcd(numerator, denominator));
  const twos = denominator & -denominator;
  const size = numerator < 0n ? -numerator : numerator;
  const either = size | twos;
  return (either & -either) * lehmer(size, denominator / twos);
}

/** The same for a `denominator` that is held in a double, and so is a safe integer times a power of two. */
export function mixedGcd(numerator: bigint, denominator: number): number {
  const low = lowWord(numerator);
  if (low === 0) return Number(bigGcd(numerator, BigInt(denominator)));
  const twos = lowestBit(denominator);
  const odd = denominator / twos;
  return gcd(odd, Math.abs(Number(numerator % widened(odd)))) * Math.min(Math.abs(low & -low), twos);
}

function smallGcd(any: bigint, safe: bigint): number {
  return gcd(Number(safe), Math.abs(Number(any % safe)));
}

/** Lehmer's algorithm: runs Euclid's on the leading bits, in doubles, and applies many steps at once. */
function lehmer(first: bigint, second: bigint): bigint {
  let a = second;
  let b = first % second;
  let shift = b > MAX_SAFE ? bitLength(a) - LEADING_BITS : 0;
  while (b > MAX_SAFE) {
    // a only shrinks, so its length is read off the bits that were leading before.
    const top = Number(a >> BigInt(shift));
    shift = (top === 0 ? bitLength(a) : shift + Math.floor(Math.log2(top)) + 1) - LEADING_BITS;
    let x = Number(a >> BigInt(shift));
    let y = Number(b >> BigInt(shift));
    let [p, q, r, s] = [1, 0, 0, 1];
    for (;;) {
      // The true quotient lies between these two. A zero divisor gives Infinity or NaN, and so ends the run too.
      const quotient = Math.floor((x + p) / (y + r));
      if (quotient !== Math.floor((x + q) / (y + s))) break;
      [p, q, x, r, s, y] = [r, s, y, p - quotient * r, q - quotient * s, x - quotient * y];
    }
    [a, b] = q === 0 ? [b, a % b] : [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
  }
  return b === 0n ? a : widened(smallGcd(a, b));
}
