import { looseNumber, voteKey } from './labels.ts';
import type { Column, Row } from './rows.ts';
import type { Table, TableOptions } from './table.ts';

const GROUPED = { point: /^[+−-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, comma: /^[+−-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };
const EITHER = 'may have decimals or thousands. Give --decimal comma or --decimal point';

type Mark = TableOptions['decimal'];
type Reader = (row: Row, column: Column) => number;

/** Reads the numbers in `columns`, which must all use one decimal mark. `advice` is for a cell that is no number. */
export function numberReader(table: Table, columns: Column[], { decimal }: TableOptions, advice: string): Reader {
  let [mark, isSought] = [decimal, decimal !== undefined];
  // 1,234 proves neither mark: it is a thousand and more, or one and a bit.
  const seek = (): Mark => {
    for (const { cells } of table.source.rows())
      for (const { index } of columns) {
        const marks = (['point', 'comma'] as const).filter(
          (each) => !Number.isNaN(readNumber(cells[index] ?? '', each)),
        );
        if (marks[0] === 'comma') table.understood.push('numbers have decimal commas (--decimal)');
        if (marks.length === 1) return marks[0];
      }
  };
  return ({ cells, line }, { index, name }) => {
    const cell = cells[index];
    if (!isSought && /[.,]/.test(cell)) [mark, isSought] = [seek(), true];
    const value = readNumber(cell, mark);
    if (Number.isFinite(value)) return value;
    if (voteKey(cell) === '') throw table.error(line, `column "${name}" is empty. Fill it in, or remove the row`);
    const doubt = mark ? `does not have the decimal ${mark} of the other numbers` : EITHER;
    const problem = /^[+-]?[\d.,]*\d$/.test(cell) ? doubt : `is not a finite number. ${advice}`;
    throw table.error(line, `"${cell}" in column "${name}" ${problem}`);
  };
}

/** The value of a cell, or NaN. Spaces or, if this one is sure, the other mark may group thousands. True and false are 1 and 0. */
function readNumber(cell: string, mark: Mark): number {
  if (/^\d+$/.test(cell)) return Number(cell);
  if (/^(true|false)$/i.test(cell)) return Number(/^t/i.test(cell));
  if (/^[+−-]?\d{1,3}( \d{3})+([.,]\d*)?$/.test(cell)) return readNumber(cell.replaceAll(' ', ''), mark);
  const other = mark === 'comma' ? '.' : ',';
  if (!cell.includes(other)) return looseNumber(cell);
  return mark && GROUPED[mark].test(cell) ? looseNumber(cell.replaceAll(other, '')) : Number.NaN;
}
