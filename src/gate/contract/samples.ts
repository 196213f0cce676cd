// The samples of a kind: a table of rows, and the values that the rows share. Saved cases name their fields.

import { type Domains, lists, record } from '../../domains/compose.ts';
import { Domain } from '../../domains/domain.ts';
import { Rational } from '../../exact/rational.ts';
import type { List, Source } from '../../search/cases/shape.ts';
import type { Call, Data } from './call.ts';
import { FEW_CLASSES } from './classes.ts';
import type { Conventions } from './conventions.ts';
import { callOf, type DrawnInput, inputsFor } from './input.ts';
import { isHalf, roundedTo } from './precision.ts';
import { changed, rowConventions } from './row-conventions.ts';
import type { Tier, Trait } from './tiers.ts';
import { copiesOf, type RowSample, type WeightedRow } from './weighted-rows.ts';

export const MOST_ROWS = 200;
/** Where the last batch is full, or has one row. */
const ROUND_LENGTHS = [16, 17, 32, 33, 64, 65, 100, 101, 128, 129];

export type DrawnInputs = Readonly<Record<string, DrawnInput>>;

type Drawn<I> = I extends DrawnInput<infer T> ? T : never;
type FieldOf<I> = I extends { readonly field: infer Field extends string } ? Field : never;
type RowOf<In> = { readonly [Name in keyof In as FieldOf<In[Name]>]: Drawn<In[Name]> } & WeightedRow;

/** The values of these inputs, as the kind's own code sees them. */
export type SampleOf<In> = { readonly classes: number; readonly rows: readonly RowOf<In>[] } & {
  readonly [Name in keyof In as [FieldOf<In[Name]>] extends [never] ? Name : never]: Drawn<In[Name]>;
};

/** Mostly short, but long often enough to meet faults of batching, and of sorts that change method with size. */
function drawLength(least: number, most: number, source: Source): number {
  const roll = source.int(0, 99);
  if (roll < 3) return most;
  if (roll < 10) return Math.max(least, Math.min(most, ROUND_LENGTHS[source.int(0, ROUND_LENGTHS.length - 1)]));
  const [from, to] = roll < 13 ? [64, MOST_ROWS] : roll < 20 ? [16, 70] : roll < 50 ? [4, 16] : [0, 4];
  return Math.min(most, least + source.int(from, to));
}

/** Lists whose lengths are drawn by `drawLength`. */
export function listsOf<T>(item: Domain<T>, min: number, max: number, drawLength: List['drawLength']): Domain<T[]> {
  const { shape, build } = lists(item);
  return new Domain({ ...(shape as List), min, max, drawLength }, build);
}

/** Lists of `least` or more values. Other tiers are about values and not about size, so their lists are short. */
export function tableOf<T>(row: Domain<T>, tier: Tier, least: number, conventions?: Conventions): Domain<T[]> {
  const minRows = conventions?.minRows ?? 1;
  const [min, base] = [Math.max(minRows, tier === 'edge' ? 1 : least), Math.max(minRows, least)];
  const max = tier === 'ordinary' ? Math.max(MOST_ROWS, base + 24) : base + (tier === 'edge' ? 38 : 10);
  return listsOf(row, min, max, (source) => drawLength(min, max, source));
}

/** The shared values and then the rows, with a row for each of a few classes if there are labels. */
export function drawnSamples(inputs: DrawnInputs, conventions: Conventions, tier: Tier, classes: number) {
  const made = new Map<unknown, Domain<unknown>>();
  const [shared, row]: Record<string, Domain<unknown>>[] = [{}, {}];
  for (const [name, { domain, field }] of inputsFor(inputs, conventions)) {
    if (!domain) throw new Error(`the input "${name}" needs a domain`);
    if (!made.has(domain)) made.set(domain, typeof domain === 'function' ? domain(conventions, tier, classes) : domain);
    (field ? row : shared)[field ?? name] = made.get(domain) as Domain<unknown>;
  }
  if (Object.keys(row).length === 0) return record(shared).map((values) => ({ ...values, rows: [] })) as Domain<object>;
  Object.assign(row, ...rowConventions(conventions).map(({ drawn }) => drawn));
  const least = !row.label ? 1 : classes > FEW_CLASSES ? 2 : classes;
  return record<Domains>({ ...shared, rows: tableOf(record(row), tier, least, conventions) }) as Domain<object>;
}

/** An input's value in a sample: a column, if it is per row. */
function valueIn(sample: RowSample, name: string, { field }: DrawnInput): unknown {
  const read = (from: object, key: string): unknown => (from as Record<string, unknown>)[key];
  return field ? sample.rows.map((row) => read(row, field)) : read(sample, name);
}

export function traitsIn(sample: RowSample, inputs: DrawnInputs, conventions: Conventions): Trait[] {
  return inputsFor(inputs, conventions).flatMap(
    ([name, input]) => input.traits?.(valueIn(sample, name, input), sample.classes, conventions) ?? [],
  );
}

function inDoubles(value: unknown, round?: (value: number) => number): Data {
  if (value instanceof Rational) return inDoubles(value.toNumber(), round);
  if (!Array.isArray(value)) return round && typeof value === 'number' ? round(value) : (value as Data);
  // A list of doubles is shared, not copied: a matrix of 1,000 classes takes 8 MB.
  const isPlain = !round && value.every((entry) => typeof entry === 'number');
  return isPlain ? value : value.map((entry) => inDoubles(entry, round));
}

export function callFor(drawn: RowSample, inputs: DrawnInputs, conventions: Conventions): Call {
  const [sample, { precision }] = [changed(drawn, 'given', conventions), conventions];
  const values = inputsFor(inputs, conventions).map(([name, input]) => {
    const round = isHalf(precision) && !input.whole ? (value: number) => roundedTo(precision, value) : undefined;
    const given = (value: unknown): Data => inDoubles(input.given ? input.given(value, conventions) : value, round);
    const value = valueIn(sample, name, input);
    return [name, input.field ? (value as unknown[]).map(given) : given(value)];
  });
  const counts = sample.rows[0]?.copies ? sample.rows.map(copiesOf) : undefined;
  return { ...callOf(inputs, conventions, Object.fromEntries(values), counts), stride: counts && 1 };
}
