import type { TableColumn } from './columns.ts';
import { looseNumber, voteKey } from './labels.ts';
import type { Row } from './rows.ts';
import type { Table, TableOptions } from './table.ts';

const GROUPED = { point: /^[+−-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, comma: /^[+−-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };

type Mark = TableOptions['decimal'];

/** Reads the numbers in `columns`, which must all use one decimal mark. */
export function numberReader(
  table: Table,
  columns: readonly TableColumn[],
  given: Mark,
): (row: Row, at: TableColumn) => number {
  // 1,234 proves neither mark: it is a thousand and more, or one and a bit.
  const reads = (cell: string, mark: Mark): boolean => !Number.isNaN(readNumber(cell, mark));
  const sample = table.sample.flatMap(({ cells }) => columns.map(({ index }) => cells[index] ?? ''));
  const telling = sample.find((cell) => reads(cell, 'point') !== reads(cell, 'comma'));
  const mark = given ?? (['point', 'comma'] as const).find((each) => telling && reads(telling, each));
  if (mark === 'comma') table.understood.push('numbers have decimal commas (--decimal)');
  const doubt = mark
    ? `does not have the decimal ${mark} of the other numbers`
    : 'may have decimals or thousands. Give --decimal comma or --decimal point';
  return ({ cells, line }, { index, name }) => {
    const cell = cells[index];
    const value = readNumber(cell, mark);
    if (Number.isFinite(value)) return value;
    if (voteKey(cell) === '') throw table.error(line, `column "${name}" is empty. Fill it in, or remove the row`);
    const problem = /^[+-]?[\d.,]+$/.test(cell) ? doubt : 'is not a finite number';
    throw table.error(line, `"${cell}" in column "${name}" ${problem}`);
  };
}

/** The value of a cell, or NaN. The other mark may group thousands, if this one is sure. True and false are 1 and 0. */
function readNumber(cell: string, mark: Mark): number {
  if (/^\d+$/.test(cell)) return Number(cell);
  if (/^(true|false)$/i.test(cell)) return Number(/^t/i.test(cell));
  const other = mark === 'comma' ? '.' : ',';
  if (!cell.includes(other)) return looseNumber(cell);
  return mark && GROUPED[mark].test(cell) ? looseNumber(cell.replaceAll(other, '')) : Number.NaN;
}
