import { labelKey, partsOf, polarity, voteKey } from './labels.ts';
import type { Column, Row } from './rows.ts';
import { is, type Table } from './table.ts';

const REJECTED = /^(reject(ed)?|tainted|spam|returned|timed.out|survey (preview|test))$/i;

/** `where` has conditions on a row: COLUMN=VALUES or COLUMN!=VALUES. */
export type RowOptions = Readonly<{ where?: readonly string[]; keepRejected?: boolean }>;

/** The rows that meet each --where, less the work that an `unused` column marks as rejected, tainted or a preview. */
export function* wantedRows(table: Table, unused: readonly Column[], options: RowOptions): Generator<Row> {
  const conditions = (options.where ?? []).map((text) => {
    const [, name, not, values] = /^(.+?)(!?)=(.*)$/s.exec(text) ?? [];
    const [column, another] = table.select(name) ?? [];
    if (!column || another) throw new Error(`--where takes COLUMN=VALUES or COLUMN!=VALUES, not "${text}"`);
    const keys = new Set(partsOf(values).map(labelKey));
    return ({ cells }: Row): boolean => keys.has(labelKey(cells[column.index])) === !not;
  });
  // Mechanical Turk's "Reject", beside "Approve", holds the requester's reason.
  const hasApprove = unused.some(({ name }) => name === 'Approve');
  const marks = (options.keepRejected ? [] : unused).flatMap((column): ((row: Row) => boolean)[] => {
    const { name, index } = column;
    if (name === 'RejectionTime' || (name === 'Reject' && hasApprove))
      return [({ cells }) => voteKey(cells[index]) !== ''];
    if (!is(column, 'status')) return [];
    return [({ cells }) => (/status$/i.test(name) ? REJECTED.test(cells[index]) : polarity(cells[index]) === 1)];
  });
  const [unwanted, rejected]: number[][] = [[], []];
  for (const row of table.rows()) {
    if (!conditions.every((holds) => holds(row))) unwanted.push(row.line);
    else if (marks.some((isMarked) => isMarked(row))) rejected.push(row.line);
    else yield row;
  }
  table.count('rows left out (--where)', unwanted);
  table.count('rows of rejected or tainted work left out (--keep-rejected)', rejected);
}
