const FRACTION = /^([+-]?\d+)\s*\/\s*(\d+)$/;
const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,4}))?$/i;

/** The numerator and denominator that "1/3", "-0.25" or "1e-9" spells, if it spells a number. */
export function parseFraction(text: string): [bigint, bigint] | undefined {
  const plain = text.trim().replace('−', '-');
  const fraction = FRACTION.exec(plain);
  if (fraction) return [BigInt(fraction[1]), BigInt(fraction[2])];
  const decimal = DECIMAL.exec(plain);
  if (!decimal) return undefined;
  const [, sign, whole, places, exponent = '0'] = decimal;
  const shift = Number(exponent) - places.length;
  return [BigInt(sign + whole + places) * 10n ** BigInt(Math.max(shift, 0)), 10n ** BigInt(Math.max(-shift, 0))];
}
