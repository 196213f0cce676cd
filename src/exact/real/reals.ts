// Real numbers and ±∞. A value is a fraction for as long as it can be, and otherwise an enclosure with its history.
//
// A function's value near 1 is held as 1 + t. Then 1 − 1/(1 + e^−40) and log(1 + e^−40) keep all their digits.
import { ONE, Rational, rational, ZERO } from '../rational.ts';
import { UndefinedError } from '../undefined-error.ts';
import type { Arithmetic } from './arithmetic.ts';
import { type Enclosures, type Interval, magnitude, repeatedProduct, type Sign, UNDECIDED } from './enclosures.ts';
import { type Finite, Histories, Inexact, type Step } from './inexact.ts';
import { blur, intervals, middle } from './interval.ts';
import { binomial, bitsOf, exactRoot } from './whole.ts';

/** The only plain numbers are Infinity and −Infinity. */
export type Real<T> = Finite<T> | number;

const MINUS_ONE = ONE.neg();
const NEAR = 1e-3;
/** A sum that is blurred by more than this is searched for terms that cancel. */
const BLURRED = 1e-9;
/** Fractions are added in batches of this many, and their length is checked after each. */
const BATCH = 32;
const SHORT = 1n << 256n;

export class Reals<T> implements Arithmetic<Real<T>> {
  /** Some fraction has become an enclosure because it was too long. */
  hasShortened = false;
  readonly #kind: Enclosures<T>;
  readonly #mostBits: number;
  readonly #spend: (work: number) => void;
  readonly #histories = new Histories<T>();

  /** `spend` hears of long operations, in units of one operation on doubles. */
  constructor(kind: Enclosures<T>, mostBits: number, spend: (work: number) => void = () => {}) {
    this.#kind = kind;
    this.#mostBits = mostBits;
    this.#spend = spend;
  }

  /** Starts on numbers that have nothing to do with those so far. */
  reset(): void {
    this.hasShortened = false;
    this.#histories.forget();
  }

  of(value: Rational): Real<T> {
    return value;
  }

  enclosure(a: Finite<T>): T {
    return a instanceof Rational ? this.#kind.of(a) : a.enclosure;
  }

  rough(a: Finite<T>): Interval {
    return a instanceof Rational ? intervals.of(a) : this.#kind.rough(a.enclosure);
  }

  sign(a: Real<T>): Sign {
    if (a instanceof Rational) return a.sign;
    return typeof a === 'number' ? (Math.sign(a) as Sign) : this.#kind.sign(a.enclosure);
  }

  compare(a: Real<T>, b: Real<T>): Sign {
    if (a instanceof Rational && b instanceof Rational) return b === ZERO ? a.sign : (a.compare(b) as Sign);
    return a === b ? 0 : this.sign(this.sub(a, b));
  }

  add(a: Real<T>, b: Real<T>): Real<T> {
    return a instanceof Rational && b instanceof Rational ? a.add(b) : this.sum([a, b]);
  }

  sub(a: Real<T>, b: Real<T>): Real<T> {
    return a === ONE && b instanceof Rational ? b.complement() : this.add(a, this.neg(b));
  }

  sum(terms: readonly Real<T>[]): Real<T> {
    if (terms.length <= BATCH && terms.every(isFraction)) return Rational.sum(terms);
    const infinite = new Set(terms.filter((term) => typeof term === 'number'));
    if (infinite.size > 1) throw new UndefinedError('∞ − ∞ has no value');
    for (const only of infinite) return only;
    const parts: Finite<T>[] = terms.filter((term) => term instanceof Inexact);
    const fractions = terms.filter(isFraction);
    let exact = ZERO;
    for (let i = 0; i < fractions.length; i += BATCH) {
      const batch = this.shortened(Rational.sum([exact, ...fractions.slice(i, i + BATCH)])) as Finite<T>;
      exact = batch instanceof Rational ? batch : ZERO;
      if (batch !== exact) parts.push(batch);
    }
    if (exact.sign !== 0) parts.push(exact);
    if (parts.length <= 1) return parts[0] ?? ZERO;
    const total = this.#added(parts);
    if (blur(this.rough(total)) < BLURRED) return total;
    const { constant, terms: left } = this.#histories.cancelled(total);
    const rest = [...left.values()].map(({ part, weight }) => this.mul(weight, part) as Finite<T>);
    if (constant.sign !== 0) rest.push(constant);
    return rest.length <= 1 ? (rest[0] ?? ZERO) : this.#added(rest);
  }

  neg(a: Real<T>): Real<T> {
    if (a instanceof Rational) return a.neg();
    return typeof a === 'number' ? -a : new Inexact(this.#kind.neg(a.enclosure), 'times', [MINUS_ONE, a]);
  }

  abs(a: Real<T>): Real<T> {
    const sign = this.sign(a);
    if (sign !== undefined) return sign < 0 ? this.neg(a) : a;
    return new Inexact(magnitude(this.#kind, (a as Inexact<T>).enclosure, this.#kind.of(ZERO)), 'abs', [
      a as Inexact<T>,
    ]);
  }

  mul(a: Real<T>, b: Real<T>): Real<T> {
    if (a === ONE || b === ONE) return a === ONE ? b : a;
    if (a instanceof Rational && b instanceof Rational) return a.mul(b);
    if (this.sign(a) === 0 || this.sign(b) === 0) return ZERO;
    if (typeof a === 'number' || typeof b === 'number') return this.#sure(a) * this.#sure(b) * Infinity;
    const enclosure = this.#kind.mul(this.enclosure(a), this.enclosure(b));
    if (a instanceof Rational) return new Inexact(enclosure, 'times', [a, b]);
    if (b instanceof Rational) return new Inexact(enclosure, 'times', [b, a]);
    const isSquare = a.step === 'sqrt' && this.#histories.nameOf(a) === this.#histories.nameOf(b);
    return isSquare ? a.args[0] : new Inexact(enclosure, 'product', [a, b]);
  }

  mulAdd(a: Real<T>, b: Real<T>, c: Real<T>, d: Real<T>): Real<T> {
    const isExact = a instanceof Rational && b instanceof Rational && c instanceof Rational && d instanceof Rational;
    return isExact ? a.mulAdd(b, c, d) : this.add(this.mul(a, b), this.mul(c, d));
  }

  div(a: Real<T>, b: Real<T>): Real<T> {
    const sign = this.#sure(b);
    if (sign === 0) throw new UndefinedError('division by zero');
    if (b instanceof Rational) return a instanceof Rational ? a.div(b) : this.mul(ONE.div(b), a);
    if (typeof a === 'number' && typeof b === 'number') throw new UndefinedError('∞/∞ has no value');
    if (typeof a === 'number') return sign * a;
    if (typeof b === 'number' || this.sign(a) === 0) return ZERO;
    const quotient = this.#step('quotient', this.#kind.div, a, b);
    if (!this.#isNear(quotient, 1)) return quotient;
    const excess = this.sub(a, b) as Finite<T>;
    return this.sign(excess) === 0 ? ONE : this.add(ONE, this.#step('quotient', this.#kind.div, excess, b));
  }

  max(a: Real<T>, b: Real<T>): Real<T> {
    const sign = this.compare(a, b);
    if (sign !== undefined) return sign < 0 ? b : a;
    return this.#step('max', this.#kind.max, a as Finite<T>, b as Finite<T>);
  }

  min(a: Real<T>, b: Real<T>): Real<T> {
    const sign = this.compare(a, b);
    if (sign !== undefined) return sign > 0 ? b : a;
    return this.neg(this.max(this.neg(a), this.neg(b)));
  }

  either(a: Real<T>, b: Real<T>): Real<T> {
    if (this.compare(a, b) === 0) return a;
    if (typeof a === 'number' || typeof b === 'number') throw UNDECIDED;
    return new Inexact(this.#kind.hull(this.enclosure(a), this.enclosure(b)));
  }

  sqrt(a: Real<T>): Real<T> {
    const sign = this.sign(a);
    if (sign === -1) throw new UndefinedError('the root of a negative number has no value');
    if (sign === 0 || typeof a === 'number') return a;
    const root = (a instanceof Rational && exactRoot(a, 2n)) || this.#step('sqrt', this.#kind.sqrt, a);
    if (root instanceof Rational || !this.#isNear(root, 1)) return root;
    return this.add(ONE, this.div(this.sub(a, ONE), this.add(root, ONE)));
  }

  exp(a: Real<T>): Real<T> {
    if (typeof a === 'number') return a > 0 ? a : ZERO;
    if (this.sign(a) === 0) return ONE;
    return (
      this.#unlogged(a) ??
      (this.#isNear(a, 0)
        ? this.add(ONE, this.#step('expm1', this.#kind.expm1, a))
        : this.#step('exp', this.#kind.exp, a))
    );
  }

  log(a: Real<T>): Real<T> {
    const sign = this.#sure(a);
    if (sign < 0) throw new UndefinedError('the logarithm of a negative number has no value');
    if (sign === 0 || typeof a === 'number') return sign === 0 ? -Infinity : a;
    if (a instanceof Inexact && a.step === 'exp') return a.args[0];
    if (!this.#isNear(a, 1)) return this.#step('log', this.#kind.log, a);
    const excess = this.sub(a, ONE) as Finite<T>;
    return this.sign(excess) === 0 ? ZERO : new Inexact(this.#kind.log1p(this.enclosure(excess)), 'log', [a]);
  }

  power(a: Real<T>, b: Real<T>): Real<T> {
    const n = b instanceof Rational && b.denominator === 1n ? Number(b.numerator) : Number.NaN;
    if (Number.isSafeInteger(n)) return this.wholePower(a, n);
    const sign = this.#sure(a);
    if (sign < 0) {
      if (!this.isSurelyNotWhole(b)) throw UNDECIDED;
      throw new UndefinedError('a negative number has no power that is not whole');
    }
    if (sign === 0) return this.#sure(b) > 0 ? ZERO : this.div(ONE, ZERO);
    if (b instanceof Rational && Math.abs(Number(b.numerator)) <= Number.MAX_SAFE_INTEGER) {
      const root = b.denominator === 2n ? this.sqrt(a) : a instanceof Rational && exactRoot(a, b.denominator);
      if (root) return this.wholePower(root, Number(b.numerator));
    }
    return this.exp(this.mul(b, this.log(a)));
  }

  wholePower(a: Real<T>, n: number): Real<T> {
    if (n <= 1) return n === 1 ? a : n === 0 ? ONE : this.div(ONE, this.wholePower(a, -n));
    if (typeof a === 'number') return a ** n;
    if (a instanceof Rational) {
      if (n === 2) return a.mul(a);
      if (a.sign === 0 || a.abs().eq(ONE)) return n % 2 === 0 ? a.abs() : a;
      if (bitsOf(a) * n <= this.#mostBits) return this.shortened(a.pow(n));
      this.hasShortened = true;
    } else if (a.step === 'sqrt' && n % 2 === 0) return this.wholePower(a.args[0], n / 2);
    const base = this.enclosure((n % 2 === 0 ? this.abs(a) : a) as Finite<T>);
    return new Inexact(repeatedProduct(this.#kind, base, n), 'power', [a, rational(n)]);
  }

  binomial(n: number, k: number): Real<T> {
    const fewer = Math.min(k, n - k);
    this.#spend(fewer * (4 + (fewer * Math.log2(n + 1)) / 500));
    return this.shortened(rational(binomial(n, fewer)));
  }

  shortened(a: Real<T>): Real<T> {
    if (!(a instanceof Rational) || (a.abs().numerator | a.denominator) < SHORT) return a;
    const bits = bitsOf(a);
    // Whatever is done with it next takes a greatest common divisor.
    this.#spend(bits / 2 + (bits / 100) ** 2);
    if (bits <= this.#mostBits) return a;
    this.hasShortened = true;
    return new Inexact(this.#kind.of(a));
  }

  isSurelyNotWhole(a: Real<T>): boolean {
    if (typeof a === 'number') return true;
    if (a instanceof Rational) return a.denominator !== 1n;
    const below = Math.floor(middle(this.rough(a)));
    if (!Number.isSafeInteger(below)) return false;
    return this.compare(a, rational(below)) === 1 && this.compare(a, rational(below + 1)) === -1;
  }

  /** exp(Σ n·log t) is Π t^n, for whole n. */
  #unlogged(a: Finite<T>): Real<T> | undefined {
    if (a instanceof Rational) return undefined;
    const { constant, terms } = this.#histories.combinationOf(a);
    const logs = [...terms.values()].map(({ part, weight }) => ({
      part,
      n: weight.denominator === 1n ? Number(weight.numerator) : 0,
    }));
    if (constant.sign !== 0 || logs.some(({ part, n }) => part.step !== 'log' || !n || !Number.isSafeInteger(n)))
      return undefined;
    return logs.reduce<Real<T>>(
      (product, { part, n }) => this.shortened(this.mul(product, this.wholePower(part.args[0], n))),
      ONE,
    );
  }

  #added(parts: readonly Finite<T>[]): Inexact<T> {
    const enclosure = parts.map((part) => this.enclosure(part)).reduce((a, b) => this.#kind.add(a, b));
    return new Inexact(enclosure, 'sum', parts);
  }

  #step(step: Step, operation: (a: T, b: T) => T, ...args: Finite<T>[]): Inexact<T> {
    const [a, b] = args.map((arg) => this.enclosure(arg));
    return new Inexact(operation.call(this.#kind, a, b), step, args);
  }

  #isNear(a: Finite<T>, target: 0 | 1): boolean {
    const { low, high, exponent } = this.rough(a);
    return exponent === 0 ? low > target - NEAR && high < target + NEAR : exponent < 0 && target === 0;
  }

  #sure(a: Real<T>): -1 | 0 | 1 {
    const sign = this.sign(a);
    if (sign === undefined) throw UNDECIDED;
    return sign;
  }
}

function isFraction(value: unknown): value is Rational {
  return value instanceof Rational;
}
