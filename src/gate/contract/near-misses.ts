// The diagnoses that every formula has, beside its own wrong variants.

import { sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { type Answer, isFiniteThroughout, mended, someEntry, times, type Value, valueIn, widthOf } from './answer.ts';
import { batchValues } from './large.ts';
import type { Evaluator, Rules } from './rules.ts';
import type { Tier } from './tiers.ts';
import { type RowSample, type WeightedRow, weightOf, withRows } from './weighted-rows.ts';

/** One call of a probe, and its result. */
export interface ResultPair {
  readonly sample: RowSample;
  readonly got: Value;
  readonly right: Answer;
  misses(got: Value, right: Answer, tolerance?: number): unknown;
}

type Test = (pair: ResultPair) => boolean;

const BATCHES = [...Array.from({ length: 14 }, (_, i) => 8 << i), 10, 50, 100, 200, 500, 1000, 5000, 1e4, 5e4, 1e5];

export const FOR_CLASSES =
  'it takes a weight for each class, not for each row (if that is meant, declare classWeights: true in place of weights)';

/** A declared epsilon may move a wrong formula this many times as far as it moves the right one. */
const LEEWAYS = [1, 10, 100, 1000, 10_000];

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

function weightVariants({ right, conventions }: Rules): Record<string, Evaluator> {
  const taking = (weight: (row: WeightedRow, all: RowSample['rows']) => number | undefined) => (sample: RowSample) =>
    right(withRows(sample, (row) => ({ weight: weight(row, sample.rows) })));
  if (!conventions.weights) return {};
  return {
    'weights are ignored': taking(() => 1),
    'weights are cut to whole numbers': taking((row) => Math.trunc(weightOf(row))),
    'a weight of 0 counts as 1': taking((row) => weightOf(row) || 1),
    'weights are applied twice': taking((row) => weightOf(row) ** 2),
    [FOR_CLASSES]: taking((row, all) => all[Object(row).label]?.weight),
  };
}

/** Only the value is compared, not the gradient. */
function inBatches(size: number, rules: Rules, { sample, got, right, misses }: ResultPair): boolean {
  const values = batchValues(sample, size, rules.right);
  const mean = sumOf(values) / values.length;
  return !misses(got, valueIn(got) === got ? mean : { value: mean }) && (values.length > 1 || !misses(got, right));
}

function nearMisses({ conventions }: Rules, tier: Tier): Record<string, Test> {
  const within = (tolerance: number) => (pair: ResultPair) => !pair.misses(pair.got, pair.right, tolerance);
  const isRight = within(conventions.tolerance);
  const digits = [8, 7, 6, 5, 4, 3].map((count) => [
    `right to ${count} digits or more on every input: rounding, or an added epsilon (if that is meant, declare tolerance: 1e-${count})`,
    within(10 ** -count),
  ]);
  return {
    'the sign is reversed': ({ got, right, misses }) => !misses(got, times(right, -1)),
    'it is wrong only on large inputs: look for batches, sampling, or a count that overflows': (pair) =>
      pair.sample.rows[0]?.copies !== undefined || isRight(pair),
    'the result is a float32 (if that is meant, declare precision: "float32")': (pair) =>
      within(1e-4)(pair) && !someEntry(pair.got, (entry) => Math.fround(entry as number) !== entry),
    ...Object.fromEntries(digits),
    // On the way to 0, numbers first lose their digits.
    'right, except that it overflows, underflows or divides by 0': (pair) =>
      tier === 'extreme' ? !isFiniteThroughout(pair.got) || within(1e-3)(pair) : isRight(pair),
  };
}

/** Each diagnosis, likeliest first, with a test of whether it fits the results of a probe. */
export function variantTests(rules: Rules, tier: Tier, results: ResultPair[]): Record<string, () => boolean> {
  const own = mapFields({ ...weightVariants(rules), ...rules.variants }, gives);
  for (const size of BATCHES)
    own[`a mean of batch means, with ${size} rows in a batch`] = (pair) => inBatches(size, rules, pair);
  const tests = { ...(!rules.conventions.reference && own), ...nearMisses(rules, tier) };
  return mapFields(tests, (test) => () => results.every(test));
}
