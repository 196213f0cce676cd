import { enumerate } from './enumerate.ts';
import { doubleMoves, singleMoves } from './moves.ts';
import { compareComplexity, complexity } from './order.ts';
import type { Raw, Shape } from './shape.ts';

/** Enough for the greedy moves to end on all but the largest cases. */
const MOST_CALLS = 20_000;
/** Enough to list the cases of one or two rows with simple values. */
const SWEPT_CASES = 3000;
/** A case larger than the best is seldom simpler, so it uses up this much of the sweep. */
const LARGER_CASE_COST = 10;

export interface ShrinkBudget {
  /** Whether to stop, after so many calls of `fails`. */
  readonly isSpent?: (calls: number) => boolean;
  /** How many of the smallest cases to try at the end. */
  readonly sweep?: number;
}

/**
 * The simplest case that it can find for which `fails` is true. Greedy moves come first. They can end in different
 * places from different starts, so a sweep of the small cases follows: where that reaches, the answer is unique.
 */
export async function shrink(
  shape: Shape,
  start: Raw,
  fails: (raw: Raw) => boolean | Promise<boolean>,
  { isSpent = (calls) => calls >= MOST_CALLS, sweep = SWEPT_CASES }: ShrinkBudget = {},
): Promise<Raw> {
  let best = start;
  let least = complexity(shape, start);
  const tried = new Set<string>();

  /** Takes the first of these cases that is simpler and still fails. */
  async function improve(candidates: Iterable<Raw>): Promise<boolean> {
    for (const candidate of candidates) {
      if (isSpent(tried.size)) break;
      const measured = complexity(shape, candidate);
      if (compareComplexity(measured, least) >= 0) continue;
      const key = JSON.stringify(candidate);
      if (tried.has(key)) continue;
      tried.add(key);
      if (!(await fails(candidate))) continue;
      [best, least] = [candidate, measured];
      return true;
    }
    return false;
  }

  /** Goes through the moves once, repeating each for as long as it helps. */
  async function pass(movesOf: typeof singleMoves): Promise<boolean> {
    const before = best;
    // Merely listing the moves takes long in a table of many rows.
    const movesLeft = (): ReturnType<typeof singleMoves> => (isSpent(tried.size) ? [] : movesOf(shape, best));
    for (let i = 0, moves = movesLeft(); i < moves.length && !isSpent(tried.size); ) {
      if (await improve(moves[i]())) moves = movesLeft();
      else i++;
    }
    return best !== before;
  }

  async function descend(): Promise<void> {
    while ((await pass(singleMoves)) || (await pass(doubleMoves)));
  }

  await descend();
  let left = sweep;
  const descended = best;
  // A case with fewer rows is simpler even if its values are not, so the sweep goes a little way past the best one's size.
  for (const candidate of enumerate(shape, least.rows > 0 ? undefined : least.total)) {
    const { rows, total } = complexity(shape, candidate);
    left -= rows + total > least.rows + least.total ? LARGER_CASE_COST : 1;
    if (left < 0 || isSpent(tried.size)) break;
    await improve([candidate]);
  }
  if (best !== descended) await descend();
  return best;
}
