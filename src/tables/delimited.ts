import { CsvError, parse } from 'csv-parse/sync';
import { rolesOf } from './column-names.ts';
import { cleanCell, isNumeric, looseNumber } from './labels.ts';
import type { Row, Source } from './rows.ts';

/** In order of preference: a file with semicolons or tabs may well have a comma in every row too. */
const DELIMITERS = { tab: '\t', semicolon: ';', comma: ',', pipe: '|', space: ' ' };
const PARSING = { record_delimiter: '\n', trim: true, relax_quotes: true, relax_column_count: true };
const CHUNK = 2 ** 16;
/** The delimiter and the titles are found from this many rows. */
const TOP = 200;
const UNCLOSED =
  'a quoted cell does not end at its quotation mark. Mend it, or give --quotes none or --quotes backslash';
const JOINED = 'quotation marks join whole rows. Give --quotes none, or if they are one row --quotes doubled';

export interface DelimitedOptions {
  readonly delimiter?: keyof typeof DELIMITERS;
  /** How a quotation mark is written within a quoted cell, or `none` if no cell is quoted. */
  readonly quotes?: 'doubled' | 'backslash' | 'none';
  /** The line of the column names, from 1. Lines above it are skipped. 0: there is no header. */
  readonly headerLine?: number;
}

/** The number of cells up to the last that is not blank. */
export const usedWidth = (cells: readonly string[]): number => cells.findLastIndex((cell) => cell !== '') + 1;

export function firstRows(rows: Iterable<Row>, count: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (first.push(row) >= count) break;
  return first;
}

/** Finds the table in delimited text, under the delimiter that splits the most rows and leaves no quotation marks about. */
export function delimitedSource(path: string, text: string, options: DelimitedOptions): Source {
  let best: { delimiter: keyof typeof DELIMITERS; rows: Row[]; top: Row[]; score: number } | undefined;
  let failure: unknown;
  for (const delimiter of options.delimiter ? [options.delimiter] : (['tab', 'semicolon', 'comma', 'pipe'] as const)) {
    try {
      const rows = firstRows(parseRows(path, text, { ...options, delimiter }, options.headerLine ?? 1), TOP);
      const top = options.headerLine === undefined ? withoutTitle(rows) : rows;
      const split = top.filter(({ cells }) => cells.length > 1);
      const score = 2 * split.length - top.length - split.filter(({ cells }) => cells[0].startsWith('"')).length / 2;
      if (score > (best?.score ?? 0)) best = { delimiter, rows, top, score };
    } catch (error) {
      failure = error;
    }
  }
  if (!best) throw failure ?? new Error(`${path} has no table of two or more columns (--delimiter)`);
  const { delimiter, top } = best;
  const [{ cells, line }, ...below] = top;
  const from = (first: number) => (): Iterable<Row> => parseRows(path, text, { ...options, delimiter }, first);
  // Under the names, Qualtrics puts each question's wording and then its id.
  const body = from(below[1]?.cells[0].startsWith('{"ImportId"') ? below[1].line + 1 : line + 1);
  const hasHeader = options.headerLine === undefined ? isHeader(cells, below, body()) : options.headerLine > 0;
  const form = `${delimiter}-separated, ${hasHeader === false ? 'no header, first row' : 'header'} on line ${line}`;
  // Without a header, a title that is padded to full width could be a row of few votes.
  const padded = best.rows.find((row) => row.line < line && row.cells.length >= cells.length);
  const unsure = hasHeader === undefined ? line : hasHeader ? undefined : padded?.line;
  const positions = Array.from({ length: Math.max(...top.map((row) => usedWidth(row.cells))) }, (_, i) => `${i + 1}`);
  const [names, rows] = hasHeader === false ? [positions, from(line)] : [cells.slice(0, usedWidth(cells)), body];
  return { names, rows, form, unsure, unit: 'line' };
}

/** Parses a chunk at a time, so that a large file is never held as cells. One that needs no quotes is only split. */
function* parseRows(
  path: string,
  text: string,
  { quotes, delimiter: name }: DelimitedOptions,
  fromLine: number,
): Generator<Row> {
  const parsing = { ...PARSING, delimiter: DELIMITERS[name ?? 'comma'], escape: quotes === 'backslash' ? '\\' : '"' };
  const mark = `[${parsing.delimiter}\\n]`;
  const wrapped = new RegExp(`(^|${mark})"([^"\\\\${mark.slice(1)}*)"(?=${mark}|$)`, 'g');
  const linesIn = (record: string[]): number => record.join().split('\n').length;
  for (let from = 0, size = CHUNK, line = 1; from < text.length; ) {
    const to = text.indexOf('\n', from + size) + 1 || text.length;
    let chunk = text.slice(from, to);
    if (name === 'space') chunk = chunk.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '');
    const bare = quotes === 'none' ? chunk : chunk.replace(wrapped, '$1$2');
    if (!bare.includes('"')) chunk = bare;
    const lines = chunk.replace(/\n$/, '').split('\n');
    const split = (each: string): string[] => each.split(parsing.delimiter);
    let records: string[][];
    try {
      records = quotes !== 'none' && chunk.includes('"') ? parse(chunk, parsing) : lines.map(split);
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      size *= 2;
      if (error.code === 'CSV_QUOTE_NOT_CLOSED' && to < text.length) continue;
      const whole: string[][] = error.records ? parse(chunk, { ...parsing, to: Number(error.records) }) : [];
      throw new Error(`${path}, line ${whole.reduce((sum, record) => sum + linesIn(record), line)}: ${UNCLOSED}`);
    }
    const clean = /[^\t\n -~]/.test(chunk) ? cleanCell : (cell: string) => cell.trim();
    const first = line;
    for (const record of records) {
      const span = records.length < lines.length ? linesIn(record) : 1;
      // Two stray marks look like one quoted cell, but then each line that they join is a whole row.
      const joined = span > 1 && !quotes ? lines.slice(line - first, line - first + span) : [];
      if (joined[1] && record.length > 1 && joined.every((each) => split(each).length === record.length))
        throw new Error(`${path}, line ${line}: ${JOINED}`);
      const cells = record.map(clean);
      if (line >= fromLine && cells.some(Boolean) && !cells[0].startsWith('```')) yield { cells, line };
      line += span;
    }
    [from, size] = [to, CHUNK];
  }
}

/** Titles are narrower than the rows of the table, even when a spreadsheet has padded them with empty cells. */
function withoutTitle(rows: readonly Row[]): Row[] {
  const later = rows.slice(rows.length / 2).map(({ cells }) => usedWidth(cells));
  const width = Math.max(2, later.sort((a, b) => a - b)[later.length >> 1] ?? 0);
  const start = rows.findIndex(({ cells }) => {
    if (/^(#.|sep=)/.test(cells[0]) && cells.length !== rows.at(-1)?.cells.length) return false;
    return cells.length >= width && (cells.filter(Boolean).length >= Math.min(width, 3) || usedWidth(cells) >= width);
  });
  return start < 0 ? [] : rows.slice(start);
}

/** Whether `cells` names the columns, rather than being a row like those in `body`. Undefined if it could be either. */
function isHeader(cells: readonly string[], top: readonly Row[], body: Iterable<Row>): boolean | undefined {
  const recursIn = (row: Row, i: number): boolean => row.cells[i] === cells[i] && row.cells.join() !== cells.join();
  const isUsual = (cell: string): boolean =>
    rolesOf(cell).some((role) => /^(item|input|id|labeller|vote|truth|label)$/.test(role));
  if (cells.some((cell, i) => isUsual(cell) && !top.some((row) => recursIn(row, i)))) return true;
  const numbers = cells.filter(isNumeric).map(looseNumber);
  if (!numbers.every(Number.isInteger) || new Set(numbers).size < numbers.length) return false;
  // "word,0,1" may name two classes, or count their votes for the item "word". "1,2,3" may number the columns.
  const isRun = numbers[0] < 2 && numbers.every((value, i) => value === numbers[0] + i);
  const mayName = numbers.length > 1 && (numbers.length < cells.length || isRun);
  const telling = [...cells.keys()].filter((i) => cells[i] !== '' && !(mayName && isNumeric(cells[i])));
  for (const row of body) if (telling.some((i) => recursIn(row, i))) return false;
  return numbers.length === 0 || undefined;
}
