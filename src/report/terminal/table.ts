/** Columns that `text` takes on a terminal. Combining marks, such as the bar of η̄, take none. */
export function displayWidth(text: string): number {
  return [...text.replace(/\p{M}/gu, '')].length;
}

export function padEnd(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - displayWidth(text)));
}

/** Rows of cells as aligned lines of text. */
export function alignRows(rows: readonly (readonly string[])[], align: 'left' | 'right' = 'left'): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell));
  }
  const pad = (cell: string, column: number): string =>
    align === 'left' ? padEnd(cell, widths[column]) : ' '.repeat(widths[column] - displayWidth(cell)) + cell;
  return rows.map((row) => row.map(pad).join('   ').trimEnd());
}
