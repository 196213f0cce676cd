import { type FeatureOptions, featureReader } from '../../tables/features.ts';
import { listed } from '../../tables/reading-error.ts';
import { Table, without } from '../../tables/table.ts';
import { refuseLeaks } from '../leaks.ts';
import type { BinaryVotes } from './binary-votes.ts';
import { itemRows, namingColumns } from './item-rows.ts';

const IGNORE = '--features-ignore';
const ADVICE = 'Give the --features-item-column, or none if its rows are the items 1, 2, … of the votes.';

export interface ItemFeatureOptions extends FeatureOptions {
  readonly itemColumn?: string;
}

export interface ItemFeatures {
  readonly names: readonly string[];
  /** One row for each item of the votes, in their order. */
  readonly rows: number[][];
  readonly understood: readonly string[];
}

/** Reads a table with a row of numeric features for each item. */
export function readFeatures(path: string, votes: BinaryVotes, options: ItemFeatureOptions = {}): ItemFeatures {
  const table = new Table(path, options, '--features-header-line');
  const naming = table.select(options.itemColumn) ?? namingColumns(table, votes);
  if (!naming[0] && !options.itemColumn) throw table.ask('its names do not say which column holds the items', ADVICE);
  table.understood.push(`items: ${listed(naming) || 'numbered by row from 1'} (--features-item-column)`);
  const { columns, read } = featureReader(table, without(table.open, naming), options, IGNORE);
  const byItem = new Map<string, number[]>();
  for (const [item, row] of itemRows(table, naming, votes)) {
    const { key } = votes.numbering.seen[item];
    if (byItem.has(key)) throw table.error(row.line, `item "${key}" already has features`);
    byItem.set(key, read(row));
  }
  const rows = votes.items.map((item) => {
    const row = byItem.get(item);
    if (row) return row;
    throw table.ask(`item "${item}" has no features, as it is not in ${listed(naming) || 'these rows'}`, ADVICE);
  });
  if (!options.featureColumns) refuseLeaks(table, columns, [...byItem.values()], IGNORE);
  return { names: columns.map(({ name }) => name), rows, understood: table.understood };
}
