// The values that stand in for what a proof does not know, apart from fractions, which are polynomials.
import { Unsupported } from '../../algebra/attempt.ts';
import { type Atom, listOf, type Polynomial } from '../../algebra/polynomial.ts';

/** A value on which every operation is refused, unless it is allowed by name. */
export abstract class Opaque {
  /** What `typeof` would say of the real value. */
  abstract readonly type: string;
  abstract refusal(operation: string): Unsupported;
}

/** The position of any one atom. */
export class Index extends Opaque {
  readonly type = 'number';
  readonly atom: Atom;
  readonly list: string;

  constructor(atom: Atom) {
    super();
    [this.atom, this.list] = [atom, listOf(atom)];
  }

  refusal(operation: string): Unsupported {
    const advice = 'use it only to read another list over the same atoms, as in scorer[i]';
    return new Unsupported(`${operation} on the index of an atom`, advice, true);
  }
}

/** The length of a list of unknown length, which is not 0. */
export class Count extends Opaque {
  readonly type = 'number';
  readonly list: string;

  constructor(list: string) {
    super();
    this.list = list;
  }

  refusal(operation: string): Unsupported {
    const advice = 'state it with map, every, sum or expectation, which do not count';
    return new Unsupported(`${operation} on the number of atoms`, advice, true);
  }
}

/** A whole number whose size is at most `bound`, which is a safe integer: arithmetic on it is exact. */
export class Whole extends Opaque {
  readonly type = 'number';
  readonly value: Polynomial;
  readonly bound: number;

  constructor(value: Polynomial, bound: number) {
    super();
    [this.value, this.bound] = [value, bound];
  }

  refusal(operation: string): Unsupported {
    const advice = 'convert it with rational(n), or let it range over at most 128 values';
    return new Unsupported(`${operation} on a whole number from a wide range`, advice);
  }
}

/** A value that may be passed on, but not used. */
export class Sealed extends Opaque {
  readonly type: string;
  readonly #what: string;
  readonly #advice: string;

  constructor(type: string, what: string, advice: string) {
    super();
    [this.type, this.#what, this.#advice] = [type, what, advice];
  }

  refusal(operation: string): Unsupported {
    return new Unsupported(`${operation} on ${this.#what}`, this.#advice);
  }
}

/** What the check threw. Only this can reach its `catch`, and only if a real run would surely throw the same. */
export class Thrown {
  readonly value: unknown;
  readonly catchable: boolean;

  constructor(value: unknown, catchable = true) {
    [this.value, this.catchable] = [value, catchable];
  }
}

export function refusal(operation: string, ...values: readonly unknown[]): Unsupported {
  const refusals = values.filter((value) => value instanceof Opaque).map((value) => value.refusal(operation));
  const advice = 'restate it with the methods of Rational and with map, filter, every, some and sum';
  return refusals.find(({ counts }) => counts) ?? refusals[0] ?? new Unsupported(operation, advice);
}

export function isPrimitive(value: unknown): boolean {
  return value === null || (typeof value !== 'object' && typeof value !== 'function');
}
