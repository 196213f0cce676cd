// A number that is known only by an enclosure remembers how it arose. No enclosure can show that two numbers are equal,
// but their histories often can: log 10 + log 10 − log 100 is 0, and so is f(a) − f(b) where a and b are one fraction.
import { ONE, Rational, ZERO } from '../rational.ts';
import { logsCancel } from './whole.ts';

export type Finite<T> = Rational | Inexact<T>;

/** `sum` adds its arguments, and `times` multiplies a fraction by an inexact number. Any other name is of a function. */
export type Step =
  'sum' | 'times' | 'product' | 'quotient' | 'power' | 'max' | 'abs' | 'sqrt' | 'exp' | 'expm1' | 'log';

/** A longer history is forgotten, and a longer sum is not rearranged. */
const MOST = { depth: 100, terms: 2000, logarithms: 60 };

export class Inexact<T> {
  readonly enclosure: T;
  /** Without it, the number is known to equal only itself. */
  readonly step: Step | undefined;
  readonly args: readonly Finite<T>[];
  readonly depth: number;
  name: string | undefined = undefined;
  combination: Combination<T> | undefined = undefined;

  constructor(enclosure: T, step?: Step, args: readonly Finite<T>[] = []) {
    let depth = 0;
    for (const arg of args) if (arg instanceof Inexact) depth = Math.max(depth, arg.depth + 1);
    const isKept = depth <= MOST.depth;
    this.enclosure = enclosure;
    this.step = isKept ? step : undefined;
    this.args = isKept ? args : [];
    this.depth = isKept ? depth : 0;
  }
}

/** constant + Σ weight·part, where no part is a sum or a multiple, and no weight is 0. The keys are the parts' names. */
export interface Combination<T> {
  readonly constant: Rational;
  readonly terms: ReadonlyMap<string, { readonly part: Inexact<T>; readonly weight: Rational }>;
}

/** Gives the same name to numbers with the same history, up to the order of sums and products. */
export class Histories<T> {
  readonly #names = new Map<string, string>();
  #count = 0;

  /** Frees memory. Numbers named before and after are not recognised as the same. */
  forget(): void {
    if (this.#names.size > 0) this.#names.clear();
  }

  nameOf(value: Finite<T>): string {
    if (value instanceof Rational) return `${value}`;
    if (value.name) return value.name;
    const { step, args } = value;
    let history: string = step ?? `unknown ${this.#count++}`;
    if (step === 'sum' || step === 'times') {
      const { constant, terms } = this.combinationOf(value);
      if (value.name) return value.name;
      if (terms.size === 0) return `${constant}`;
      const parts = [...terms].map(([name, { weight }]) => (weight.eq(ONE) ? name : `${weight}${name}`));
      if (constant.sign === 0 && terms.has(parts[0]) && terms.size === 1) return parts[0];
      history = `sum ${constant} ${parts.sort()}`;
    } else {
      const names = args.map((arg) => this.nameOf(arg));
      history += ` ${step === 'product' || step === 'max' ? names.sort() : names}`;
    }
    value.name = this.#names.get(history) ?? `#${this.#count++}`;
    this.#names.set(history, value.name);
    return value.name;
  }

  combinationOf(value: Finite<T>): Combination<T> {
    if (value instanceof Rational) return { constant: value, terms: new Map() };
    value.combination ??= this.#gathered(value) ?? {
      constant: ZERO,
      terms: new Map([[this.nameOf(value), { part: value, weight: ONE }]]),
    };
    return value.combination;
  }

  /** The same, without its logarithms of fractions if they sum to 0. */
  cancelled(value: Finite<T>): Combination<T> {
    const { constant, terms } = this.combinationOf(value);
    const logs = [...terms].filter(([, { part }]) => part.step === 'log' && part.args[0] instanceof Rational);
    const isZero =
      logs.length > 1 &&
      logs.length <= MOST.logarithms &&
      logsCancel(logs.map(([, { part, weight }]) => [part.args[0] as Rational, weight]));
    const rest = new Map(terms);
    if (isZero) for (const [name] of logs) rest.delete(name);
    return { constant, terms: rest };
  }

  #gathered(value: Inexact<T>): Combination<T> | undefined {
    const { step, args } = value;
    if (step !== 'sum' && step !== 'times') return undefined;
    const [factor, parts] = step === 'times' ? [args[0] as Rational, [args[1]]] : [ONE, args];
    let constant = ZERO;
    const terms = new Map<string, { part: Inexact<T>; weight: Rational }>();
    for (const each of parts) {
      const own = this.combinationOf(each);
      constant = constant.add(own.constant.mul(factor));
      for (const [name, { part, weight }] of own.terms) {
        const total = weight.mul(factor).add(terms.get(name)?.weight ?? ZERO);
        if (total.sign === 0) terms.delete(name);
        else terms.set(name, { part, weight: total });
      }
      if (terms.size > MOST.terms) {
        value.name = `#${this.#count++}`;
        return undefined;
      }
    }
    return { constant, terms };
  }
}
