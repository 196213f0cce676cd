// Enclosures in decimals of any length, rounded outwards. They are a thousand times slower than those in doubles.
import { Decimal } from 'decimal.js';
import { type Rational, rational } from '../rational.ts';
import { type Enclosures, type Interval, repeatedProduct, type Sign, TooCostly, UNDECIDED } from './enclosures.ts';
import { intervals, point } from './interval.ts';

export interface LongInterval {
  readonly low: Decimal;
  readonly high: Decimal;
}

/** More digits than this are not worth their time: a logarithm then takes 50 ms. */
export const MOST_DIGITS = 450;
/** Digits that a result should keep after its greatest loss. */
const SPARE_DIGITS = 30;
/** Far enough inside the range of decimal.js, 9e15, that no one operation leaves it. */
const MOST_EXPONENT = 1e15;
const MOST_ARGUMENT = 1e15;

export class LongIntervals implements Enclosures<LongInterval> {
  /** How many digits the numbers so far call for, up to MOST_DIGITS. Beside 1, a number near 10^±n needs n more. */
  wanted = 0;
  /** The numbers so far lie within 10^±reach, and their denominators too. */
  reach = 0;
  readonly #down: Decimal.Constructor;
  readonly #up: Decimal.Constructor;
  readonly #digits: number;
  readonly #spend: (work: number) => void;

  /** `spend` hears of each operation beforehand, in units of one operation on doubles. */
  constructor(digits: number, spend: (work: number) => void = () => {}) {
    this.#down = Decimal.clone({ defaults: true, precision: digits, rounding: Decimal.ROUND_FLOOR });
    this.#up = this.#down.clone({ rounding: Decimal.ROUND_CEIL });
    this.#digits = digits;
    this.#spend = spend;
  }

  of({ numerator, denominator }: Rational): LongInterval {
    const [top, bottom] = [`${numerator}`, `${denominator}`];
    this.#want(bottom.length, SPARE_DIGITS / 3);
    return this.#between(this.#down.div(top, bottom), this.#up.div(top, bottom));
  }

  add(a: LongInterval, b: LongInterval): LongInterval {
    return this.#between(this.#down.add(a.low, b.low), this.#up.add(a.high, b.high));
  }

  neg({ low, high }: LongInterval): LongInterval {
    return { low: high.neg(), high: low.neg() };
  }

  mul(a: LongInterval, b: LongInterval): LongInterval {
    return this.#corners('mul', a, b);
  }

  div(a: LongInterval, b: LongInterval): LongInterval {
    if (!this.sign(b)) throw UNDECIDED;
    return this.#corners('div', a, b);
  }

  max(a: LongInterval, b: LongInterval): LongInterval {
    return { low: this.#down.max(a.low, b.low), high: this.#up.max(a.high, b.high) };
  }

  hull(a: LongInterval, b: LongInterval): LongInterval {
    return { low: this.#down.min(a.low, b.low), high: this.#up.max(a.high, b.high) };
  }

  sqrt({ low, high }: LongInterval): LongInterval {
    if (low.lt(0)) throw UNDECIDED;
    return this.#between(this.#at('sqrt', low).low, this.#at('sqrt', high).high);
  }

  exp({ low, high }: LongInterval): LongInterval {
    if (high.lt(-MOST_ARGUMENT)) this.reach = Infinity;
    if (high.lt(-MOST_ARGUMENT)) return { low: new this.#down(0), high: new this.#up(`1e-${0.4 * MOST_ARGUMENT}`) };
    if (high.gt(MOST_ARGUMENT) || low.lt(-MOST_ARGUMENT)) throw UNDECIDED;
    const [start, width] = [this.#at('exp', low), this.#up.sub(high, low)];
    // e^w ≤ 1 + 2w for w ≤ 1, which saves the second call.
    const end = width.lt(1e-9) ? this.#up.mul(start.high, width.mul(2).add(1)) : this.#at('exp', high).high;
    return this.#between(start.low, end);
  }

  log({ low, high }: LongInterval): LongInterval {
    if (low.lte(0)) throw UNDECIDED;
    // log(high) ≤ log(low) + (high − low)/low.
    const [start, growth] = [this.#at('ln', low), this.#up.sub(high, low).div(low)];
    return this.#between(start.low, growth.lt(1e-9) ? growth.add(start.high) : this.#at('ln', high).high);
  }

  expm1(a: LongInterval): LongInterval {
    return this.#series(a, 1) ?? this.add(this.exp(a), this.of(rational(-1)));
  }

  log1p(a: LongInterval): LongInterval {
    return this.#series(a, -1) ?? this.log(this.add(a, this.of(rational(1))));
  }

  sign({ low, high }: LongInterval): Sign {
    return low.gt(0) ? 1 : high.lt(0) ? -1 : low.eq(high) ? 0 : undefined;
  }

  rough({ low, high }: LongInterval): Interval {
    return intervals.hull(inDoubles(low), inDoubles(high));
  }

  /** A number inside it, to so many significant digits. */
  text({ low, high }: LongInterval, digits: number): string {
    return this.#down.add(low, high).div(2).toSignificantDigits(digits, Decimal.ROUND_HALF_EVEN).toString();
  }

  /** Its ends, to three digits. */
  range({ low, high }: LongInterval): string {
    return `between ${low.toSignificantDigits(3, Decimal.ROUND_FLOOR)} and ${high.toSignificantDigits(3, Decimal.ROUND_CEIL)}`;
  }

  /** a ± a²/2, give or take |a|³, if that is the sharper way. It holds for exp(a) − 1 and log(1 + a) where |a| ≤ ½. */
  #series(a: LongInterval, sign: 1 | -1): LongInterval | undefined {
    const size = this.#up.max(a.low.abs(), a.high.abs());
    if (size.e > -this.#digits / 3) return undefined;
    const [cube, { wanted, reach }] = [size.mul(size).mul(size), this];
    const second = this.mul(this.mul(a, a), this.of(rational(sign, 2)));
    const sum = this.add(this.add(a, second), this.#between(cube.neg(), cube));
    [this.wanted, this.reach] = [wanted, reach];
    return sum;
  }

  #want(reach: number, spare: number): void {
    this.reach = Math.max(this.reach, reach);
    if (reach + spare <= MOST_DIGITS) this.wanted = Math.max(this.wanted, reach + spare);
  }

  #corners(operation: 'mul' | 'div', a: LongInterval, b: LongInterval): LongInterval {
    if (a.high.isNeg()) return a.low.isZero() ? a : this.neg(this.#corners(operation, this.neg(a), b));
    if (a.low.isPos() && b.low.isPos()) {
      const [least, most] = operation === 'mul' ? [b.low, b.high] : [b.high, b.low];
      return this.#between(this.#down[operation](a.low, least), this.#up[operation](a.high, most));
    }
    const all = (to: Decimal.Constructor): Decimal[] =>
      [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => to[operation](x, y)));
    return this.#between(this.#down.min(...all(this.#down)), this.#up.max(...all(this.#up)));
  }

  /** decimal.js means to round these correctly. They are widened by ten units in the last place all the same. */
  #at(name: 'sqrt' | 'exp' | 'ln', x: Decimal): LongInterval {
    this.#spend(this.#digits ** 2 * (name === 'sqrt' ? 0.5 : 8));
    const value = this.#down[name](x);
    const margin = this.#up.mul(value.abs(), `1e${2 - this.#digits}`);
    return { low: this.#down.sub(value, margin), high: this.#up.add(value, margin) };
  }

  #between(low: Decimal, high: Decimal): LongInterval {
    this.#spend(2 * this.#digits);
    const reach = Math.max(Math.abs(low.e), Math.abs(high.e));
    if (!(reach <= MOST_EXPONENT)) throw new TooCostly('a number is too large or too small to work with');
    // What is left of a cancellation is noise, and no guide.
    if (low.s === high.s && Math.abs(low.e - high.e) <= 1) this.#want(reach, SPARE_DIGITS);
    return { low, high };
  }
}

function inDoubles(value: Decimal): Interval {
  const [digits, exponent] = value.toExponential(17).split('e').map(Number);
  const leading = intervals.hull(point(digits * (1 - 2 ** -51)), point(digits * (1 + 2 ** -51)));
  if (exponent === 0) return leading;
  return intervals[exponent > 0 ? 'mul' : 'div'](leading, repeatedProduct(intervals, point(10), Math.abs(exponent)));
}
