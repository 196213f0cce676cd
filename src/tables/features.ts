import { FreeColumns, listed, plainName } from './columns.ts';
import { openTable, type Table, type TableOptions } from './table.ts';

const MAX_CELLS = 50_000_000;
const MAX_ROWS = 2_000_000;

/** Reads `columns` of each row as numbers, and refuses a table that would not fit in memory. */
export function numericRows(
  table: Table,
  columns: readonly number[],
): (cells: readonly string[], line: number) => number[] {
  if (columns.length === 0) throw new Error(`${table.path} has no column of features`);
  const mostRows = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / columns.length));
  let rows = 0;
  return (cells, line) => {
    if (++rows > mostRows) table.fail(line, `the limit is ${MAX_ROWS} rows and ${MAX_CELLS} feature values`);
    return columns.map((column) => table.numbers.read(cells[column], line, table.columns[column]));
  };
}

export interface FeatureOptions extends TableOptions {
  /** The column that names the items, by name or by position from 1. */
  readonly itemColumn?: string;
  readonly ignore?: readonly string[];
}

/** The items that need features, and where each was first seen. */
export interface ItemList {
  readonly path: string;
  readonly itemColumn?: string;
  readonly items: readonly string[];
  readonly lines: readonly number[];
}

export interface ItemFeatures {
  readonly names: readonly string[];
  /** One row for each item asked for, in that order. */
  readonly rows: number[][];
  readonly understood: readonly string[];
}

/** The column of `table` that names the same things as the item column of `wanted`. */
export function takeItemColumn(table: Table, free: FreeColumns, wanted: ItemList, named?: string): number {
  const twin = free.rest.find(
    (column) => wanted.itemColumn && plainName(table.columns[column]) === plainName(wanted.itemColumn),
  );
  const known = free.takeNamed(named) ?? free.take(twin) ?? free.takeUsual('item');
  const rowNumbers = free.takeRowNumbers();
  return known ?? rowNumbers ?? free.take(free.rest[0]) ?? 0;
}

/** Reads a table with a row of numeric features for each item. */
export function readFeatures(path: string, wanted: ItemList, options: FeatureOptions = {}): ItemFeatures {
  const table: Table = openTable(path, options);
  const free = new FreeColumns(table, options.ignore);
  const itemColumn = takeItemColumn(table, free, wanted, options.itemColumn);
  const answers = [free.takeUsual('truth'), free.takeUsual('label'), ...free.takeRemarks()].filter(
    (column) => column !== undefined,
  );
  // A feature may well be called y. It is taken for a label only when it has two values.
  const isFeature = (column: number): boolean =>
    plainName(table.columns[column]) === 'y' && new Set(table.sample.map(({ cells }) => cells[column])).size > 2;
  const columns = [...free.rest, ...answers.filter(isFeature)].sort((a, b) => a - b);
  const leftOut = answers.filter((column) => !isFeature(column)).map((column) => table.columns[column]);
  const readRow = numericRows(table, columns);

  const byItem = new Map<string, { line: number; row: number[] }>();
  table.forEachRow((cells, line) => {
    const item = cells[itemColumn];
    const earlier = byItem.get(item);
    if (earlier) table.fail(line, `item "${item}" already has features on line ${earlier.line}`);
    byItem.set(item, { line, row: readRow(cells, line) });
  });
  const rows = wanted.items.map((item, index) => {
    const found = byItem.get(item);
    if (found) return found.row;
    throw new Error(
      `${wanted.path}, line ${wanted.lines[index]}: item "${item}" has no features: ` +
        `it is not in column "${table.columns[itemColumn]}" of ${path}`,
    );
  });
  const names = columns.map((column) => table.columns[column]);
  return {
    names,
    rows,
    understood: [
      ...table.understood(),
      `items in column "${table.columns[itemColumn]}" (--features-item-column); features ${listed(names, 4)}`,
      ...(leftOut.length > 0 ? [`labels and remarks, not features: ${listed(leftOut)}`] : []),
      ...(byItem.size > rows.length ? [`rows for items that are not in use: ${byItem.size - rows.length}`] : []),
    ],
  };
}
