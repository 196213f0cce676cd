import { ITEM, plainName } from './column-names.ts';
import { is, listed, prefer, repeats, type TableColumn, without } from './columns.ts';
import { nameKey } from './labels.ts';
import { numberReader } from './numbers.ts';
import type { Row } from './rows.ts';
import { type Account, Table, type TableOptions } from './table.ts';

const MAX_CELLS = 50_000_000;
const MAX_ROWS = 2_000_000;
/** More features than this are named by the first and the last. */
const MOST_LISTED = 100;
/** With fewer rows, a feature may look like an id by chance. */
const TELLING_ROWS = 10;

/** The features among `rest`: all but those whose names say otherwise. The account names both kinds. */
export function featureColumns(table: Table, rest: readonly TableColumn[], ignore: string): TableColumn[] {
  const leftOut = rest.filter(
    (column) =>
      is(column, 'identifier', ...ITEM, 'truth', 'expert', 'label', 'remark') ||
      /label/i.test(column.name) ||
      (is(column, 'y', 'aggregate') && column.values.size <= 2),
  );
  const columns = without(rest, ...leftOut);
  if (columns.length === 0) throw new Error(`${table.path} has no column of features`);
  const words = columns.filter((each) => !each.filled.some((key) => /^(-?[\d.,]+(e.\d+)?|true|false)$|^−/.test(key)));
  if (words[0])
    throw new Error(`${table.path} has no numbers in ${listed(words)}. Give ${table.flag(ignore, ...words)}`);
  const ids = columns.filter(looksLikeIds);
  if (ids[0])
    table.warn(`the feature ${listed(ids)} looks like an id. If it is one, give ${table.flag(ignore, ...ids)}`);
  const range = `the ${columns.length} columns from "${columns[0].name}" to "${columns.at(-1)?.name}"`;
  table.understood.push(
    `features: ${columns.length > MOST_LISTED ? range : listed(columns, MOST_LISTED)} (--${ignore})`,
  );
  if (leftOut[0]) table.understood.push(`ids, labels and remarks, not features: ${listed(leftOut, MOST_LISTED)}`);
  return columns;
}

/** Whole numbers that never repeat, and either rise down the rows or are all equally long codes. */
function looksLikeIds({ keys, values }: TableColumn): boolean {
  if (keys.length < TELLING_ROWS || values.size < keys.length || !keys.every((key) => /^\d+$/.test(key))) return false;
  const isCode = keys.every(({ length }) => length > 5 && length === keys[0].length);
  return isCode || keys.slice(1).every((key, i) => Number(key) > Number(keys[i]));
}

/** Each row with the numbers in `columns`. It refuses a table that would not fit in memory. */
export function* numericRows(
  table: Table,
  columns: TableColumn[],
  { decimal }: TableOptions,
): Generator<[Row, number[]]> {
  const numberAt = numberReader(table, columns, decimal);
  let room = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / columns.length));
  for (const row of table.rows()) {
    if (room-- === 0) throw table.error(row.line, `the limit is ${MAX_ROWS} rows and ${MAX_CELLS} feature values`);
    yield [row, columns.map((column) => numberAt(row, column))];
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
export function itemColumnOf({ open, sample }: Table, wanted: ItemList): TableColumn {
  const items = new Set(wanted.items);
  const hasItems = ({ index }: TableColumn): boolean =>
    sample.some(({ cells }) => items.has(nameKey(cells[index] ?? '')));
  return prefer(
    open,
    (column) => !repeats(column) && !is(column, 'rowNames') && hasItems(column),
    ({ name }) => /\D/.test(name) && plainName(name) === plainName(wanted.itemColumn ?? ''),
    (column) => is(column, 'item'),
    (column) => is(column, ...ITEM, 'identifier') && !is(column, 'rowNames'),
    (column) => !repeats(column),
  )[0];
}

/** Reads a table with a row of numeric features for each item. */
export function readFeatures(path: string, wanted: ItemList, options: FeatureOptions = {}): ItemFeatures {
  const table = new Table(path, options, '--features-header-line');
  const itemColumn = table.find(options.itemColumn) ?? itemColumnOf(table, wanted);
  const place = `column "${itemColumn.name}" (--features-item-column)`;
  table.understood.push(`items in ${place}`);
  const columns = featureColumns(table, without(table.open, itemColumn), 'features-ignore');

  const byItem = new Map<string, { line: number; row: number[] }>();
  for (const [{ cells, line }, row] of numericRows(table, columns, options)) {
    const item = nameKey(cells[itemColumn.index]);
    const earlier = byItem.get(item);
    if (earlier) throw table.error(line, `item "${item}" already has features on ${table.at(earlier.line)}`);
    byItem.set(item, { line, row });
  }
  const rows = wanted.items.map((item) => {
    const found = byItem.get(item);
    if (!found) throw new Error(`${path}: item "${item}" has no features, as it is not in ${place}`);
    return found.row;
  });
  const idle = byItem.size - rows.length;
  if (idle > 0) table.understood.push(`rows for items that are not in use: ${idle}`);
  return { names: columns.map(({ name }) => name), rows, understood: table.understood, warnings: table.warnings };
}
