// Comparing a result that may have a gradient. A gradient is judged against its own size, however small that is.
import { argmax } from '../../numeric/shares.ts';
import {
  type Answer,
  boundsOf,
  type Miss,
  miss,
  partAt,
  type Span,
  sizeOf,
  times,
  type Value,
  valueIn,
} from './answer.ts';
import { type Call, inputOf } from './call.ts';
import type { Conventions } from './conventions.ts';
import { roundingAt } from './precision.ts';

type Row = readonly (number | Span | null)[];

export interface Leeway {
  readonly tolerance: number;
  /** An error in the value that no correct code could avoid. */
  readonly rounding?: number;
  /** Below this size the tolerance of the value is absolute. */
  readonly unit?: number;
  /** The greatest factor with which the loss of a row enters the result. */
  readonly share?: number;
}

/** Terms of size 1 cancel in a gradient, and may leave this part of the tolerance. */
const RESIDUE = 1 / 50;

/** A difference that no constant explains, if any. `slack` is the error that each entry may have. */
function missInRow(got: readonly number[], right: Row, slack: (k: number, size: number) => number) {
  const bounds = right.flatMap((entry, k) => {
    if (entry === null) return [];
    const [low, high] = boundsOf(entry);
    return [{ k, low: low - slack(k, low), high: high + slack(k, high) }];
  });
  if (bounds.length < 2) return undefined;
  const over = bounds.find(({ k }) => !Number.isFinite(got[k])) ?? bounds[argmax(bounds.map((b) => got[b.k] - b.high))];
  const others = bounds.filter((each) => each !== over);
  const under = others[argmax(others.map(({ k, low }) => low - got[k]))];
  const [low, high, gap] = [over.low - under.high, over.high - under.low, got[over.k] - got[under.k]];
  return gap >= low && gap <= high ? undefined : { over: over.k, under: under.k, low, high };
}

/** For the end of a message about a wrong gradient. */
export const gradientCaveat = ({ input }: Conventions): string =>
  input === 'probabilities' ? ', whatever constant is added to each row' : '';

/** The first assertion that the result of this call breaks, if any. A PyTorch subject may have returned no gradient. */
export function missIn(
  call: Call,
  conventions: Conventions,
  got: Value,
  right: Answer,
  leeway: Leeway,
): Miss | undefined {
  const { tolerance, rounding = 0, unit = 1, share = unit } = leeway;
  if (!conventions.gradient) return miss(got, right, leeway, rounding, unit);
  const [gradient, rows] = [got, right].map((each) => partAt(each, ['gradient']));
  const ofValue = miss(got, { value: partAt(right, ['value']) }, leeway, rounding, unit);
  if (ofValue || gradient === null || rows === null) return ofValue;
  const size = Math.min(unit, sizeOf(rows));
  const floor = Math.max(share * Math.max(RESIDUE * tolerance, rounding / unit), roundingAt(share, conventions));
  if (conventions.input !== 'probabilities') return miss(got, { gradient: rows }, leeway, floor, size);

  // Formulas that agree wherever probabilities sum to 1 may differ elsewhere, so only differences in a row are compared.
  const probabilities = inputOf(call).probabilities as number[][];
  for (const [i, row] of (rows as Row[]).entries()) {
    // The subject's constant may be as large as the greatest entry. The rounding of a derivative in ln p is divided by p.
    const shared = roundingAt(sizeOf(row), conventions);
    const slack = (k: number, own: number): number =>
      tolerance * Math.max(size, Math.abs(own)) + floor / probabilities[i][k] + shared;
    const broken = missInRow((gradient as number[][])[i] ?? [], row, slack);
    if (!broken) continue;
    const { over, under, low, high } = broken;
    return { form: 'between', path: ['gradient', i, over], minus: ['gradient', i, under], low, high };
  }
  return undefined;
}

/** For `decided`: the gradient counts as checked only if one of 0 would have failed. */
export function gradientDecided(got: Value, misses: (got: Value) => unknown): string[] {
  const gradient = partAt(got, ['gradient']);
  return gradient !== null && misses({ value: valueIn(got), gradient: times(gradient, 0) as Value })
    ? ['gradient']
    : [];
}
