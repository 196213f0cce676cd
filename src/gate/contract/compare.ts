// Comparing what came back with the right answer. A gradient is judged against its own size, however small that is.
import { argmax } from '../../numeric/shares.ts';
import {
  type Answer,
  AnyLabel,
  boundsOf,
  isBounded,
  partAt,
  sizeOf,
  sole,
  times,
  type Value,
  valueIn,
} from './answer.ts';
import type { Assertion } from './assertion.ts';
import { type Call, inputOf } from './call.ts';
import type { Conventions } from './conventions.ts';
import { roundingAt } from './precision.ts';

export type Miss = Extract<Assertion, { path: unknown }>;

/**
 * The first assertion that `got` breaks, if any. `rounding` is an error that no correct code could avoid. The
 * tolerance is relative above `unit`, and absolute below.
 */
export function miss(got: Value, right: Answer, tolerance: number, rounding = 0, unit = 1): Miss | undefined {
  if (right === null) return undefined;
  if (right instanceof AnyLabel) {
    return right.labels.includes(got as number) ? undefined : { form: 'among', path: [], allowed: right.labels };
  }
  if (isBounded(right)) {
    const [from, to] = boundsOf(right);
    const within = (size: number): number => Math.max(tolerance * Math.max(unit, Math.abs(size)), rounding);
    const [low, high] = [Math.max(-Number.MAX_VALUE, from - within(from)), Math.min(Number.MAX_VALUE, to + within(to))];
    const number = sole(got);
    const holds = typeof number === 'number' && number >= low && number <= high;
    return holds ? undefined : { form: 'between', path: [], low, high };
  }
  if (Array.isArray(right) && !(Array.isArray(got) && got.length === right.length)) {
    const length = { form: 'length', path: [], length: right.length } as const;
    return right.length === 1 && !Array.isArray(got) ? miss(got, right[0], tolerance, rounding, unit) : length;
  }
  const [parts, rights] = [got as Record<string, Value>, right as Record<string, Answer>];
  for (const step of Array.isArray(right) ? right.keys() : Object.keys(right)) {
    const broken = miss(parts?.[step], rights[step], tolerance, rounding, unit);
    if (broken) return { ...broken, path: [step, ...broken.path] };
  }
  return undefined;
}

type Row = readonly Answer[];

/** The subject's conventions, and what the case allows beyond them. */
export interface Leeway extends Conventions {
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
function missInRow(
  row: number,
  got: number[],
  right: Row,
  slack: (k: number, size: number) => number,
): Miss | undefined {
  const bounds = right.flatMap((entry, k) => {
    if (!isBounded(entry)) return [];
    const [low, high] = boundsOf(entry);
    return [{ k, low: low - slack(k, low), high: high + slack(k, high) }];
  });
  if (bounds.length < 2) return undefined;
  const over = bounds.find(({ k }) => !Number.isFinite(got[k])) ?? bounds[argmax(bounds.map((b) => got[b.k] - b.high))];
  const others = bounds.filter((each) => each !== over);
  const under = others[argmax(others.map(({ k, low }) => low - got[k]))];
  const [low, high, gap] = [over.low - under.high, over.high - under.low, got[over.k] - got[under.k]];
  const [path, minus] = [over, under].map(({ k }) => ['gradient', row, k]);
  return gap >= low && gap <= high ? undefined : { form: 'between', path, minus, low, high };
}

/** For the end of a message about a wrong gradient. */
export const gradientCaveat = ({ input }: Conventions): string =>
  input === 'probabilities' ? ', whatever constant is added to each row' : '';

/** The first assertion that the result of this call breaks, if any. A PyTorch subject may have returned no gradient. */
export function missIn(call: Call, got: Value, right: Answer, leeway: Leeway): Miss | undefined {
  const { tolerance, rounding = 0, unit = 1, share = unit } = leeway;
  if (!leeway.gradient) return miss(got, right, tolerance, rounding, unit);
  const [gradient, rows] = [got, right].map((each) => partAt(each, ['gradient']));
  const ofValue = miss(got, { value: partAt(right, ['value']) }, tolerance, rounding, unit);
  if (ofValue || gradient === null || rows === null) return ofValue;
  const size = Math.min(unit, sizeOf(rows));
  const floor = Math.max(share * Math.max(RESIDUE * tolerance, rounding / unit), roundingAt(share, leeway));
  if (leeway.input !== 'probabilities') return miss(got, { gradient: rows }, tolerance, floor, size);

  // Formulas that agree wherever probabilities sum to 1 may differ elsewhere, so only differences in a row are compared.
  const probabilities = inputOf(call).probabilities as number[][];
  for (const [i, row] of (rows as Row[]).entries()) {
    // The subject's constant may be as large as the greatest entry. The rounding of a derivative in ln p is divided by p.
    const shared = roundingAt(sizeOf(row), leeway);
    const slack = (k: number, own: number): number =>
      tolerance * Math.max(size, Math.abs(own)) + floor / probabilities[i][k] + shared;
    const broken = missInRow(i, (gradient as number[][])[i] ?? [], row, slack);
    if (broken) return broken;
  }
  return undefined;
}

/** For `decided`: the gradient counts as checked only if one of 0 would have failed. */
export function gradientDecided(got: Value, misses: (got: Value) => unknown): string[] {
  const gradient = partAt(got, ['gradient']);
  const isSeen = gradient !== null && misses({ value: valueIn(got), gradient: times(gradient, 0) as Value });
  return isSeen ? ['gradient'] : [];
}
