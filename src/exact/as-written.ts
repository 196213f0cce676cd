import { type Rational, type RationalLike, rational } from './rational.ts';

/** No two decimals with this many digits share a double. */
const DIGITS = 15;

/** The number that its author meant: a double that is a short decimal, such as 0.3, is that decimal. */
export function asWritten(value: RationalLike): Rational {
  const isShort = typeof value === 'number' && !Number.isInteger(value) && Number(value.toPrecision(DIGITS)) === value;
  return rational(isShort && Number.isFinite(value) ? `${value}` : value);
}
