import { decimalDigits, exactMultiple, exactProduct, hasFewBits, nearestDouble } from './doubles.ts';
import { bigGcd, gcd, mixedGcd } from './gcd.ts';
import { parseFraction } from './parse.ts';
import { noted, rounding } from './rounding.ts';
import { refuseSurplus } from './surplus.ts';
import { UndefinedError } from './undefined-error.ts';
import { lowestBit, widened } from './words.ts';

/** Text and short decimals are read as written: "0.1" and 0.1 are 1/10. Any other double is the binary fraction that it is. */
export type RationalLike = Rational | string | number | bigint;

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const MIN_SAFE = -MAX_SAFE;
const LONG = 1n << 256n;
const BILLION = 1e9;
/** No two decimals of up to 15 digits share a double. But one computed double in ten is such a decimal by chance. */
const DIGITS = { readAsWritten: 15, surelyTyped: 11 };

function refuseChain(given: IArguments, method: string): void {
  const advice = /^(eq|[lg][te]|compare)$/.test(method)
    ? 'make one comparison at a time'
    : `write a.${method}(b).${method}(c)`;
  refuseSurplus(given, 1, `a.${method}`, advice);
}

/** A product or sum of safe integers is exact if the result is safe too. */
function safe(value: number): boolean {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function times(value: number | bigint, factor: number): bigint {
  if (typeof value === 'bigint') return factor === 1 ? value : value * widened(factor);
  return safe(value * factor) ? widened(value * factor) : widened(value) * widened(factor);
}

/** An exact fraction. It is immutable and in lowest terms, so equal values are deeply equal. */
export class Rational {
  // n is a number while both are safe integers. d is positive, and a number whenever a double holds it exactly: so it
  // stays one under a rounded loss, whose denominators are large only by a power of two.
  private readonly n: number | bigint;
  private readonly d: number | bigint;

  private constructor(n: number | bigint, d: number | bigint) {
    this.n = n;
    this.d = d;
  }

  static from(value: RationalLike): Rational {
    if (value instanceof Rational) return value;
    if (typeof value === 'number') return Rational.ofNumber(value);
    if (typeof value === 'bigint') return Rational.ofCoprime(value, 1n);
    const parts = typeof value === 'string' ? parseFraction(value) : undefined;
    if (!parts) throw new RangeError(`${JSON.stringify(value)} is not a number such as 2, "0.25" or "1/3"`);
    return Rational.ofCoprime(parts[0], 1n).div(parts[1]);
  }

  /** Σ values, over a common denominator that is reduced once. */
  static sum(values: readonly Rational[]): Rational {
    let n = 0;
    let d = 1;
    let next = 0;
    for (; next < values.length; next++) {
      const term = values[next];
      if (typeof term.n !== 'number') break;
      const common = gcd(d, term.d as number);
      const widen = (term.d as number) / common;
      const added = term.n * (d / common);
      if (!safe(Math.abs(n * widen) + Math.abs(added)) || !safe(d * widen)) break;
      n = n * widen + added;
      d *= widen;
    }
    if (next === values.length) return Rational.ofSafe(n, d);
    let bigN = BigInt(n);
    for (; next < values.length; next++) {
      const term = values[next];
      const common = typeof term.d === 'number' ? exactMultiple(d, term.d) : Number.POSITIVE_INFINITY;
      if (!Number.isFinite(common)) break;
      bigN = times(bigN, common / d) + times(term.n, common / (term.d as number));
      d = common;
    }
    if (next === values.length) return Rational.ofMixed(bigN, d);
    let bigD = BigInt(d);
    // The common denominator is divided by each term's. That is quick if they are of like length, or the term's is short.
    const rest = values.slice(next);
    if (rest.some(({ d }) => d > LONG)) rest.sort((a, b) => Number(a.d > b.d) - Number(a.d < b.d));
    for (const { numerator, denominator } of rest) {
      const left = bigD % denominator;
      if (left !== 0n) {
        const widen = denominator / bigGcd(left, denominator);
        bigN *= widen;
        bigD *= widen;
      }
      bigN += numerator * (bigD / denominator);
    }
    return Rational.ofBig(bigN, bigD);
  }

  private static ofBig(n: bigint, d: bigint): Rational {
    const common = bigGcd(n, d);
    return common === 1n ? Rational.ofCoprime(n, d) : Rational.ofCoprime(n / common, d / common);
  }

  private static ofMixed(n: bigint, d: number): Rational {
    const common = mixedGcd(n, d);
    return Rational.ofCoprimeMixed(common === 1 ? n : n / widened(common), d / common);
  }

  private static ofSafe(n: number, d: number): Rational {
    const common = gcd(Math.abs(n), d);
    return new Rational(n / common, d / common);
  }

  private static ofCoprime(n: bigint, d: bigint): Rational {
    const rounded = Number(d);
    // A number and a bigint compare exactly.
    return rounded >= d && rounded <= d ? Rational.ofCoprimeMixed(n, rounded) : new Rational(n, d);
  }

  private static ofCoprimeMixed(n: bigint, d: number): Rational {
    return new Rational(safe(d) && n <= MAX_SAFE && n >= MIN_SAFE ? Number(n) : n, d);
  }

  private static ofNumber(value: number): Rational {
    if (Number.isSafeInteger(value) || !Number.isFinite(value) || hasFewBits(value)) return Rational.ofDouble(value);
    const billionths = Math.round(value * BILLION);
    if (billionths / BILLION === value && Math.abs(billionths) < 10 ** DIGITS.surelyTyped) {
      return Rational.ofSafe(billionths, BILLION);
    }
    const digits = decimalDigits(value);
    rounding.hasConstants ||= digits > DIGITS.surelyTyped;
    const moved = digits > DIGITS.surelyTyped ? noted(value, true) : value;
    return digits <= DIGITS.readAsWritten && moved === value ? Rational.from(`${value}`) : Rational.ofDouble(moved);
  }

  /** The binary fraction that a double is, even if it looks like a short decimal. */
  static ofDouble(value: number): Rational {
    // Adding 0 turns −0 into 0, here and below.
    if (Number.isSafeInteger(value)) return new Rational(value + 0, 1);
    if (!Number.isFinite(value)) throw new RangeError(`${value} is not a finite number`);
    const unit = Math.min(1, lowestBit(Math.abs(value)));
    const n = value / unit;
    const d = 1 / unit;
    if (!Number.isFinite(d)) return new Rational(BigInt(n), BigInt(2 ** -64 / unit) << 64n);
    return new Rational(safe(n) && safe(d) ? n : widened(n), d);
  }

  get numerator(): bigint {
    return typeof this.n === 'bigint' ? this.n : widened(this.n);
  }

  get denominator(): bigint {
    return typeof this.d === 'bigint' ? this.d : widened(this.d);
  }

  get sign(): -1 | 0 | 1 {
    return this.n > 0 ? 1 : this.n === 0 ? 0 : -1;
  }

  add(other: RationalLike): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'add');
    const that = Rational.from(other);
    if (typeof this.n === 'number' && typeof that.n === 'number') {
      const common = gcd(this.d as number, that.d as number);
      const widen = (that.d as number) / common;
      const left = this.n * widen;
      const right = that.n * ((this.d as number) / common);
      const d = (this.d as number) * widen;
      if (safe(Math.abs(left) + Math.abs(right)) && safe(d)) {
        // Only a factor that the denominators share can cancel.
        const cancelled = gcd(Math.abs(left + right), common);
        return new Rational((left + right) / cancelled, d / cancelled);
      }
    }
    if (typeof this.d === 'number' && typeof that.d === 'number') {
      const d = exactMultiple(this.d, that.d);
      if (Number.isFinite(d)) return Rational.ofMixed(times(this.n, d / this.d) + times(that.n, d / that.d), d);
    }
    const [b, d] = [this.denominator, that.denominator];
    const common = bigGcd(b, d);
    const widen = d / common;
    const n = this.numerator * widen + that.numerator * (b / common);
    const cancelled = bigGcd(n, common);
    return Rational.ofCoprime(n / cancelled, (b / cancelled) * widen);
  }

  sub(other: RationalLike): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'sub');
    return this.add(Rational.from(other).neg());
  }

  mul(other: RationalLike): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'mul');
    const that = Rational.from(other);
    if (typeof this.n === 'number' && typeof that.n === 'number') {
      const first = gcd(Math.abs(this.n), that.d as number);
      const second = gcd(Math.abs(that.n), this.d as number);
      const n = (this.n / first) * (that.n / second);
      const d = ((this.d as number) / second) * ((that.d as number) / first);
      if (safe(n) && safe(d)) return new Rational(n + 0, d);
    }
    if (typeof this.d === 'number' && typeof that.d === 'number') {
      const d = exactProduct(this.d, that.d);
      if (Number.isFinite(d)) return Rational.ofMixed(this.numerator * that.numerator, d);
    }
    const [a, b, c, d] = [this.numerator, this.denominator, that.numerator, that.denominator];
    const first = bigGcd(a, d);
    const second = bigGcd(c, b);
    return Rational.ofCoprime((a / first) * (c / second), (b / second) * (d / first));
  }

  /** this·x + b·y, reduced once and not three times. Every risk is a sum of these. */
  mulAdd(x: Rational, b: Rational, y: Rational): Rational {
    if (typeof this.d === 'number' && typeof x.d === 'number' && typeof b.d === 'number' && typeof y.d === 'number') {
      const first = exactProduct(this.d, x.d);
      const second = exactProduct(b.d, y.d);
      const d = exactMultiple(first, second);
      if (typeof this.n === 'number' && typeof x.n === 'number' && typeof b.n === 'number' && typeof y.n === 'number') {
        const left = this.n * x.n * (d / first);
        const right = b.n * y.n * (d / second);
        if (safe(Math.abs(left) + Math.abs(right)) && safe(d)) return Rational.ofSafe(left + right + 0, d);
      }
      if (Number.isFinite(d)) {
        return Rational.ofMixed(times(this.n, d / first) * x.numerator + times(b.n, d / second) * y.numerator, d);
      }
    }
    const first = this.denominator * x.denominator;
    const second = b.denominator * y.denominator;
    // Reducing at the end takes time that grows with the square of the length. Cancelling as it goes seldom does.
    if (first > LONG || second > LONG) return this.mul(x).add(b.mul(y));
    const [left, right] = [this.numerator * x.numerator, b.numerator * y.numerator];
    return first === second
      ? Rational.ofBig(left + right, first)
      : Rational.ofBig(left * second + right * first, first * second);
  }

  /** Throws `UndefinedError` if `other` is 0. */
  div(other: RationalLike): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'div');
    const { n, d, sign } = Rational.from(other);
    if (sign === 0) throw new UndefinedError('division by zero');
    if (typeof n === 'number') return this.mul(new Rational(sign * (d as number), sign * n));
    return this.mul(sign === 1 ? Rational.ofCoprime(BigInt(d), n) : Rational.ofCoprime(-BigInt(d), -n));
  }

  neg(): Rational {
    return this.n === 0 ? this : new Rational(-this.n, this.d);
  }

  abs(): Rational {
    return this.sign === -1 ? this.neg() : this;
  }

  /** 1 − this. */
  complement(): Rational {
    if (typeof this.n === 'number' && safe((this.d as number) - this.n)) {
      return new Rational((this.d as number) - this.n, this.d);
    }
    return Rational.ofCoprime(this.denominator - this.numerator, this.denominator);
  }

  /** This to a whole power, which may be negative. */
  pow(exponent: number): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'pow');
    if (!Number.isInteger(exponent)) throw new RangeError(`the exponent ${exponent} is not a whole number`);
    if (exponent < 0) return ONE.div(this.pow(-exponent));
    return Rational.ofCoprime(this.numerator ** BigInt(exponent), this.denominator ** BigInt(exponent));
  }

  /** The sign of this − other: a comparator for `sort`. */
  compare(other: RationalLike): number {
    if (arguments.length > 1) refuseChain(arguments, 'compare');
    const that = Rational.from(other);
    if (typeof this.n === 'number' && typeof that.n === 'number') {
      const left = this.n * (that.d as number);
      const right = that.n * (this.d as number);
      // Rounding keeps order, so only equal products can mislead.
      if (left !== right || safe(left)) return Math.sign(left - right);
    }
    return Math.sign(Number(this.numerator * that.denominator - that.numerator * this.denominator));
  }

  eq(other: RationalLike): boolean {
    if (arguments.length > 1) refuseChain(arguments, 'eq');
    const that = Rational.from(other);
    return this.n === that.n && this.d === that.d;
  }

  lt(other: RationalLike): boolean {
    if (arguments.length > 1) refuseChain(arguments, 'lt');
    return this.compare(other) < 0;
  }

  le(other: RationalLike): boolean {
    if (arguments.length > 1) refuseChain(arguments, 'le');
    return this.compare(other) <= 0;
  }

  gt(other: RationalLike): boolean {
    if (arguments.length > 1) refuseChain(arguments, 'gt');
    return this.compare(other) > 0;
  }

  ge(other: RationalLike): boolean {
    if (arguments.length > 1) refuseChain(arguments, 'ge');
    return this.compare(other) >= 0;
  }

  min(other: RationalLike): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'min');
    return this.ifLess(other, this, other);
  }

  max(other: RationalLike): Rational {
    if (arguments.length > 1) refuseChain(arguments, 'max');
    return this.ifLess(other, other, this);
  }

  ifLess(bound: RationalLike, then: RationalLike, otherwise: RationalLike): Rational {
    return Rational.from(this.lt(bound) ? then : otherwise);
  }

  /** The nearest double. */
  toNumber(): number {
    const nearest = Rational.nearestDouble(this);
    // A small whole number is a count or an index.
    return this.d === 1 && typeof this.n === 'number' ? nearest : noted(nearest, !hasFewBits(nearest));
  }

  /** `toNumber`, for code that accounts for the rounding itself. */
  static nearestDouble(value: Rational): number {
    if (typeof value.n === 'number') return value.n / (value.d as number);
    return value.sign * nearestDouble(value.abs().numerator, value.denominator);
  }

  toString(): string {
    return this.d > 1 ? `${this.n}/${this.denominator}` : `${this.n}`;
  }

  toJSON(): string {
    return this.toString();
  }

  /** Throws, so that `a < b` and `a + b` cannot give a wrong answer in silence. */
  valueOf(): never {
    throw new TypeError(`${this} is a Rational: use its methods (add, lt, eq, toNumber), not operators`);
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

/** `rational(1, 3)`, `rational('1/3')`, `rational('0.25')` or `rational(2)`. */
export function rational(value: RationalLike, denominator?: RationalLike): Rational {
  return denominator === undefined ? Rational.from(value) : Rational.from(value).div(denominator);
}

export const ZERO: Rational = rational(0);
export const HALF: Rational = rational(1, 2);
export const ONE: Rational = rational(1);
