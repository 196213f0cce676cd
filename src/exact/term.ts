import { type RationalLike, rational } from './rational.ts';
import type { Real } from './real.ts';

type Operand = Term | RationalLike;

/** A real-valued term of the solver's language, SMT-LIB. The model's pointwise formulas run on it unchanged. */
export class Term implements Real<Term> {
  /** An SMT-LIB function, or with no operands a variable or a constant. */
  readonly head: string;
  readonly operands: readonly Term[];

  constructor(head: string, operands: readonly Operand[] = []) {
    this.head = head;
    this.operands = operands.map(Term.from);
  }

  static from(value: Operand): Term {
    if (value instanceof Term) return value;
    const constant = rational(value);
    const size = `(/ ${constant.abs().numerator}.0 ${constant.denominator}.0)`;
    return new Term(constant.sign === -1 ? `(- ${size})` : size);
  }

  add(other: Operand): Term {
    return new Term('+', [this, other]);
  }

  sub(other: Operand): Term {
    return new Term('-', [this, other]);
  }

  mul(other: Operand): Term {
    return new Term('*', [this, other]);
  }

  mulAdd(x: Term, b: Term, y: Term): Term {
    return this.mul(x).add(b.mul(y));
  }

  /** A proof must also show that `other` is not 0. */
  div(other: Operand): Term {
    return new Term('/', [this, other]);
  }

  neg(): Term {
    return new Term('-', [this]);
  }

  abs(): Term {
    return this.max(this.neg());
  }

  complement(): Term {
    return Term.from(1).sub(this);
  }

  min(other: Operand): Term {
    return this.ifLess(other, this, other);
  }

  max(other: Operand): Term {
    return this.ifLess(other, other, this);
  }

  ifLess(bound: Operand, then: Operand, otherwise: Operand): Term {
    return new Term('ite', [new Term('<', [this, bound]), then, otherwise]);
  }

  /** Throws, as a Rational's does. */
  valueOf(): never {
    throw new TypeError('a term of a proof has no value: use its methods (add, mul, ifLess), not operators');
  }
}
