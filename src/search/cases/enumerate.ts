import { compareCases } from './order.ts';
import type { FieldShapes, Raw, RawRecord, Shape } from './shape.ts';

/** Every case made of listed leaf values, in order of size: its extra rows plus the ranks of its leaves. */
export function* enumerate(shape: Shape, maxSize = Number.POSITIVE_INFINITY): Generator<Raw> {
  const last = Math.min(maxSize, greatestSize(shape));
  for (let size = 0; size <= last; size++) yield* ofSize(shape, size);
}

/** An upper bound on the number of cases. It is infinite unless `enumerate` lists them all. */
export function countCases(shape: Shape): number {
  const product = (fields: FieldShapes, except?: string): number =>
    Object.entries(fields).reduce((count, [field, child]) => (field === except ? count : count * countCases(child)), 1);
  switch (shape.kind) {
    case 'leaf':
      return shape.complete ? shape.simplest.length : Number.POSITIVE_INFINITY;
    case 'fields':
      return product(shape.fields);
    case 'family':
      return shape.members.reduce((count, member) => count + product(member, shape.tag), 0);
    case 'list':
      return (shape.max - shape.min + 1) * countCases(shape.item) ** shape.max;
  }
}

const greatestSizes = new WeakMap<Shape, number>();

function greatestSize(shape: Shape): number {
  let size = greatestSizes.get(shape);
  if (size === undefined) {
    if (shape.kind === 'leaf') size = shape.simplest.length - 1;
    else if (shape.kind === 'list') size = shape.max - shape.min + shape.max * greatestSize(shape.item);
    else size = Math.max(...membersOf(shape).map((fields) => totalSize(Object.values(fields))));
    greatestSizes.set(shape, size);
  }
  return size;
}

function totalSize(shapes: readonly Shape[]): number {
  return shapes.reduce((total, shape) => total + greatestSize(shape), 0);
}

function membersOf(shape: Shape & { kind: 'fields' | 'family' }): readonly FieldShapes[] {
  return shape.kind === 'fields' ? [shape.fields] : shape.members;
}

function* ofSize(shape: Shape, size: number): Generator<Raw> {
  if (shape.kind === 'leaf') {
    if (size < shape.simplest.length) yield shape.simplest[size];
  } else if (shape.kind === 'list') {
    for (let extra = 0; extra <= Math.min(size, shape.max - shape.min); extra++) {
      const mayFollow = shape.unordered ? (a: Raw, b: Raw): boolean => compareCases(shape.item, a, b) <= 0 : undefined;
      yield* sequences(Array(shape.min + extra).fill(shape.item), size - extra, mayFollow);
    }
  } else if (shape.kind === 'fields') {
    yield* records(shape.fields, size, {});
  } else {
    for (const [rank, { [shape.tag]: _tag, ...fields }] of shape.members.slice(0, size + 1).entries()) {
      yield* records(fields, size - rank, { [shape.tag]: shape.options.simplest[rank] });
    }
  }
}

function* records(fields: FieldShapes, size: number, start: RawRecord): Generator<Raw> {
  const names = Object.keys(fields);
  for (const values of sequences(Object.values(fields), size)) {
    const record: Record<string, Raw> = { ...start };
    for (const [i, name] of names.entries()) record[name] = values[i];
    yield record;
  }
}

/** One case of each shape from `from` on, with sizes that sum to `size`. `room` is the most that they can sum to. */
function* sequences(
  shapes: readonly Shape[],
  size: number,
  mayFollow?: (last: Raw, next: Raw) => boolean,
  from = 0,
  room = totalSize(shapes),
  last?: Raw,
): Generator<Raw[]> {
  if (from === shapes.length) {
    if (size === 0) yield Array(from);
    return;
  }
  const greatest = greatestSize(shapes[from]);
  for (let share = Math.max(0, size - room + greatest); share <= Math.min(size, greatest); share++) {
    for (const head of ofSize(shapes[from], share)) {
      if (from > 0 && mayFollow?.(last as Raw, head) === false) continue;
      for (const sequence of sequences(shapes, size - share, mayFollow, from + 1, room - greatest, head)) {
        sequence[from] = head;
        yield sequence;
      }
    }
  }
}
