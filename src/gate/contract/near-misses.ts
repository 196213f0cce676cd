// The diagnoses that every formula has, beside its own wrong variants.

import { sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import {
  type Answer,
  AnyLabel,
  isFiniteThroughout,
  isNumber,
  mapEntries,
  Span,
  someEntry,
  times,
  toDouble,
  type Value,
  valueIn,
} from './answer.ts';
import type { Evaluator, Rules } from './rules.ts';
import type { Tier } from './tiers.ts';
import { copiesOf, type RowSample, type WeightedRow, weightOf, withRows } from './weighted-rows.ts';

/** One call of a probe, and its result. */
export interface ResultPair {
  readonly sample: RowSample;
  readonly got: Value;
  readonly right: Answer;
  misses(got: Value, right: Answer, tolerance?: number): unknown;
}

type Test = (comparison: ResultPair) => boolean;

const BATCHES = [...Array.from({ length: 14 }, (_, i) => 8 << i), 10, 50, 100, 200, 500, 1000, 5000, 1e4, 5e4, 1e5];
/** A fault of batching shows, once shrunk, on two batches. This bounds the work of ruling it out. */
const MOST_BATCHES = 32;

export const FOR_CLASSES =
  'it takes a weight for each class, not for each row (if that is meant, declare classWeights: true in place of weights)';

/** A declared epsilon may move a wrong formula this many times as far as it moves the right one. */
const LEEWAYS = [1, 10, 100, 1000, 10_000];

function widthOf(right: Answer): number {
  let width = 0;
  mapEntries(right, (entry) => {
    if (entry instanceof Span && entry.high < Infinity) width = Math.max(width, entry.high - entry.low);
    return null;
  });
  return width;
}

/** The result with its numbers put right. */
function mended(got: Value, right: Answer): Value {
  const put = (entry: Answer, [own]: readonly Answer[]): Answer => {
    // A wrong label is never nearly right, so any variant that gives it explains it.
    if (entry instanceof AnyLabel) return entry.labels.includes(own as number) ? own : Number.NaN;
    return entry instanceof Span ? toDouble(entry.centre) : isNumber(entry) ? toDouble(entry) : own;
  };
  return mapEntries(right, put, [got]) as Value;
}

const gives =
  (variant: Evaluator): Test =>
  ({ sample, got, right, misses }) => {
    const wrong = variant(sample);
    // Where the variant has no value, code gives NaN or falls back on 0.
    if (wrong === undefined) return !isFiniteThroughout(got) || got === 0;
    const width = widthOf(right);
    const tolerances = [undefined, ...(width > 0 ? LEEWAYS : []).map((factor) => Math.min(1e-3, factor * width))];
    const fits = (value: Value, tolerance?: number): boolean => !misses(value, wrong, tolerance);
    // A variant explains a wrong result only if the right one would not fit it as well.
    return tolerances.some((each) => fits(got, each) && !(misses(got, right) && fits(mended(got, right), each)));
  };

/** Each is a row's weight as the code takes it, given all the rows. */
const WRONG_WEIGHTS: Record<
  string,
  (row: WeightedRow & { label?: number }, all: readonly WeightedRow[]) => number | undefined
> = {
  'weights are ignored': () => 1,
  'weights are cut to whole numbers': (row) => Math.trunc(weightOf(row)),
  'a weight of 0 counts as 1': (row) => weightOf(row) || 1,
  'weights are applied twice': (row) => weightOf(row) ** 2,
  [FOR_CLASSES]: ({ label = -1 }, all) => all[label]?.weight,
};

function weightVariants({ right, conventions }: Rules): Record<string, Evaluator> {
  const wrong = conventions.weights ? WRONG_WEIGHTS : {};
  return mapFields(
    wrong,
    (weight) => (sample) => right(withRows(sample, (row) => ({ weight: weight(row, sample.rows) }))),
  );
}

/** The rows in batches of this size, if they make few enough. */
function batchesOf({ rows }: RowSample, size: number): WeightedRow[][] | undefined {
  const batches: WeightedRow[][] = [];
  let room = 0;
  for (const row of rows) {
    for (let left = copiesOf(row); left > 0; ) {
      if (room === 0 && batches.push([]) > MOST_BATCHES) return undefined;
      room ||= size;
      const copies = Math.min(left, room);
      batches[batches.length - 1].push(row.copies ? { ...row, copies } : row);
      [left, room] = [left - copies, room - copies];
    }
  }
  return batches;
}

/** Only the value is compared, not the gradient. */
function batchVariants({ right }: Rules): Record<string, Test> {
  const test =
    (size: number): Test =>
    ({ sample, got, right: own, misses }) => {
      const values = batchesOf(sample, size)?.map((rows) => valueIn(right({ ...sample, rows }) ?? null));
      if (!values?.length || !values.every(isNumber)) return false;
      const mean = sumOf(values.map(toDouble)) / values.length;
      return !misses(got, valueIn(got) === got ? mean : { value: mean }) && (values.length > 1 || !misses(got, own));
    };
  return Object.fromEntries(BATCHES.map((size) => [`a mean of batch means, with ${size} rows in a batch`, test(size)]));
}

function nearMisses({ conventions }: Rules, tier: Tier): Record<string, Test> {
  const within =
    (tolerance: number): Test =>
    ({ got, right, misses }) =>
      !misses(got, right, tolerance);
  const digits = [8, 7, 6, 5, 4, 3].map((count) => [
    `right to ${count} digits or more on every input: rounding, or an added epsilon (if that is meant, declare tolerance: 1e-${count})`,
    within(10 ** -count),
  ]);
  return {
    'the sign is reversed': ({ got, right, misses }) => !misses(got, times(right, -1)),
    'it is wrong only on large inputs: look for batches, sampling, or a count that overflows': (comparison) =>
      comparison.sample.rows[0]?.copies !== undefined || within(conventions.tolerance)(comparison),
    'the result is a float32 (if that is meant, declare precision: "float32")': (comparison) =>
      within(1e-4)(comparison) && !someEntry(comparison.got, (entry) => Math.fround(entry as number) !== entry),
    ...Object.fromEntries(digits),
    // On the way to 0, numbers first lose their digits.
    'right, except that it overflows, underflows or divides by 0': (comparison) =>
      tier === 'extreme'
        ? !isFiniteThroughout(comparison.got) || within(1e-3)(comparison)
        : within(conventions.tolerance)(comparison),
  };
}

/** Each diagnosis, likeliest first, with a test of whether it fits the results of a probe. */
export function variantTests(rules: Rules, tier: Tier, results: ResultPair[]): Record<string, () => boolean> {
  const own = { ...mapFields({ ...weightVariants(rules), ...rules.variants }, gives), ...batchVariants(rules) };
  const tests = { ...(!rules.conventions.reference && own), ...nearMisses(rules, tier) };
  return mapFields(tests, (test) => () => results.every(test));
}
