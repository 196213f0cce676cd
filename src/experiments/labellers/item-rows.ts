// Matches the rows of a second table, of truths or of features, to the items of the votes.
import { ITEM, plainName } from '../../tables/column-names.ts';
import { type Numbering, rowName } from '../../tables/numbering.ts';
import type { Column, Row } from '../../tables/rows.ts';
import { named, type Table } from '../../tables/table.ts';

const SHIFTED = 'Rows that no column names are numbered from 1, and these may be shifted. Check --item-column';

/** The items of a table of votes, the names of their columns there, and whether they are only numbered by row. */
export type ItemList = Readonly<{ numbering: Numbering; itemColumns: readonly string[]; isNumbered: boolean }>;

/** The columns that name the items: those that do in the votes, or else the only one with a usual name. */
export function namingColumns({ open }: Table, { itemColumns }: ItemList): Column[] {
  const words = itemColumns.filter((name) => /\p{L}/u.test(name)).map(plainName);
  const same = words.flatMap((word) => open.filter(({ name }) => plainName(name) === word));
  const usual = named(open, ...ITEM);
  return same[0] && same.length === itemColumns.length ? same : usual[1] ? [] : usual;
}

/** Each row that is about an item of the votes, with that item's number. Without `columns`, rows are numbered from 1. */
export function* itemRows(table: Table, columns: readonly Column[], wanted: ItemList): Generator<[number, Row]> {
  const idle: number[] = [];
  let count = 0;
  for (const row of table.rows()) {
    const name = rowName(columns, row, ++count);
    const item = wanted.numbering.numberOf(name, table, row.line, false);
    if (item >= 0) yield [item, row];
    else if (wanted.isNumbered || !columns[0])
      throw table.error(row.line, `the votes have no item "${name}". ${SHIFTED}`);
    else idle.push(row.line);
  }
  table.count('rows for items without votes', idle);
}
