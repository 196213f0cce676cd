import { CsvError, parse } from 'csv-parse/sync';
import { ITEM, LABELLER, plainName, rolesOf } from './column-names.ts';
import { isNumeric, looseNumber, voteKey } from './labels.ts';
import { onlyReading } from './readings.ts';
import { cleanCell, firstRows, type Row, type Rows, usedWidth } from './rows.ts';

/** In order of preference: a file with semicolons or tabs may well have a comma in every row too. */
const DELIMITERS = { tab: '\t', semicolon: ';', comma: ',', pipe: '|', space: ' ' };
type Delimiter = keyof typeof DELIMITERS;
const TRIED = ['tab', 'semicolon', 'comma', 'pipe'] as const;
const PARSING = { record_delimiter: '\n', ltrim: true, relax_quotes: true, relax_column_count: true };
const FIRST_ROWS = 200;
const CHUNK = 2 ** 16;

export interface DelimitedOptions {
  readonly delimiter?: Delimiter;
  /** The line of the column names, from 1. Lines above it are skipped. 0: there is no header. */
  readonly headerLine?: number;
}

/** Finds the table in delimited text. `headerFlag` sets the header's line in this file. */
export function delimitedRows(path: string, text: string, options: DelimitedOptions, headerFlag: string): Rows {
  const { delimiter, top } = findTable(path, text, options);
  const [first, ...below] = withOneHeader(top);
  const body = below.slice(extraHeaders(first, below));
  const readings = options.headerLine === undefined ? isHeader(first.cells, body) : [options.headerLine > 0];
  const hasHeader = onlyReading(path, readings, (has) => [`${headerFlag} ${has ? first.line : 0}`]);
  const [start] = hasHeader ? body : top;
  const width = Math.max(...(hasHeader ? [first] : top).map(({ cells }) => usedWidth(cells)));
  const header = [...(lacksRowName(first, below) ? [''] : []), ...first.cells.slice(0, width)];
  const place = `on line ${first.line}${first.line > 1 ? ', lines above it skipped' : ''}`;
  return {
    names: hasHeader ? header : Array.from({ length: width }, (_, index) => String(index + 1)),
    unit: 'line',
    form: `${delimiter}-separated, ${hasHeader ? 'header' : 'no header, first row'} ${place} (${headerFlag})`,
    rows: () => (start ? parseRows(path, text, delimiter, start.line) : []),
  };
}

/** Parses a chunk at a time, so that a large file is never held as cells. */
function* parseRows(path: string, text: string, delimiter: Delimiter, fromLine: number): Generator<Row> {
  const recordsOf = (chunk: string): string[][] => parse(chunk, { ...PARSING, delimiter: DELIMITERS[delimiter] });
  for (let from = 0, size = CHUNK, line = 1; from < text.length; ) {
    const to = text.indexOf('\n', from + size) + 1 || text.length;
    const chunk = text.slice(from, to);
    let records: string[][];
    try {
      records = recordsOf(chunk);
    } catch (error) {
      if (!(error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED')) throw error;
      size *= 2;
      if (to < text.length) continue;
      const before = recordsOf(`${chunk}"`).slice(0, -1);
      const start = before.reduce((sum, record) => sum + linesIn(record), line);
      throw new Error(`${path}, line ${start}: a quotation mark is never closed`);
    }
    // Testing the chunk once spares a test of each cell.
    const clean = /[^\t\n -~]/.test(chunk) ? cleanCell : (cell: string) => cell.trim();
    for (const record of records) {
      const cells = record.map(clean);
      if (line >= fromLine && cells.some(Boolean) && cells[0] !== '```') yield { cells, line };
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

const isUsual = (cell: string): boolean => rolesOf(cell).some((role) => [...ITEM, ...LABELLER].includes(role));

/** After `unstack`, pandas writes a row for each level of the columns, and then one with only the name of the rows. */
function withOneHeader(top: readonly Row[]): readonly Row[] {
  const isOneLevel = top[0].cells.length > 2 && new Set(top[0].cells.slice(1)).size === 1 && top[0].cells[0] === '';
  const at = isOneLevel ? 2 : 1;
  if (!top[at] || usedWidth(top[at].cells) > 1 || !(isOneLevel || isUsual(top[at].cells[0]))) return top;
  const { cells, line } = top[at - 1];
  return [{ cells: cells.with(0, top[at].cells[0]), line }, ...top.slice(at + 1)];
}

/** Under the names, Qualtrics puts each question's wording and then its id, and SurveyMonkey the word "Response". */
function extraHeaders({ cells: [name] }: Row, [first, second]: readonly Row[]): number {
  if (second?.cells[0].startsWith('{"ImportId"')) return 2;
  const isWording = rolesOf(name).includes('bookkeeping') && plainName(first?.cells[0] ?? '') === plainName(name);
  return Number(isWording || (first?.cells[0] === '' && first.cells.includes('Response')));
}

/** R's write.table gives each row a name, and the header no cell for it. */
function lacksRowName({ cells }: Row, below: readonly Row[]): boolean {
  if (below.length === 0 || below.some((row) => usedWidth(row.cells) !== cells.length + 1)) return false;
  return new Set(below.map((row) => row.cells[0])).size === below.length && !isHeader(below[0].cells, below)[0];
}

/** Whether `cells` names the columns of the rows `below`, rather than being one of them: one answer, or both. */
function isHeader(cells: readonly string[], below: readonly Row[]): boolean[] {
  const others = below.filter((row) => row.cells.join() !== cells.join());
  const recurs = (cell: string, i: number): boolean => cell !== '' && others.some((row) => row.cells[i] === cell);
  const isWord = (cell = ''): boolean => !/\d/.test(cell) && voteKey(cell) !== '';
  if (cells.some((cell, i) => isUsual(cell) && !recurs(cell, i))) return [true];
  const numbers = cells.filter(isNumeric).map(looseNumber);
  const isNumberedFrom = (start: number): boolean => numbers.every((value, index) => value === start + index);
  // pandas numbers its columns from 0, but a row of votes may run so too.
  if (numbers.length > 2 && isNumberedFrom(0)) return cells.every(recurs) ? [true, false] : [true];
  if (numbers.some((value) => !Number.isInteger(value)) || new Set(numbers).size < numbers.length) return [false];
  if (!cells.filter(recurs).every(isNumeric)) return [false];
  if (numbers.length === 0 || cells[0] === '') return [true];
  // A word above numbers is a name, and so is a number above words.
  const standsOut = (cell: string, i: number): boolean => others.some((row) => isWord(row.cells[i])) !== isWord(cell);
  if (cells.some((cell, i) => voteKey(cell) !== '' && standsOut(cell, i))) return [true];
  // "word,0,1" may name two classes, or count their votes for the item "word". "1,2,3" may number the columns.
  return (cells.some(isWord) ? numbers.length > 1 : numbers.length === cells.length && isNumberedFrom(1))
    ? [true, false]
    : [false];
}
