// Large cases: a table of drawn rows, each repeated in a run. They stay cheap to judge, to shrink and to print.
import { record } from '../../domains/compose.ts';
import { Domain } from '../../domains/domain.ts';
import { integers, leafDomain } from '../../domains/scalars.ts';
import { argmax, indices } from '../../numeric/shares.ts';
import { type Leaf, mapFields, type Raw, type RawRecord, type Shape, type Source } from '../../search/cases/shape.ts';
import { isNumber, toDouble, valueIn } from './answer.ts';
import { spread } from './call.ts';
import type { Evaluator } from './rules.ts';
import { MOST_ROWS } from './samples.ts';
import { copiesOf, countOf, type RowSample, tallyOf, type WeightedRow, withRows } from './weighted-rows.ts';

/** Each is past a round number, and the last has more than 2³¹ pairs of a positive and a negative. */
export const LARGE_SIZES = [1100, 11_000, 110_000];
/** The most numbers in one input of a call. */
const MOST_NUMBERS = 1_100_000;
/** A fault of batching shows, once shrunk, on two batches. This bounds the work of ruling it out. */
const MOST_BATCHES = 32;
const MOST_DRAWN_ROWS = 1000;
const MOST_DRAWN_NUMBERS = 20_000;

/** Every value chooses its own pattern, so that no column is constant. */
function unpatterned({ int }: Source): Source {
  const source: Source = { grain: 'fine', int, once: (choose) => choose(source) };
  return source;
}

/** The same shape, with `length` varied rows in its table. */
function lengthened(shape: Shape, length: number, inTable = false): Shape {
  const within = (child: Shape): Shape => lengthened(child, length, inTable);
  switch (shape.kind) {
    case 'leaf':
      return inTable ? { ...shape, draw: (source) => shape.draw(unpatterned(source)) } : shape;
    case 'fields':
      return { ...shape, fields: mapFields(shape.fields, within) };
    case 'family':
      return { ...shape, members: shape.members.map((member) => mapFields(member, within)) };
    case 'list': {
      if (inTable || !shape.drawLength) return { ...shape, item: within(shape.item) };
      const max = Math.max(shape.min, length);
      return { ...shape, item: lengthened(shape.item, length, true), max, drawLength: () => max };
    }
  }
}

/** `size` copies in all, shared evenly among the labels, and then among the rows of each. No row is dropped. */
function repeated<R extends WeightedRow & { readonly label?: unknown }>(rows: readonly R[], size: number): R[] {
  const groups = new Map<unknown, number[]>();
  for (const [i, { label }] of rows.entries()) groups.set(label, [...(groups.get(label) ?? []), i]);
  const part = (total: number, parts: number, i: number): number => Math.floor((total + i) / parts);
  const copies: number[] = [];
  for (const [g, members] of [...groups.values()].entries()) {
    for (const [i, row] of members.entries()) copies[row] = part(part(size, groups.size, g), members.length, i);
  }
  return rows.map((row, i) => ({ ...row, copies: Math.max(1, copies[i]) }));
}

/** Samples of any size above that of the ordinary ones. `width` is about how many numbers a row's longest input has. */
export function largeSamples(samples: Domain<RowSample>, width: number, minRows = 0): Domain<RowSample> {
  const least = Math.max(MOST_ROWS + 1, minRows);
  const sizes = integers(least, LARGE_SIZES[LARGE_SIZES.length - 1]).shape as Leaf<number>;
  const length = Math.min(MOST_DRAWN_ROWS, Math.ceil(MOST_DRAWN_NUMBERS / width));
  return record({
    sample: new Domain(lengthened(samples.shape, length), samples.build),
    size: leafDomain({ ...sizes, simplest: [least], complete: false, draw: () => LARGE_SIZES[0] }),
  }).map(({ sample, size }) => ({ ...sample, rows: repeated(sample.rows, size) }));
}

/** A case of `largeSamples` at each further size that its width allows. */
export function largerCases(raw: Raw, width: number): Raw[] {
  const sizes = LARGE_SIZES.slice(1).filter((size) => size * width <= MOST_NUMBERS);
  return sizes.map((size) => ({ ...(raw as RawRecord), size }));
}

const numberFor = (sample: RowSample, right: Evaluator): number => {
  const value = valueIn(right(sample) ?? null);
  return isNumber(value) ? toDouble(value) : Number.NaN;
};

/** The right value of each batch of this size, if they are few enough. */
export function batchValues(sample: RowSample, size: number, right: Evaluator): number[] {
  if (countOf(sample.rows) > size * MOST_BATCHES) return [];
  const all = spread(sample.rows.map(copiesOf), 1);
  return indices(Math.ceil(all.length / size)).map((batch) => {
    const own = tallyOf(all.slice(batch * size, (batch + 1) * size));
    return numberFor({ ...sample, rows: [...own].map(([i, copies]) => ({ ...sample.rows[i], copies })) }, right);
  });
}

/** The rows in order of the value that each has alone, if it has one. In random order, all batches have much the same mean. */
export function drifting(sample: RowSample, right: Evaluator): RowSample {
  const keyed = sample.rows.map((row) => ({
    row,
    key: numberFor({ ...sample, rows: [{ ...row, copies: 1 }] }, right) || 0,
  }));
  return { ...sample, rows: keyed.sort((a, b) => a.key - b.key).map(({ row }) => row) };
}

type Predicted = WeightedRow &
  Partial<
    Record<'label' | 'prediction' | 'score', number> &
      Record<'logits' | 'probabilities' | 'targets' | 'votes', number[]>
  >;

/** The sample of a model that is sure of each label and right, but for one row in `spared`. */
export function perfected(sample: RowSample, spared = Number.POSITIVE_INFINITY): RowSample {
  return withRows(sample, (row: Predicted, i) => {
    const { prediction, score, logits, probabilities: p, votes } = row;
    const label = row.label ?? (row.targets ? argmax(row.targets) : (votes?.find((vote) => vote !== null) ?? 0));
    if ((i + 1) % spared === 0) return row;
    const signed = (value: number, isHigh: boolean): number => (isHigh ? 1 : -1) * Math.abs(value) + 0;
    return {
      prediction: prediction === undefined ? undefined : label,
      score: score && signed(score, label > 0),
      logits: logits?.map((z, k) => signed(z, k === label)),
      probabilities: p?.with(argmax(p), p[label]).with(label, Math.max(...p)),
      votes: votes?.map((vote) => (vote === null ? vote : label)),
    };
  });
}
