// The ways to make a case simpler. Each move changes one place and offers its largest change first.
import { compareCases } from './order.ts';
import { conform } from './read-case.ts';
import { type Leaf, type List, type Part, partsOf, type Raw, replaceAt, type Scalar, type Shape } from './shape.ts';

export type Move = () => Iterable<Raw>;

interface LeafPart extends Part {
  readonly shape: Leaf;
  readonly raw: Scalar;
}

interface ListPart extends Part {
  readonly shape: List;
  readonly raw: readonly Raw[];
}

/** Changing two places at once takes quadratic work, so only cases with at most this many leaves get it. */
const FEW_LEAVES = 16;
/** A value is lowered to one of this many simplest values, or else to one near it. */
const MOST_LOWER_VALUES = 48;
/** How many of the simplest values each half of a double move tries. */
const SUBSTITUTES = 5;

function split(shape: Shape, raw: Raw): { lists: ListPart[]; leaves: LeafPart[] } {
  const parts = partsOf(shape, raw);
  return {
    lists: parts.filter((part): part is ListPart => part.shape.kind === 'list'),
    leaves: parts.filter((part): part is LeafPart => part.shape.kind === 'leaf'),
  };
}

function lowerValues({ shape, raw }: LeafPart): Scalar[] {
  const rank = shape.rank(raw);
  const listed = shape.simplest.slice(0, Math.min(rank, MOST_LOWER_VALUES));
  return rank <= listed.length ? listed : [...listed, ...shape.near(raw)];
}

/** Sets leaves to one value. A changed tag changes the shape below it, which `conform` then mends. */
function setLeaves(shape: Shape, raw: Raw, leaves: readonly LeafPart[], value: Scalar): Raw {
  return conform(
    shape,
    leaves.reduce((result, { path }) => replaceAt(result, path, value), raw),
  );
}

function* withoutRows(raw: Raw, list: ListPart): Generator<Raw> {
  const { length } = list.raw;
  for (let count = length - list.shape.min; count > 0; count = Math.floor(count / 2)) {
    for (let start = 0; start < length; start += count) {
      yield replaceAt(raw, list.path, list.raw.toSpliced(Math.min(start, length - count), count));
    }
  }
}

/** Drop rows, lower equal values together, lower one value, and sort. */
export function singleMoves(shape: Shape, raw: Raw): Move[] {
  const { lists, leaves } = split(shape, raw);
  const byValue = new Map<string, LeafPart[]>();
  const byLeaf = new Map<Leaf, LeafPart[]>();
  for (const leaf of leaves) {
    byValue.set(String(leaf.raw), [...(byValue.get(String(leaf.raw)) ?? []), leaf]);
    byLeaf.set(leaf.shape, [...(byLeaf.get(leaf.shape) ?? []), leaf]);
  }
  const columns = [...byLeaf.values()].filter((column) => column.length > 1);
  const ties = [...byValue.values()].filter((tie) => tie.length > 1);
  const tiesInColumns = ties.flatMap((tie) =>
    columns.map((column) => tie.filter((leaf) => leaf.shape === column[0].shape)).filter(({ length }) => length > 1),
  );
  const lower = (group: readonly LeafPart[]): Move =>
    function* () {
      for (const value of lowerValues(group[0])) yield setLeaves(shape, raw, group, value);
    };
  const sort = ({ shape: { item }, raw: items, path }: ListPart): Raw =>
    replaceAt(
      raw,
      path,
      items.toSorted((a, b) => compareCases(item, a, b)),
    );
  return [
    ...lists.map((list) => () => withoutRows(raw, list)),
    ...columns.map((column) => () => [setLeaves(shape, raw, column, column[0].shape.simplest[0])]),
    ...[...ties, ...tiesInColumns].map(lower),
    ...leaves.map((leaf) => lower([leaf])),
    ...lists.map((list) => () => [sort(list)]),
  ];
}

/** Drop a row or lower a value, and make up for it elsewhere: a way out of cases that no single move improves. */
export function doubleMoves(shape: Shape, raw: Raw): Move[] {
  const { lists, leaves } = split(shape, raw);
  if (leaves.length > FEW_LEAVES) return [];
  function* substituted(candidates: Iterable<Raw>): Generator<Raw> {
    for (const candidate of candidates) {
      for (const leaf of split(shape, candidate).leaves) {
        for (const value of leaf.shape.simplest.slice(0, SUBSTITUTES)) yield setLeaves(shape, candidate, [leaf], value);
      }
    }
  }
  const lowered = (leaf: LeafPart): Raw[] =>
    lowerValues(leaf)
      .slice(0, SUBSTITUTES)
      .map((value) => setLeaves(shape, raw, [leaf], value));
  return [
    ...lists.map((list) => () => substituted(withoutRows(raw, list))),
    ...leaves.map((leaf) => () => substituted(lowered(leaf))),
  ];
}
