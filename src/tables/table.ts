import { isAscii } from 'node:buffer';
import { CsvError, Parser } from 'csv-parse';
import { readBytes } from './bytes.ts';
import { firstTableRow, isHeader, type Row, usedWidth } from './header.ts';
import { type DecimalMark, NumberReader } from './numbers.ts';

/** In order of preference: a file with semicolons or tabs may well have a comma in every row too. */
const DELIMITERS = { tab: '\t', semicolon: ';', comma: ',', pipe: '|' } as const;
export type Delimiter = keyof typeof DELIMITERS;

const SAMPLE_ROWS = 200;
const MAX_COLUMNS = 100_000;

/** Each field overrides a guess. */
export interface TableOptions {
  readonly delimiter?: Delimiter;
  readonly decimal?: DecimalMark;
  /** The line of the column names, from 1. Lines above it are skipped. 0: there is no header. */
  readonly headerLine?: number;
}

export interface Table {
  readonly path: string;
  /** Without a header the columns are named 1, 2, … */
  readonly columns: readonly string[];
  /** The line of the header, or else of the first row. */
  readonly firstLine: number;
  /** The first rows, for guessing. */
  readonly sample: readonly Row[];
  readonly numbers: NumberReader;
  /** Visits every row that is not blank, trimmed and padded to one cell a column. Rows are not kept. */
  forEachRow(visit: (cells: readonly string[], line: number) => void): void;
  /** What was guessed about the file's form. Call it after reading. */
  understood(): string[];
  fail(line: number, problem: string): never;
}

/** Finds the table in a delimited text file, gzipped or not. */
export function openTable(path: string, options: TableOptions = {}): Table {
  const bytes = readBytes(path);
  const fail = (line: number, problem: string): never => {
    throw new Error(`${path}, line ${line}: ${problem}`);
  };
  const { delimiter, rows } = findTable(path, bytes, options);
  const [first, ...below] = rows;
  const hasHeader = options.headerLine === undefined ? isHeader(first.cells, below) : options.headerLine > 0;
  const width = Math.max(...(hasHeader ? [first] : rows).map(({ cells }) => usedWidth(cells)));
  if (width > MAX_COLUMNS) fail(first.line, `there are ${width} columns; the limit is ${MAX_COLUMNS}`);
  if (hasHeader && below.length === 0) fail(first.line, 'there are no rows below this header');
  const columns = Array.from({ length: width }, (_, index) => (hasHeader ? first.cells[index] : String(index + 1)));
  const padded = (cells: readonly string[]): readonly string[] =>
    cells.length < width ? [...cells, ...Array<string>(width - cells.length).fill('')] : cells;
  const numbers = new NumberReader(options.decimal, fail);
  const short = { rows: 0, line: 0 };

  return {
    path,
    columns,
    firstLine: first.line,
    numbers,
    fail,
    sample: (hasHeader ? below : rows).map(({ cells, line }) => ({ cells: padded(cells), line })),
    forEachRow(visit) {
      short.rows = 0;
      parseRows(path, bytes, delimiter, { from: first.line }, (cells, line) => {
        if (hasHeader && line === first.line) return;
        if (cells.length > width && usedWidth(cells) > width) {
          fail(line, `this row has ${usedWidth(cells)} cells, but line ${first.line} has ${width} (--header-line)`);
        }
        if (hasHeader && columns.every((name, index) => cells[index] === name)) fail(line, 'the header is repeated');
        if (/^(grand )?totals?:?$/i.test(cells[0])) fail(line, `"${cells[0]}" is a row of totals. Remove it`);
        if (cells.length < width && short.rows++ === 0) short.line = line;
        visit(padded(cells), line);
      });
    },
    understood: () => [
      `${delimiter}-separated (--delimiter), ` +
        (hasHeader ? `header on line ${first.line}` : `no header, first row on line ${first.line}`) +
        `${first.line > 1 ? ', lines above it skipped' : ''} (--header-line)`,
      ...numbers.finish(),
      ...(short.rows > 0 ? [`rows that end early, read as blank: ${short.rows}, first on line ${short.line}`] : []),
    ],
  };
}

/** The delimiter under which most rows are as wide as the first, and those rows. */
function findTable(path: string, bytes: Buffer, options: TableOptions): { delimiter: Delimiter; rows: Row[] } {
  let best: { delimiter: Delimiter; rows: Row[]; score: number } | undefined;
  let failure: unknown;
  for (const delimiter of options.delimiter ? [options.delimiter] : (Object.keys(DELIMITERS) as Delimiter[])) {
    const sample: Row[] = [];
    try {
      parseRows(path, bytes, delimiter, { from: options.headerLine || 1, count: SAMPLE_ROWS }, (cells, line) => {
        if (!/^sep=.?$/.test(cells.join(''))) sample.push({ cells, line });
      });
    } catch (error) {
      failure = error;
      continue;
    }
    const start = options.headerLine === undefined ? firstTableRow(sample) : 0;
    const rows = start < 0 ? [] : sample.slice(start);
    const width = rows[0]?.cells.length ?? 0;
    const score = width < 2 ? 0 : rows.filter(({ cells }) => cells.length === width).length;
    if (score > (best?.score ?? 0)) best = { delimiter, rows, score };
  }
  if (best) return best;
  throw failure ?? new Error(`${path} has no table of two or more columns, separated by commas, semicolons or tabs`);
}

function parseRows(
  path: string,
  bytes: Buffer,
  delimiter: Delimiter,
  { from, count }: { from: number; count?: number },
  visit: (cells: string[], line: number) => void,
): void {
  let lastLine = from - 1;
  let visited = 0;
  const enough = Symbol();
  // One name must not become two because an accent or a digit was typed in another form.
  const clean = isAscii(bytes) ? (cell: string) => cell.trim() : (cell: string) => cell.normalize('NFKC').trim();
  const parser = new Parser({
    bom: true,
    delimiter: DELIMITERS[delimiter],
    record_delimiter: ['\r\n', '\n', '\r'],
    from_line: from,
    ltrim: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
  });
  // Rows are taken as the stream makes them. The `on_record` option would double the time, as it copies `info` for each.
  parser.push = (record: string[]) => {
    lastLine = parser.info.lines;
    const cells = record.map(clean);
    if (usedWidth(cells) === 0) return true;
    visit(cells, lastLine);
    if (++visited === count) throw enough;
    return true;
  };
  const rethrow = (error?: Error | null): void => {
    if (error) throw error;
  };
  try {
    parser._transform(bytes, 'utf8', rethrow);
    parser._flush(rethrow);
  } catch (error) {
    if (error === enough) return;
    if (!(error instanceof CsvError)) throw error;
    const problem = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quotation mark is never closed' : error.message;
    throw new Error(`${path}, line ${lastLine + 1}: ${problem}`);
  }
}
