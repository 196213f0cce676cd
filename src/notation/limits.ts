/** What is refused, so that no text can exhaust the time, the memory or the stack. docs/notation.md states them. */
export const LIMITS = {
  /** Characters in a file. */
  characters: 500_000,
  /** Brackets, signs and powers inside one another, as written. */
  nesting: 60,
  /** Operations inside one another, once definitions are inlined. Each term of a + b + c + … counts. */
  depth: 300,
  /** Expressions read while definitions are inlined, for one claim and for a whole file. */
  inlining: { claim: 50_000, file: 1_000_000 },
  /** Names that one claim declares, and `define` lines in a file. */
  names: 1000,
  /** Digits in a number, and the size of its exponent. */
  digits: 1000,
  /** The n of `classes n`. */
  classes: 1000,
  /** Arithmetic operations in one case. */
  work: 2_000_000,
} as const;
