import { plainName, rankOf } from './column-names.ts';
import { type Column, FreeColumns, listed, prefer } from './columns.ts';
import { nameKey } from './labels.ts';
import type { Row } from './rows.ts';
import { type Account, Table, type TableOptions } from './table.ts';

const MAX_CELLS = 50_000_000;
const MAX_ROWS = 2_000_000;
/** More features than this are named by the first and the last. */
const MOST_LISTED = 100;
/** With fewer rows, a feature may count them by chance. */
const TELLING_ROWS = 10;

/** Takes the columns that are left as features, but for those whose names say otherwise, and names both kinds. */
export function takeFeatures(free: FreeColumns, ignore: 'ignore' | 'featuresIgnore'): Column[] {
  const { table } = free;
  const leftOut = free.takeAll(
    (column) =>
      column.isIdentifier ||
      column.is('item', 'truth', 'remark') ||
      rankOf(column.name, 'label') === 0 ||
      /label/i.test(column.name) ||
      (column.is('label', 'aggregate') && column.values.size <= 2),
  );
  const columns = free.rest;
  if (columns.length === 0) throw new Error(`${table.path} has no column of features`);
  const words = columns.filter(({ filled }) => !filled.some((key) => /^(-?[\d.,]+(e.\d+)?|true|false)$|^−/.test(key)));
  if (words.length > 0)
    throw new Error(`${table.path} has no numbers in ${listed(words)}. Give ${free.ignoring(words, ignore)}`);
  const counters = columns.filter(
    ({ keys }) => keys.length >= TELLING_ROWS && keys.every((key, i) => Number(key) === Number(keys[0]) + i),
  );
  if (counters.length > 0)
    table.warn(
      `the feature ${listed(counters)} counts the rows. If it is an id, give ${free.ignoring(counters, ignore)}`,
    );
  const names =
    columns.length > MOST_LISTED
      ? `the ${columns.length} columns from ${listed(columns.slice(0, 1))} to ${listed(columns.slice(-1))}`
      : listed(columns, MOST_LISTED);
  table.understood.push(`features: ${names} (${ignore === 'ignore' ? '--ignore' : '--features-ignore'})`);
  if (leftOut.length > 0)
    table.understood.push(`ids, labels and remarks, not features: ${listed(leftOut, MOST_LISTED)}`);
  return columns;
}

/** Each row with the numbers in `columns`. It refuses a table that would not fit in memory. */
export function* numericRows(
  table: Table,
  columns: readonly Column[],
  options: TableOptions,
): Generator<[Row, number[]]> {
  const numberAt = table.numberReader(columns, options.decimal);
  let room = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / columns.length));
  for (const row of table.rows()) {
    if (room-- === 0) throw table.error(row.line, `the limit is ${MAX_ROWS} rows and ${MAX_CELLS} feature values`);
    yield [row, columns.map(({ index }) => numberAt(row, index))];
  }
}

export interface FeatureOptions extends TableOptions {
  readonly itemColumn?: string;
}

/** The items of a table of votes, and the name of their column there. */
export interface ItemList {
  readonly itemColumn?: string;
  readonly items: readonly string[];
}

export interface ItemFeatures extends Account {
  readonly names: readonly string[];
  /** One row for each item asked for, in that order. */
  readonly rows: number[][];
}

/** The column that names the items of `wanted`: by having the same name or a usual one, or else by coming first. */
export function takeItemColumn(free: FreeColumns, wanted: ItemList): Column {
  const { sample, source } = free.table;
  const items = new Set(wanted.items);
  const [column] = prefer(
    free.rest,
    (each) =>
      !each.repeats && !each.isRowNames && sample.some(({ cells }) => items.has(nameKey(cells[each.index] ?? ''))),
    ({ name }) => source.hasHeader && name !== '' && plainName(name) === plainName(wanted.itemColumn ?? ''),
    ({ name }) => rankOf(name, 'item') === 0,
    (each) => each.is('item') || (each.isIdentifier && !each.isRowNames),
    (each) => !each.repeats,
  );
  return free.take(column);
}

/** Reads a table with a row of numeric features for each item. */
export function readFeatures(path: string, wanted: ItemList, options: FeatureOptions = {}): ItemFeatures {
  const table = new Table(path, options, '--features-header-line');
  const free = new FreeColumns(table, options);
  const itemColumn = free.takeGiven(options.itemColumn) ?? takeItemColumn(free, wanted);
  table.understood.push(`items in column "${itemColumn.name}" (--features-item-column)`);
  const columns = takeFeatures(free, 'featuresIgnore');

  const byItem = new Map<string, { line: number; row: number[] }>();
  for (const [{ cells, line }, row] of numericRows(table, columns, options)) {
    const item = nameKey(cells[itemColumn.index]);
    const earlier = byItem.get(item);
    if (earlier) throw table.error(line, `item "${item}" already has features on ${table.at(earlier.line)}`);
    byItem.set(item, { line, row });
  }
  const rows = wanted.items.map((item) => {
    const found = byItem.get(item);
    if (found) return found.row;
    throw new Error(
      `item "${item}" has no features: it is not in column "${itemColumn.name}" of ${path} (--features-item-column)`,
    );
  });
  if (byItem.size > rows.length)
    table.understood.push(`rows for items that are not in use: ${byItem.size - rows.length}`);
  return { names: columns.map(({ name }) => name), rows, understood: table.understood, warnings: table.warnings };
}
