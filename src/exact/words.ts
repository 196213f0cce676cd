// Numbers and bigints as their bits. Going through shared memory takes a third of the time of `BigInt` and `Number`.
const WORD = 2 ** 32;
const big = BigInt64Array.of(1n);
const double = new Float64Array(big.buffer);
const words = new Int32Array(big.buffer);
const [LOW, HIGH] = words[0] === 1 ? [0, 1] : [1, 0];

/** A whole number as a bigint. */
export function widened(value: number): bigint {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return BigInt(value);
  words[LOW] = value;
  words[HIGH] = Math.floor(value / WORD);
  return big[0];
}

/** The last 32 bits of a bigint. */
export function lowWord(value: bigint): number {
  big[0] = value;
  return words[LOW];
}

/** The greatest power of two of which a positive double is a whole multiple. */
export function lowestBit(value: number): number {
  double[0] = value;
  if (words[LOW] !== 0) words[LOW] &= words[LOW] - 1;
  else if ((words[HIGH] & 0xfffff) !== 0) words[HIGH] &= words[HIGH] - 1;
  else return value;
  return value - double[0];
}

export function bitLength(value: bigint): number {
  const hex = value.toString(16);
  return 4 * hex.length - Math.clz32(Number.parseInt(hex[0], 16)) + 28;
}
