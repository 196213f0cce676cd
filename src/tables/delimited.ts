import { CsvError, parse } from 'csv-parse/sync';
import { hasRole } from './column-names.ts';
import { isNumeric, looseNumber } from './numbers.ts';
import { cleanCell, firstRows, type Row, type Rows, usedWidth } from './rows.ts';

const DELIMITERS = { tab: '\t', semicolon: ';', comma: ',', pipe: '|', space: ' ' };
type Delimiter = keyof typeof DELIMITERS;
/** In order of preference: a file with semicolons or tabs may well have a comma in every row too. */
const TRIED = ['tab', 'semicolon', 'comma', 'pipe'] as const;
const FIRST_ROWS = 200;
const CHUNK = 2 ** 16;

export interface DelimitedOptions {
  readonly delimiter?: Delimiter;
  /** The line of the column names, from 1. Lines above it are skipped. 0: there is no header. */
  readonly headerLine?: number;
}

/** Finds the table in delimited text. */
export function delimitedRows(path: string, text: string, options: DelimitedOptions): Rows {
  const { delimiter, top } = findTable(path, text, options);
  const [first, ...below] = top;
  // Qualtrics puts each question's wording, and then its id, under the names.
  const body = below.slice(below[1]?.cells[0].startsWith('{"ImportId"') ? 2 : 0);
  const hasHeader = options.headerLine === undefined ? isHeader(first.cells, body) : options.headerLine > 0;
  const [start] = hasHeader ? body : top;
  const width = Math.max(...(hasHeader ? [first] : top).map(({ cells }) => usedWidth(cells)));
  const names = first.cells.slice(0, width);
  return {
    names: hasHeader
      ? [...(lacksRowName(first, below) ? [''] : []), ...names]
      : Array.from({ length: width }, (_, index) => String(index + 1)),
    hasHeader,
    unit: 'line',
    form:
      `${delimiter}-separated, ${hasHeader ? 'header' : 'no header, first row'} on line ${first.line}` +
      (first.line > 1 ? ', lines above it skipped' : ''),
    rows: () => (start ? parseRows(path, text, delimiter, start.line) : []),
  };
}

/** Parses a chunk at a time, so that a large file is never held as cells. */
function* parseRows(path: string, text: string, delimiter: Delimiter, fromLine: number): Generator<Row> {
  const settings = { delimiter: DELIMITERS[delimiter], ltrim: true, relax_quotes: true, relax_column_count: true };
  for (let from = 0, size = CHUNK, line = 1; from < text.length; ) {
    const to = text.indexOf('\n', from + size) + 1 || text.length;
    const chunk = text.slice(from, to);
    let records: string[][];
    try {
      records = parse(chunk, settings);
    } catch (error) {
      if (!(error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED')) throw error;
      size *= 2;
      if (to < text.length) continue;
      const before = parse(`${chunk}"`, settings).slice(0, -1);
      const start = before.reduce((sum, record) => sum + linesIn(record), line);
      throw new Error(`${path}, line ${start}: a quotation mark is never closed`);
    }
    for (const record of records) {
      const cells = record.map(cleanCell);
      if (line >= fromLine && usedWidth(cells) > 0 && cells[0] !== '```') yield { cells, line };
      line += linesIn(record);
    }
    [from, size] = [to, CHUNK];
  }
}

function linesIn(record: readonly string[]): number {
  return record.reduce((lines, cell) => (cell.includes('\n') ? lines + cell.split('\n').length - 1 : lines), 1);
}

/** The delimiter that splits the most rows and leaves no quotation marks about, and the table's first rows under it. */
function findTable(path: string, text: string, options: DelimitedOptions): { delimiter: Delimiter; top: Row[] } {
  let best: { delimiter: Delimiter; top: Row[]; score: number } | undefined;
  let failure: unknown;
  for (const delimiter of options.delimiter ? [options.delimiter] : TRIED) {
    try {
      const rows = firstRows(parseRows(path, text, delimiter, options.headerLine ?? 1), FIRST_ROWS);
      const top = options.headerLine === undefined ? withoutTitle(rows) : rows;
      const split = top.filter(({ cells }) => cells.length > 1);
      const score = 2 * split.length - top.length - split.filter(({ cells }) => cells[0].startsWith('"')).length / 2;
      if (score > (best?.score ?? 0)) best = { delimiter, top, score };
    } catch (error) {
      failure = error;
    }
  }
  if (best) return best;
  throw (
    failure ??
    new Error(`${path} has no table of two or more columns, separated by commas, semicolons or tabs (--delimiter)`)
  );
}

/** Titles are narrower than the rows of the table, even when a spreadsheet has padded them with empty cells. */
function withoutTitle(rows: readonly Row[]): Row[] {
  const later = rows.slice(rows.length / 2).map(({ cells }) => usedWidth(cells));
  const width = Math.max(2, later.sort((a, b) => a - b)[Math.floor(later.length / 2)] ?? 0);
  const start = rows.findIndex((row, index) => {
    const { cells } = row;
    if (/^(#.|sep=)/.test(cells[0]) && cells.length !== rows.at(-1)?.cells.length) return false;
    const isTitle = cells.filter(Boolean).length < Math.min(width, 3) && usedWidth(cells) < width;
    return !isTitle && (cells.length >= width || lacksRowName(row, rows.slice(index + 1)));
  });
  return start < 0 ? [] : rows.slice(start);
}

/** R's write.table gives each row a name, and the header no cell for it. */
function lacksRowName({ cells }: Row, below: readonly Row[]): boolean {
  if (below.length === 0 || below.some((row) => usedWidth(row.cells) !== cells.length + 1)) return false;
  return new Set(below.map((row) => row.cells[0])).size === below.length && !isHeader(below[0].cells, below);
}

/** Whether `cells` names the columns of the rows `below`, rather than being one of them. */
function isHeader(cells: readonly string[], below: readonly Row[]): boolean {
  const others = below.filter((row) => row.cells.join() !== cells.join());
  const recurs = (cell: string, column: number): boolean =>
    cell !== '' && others.some((row) => row.cells[column] === cell);
  if (cells.some((cell, column) => hasRole(cell, 'item', 'labeller') && !recurs(cell, column))) return true;
  const numbers = cells.filter(isNumeric).map(looseNumber);
  // pandas numbers its columns from 0.
  if (numbers.length > 2 && numbers.every((value, index) => value === index)) return true;
  if (numbers.some((value) => !Number.isInteger(value)) || new Set(numbers).size < numbers.length) return false;
  const recurring = cells.filter(recurs);
  if (!recurring.every(isNumeric)) return false;
  if (numbers.length === 0 || cells[0] === '') return true;
  return recurring.length < numbers.length && cells.some((cell) => /^\D+$/.test(cell));
}
