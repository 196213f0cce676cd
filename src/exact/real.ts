/**
 * The arithmetic that the model's pointwise formulas use. `Rational` has it, and so have the solver's terms:
 * one formula both computes a value and enters a proof.
 */
export interface Real<T> {
  add(other: T | number): T;
  sub(other: T | number): T;
  mul(other: T | number): T;
  div(other: T | number): T;
  /** this·x + b·y. */
  mulAdd(x: T, b: T, y: T): T;
  neg(): T;
  abs(): T;
  /** 1 − this. */
  complement(): T;
  min(other: T | number): T;
  max(other: T | number): T;
  /** `then` if this < bound, else `otherwise`. */
  ifLess(bound: T | number, then: T | number, otherwise: T | number): T;
}
