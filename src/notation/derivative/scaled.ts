// Doubles with a wider range, so that log(1 + exp(1000)) and the derivative of log(exp(−1000)) have their values.

/** digits·exp(scale). The scale is 0 for all but very large and very small numbers. */
export interface Scaled {
  readonly digits: number;
  readonly scale: number;
}

const [GREATEST, GREATEST_SCALE] = [1e100, 200];

export function scaled(digits: number, scale = 0): Scaled {
  const size = Math.abs(digits);
  if (size === 0 || !Number.isFinite(size) || (scale === 0 && size < GREATEST && size > 1 / GREATEST))
    return { digits, scale: 0 };
  const log = scale + Math.log(size);
  const isPlain = Math.abs(log) < GREATEST_SCALE || !Number.isFinite(log);
  return isPlain ? { digits: Math.sign(digits) * Math.exp(log), scale: 0 } : { digits: Math.sign(digits), scale: log };
}

export const double = ({ digits, scale }: Scaled): number => (scale === 0 ? digits : digits * Math.exp(scale));
export const exp = (power: number): Scaled => scaled(1, power);
export const log = ({ digits, scale }: Scaled): number => Math.log(digits) + scale;
export const negated = ({ digits, scale }: Scaled): Scaled => ({ digits: -digits, scale });

export function plus(a: Scaled, b: Scaled): Scaled {
  if (a.digits === 0 || b.digits === 0) return a.digits === 0 ? b : a;
  if (a.scale === b.scale || !Number.isFinite(a.digits + b.digits)) return scaled(a.digits + b.digits, a.scale);
  const scale = Math.max(a.scale, b.scale);
  return scaled(a.digits * Math.exp(a.scale - scale) + b.digits * Math.exp(b.scale - scale), scale);
}

/** 0·∞ is 0. */
export function times(a: Scaled, b: Scaled): Scaled {
  const isZero = (a.digits === 0 || b.digits === 0) && !Number.isNaN(a.digits + b.digits);
  return scaled(isZero ? 0 : a.digits * b.digits, a.scale + b.scale);
}

export const over = (a: Scaled, b: Scaled): Scaled => scaled(a.digits / b.digits, a.scale - b.scale);

export function power(base: Scaled, exponent: number): Scaled {
  const plain = base.digits ** exponent;
  if (
    base.scale === 0 &&
    (base.digits === 0 || (Number.isFinite(plain) && plain !== 0) || !Number.isFinite(base.digits))
  )
    return scaled(plain);
  return scaled(Math.sign(base.digits) ** exponent, exponent * (Math.log(Math.abs(base.digits)) + base.scale));
}
