// Arithmetic that records each step, so that one pass backwards gives every derivative.
import type { Rational } from '../../exact/rational.ts';
import type { Operation } from '../core.ts';
import { double, exp, log, negated, over, plus, power, type Scaled, scaled, times } from './scaled.ts';

export interface Step {
  readonly value: Scaled;
  /** The same value, for as long as it is a fraction. */
  readonly exact?: Rational;
  /** The steps that it came from, each with the derivative in it. A constant has none. */
  readonly from?: readonly (readonly [Step, Scaled])[];
  /** The derivative of the result in this step, once `back` has run. */
  slope?: Scaled;
}

const [ONE, MINUS_ONE] = [scaled(1), scaled(-1)];
/** A higher power is left to doubles. */
const GREATEST_EXACT_POWER = 8;

export const constant = (value: number, exact?: Rational): Step => ({ value: scaled(value), exact });

export class Tape {
  readonly #steps: Step[] = [];

  /** A variable, if it comes from no steps. */
  record(value: Scaled, from: NonNullable<Step['from']>, exact?: Rational): Step {
    if (from.length > 0 && from.every(([source]) => !source.from)) return { value, exact };
    const step = { value, exact, from };
    this.#steps.push(step);
    return step;
  }

  apply(operation: Exclude<Operation, 'min' | 'max' | 'abs' | 'choose'>, a: Step, b: Step = a): Step {
    const [x, y] = [a.value, b.value];
    const [r, s] = a.exact && b.exact ? [a.exact, b.exact] : [];
    const binary = (value: Scaled, inA: Scaled, inB: Scaled, exact?: Rational): Step =>
      this.record(
        value,
        [
          [a, inA],
          [b, inB],
        ],
        exact,
      );
    switch (operation) {
      case 'neg':
        return this.record(negated(x), [[a, MINUS_ONE]], r?.neg());
      case '+':
        return binary(plus(x, y), ONE, ONE, s && r?.add(s));
      case '-':
        return binary(plus(x, negated(y)), ONE, MINUS_ONE, s && r?.sub(s));
      case '*':
        return binary(times(x, y), y, x, s && r?.mul(s));
      case '/': {
        if (y.digits === 0) return constant(Number.NaN);
        const quotient = over(x, y);
        return binary(quotient, over(ONE, y), negated(over(quotient, y)), s && r?.div(s));
      }
      case 'exp':
        return this.record(exp(double(x)), [[a, exp(double(x))]]);
      case 'log':
        return this.record(scaled(log(x)), [[a, over(ONE, x)]]);
      case 'sqrt':
        return this.apply('^', a, constant(1 / 2));
      case '^': {
        const [n, value] = [double(y), power(x, double(y))];
        const isExact = Number.isInteger(n) && n >= 0 && n <= GREATEST_EXACT_POWER;
        return binary(value, times(y, power(x, n - 1)), times(value, scaled(log(x))), isExact ? r?.pow(n) : undefined);
      }
    }
  }

  /** Sets the `slope` of every step on which `result` depends. */
  back(result: Step): void {
    result.slope = ONE;
    for (const { slope, from = [] } of this.#steps.toReversed()) {
      if (!slope) continue;
      for (const [source, derivative] of from) {
        if (source.from) source.slope = plus(source.slope ?? scaled(0), times(slope, derivative));
      }
    }
  }
}
