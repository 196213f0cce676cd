// The diagnoses that every formula has, beside its own wrong variants.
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
import { copiesOf, type RowSample, type WeightedRow, weightOf } from './samples.ts';
import type { Tier } from './tiers.ts';

/** One call of a probe, and its result. */
export interface ResultPair {
  readonly sample: RowSample;
  readonly got: Value;
  readonly right: Answer;
  misses(got: Value, right: Answer, tolerance?: number): unknown;
}

type Test = (comparison: ResultPair) => boolean;

const EPSILONS = [2 ** -52, 1e-15, 1e-12, 1e-10, 1e-9, 1e-8, 1e-7, 2 ** -23, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];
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
    const tolerances =
      width > 0 ? [undefined, ...LEEWAYS.map((factor) => Math.min(1e-3, factor * width))] : [undefined];
    const fits = (value: Value, tolerance?: number): boolean => !misses(value, wrong, tolerance);
    // A variant explains a wrong result only if the right one would not fit it as well.
    return tolerances.some((each) => fits(got, each) && !(misses(got, right) && fits(mended(got, right), each)));
  };

function weightVariants({ right, conventions }: Rules): Record<string, Evaluator> {
  const reweighted =
    (change: (weight: number) => number): Evaluator =>
    (sample) =>
      right({ ...sample, rows: sample.rows.map((row) => ({ ...row, weight: change(weightOf(row)) })) });
  if (!conventions.weights) return {};
  return {
    'weights are ignored': reweighted(() => 1),
    'weights are cut to whole numbers': reweighted(Math.trunc),
    'a weight of 0 counts as 1': reweighted((weight) => weight || 1),
    'weights are applied twice': reweighted((weight) => weight * weight),
    [FOR_CLASSES]: (sample) => {
      const rows = sample.rows as (WeightedRow & { readonly label: number })[];
      return right({ ...sample, rows: rows.map((row) => ({ ...row, weight: rows[row.label]?.weight })) });
    },
  };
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
function batchVariants({ right }: Rules): [string, Test][] {
  return BATCHES.map((size) => [
    `a mean of batch means, with ${size} rows in a batch`,
    ({ sample, got, right: own, misses }) => {
      const values = batchesOf(sample, size)?.map((rows) => valueIn(right({ ...sample, rows }) ?? null));
      if (!values?.length || !values.every(isNumber)) return false;
      const mean = values.reduce<number>((total, value) => total + toDouble(value), 0) / values.length;
      return !misses(got, valueIn(got) === got ? mean : { value: mean }) && (values.length > 1 || !misses(got, own));
    },
  ]);
}

function epsilonVariants({ withEpsilon }: Rules): [string, Test][] {
  if (!withEpsilon) return [];
  return EPSILONS.map((epsilon) => {
    const text = Number(epsilon.toPrecision(2)).toExponential();
    return [
      `an epsilon of ${text} is added inside a logarithm or a divisor, or a value is clipped at ${text} (if that is meant, declare epsilon: ${epsilon.toExponential()})`,
      ({ sample, got, misses }) => withEpsilon(sample, epsilon).some((answer) => !misses(got, answer)),
    ];
  });
}

function nearMisses({ conventions }: Rules, tier: Tier): Record<string, Test> {
  const within =
    (tolerance: number): Test =>
    ({ got, right, misses }) =>
      !misses(got, right, tolerance);
  const multiple =
    (factor: number): Test =>
    ({ got, right, misses }) =>
      !misses(got, times(right, factor));
  const digits = [8, 7, 6, 5, 4, 3].map((count) => [
    `right to ${count} digits or more on every input: rounding, or an added epsilon (if that is meant, declare tolerance: 1e-${count})`,
    within(10 ** -count),
  ]);
  const scales = [0.5, 2, 100].map((factor) => [
    `${factor} times the right value (if that is meant, declare scale: ${factor * (conventions.scale ?? 1)})`,
    multiple(factor),
  ]);
  return {
    ...Object.fromEntries(conventions.scale === undefined ? [] : scales),
    'the sign is reversed': multiple(-1),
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
export function variantTests(
  rules: Rules,
  tier: Tier,
  comparisons: (values: readonly Value[]) => ResultPair[],
): Record<string, (values: readonly Value[]) => boolean> {
  const { conventions, variants } = rules;
  const ofFormula = {
    ...mapFields({ ...weightVariants(rules), ...variants }, gives),
    ...Object.fromEntries([...batchVariants(rules), ...epsilonVariants(rules)]),
  };
  const tests = { ...(!conventions.reference && ofFormula), ...nearMisses(rules, tier) };
  return mapFields(tests, (test) => (values) => comparisons(values).every(test));
}
