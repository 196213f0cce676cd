// Where doubles and fractions meet. The runner reads this record around each case: a verdict is exact only if no double
// took part, and to see whether a failure comes of rounding it runs the case again with each double moved a little.

/** Moves a double by a few units in its last place. `isRounded` is false for one that is known to be exact. */
export type Nudge = (value: number, isRounded: boolean) => number;

export const rounding: {
  /** How often a fraction became a double, or a double that is no short decimal became a fraction. */
  doubles: number;
  /** How often the logistic or the exponential loss was rounded. */
  losses: number;
  /** A rounded double has become a fraction outside any case, and may be a constant of a later check. */
  hasConstants: boolean;
  nudge?: Nudge;
} = { doubles: 0, losses: 0, hasConstants: false, nudge: undefined };

/** A double that takes part in a case. */
export function noted(value: number, isRounded: boolean, source: 'doubles' | 'losses' = 'doubles'): number {
  rounding[source]++;
  return rounding.nudge ? rounding.nudge(value, isRounded) : value;
}
