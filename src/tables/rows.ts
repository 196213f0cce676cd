export interface Row {
  readonly cells: readonly string[];
  /** The line on which the row starts, or its place in a JSON array. */
  readonly line: number;
}

/** What each format of file is read into. */
export interface Rows {
  /** Without a header the columns are named 1, 2, … */
  readonly names: readonly string[];
  /** What `Row.line` counts. */
  readonly unit: 'line' | 'record';
  /** How the file was read, for the user. */
  readonly form: string;
  /** The rows that are not blank, from the first, each time it is called. */
  rows(): Iterable<Row>;
}

/** One name must not become two because an accent or a digit was typed in another form. */
export function cleanCell(cell: string): string {
  return (/[^ -~]/.test(cell) ? cell.normalize('NFKC') : cell).trim();
}

export function firstRows(rows: Iterable<Row>, count: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (first.push(row) >= count) break;
  return first;
}

/** The number of cells up to the last that is not blank. */
export function usedWidth(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell !== '') + 1;
}
