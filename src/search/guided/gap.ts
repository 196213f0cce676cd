// What a guided search knows of its goal: for each case, how far away the goal still is.
import type { Rational } from '../../exact/rational.ts';
import type { Raw, Shape } from '../cases/shape.ts';
import type { Random } from './random.ts';

/** One way to the goal, such as breaking one of a check's inequalities. */
export interface Gap {
  /** The same for this way in every case. */
  readonly name: string;
  /** The distance left, as a share of the quantities compared, and in their own unit. Below 0, it is overshot. */
  readonly relative: number;
  readonly absolute: number;
  /** The quantities compared are both 0, which says nothing of how sharp a bound is. */
  readonly isVoid?: boolean;
  /** Something else is lacking too, with no measure of how far off it is. */
  readonly isBlocked?: boolean;
  /** Where this way needs some quantities to be 0: their values, if they are fractions. */
  readonly residuals?: () => readonly Rational[] | undefined;
}

/** A case, and the distance left in one of its gaps. */
export interface Ranked {
  readonly raw: Raw;
  readonly distance: number;
}

export interface Observation {
  /** Cases with the same text meet the same conditions. Between two that differ lies an edge. */
  readonly region: string;
  /** Undefined for a case that is left out. */
  readonly gaps?: readonly Gap[];
  readonly isGoal?: boolean;
  /** In small cases, where that is known better than from the number of its values. */
  readonly cost?: number;
}

export interface SearchSpace {
  readonly shape: Shape;
  readonly random: Random;
  /** The least difference between two values that means anything, as a share of their range. */
  readonly resolution: number;
  /** Undefined once the goal is found or the budget is spent. */
  observe(raw: Raw): Observation | undefined;
}

export function gapNamed(observation: Observation | undefined, name: string): Gap | undefined {
  return observation?.gaps?.find((gap) => gap.name === name);
}
