// The numbers that steer the search of a formula. Chances are in percent.

export const DRAWS = {
  /** A column has one value throughout, or two. */
  level: 12,
  /** A column is drawn on another scale than 1. */
  scaled: 15,
  /** A share of a simplex is 0. */
  zero: 15,
  /** Scales reach from 10^−decades to 10^decades, and half of them end at `nearDecades`. */
  decades: 12,
  nearDecades: 4,
  /** In a complicated case of a formula that is not rational, a column has values out to 10^±extremeDecades. */
  extreme: 15,
  extremeDecades: 300,
  /** Most values of an unbounded variable lie within this of 0, or of its one end. */
  usualReach: 100,
} as const;

/** Each kind of size, with its chance, how far above the least size it goes, and the work that a case may then take. */
export const SIZES = [
  { chance: 50, spread: 2, work: 2000 },
  { chance: 40, spread: 5, work: 2000 },
  { chance: 8, spread: 15, work: 6000 },
  { chance: 2, spread: 255, work: 20_000 },
] as const;

export const MOST = {
  /** Operations in a case that the search tries. The smallest sizes may always have the notation's own limit. */
  work: 200_000,
  /** Members of a set, and of one that is some variable's second index. */
  members: 512,
  columns: 32,
  /** Numbers in a case at such a second index. */
  entries: 1200,
} as const;

/** Large sets whose members are of a few kinds. */
export const GROUPS = {
  rows: 3,
  /** A row stands for one member only. */
  single: 45,
  work: 20_000,
} as const;

export const EQUATIONS = {
  /** Entries of a variable that are tried as unknowns, and how often the choice starts again. */
  unknowns: 40,
  restarts: 3,
  /** Entries times equations. A larger system is not solved, so its case is left out. */
  coefficients: 600,
} as const;
