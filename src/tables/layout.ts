import { FreeColumns, listed, plainName } from './columns.ts';
import { isMissing, labelKey, polarity } from './labels.ts';
import { looseNumber } from './numbers.ts';
import type { Table } from './table.ts';

/** Columns are given by name, or by position from 1. */
export interface LayoutOptions {
  readonly layout?: 'long' | 'wide' | 'counts';
  readonly itemColumn?: string;
  readonly labellerColumn?: string;
  readonly labelColumn?: string;
  /** "none" if no column holds the truth. */
  readonly truthColumn?: string;
  readonly ignore?: readonly string[];
}

/** Which columns hold what. */
export type Layout = { readonly item?: number; readonly truth?: number; readonly unused: readonly number[] } & (
  | { readonly kind: 'long'; readonly item: number; readonly labeller?: number; readonly vote: number }
  /** With `labeller` set, each row is a labeller and each column an item. */
  | { readonly kind: 'wide'; readonly labeller?: number; readonly cells: readonly number[] }
  | { readonly kind: 'counts'; readonly cells: readonly number[] }
);

const LABELLER_NAME = /^((w|a|r|l|u|v|vote|label)\d+|(worker|annotator|labell?er|rater|judge|coder|user|voter).+)$/;

export function guessLayout(table: Table, options: LayoutOptions): Layout {
  const free = new FreeColumns(table, options.ignore);
  const noTruth = options.truthColumn === 'none';
  const [namedItem, namedLabeller, namedVote, namedTruth] = [
    options.itemColumn,
    options.labellerColumn,
    options.labelColumn,
    noTruth ? undefined : options.truthColumn,
  ].map((name) => free.takeNamed(name));
  const truthColumn = namedTruth ?? free.takeUsual('truth');
  const truth = noTruth ? undefined : truthColumn;
  const labeller = namedLabeller ?? free.takeUsual('labeller');
  const vote = namedVote ?? free.takeUsual('vote');
  const usualItem = namedItem ?? free.takeUsual('item');
  const rowNumbers = free.takeRowNumbers();
  // Without other names, a column of text names the items.
  const remarks = (usualItem ?? rowNumbers) === undefined ? [] : free.takeRemarks();

  const known = { item: usualItem, labeller, vote };
  const kind = options.layout ?? (namedVote !== undefined || looksLong(table, known, free.rest) ? 'long' : undefined);
  if (kind === 'long') return longLayout(table, free, known, truth, [rowNumbers, ...remarks]);

  const byLabeller = labeller !== undefined && usualItem === undefined && kind !== 'counts';
  const item = byLabeller ? undefined : (usualItem ?? free.take(nameColumn(table, free.rest)) ?? rowNumbers);
  const nameOf = (column: number): string => plainName(table.columns[column]);
  // Beside one column for each labeller or class, "label" is a verdict on the item, unless there is a "label2".
  const isSeries = vote !== undefined && free.rest.some((column) => nameOf(column).startsWith(nameOf(vote)));
  const verdict = truth === undefined && !noTruth && !isSeries ? vote : undefined;
  // Beside "y", "n" counts the noes and is no total.
  const total = free.rest.some((column) => nameOf(column) === 'y') ? undefined : free.takeUsual('total');
  const cells = isSeries ? [vote, ...free.rest] : free.rest;
  if (cells.length === 0) throw new Error(`${table.path} has no columns of votes. Check --layout and --ignore`);
  const unused = [rowNumbers, ...remarks, total, vote, byLabeller ? undefined : labeller].filter(
    (column): column is number => column !== undefined && ![item, verdict, ...cells].includes(column),
  );
  const shared = { item, truth: truth ?? verdict, cells, unused };
  if ((kind ?? (!byLabeller && looksLikeCounts(table, cells) ? 'counts' : 'wide')) === 'counts') {
    return { kind: 'counts', ...shared };
  }
  return { kind: 'wide', labeller: byLabeller ? labeller : undefined, ...shared };
}

export function describeLayout(table: Table, layout: Layout): string[] {
  const name = (column: number | undefined): string => (column === undefined ? 'none' : `"${table.columns[column]}"`);
  const names = (columns: readonly number[]): string =>
    listed(
      columns.map((column) => table.columns[column]),
      3,
    );
  const items = `items: ${layout.item === undefined ? 'numbered by row from 1' : name(layout.item)} (--item-column)`;
  const lines: string[] = [];
  if (layout.kind === 'long') {
    lines.push(
      'long: a row for each vote (--layout)',
      `${items}; labellers: ${name(layout.labeller)} (--labeller-column); votes: ${name(layout.vote)} (--label-column)`,
    );
  } else if (layout.kind === 'counts') {
    lines.push('counts: a row for each item, a column for each class (--layout)');
    lines.push(`${items}; classes: ${names(layout.cells)} (--ignore)`);
  } else if (layout.labeller === undefined) {
    lines.push('wide: a row for each item, a column for each labeller (--layout)');
    lines.push(`${items}; labellers: ${names(layout.cells)} (--ignore)`);
  } else {
    lines.push('wide: a row for each labeller, a column for each item (--layout)');
    lines.push(`labellers: ${name(layout.labeller)} (--labeller-column); items: ${names(layout.cells)} (--ignore)`);
  }
  lines.push(`truth column: ${name(layout.truth)} (--truth-column)`);
  return layout.unused.length > 0 ? [...lines, `columns not used: ${names(layout.unused)}`] : lines;
}

interface KnownColumns {
  readonly item: number | undefined;
  readonly labeller: number | undefined;
  readonly vote: number | undefined;
}

function keysOf({ sample }: Table, column: number): string[] {
  return sample.map(({ cells }) => labelKey(cells[column])).filter((key) => !isMissing(key));
}

function distinct(table: Table, column: number): number {
  return new Set(keysOf(table, column)).size;
}

function looksLong(table: Table, { item, labeller, vote }: KnownColumns, rest: readonly number[]): boolean {
  if (labeller !== undefined && (item !== undefined || vote !== undefined)) return true;
  const columns = [item, labeller, vote, ...rest].filter((column) => column !== undefined);
  const repeats = (column: number): boolean => distinct(table, column) < table.sample.length;
  if (item !== undefined && vote !== undefined) return rest.length < 2 || repeats(item);
  // Rows of the other layouts have names of their own, or no names and nothing but labels.
  const values = new Set(columns.flatMap((column) => keysOf(table, column)));
  const isCountLike = item === undefined && columns.length === 2;
  return columns.length <= 3 && columns.every(repeats) && values.size > 2 && !isCountLike;
}

function longLayout(
  table: Table,
  free: FreeColumns,
  known: KnownColumns,
  truth: number | undefined,
  spare: readonly (number | undefined)[],
): Layout {
  const twoValued = free.rest.filter((column) => distinct(table, column) <= 2);
  const varying = twoValued.filter((column) => distinct(table, column) === 2);
  const lacking = Object.values(known).filter((column) => column === undefined).length;
  if (free.rest.length > lacking && (known.item === undefined || (known.vote === undefined && varying.length !== 1))) {
    throw new Error(
      `${table.path}: cannot tell what the columns ${listed(table.columns)} hold. ` +
        'Give --item-column, --labeller-column and --label-column',
    );
  }
  const vote = known.vote ?? free.take(varying.at(-1) ?? twoValued.at(-1) ?? free.rest.at(-1));
  const item = known.item ?? free.take(free.rest[0]);
  if (item === undefined || vote === undefined) {
    throw new Error(`${table.path}: a long table needs a column of items and a column of votes`);
  }
  const labeller = known.labeller ?? (free.rest.length === 1 ? free.take(free.rest[0]) : undefined);
  const unused = [...spare, ...free.rest].filter((column) => column !== undefined);
  return { kind: 'long', item, labeller, vote, truth, unused };
}

/** The first column, if it holds a different value in every row and so names the rows. */
function nameColumn(table: Table, rest: readonly number[]): number | undefined {
  if (rest.length < 2) return undefined;
  const values = distinct(table, rest[0]);
  const isUnique = values === table.sample.length && values > 2;
  const others = new Set(rest.slice(1).flatMap((column) => keysOf(table, column)));
  const isForeign = keysOf(table, rest[0]).every((key) => !others.has(key) && !/^\d+$/.test(key));
  return (isUnique && (rest.length > 2 || others.size <= 2)) || isForeign ? rest[0] : undefined;
}

/** Whole numbers, and more than two values as a rule: one stray value among labels is a slip, not a count. */
function looksLikeCounts(table: Table, cells: readonly number[]): boolean {
  if (cells.length < 2 || cells.every((column) => LABELLER_NAME.test(plainName(table.columns[column])))) return false;
  // Two labellers are not called yes and no, nor do they disagree on every item.
  const names = cells.map((column) => polarity(labelKey(table.columns[column])));
  const sums = new Set(table.sample.map((row) => looseNumber(row.cells[cells[0]]) + looseNumber(row.cells[cells[1]])));
  const isFixedTotal = sums.size === 1 && [...sums][0] > 1 && distinct(table, cells[0]) > 1;
  if (cells.length === 2 && ((names.includes(0) && names.includes(1)) || isFixedTotal)) return true;
  const frequency = new Map<string, number>();
  for (const column of cells) {
    for (const key of keysOf(table, column)) frequency.set(key, (frequency.get(key) ?? 0) + 1);
  }
  const keys = [...frequency].sort((a, b) => b[1] - a[1]).map(([key]) => key);
  const isCount = (key: string): boolean => /^\d+$/.test(key);
  if (keys.length < 3 || !keys.slice(0, 3).every(isCount)) return false;
  const common = new Set(keys.slice(0, 2));
  const isUnusual = (cell: string): boolean => isCount(labelKey(cell)) && !common.has(labelKey(cell));
  const unusualRows = table.sample.filter((row) => cells.some((column) => isUnusual(row.cells[column])));
  return cells.length === 2 || keys.length > 4 || 2 * unusualRows.length >= table.sample.length;
}
