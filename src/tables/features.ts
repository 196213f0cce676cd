import { ITEM } from './column-names.ts';
import { numberReader } from './numbers.ts';
import { listed } from './reading-error.ts';
import type { Column, Row } from './rows.ts';
import { is, MOST, type Table, type TableOptions, without } from './table.ts';

const MAX = { rows: 2_000_000, cells: 50_000_000, listed: 100 };

export type FeatureOptions = TableOptions & { readonly featureColumns?: string };
export type FeatureReader = Readonly<{ columns: Column[]; read(row: Row): number[] }>;

/** The features among `rest`: those that a flag gives, or all but ids, labels and remarks. `ignore` is the flag that drops one. */
export function featureReader(table: Table, rest: Column[], options: FeatureOptions, ignore: string): FeatureReader {
  const stated = table.select(options.featureColumns);
  const isOther = (each: Column): boolean =>
    is(each, 'identifier', ...ITEM, 'truth', 'label', 'remark') || /label/i.test(each.name);
  const others = stated ? without(rest, stated) : rest.filter(isOther);
  const columns = without(rest, others);
  if (columns.length === 0) throw table.ask('it has no column of features', 'Give them with --feature-columns.');
  const most = Math.min(MAX.rows, Math.floor(MAX.cells / columns.length));
  if (table.lines > most + MOST.titles)
    throw new Error(`${table.path} has ${table.lines} rows; for its features, the limit is ${most}`);
  const range = `the ${columns.length} columns from "${columns[0].name}" to "${columns.at(-1)?.name}"`;
  table.understood.push(`features: ${columns[MAX.listed] ? range : listed(columns, MAX.listed)} (--feature-columns)`);
  if (others[0]) table.understood.push(`not features: ${listed(others, MAX.listed)}`);
  const numberAt = numberReader(table, columns, options, `Name any column that is no feature in ${ignore}`);
  return { columns, read: (row) => columns.map((column) => numberAt(row, column)) };
}
