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

export function bitLength(value: bigint): number {
  const hex = value.toString(16);
  return 4 * hex.length - Math.clz32(Number.parseInt(hex[0], 16)) + 28;
}

/** The greatest common divisor of any `numerator` and a positive `denominator`. */
export function bigGcd(numerator: bigint, denominator: bigint): bigint {
  const size = numerator < 0n ? -numerator : numerator;
  if (denominator <= MAX_SAFE) return BigInt(gcd(Number(denominator), Number(size % denominator)));
  // A double's denominator is a power of two. With that set aside, what remains is often small.
  const either = size | denominator;
  return (either & -either) * lehmer(size, denominator / (denominator & -denominator));
}

/** Lehmer's algorithm: runs Euclid's on the leading bits, in doubles, and applies many steps at once. */
function lehmer(first: bigint, second: bigint): bigint {
  let a = second;
  let b = first % second;
  while (b > MAX_SAFE) {
    const shift = BigInt(bitLength(a) - LEADING_BITS);
    let x = Number(a >> shift);
    let y = Number(b >> shift);
    let [p, q, r, s] = [1, 0, 0, 1];
    for (;;) {
      // The true quotient lies between these two. A zero divisor gives Infinity or NaN, and so ends the run too.
      const quotient = Math.floor((x + p) / (y + r));
      if (quotient !== Math.floor((x + q) / (y + s))) break;
      [p, q, x, r, s, y] = [r, s, y, p - quotient * r, q - quotient * s, x - quotient * y];
    }
    [a, b] = q === 0 ? [b, a % b] : [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
  }
  return b === 0n ? a : BigInt(gcd(Number(b), Number(a % b)));
}
