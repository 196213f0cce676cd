import { sample } from 'fast-check';
import { CaseArbitrary } from './arbitrary.ts';
import { countCases, enumerate } from './enumerate.ts';
import type { Raw, Shape } from './shape.ts';

/** fast-check draws this many cases at a time, so memory does not grow with the number of cases. */
const BATCH = 100;

/** A 31-bit seed for one named stream (FNV-1a), so that no result depends on which other streams ran. */
export function deriveSeed(seed: number, ...stream: readonly (string | number)[]): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode([seed, ...stream].join('/'))) hash = Math.imul(hash ^ byte, 0x01000193);
  // Without a last mix, streams that differ in their last character would get related seeds.
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 1;
}

export interface CasePlan {
  readonly seed: number;
  /** How many cases come in order of size, before the random ones. */
  readonly small: number;
  /** A shape with at most this many cases is listed whole instead. */
  readonly listUpTo?: number;
}

export function isListedWhole(shape: Shape, { small, listUpTo = small }: CasePlan): boolean {
  return countCases(shape) <= listUpTo;
}

/** The smallest cases in order of size, then random ones without end, unless the shape is listed whole. */
export function* casesOf(shape: Shape, plan: CasePlan): Generator<Raw> {
  if (isListedWhole(shape, plan)) return yield* enumerate(shape);
  let left = plan.small;
  for (const raw of enumerate(shape)) {
    if (left-- <= 0) break;
    yield raw;
  }
  const arbitrary = new CaseArbitrary(shape);
  for (let batch = 0; ; batch++) yield* sample(arbitrary, { seed: deriveSeed(plan.seed, batch), numRuns: BATCH });
}
