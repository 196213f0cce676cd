// The levels at which a formula is computed, and the order in which a comparison tries them:
//
//   1. intervals of doubles throughout;
//   2. fractions, with intervals of doubles for what is irrational or very long;
//   3. at full effort, the same with 50 digits, and then with as many as the sizes of the numbers call for;
//   4. last, with much longer fractions, if their length was the trouble.
import { Rational } from '../../exact/rational.ts';
import { roughly } from '../../exact/real/arithmetic.ts';
import { type Enclosures, type Interval, TooCostly, UNDECIDED } from '../../exact/real/enclosures.ts';
import { blur, intervals, middle } from '../../exact/real/interval.ts';
import { type LongInterval, LongIntervals, MOST_DIGITS } from '../../exact/real/long-interval.ts';
import { type Real, Reals } from '../../exact/real/reals.ts';
import type { Proposition, Term } from '../core.ts';
import { LIMITS } from '../limits.ts';
import { EQUAL, type Measured, NO_GUIDE, realDifference, roughDifference, UNKNOWN } from './differences.ts';
import type { Compiler, Context } from './level.ts';
import { Program } from './program.ts';
import { type Effort, Meter, type Spent } from './state.ts';

const DIGITS = [50, 100, 200, MOST_DIGITS];
const BITS = { usual: 4096, lastResort: 65_536 };
/** The work that each of the levels 3 and 4 may do in a case. Beyond it, a comparison stays undecided. */
const EXTRA_WORK = 10 * LIMITS.work;
/** A longer fraction is shown as a decimal. */
const MOST_CHARACTERS = 50;

/** Sides seem equal if so many digits leave them this close, and no number on the way was beyond 10^±reach. */
const GUESS = { digits: 200, width: '1e-170', reach: 20 };

type Comparison = Proposition & { kind: 'compare' };
type Exact<T> = Program<Real<T>> & { readonly numbers: Reals<T> };

interface Long {
  readonly program: Exact<LongInterval>;
  readonly kind: LongIntervals;
}

export class Levels {
  readonly exact: Exact<Interval>;
  readonly #rough: Program<Interval>;
  readonly #context: Context;
  readonly #long = new Map<number, Long>();
  #lastResort: Exact<Interval> | undefined;
  /** The epoch in which each of the levels 3 and 4 was last started. */
  readonly #started = new Map<unknown, number>();

  constructor(context: Context) {
    this.#context = context;
    this.exact = this.#keepingFractions(intervals, BITS.usual, new Meter());
    const level = { numbers: roughly, meter: new Meter(), difference: roughDifference };
    this.#rough = new Program(context, level, this.exact as Compiler<unknown>['exact']);
  }

  get spent(): Spent {
    let long = this.#lastResort?.level.meter.total ?? 0;
    for (const { program } of this.#long.values()) long += program.level.meter.total;
    return { quick: this.#rough.level.meter.total + this.exact.level.meter.total, long };
  }

  /** Starts on a case, which may take so much work. */
  start(work: number): void {
    this.#rough.level.meter.start(work);
    this.exact.level.meter.start(work);
    this.exact.numbers.reset();
  }

  /** Compares two sides as sharply as the effort allows. A `glance` is for one of many comparisons that decide nothing. */
  comparison(node: Comparison, isPremise: boolean): (effort: Effort | 'glance') => Measured {
    const by = <T>(program: Program<T>): (() => Measured) => {
      const [left, right, { level }] = [program.term(node.left), program.term(node.right), program];
      return () => {
        try {
          return level.difference(left(), right());
        } catch (error) {
          if (error !== UNDECIDED) throw error;
          return UNKNOWN;
        }
      };
    };
    // An equation of fractions that is claimed mostly holds, and doubles could not show that.
    const mostlyTies = node.relation === '=' && !isPremise && this.#context.plan.isRational(node);
    const [rough, exact] = [by(this.#rough), by(this.exact)];
    const better = (sofar: Measured, next: Measured | undefined): Measured => (next?.sign === undefined ? sofar : next);
    return (effort) => {
      let best = mostlyTies && effort !== 'glance' ? UNKNOWN : rough();
      if (best.isSharp) return best;
      if (effort === 'glance') return best.sign === undefined ? NO_GUIDE : best;
      best = better(best, best.sign === undefined ? exact() : unlessCostly(exact));
      if (best.isSharp || effort === 'quick') return best;
      for (const program of this.#sharper(node)) {
        best = better(best, unlessCostly(by(program)));
        if (best.sign !== undefined) break;
      }
      return best.sign === undefined && effort === 'guess' && this.#seemEqual(node) ? EQUAL : best;
    };
  }

  #seemEqual({ left, right }: Comparison): boolean {
    const { program, kind } = this.#withDigits(GUESS.digits);
    const gap = unlessCostly(() => program.numbers.sub(program.term(left)(), program.term(right)()));
    if (gap === undefined || typeof gap === 'number' || kind.reach > GUESS.reach) return false;
    const { low, high } = program.numbers.enclosure(gap);
    return low.lte(0) && high.gte(0) && high.sub(low).lt(GUESS.width);
  }

  /** A fraction if it is a short one, and otherwise a decimal with so many significant digits, or all that are known. */
  text(node: Term, digits: number): string {
    const quick = unlessCostly(this.exact.term(node));
    if (typeof quick === 'number') return quick > 0 ? '∞' : '-∞';
    if (isShort(quick)) return `${quick}`;
    const rough = quick && this.exact.numbers.rough(quick);
    const inDoubles = rough?.exponent === 0 ? `${Number(middle(rough).toPrecision(Math.min(digits, 15)))}` : undefined;
    if (rough && inDoubles && blur(rough) < 10 ** (-digits - 3)) return inDoubles;
    let text = rough && inDoubles && blur(rough) < 1e-6 ? inDoubles : 'unknown';
    for (const count of DIGITS.filter((each) => each >= digits + 20)) {
      const { program, kind } = this.#withDigits(count);
      const value = unlessCostly(program.term(node));
      if (typeof value === 'number') return value > 0 ? '∞' : '-∞';
      if (isShort(value)) return `${value}`;
      if (value === undefined) continue;
      const enclosure = unlessCostly(() => program.numbers.enclosure(value));
      if (!enclosure) continue;
      const width = blur(kind.rough(enclosure));
      text = width < 1e-3 ? kind.text(enclosure, digits) : kind.range(enclosure);
      if (width < 1e-9 || count >= kind.wanted) break;
    }
    return text;
  }

  *#sharper(node: Proposition): Generator<Exact<unknown>> {
    const first = this.#withDigits(DIGITS[0]);
    yield first.program as Exact<unknown>;
    const { wanted } = first.kind;
    if (wanted > DIGITS[0] && !this.#context.plan.isRational(node)) {
      yield this.#withDigits(DIGITS.find((count) => count >= wanted) ?? MOST_DIGITS).program as Exact<unknown>;
    }
    if (!this.exact.numbers.hasShortened) return;
    this.#lastResort ??= this.#keepingFractions(intervals, BITS.lastResort, new Meter());
    this.#startOnce(this.#lastResort);
    yield this.#lastResort as Exact<unknown>;
  }

  #withDigits(digits: number): Long {
    let long = this.#long.get(digits);
    if (!long) {
      const meter = new Meter();
      const kind = new LongIntervals(digits, (work) => meter.spend(work));
      long = { kind, program: this.#keepingFractions(kind, BITS.usual, meter) };
      this.#long.set(digits, long);
    }
    if (this.#startOnce(long.program)) Object.assign(long.kind, { wanted: 0, reach: 0 });
    return long;
  }

  #startOnce<T>(program: Exact<T>): boolean {
    const { epoch } = this.#context.state;
    if (this.#started.get(program) === epoch) return false;
    this.#started.set(program, epoch);
    program.level.meter.start(EXTRA_WORK);
    program.numbers.reset();
    return true;
  }

  #keepingFractions<T>(kind: Enclosures<T>, bits: number, meter: Meter): Exact<T> {
    const numbers = new Reals(kind, bits, (work) => meter.spend(work));
    const difference = (left: Real<T>, right: Real<T>): Measured => realDifference(numbers, left, right);
    return new Program(this.#context, { numbers, meter, difference }) as Exact<T>;
  }
}

const isShort = (value: unknown): boolean => value instanceof Rational && `${value}`.length <= MOST_CHARACTERS;

/** Undefined if the work was refused, or the enclosures were too wide. */
export function unlessCostly<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (error === UNDECIDED || error instanceof TooCostly) return undefined;
    throw error;
  }
}
