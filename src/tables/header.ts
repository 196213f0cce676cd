import { isNumeric, looseNumber } from './numbers.ts';

export interface Row {
  readonly cells: readonly string[];
  readonly line: number;
}

/** The number of cells up to the last that is not blank. */
export function usedWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}

/**
 * The index of the row at which the table starts, or −1. Title rows above it are narrower than the rows of the table,
 * even when a spreadsheet has padded them with empty cells.
 */
export function firstTableRow(rows: readonly Row[]): number {
  const later = rows.slice(Math.floor(rows.length / 2)).map(({ cells }) => usedWidth(cells));
  const width = Math.max(2, later.sort((a, b) => a - b)[Math.floor(later.length / 2)] ?? 0);
  return rows.findIndex(({ cells }, index) => {
    if (cells[0].startsWith('#') && cells[0].length > 1 && cells.length !== rows.at(-1)?.cells.length) return false;
    const filled = cells.filter((cell) => cell !== '').length;
    const isTitle = filled < Math.min(width, 3) && usedWidth(cells) < width;
    return !isTitle && (cells.length >= width || index === rows.length - 1);
  });
}

/** Whether `cells` names the columns of the rows `below`, rather than being one of them. */
export function isHeader(cells: readonly string[], below: readonly Row[]): boolean {
  const names = cells.filter((cell) => cell !== '');
  const numbers = names.filter(isNumeric).map(looseNumber);
  // pandas numbers its columns from 0.
  if (numbers.length > 2 && numbers.every((value, index) => value === index)) return true;
  if (numbers.some((value) => !Number.isInteger(value)) || new Set(numbers).size < numbers.length) return false;
  const others = below.filter((row) => row.cells.join() !== cells.join());
  const recurs = (cell: string, column: number): boolean =>
    cell !== '' && !isNumeric(cell) && others.some((row) => row.cells[column] === cell);
  if (cells.some(recurs)) return false;
  return numbers.length === 0 || cells[0] === '' || names.some((name) => !/\d/.test(name));
}
