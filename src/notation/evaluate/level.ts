// What the parts of the compiler know of one another.
import type { Arithmetic } from '../../exact/real/arithmetic.ts';
import type { Real, Reals } from '../../exact/real/reals.ts';
import type { Core, Domain, Index, Proposition, Term } from '../core.ts';
import type { Measured } from './differences.ts';
import type { Plan } from './plan.ts';
import type { Meter, State } from './state.ts';

/** The value of a node, in the case that is loaded and with the cursors where they stand. */
export type Run<T> = () => T;

/** Undefined where it rests on two numbers that could not be told apart. */
export type Truth = boolean | undefined;

/** What all levels of one formula share. */
export interface Context {
  readonly plan: Plan;
  readonly state: State;
  slotOf(variable: string): number;
  /** Whether the draws of a sample are numbered by a range, and not by a set. */
  isCountedByRange(sample: Index): boolean;
}

/** One way to compute, more or less sharp. */
export interface Level<T> {
  readonly numbers: Arithmetic<T>;
  readonly meter: Meter;
  difference(left: T, right: T): Measured;
}

export interface Compiler<T> {
  readonly context: Context;
  readonly level: Level<T>;
  readonly numbers: Arithmetic<T>;
  readonly keepsFractions: boolean;
  /** The nearest level that keeps fractions, which may be this one. */
  readonly exact: Compiler<Real<unknown>> & { readonly numbers: Reals<unknown> };
  term(node: Term): Run<T>;
  truth(node: Proposition): Run<Truth>;
  /** Where a member stands, as a cursor would. */
  member(node: Term): Run<number>;
  /** `role` names the number in an error. */
  whole(node: Term, role: string): Run<number>;
  /** The first and the last place of a cursor. */
  span(domain: Domain): { readonly first: Run<number>; readonly last: Run<number> };
  /** The error to throw for a node. */
  noValue(node: Core, reason: string): Error;
}
