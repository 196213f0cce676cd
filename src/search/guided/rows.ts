// The random changes that add rows to a case, or take them away.

import { HALF, ONE, type Rational, rational } from '../../exact/rational.ts';
import { drawCase } from '../cases/draw.ts';
import { type List, type Part, partsOf, type Raw, type RawRecord, replaceAt, type Shape } from '../cases/shape.ts';
import { type Editable, editableOf, shifted, stepFor } from './editable.ts';
import type { Random } from './random.ts';
import { converted, type NumberSlot, position, valueNear, withValues } from './slots.ts';
import { ROWS, SLACK } from './tuning.ts';

/** A new row keeps the whole numbers of the row that it comes from, such as a weight. */
function fractionsIn(item: Shape, row: Raw): readonly NumberSlot[] {
  return editableOf(item, row, (slot) => !slot.shape.range?.whole).numbers;
}

/** The row at this share of the way from `row` to `other`. */
function towards(item: Shape, row: Raw, other: Raw, share: number): Raw {
  const [own, others] = [fractionsIn(item, row), fractionsIn(item, other)];
  if (own.length !== others.length) return row;
  return withValues(row, own, (slot, i) => {
    const step = share * (position(others[i].raw) - position(slot.raw));
    return step === 0 ? undefined : valueNear(slot, position(slot.raw) + step, Math.abs(step) * SLACK.spacing);
  });
}

/** Rows in the order of one column, with further rows between neighbours: a step towards a continuous distribution. */
function subdivided(item: Shape, rows: readonly Raw[], between: number, column: number): Raw[] {
  const keyOf = (row: Raw): number => position(fractionsIn(item, row)[column]?.raw ?? 0);
  const sorted = rows.toSorted((a, b) => keyOf(a) - keyOf(b));
  const shares = Array.from({ length: between }, (_, i) => (i + 1) / (between + 1));
  return sorted.flatMap((row, i) =>
    i + 1 < sorted.length ? [row, ...shares.map((share) => towards(item, row, sorted[i + 1], share))] : [row],
  );
}

function changedRows({ item, min, max }: List, rows: readonly Raw[], random: Random): readonly Raw[] {
  const at = random.int(0, Math.max(0, rows.length - 1));
  const [row, other, room] = [rows[at], random.pick(rows), max - rows.length];
  if (rows.length > min && random.chance(ROWS.drops)) return rows.toSpliced(at, 1);
  if (room === 0) return rows;
  if (rows.length === 0 || random.chance(ROWS.draws)) return [...rows, drawCase(item, random.int)];
  if (random.chance(ROWS.repeats)) return [...rows, ...Array(Math.min(room, rows.length)).fill(row)];
  const between = Math.min(
    random.pick([...ROWS.between, Math.ceil(ROWS.intervals / rows.length)]),
    Math.floor(room / (rows.length - 1)),
  );
  if (rows.length > 1 && between > 0 && random.chance(ROWS.subdivides))
    return subdivided(item, rows, between, random.int(0, fractionsIn(item, rows[0]).length - 1));
  const added =
    row !== other && random.either()
      ? towards(item, row, other, random.pick(ROWS.shares))
      : shifted(row, fractionsIn(item, row), (slot) => (random.chance(ROWS.differs) ? stepFor(slot, random) : 0));
  return rows.toSpliced(at, 0, added);
}

type ListPart = Part & { shape: List; raw: Raw[] };

/** The lists of a case whose length may change. */
export function listsIn(shape: Shape, raw: Raw): ListPart[] {
  return partsOf(shape, raw).filter(
    (part): part is ListPart => part.shape.kind === 'list' && part.shape.min < part.shape.max,
  );
}

/**
 * The case with a list doubled by its mirror image in one column, about one of its rows. A case that is extreme on one
 * side becomes extreme on both, which no small move could do where the gap jumps on the way.
 */
export function mirrored(shape: Shape, raw: Raw, random: Random): Raw {
  const list: ListPart | undefined = random.pick(
    listsIn(shape, raw).filter(({ shape: { max }, raw: { length } }) => length > 1 && 2 * length <= max),
  );
  if (!list) return raw;
  const slotsByRow = list.raw.map((row) => fractionsIn(list.shape.item, row));
  const column = random.int(0, slotsByRow[0].length - 1);
  if (slotsByRow.some((slots) => column >= slots.length)) return raw;
  const slots = slotsByRow.map((each) => each[column]);
  const pivot = random.pick(slots);
  const offsets = slots.map((slot) => rational(slot.raw).sub(pivot.raw));
  const { low, high } = pivot.shape.range;
  const fitsAround = (centre: Rational): boolean =>
    offsets.every((offset) => offset.abs().lt(centre.sub(low).min(high.sub(centre))));
  // Where the image does not fit in the range, the pivot moves to its middle, and the offsets are halved if need be.
  const centre = fitsAround(rational(pivot.raw)) ? rational(pivot.raw) : low.add(high).div(2);
  const scale = fitsAround(centre) ? ONE : HALF;
  const side = (sign: number): Raw[] =>
    list.raw.map((row, i) =>
      withValues(row, [slots[i]], (slot) => converted(slot, centre.add(offsets[i].mul(scale).mul(sign)))),
    );
  return replaceAt(raw, list.path, [...side(1), ...side(-1)]);
}

/** The case with each list cut to `length` of its rows, chosen at random. */
export function thinned(shape: Shape, raw: Raw, length: number, random: Random): Raw {
  // Inner lists come first, while their paths still hold.
  return listsIn(shape, raw).reduceRight((cut, { shape: { min }, path }) => {
    const rows = path.reduce((part, step) => (part as RawRecord)[step], cut) as Raw[];
    const kept = random.shuffled([...rows.keys()]).slice(0, Math.max(min, length));
    return replaceAt(
      cut,
      path,
      rows.filter((_, i) => kept.includes(i)),
    );
  }, raw);
}

/** The case with each list filled in to about `ROWS.intervals` rows. */
export function subdivisions(shape: Shape, raw: Raw): Raw[] {
  return listsIn(shape, raw).flatMap(({ shape: { item, max }, raw: rows, path }) => {
    const between = Math.floor((Math.min(max, ROWS.intervals + 1) - rows.length) / (rows.length - 1));
    if (rows.length < 2 || between < 1) return [];
    const columns = [...fractionsIn(item, rows[0]).keys()].slice(0, rows.length === 2 ? 1 : undefined);
    return columns.map((column) => replaceAt(raw, path, subdivided(item, rows, between, column)));
  });
}

export function changeRows({ shape, raw }: Editable, random: Random): Raw {
  const lists = listsIn(shape, raw);
  if (lists.length === 0) return raw;
  const list = random.pick(lists);
  const rows = changedRows(list.shape, list.raw, random);
  return rows === list.raw ? raw : replaceAt(raw, list.path, rows);
}
