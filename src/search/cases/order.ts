// The one definition of "simpler": fewer rows, then a lower total rank, then lower ranks earlier on.
import { fieldsOf, type Raw, type RawRecord, type Scalar, type Shape } from './shape.ts';

export interface Complexity {
  /** List entries beyond each list's least length. */
  rows: number;
  /** The sum of `ranks`. Enumeration goes by rows + total. */
  total: number;
  readonly ranks: number[];
}

export function complexity(shape: Shape, raw: Raw, tally: Complexity = { rows: 0, total: 0, ranks: [] }): Complexity {
  if (shape.kind === 'leaf') {
    const rank = shape.rank(raw as Scalar);
    tally.ranks.push(rank);
    tally.total += rank;
  } else if (shape.kind === 'list') {
    tally.rows += (raw as Raw[]).length - shape.min;
    for (const item of raw as Raw[]) complexity(shape.item, item, tally);
  } else {
    const fields = fieldsOf(shape, raw as RawRecord);
    for (const field in fields) complexity(fields[field], (raw as RawRecord)[field], tally);
  }
  return tally;
}

/** Negative if `a` is the simpler. */
export function compareComplexity(a: Complexity, b: Complexity): number {
  const first = a.ranks.findIndex((rank, i) => rank !== b.ranks[i]);
  return a.rows - b.rows || a.total - b.total || (first === -1 ? 0 : a.ranks[first] - (b.ranks[first] ?? -1));
}

export function compareCases(shape: Shape, a: Raw, b: Raw): number {
  return compareComplexity(complexity(shape, a), complexity(shape, b));
}
