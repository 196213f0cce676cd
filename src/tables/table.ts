import { type DelimitedOptions, delimitedRows } from './delimited.ts';
import { isJson, jsonRows } from './json.ts';
import { type DecimalMark, decimalMarkOf, readNumber } from './numbers.ts';
import { firstRows, type Row, type Rows, usedWidth } from './rows.ts';
import { readText } from './text.ts';

const MAX_COLUMNS = 100_000;
const SAMPLE = { rows: 5000, cells: 400_000 };

export interface TableOptions extends DelimitedOptions {
  readonly decimal?: DecimalMark;
  /** Columns to leave out. Every option gives a column by its name, or by its position from 1. */
  readonly ignore?: readonly string[];
}

/** What the reader tells the user about a file, a line each, with the flags that would change it. */
export interface Account {
  readonly understood: string[];
  /** Defaults that may well be wrong for this file. */
  readonly warnings: string[];
}

/** The table in a file, and the account that grows as it is read. */
export class Table implements Account {
  readonly path: string;
  readonly source: Rows;
  /** The first rows, from which the structure of the columns is judged. */
  readonly sample: readonly Row[];
  readonly understood: string[];
  readonly warnings: string[] = [];

  /** `formFlags` are the flags that change how this file is split into rows. */
  constructor(path: string, options: TableOptions = {}, formFlags = '--delimiter, --header-line') {
    const text = readText(path);
    this.path = path;
    this.source = isJson(text) ? jsonRows(path, text) : delimitedRows(path, text, options);
    const { names, form } = this.source;
    if (names.length > MAX_COLUMNS) throw new Error(`${path} has ${names.length} columns; the limit is ${MAX_COLUMNS}`);
    this.sample = firstRows(this.source.rows(), Math.min(SAMPLE.rows, SAMPLE.cells / names.length));
    if (this.sample.length === 0) throw new Error(`${path} has no rows of data`);
    this.understood = [isJson(text) ? form : `${form} (${formFlags})`];
  }

  at(line: number): string {
    return `${this.source.unit} ${line}`;
  }

  error(line: number, problem: string): Error {
    return new Error(`${this.path}, ${this.at(line)}: ${problem}`);
  }

  warn(doubt: string): void {
    this.warnings.push(`${this.path}: ${doubt}.`);
  }

  /** Reports how many things of one kind were met, given their lines. */
  count(what: string, lines: readonly number[]): void {
    if (lines.length > 0) this.understood.push(`${what}: ${lines.length}, first on ${this.at(lines[0])}`);
  }

  /** Reads the numbers in `columns`, which must all use one decimal mark. */
  numberReader(columns: readonly { index: number }[], given?: DecimalMark): (row: Row, index: number) => number {
    const mark =
      given ?? decimalMarkOf(this.sample.flatMap(({ cells }) => columns.map(({ index }) => cells[index] ?? '')));
    if (mark === 'comma') this.understood.push('numbers have decimal commas (--decimal)');
    return ({ cells, line }, index) => {
      const value = readNumber(cells[index], mark);
      if (Number.isFinite(value)) return value;
      const [cell, column] = [cells[index], `column "${this.source.names[index]}"`];
      if (cell === '') throw this.error(line, `${column} is empty, and needs a number`);
      if (!/^[+-]?[\d.,]+$/.test(cell)) throw this.error(line, `"${cell}" in ${column} is not a finite number`);
      const problem = mark
        ? `does not have the decimal ${mark} of the other numbers`
        : 'may have decimals or thousands';
      throw this.error(
        line,
        `"${cell}" in ${column} ${problem}${mark ? '' : '. Give --decimal comma or --decimal point'}`,
      );
    };
  }

  /** Every row, with one cell a column. Rows are not kept. */
  *rows(): Generator<Row> {
    const { names, hasHeader } = this.source;
    const short: number[] = [];
    let swallowing: number | undefined;
    for (const row of this.source.rows()) {
      const { cells, line } = row;
      if (cells.length > names.length && usedWidth(cells) > names.length) {
        throw this.error(line, `this row has ${usedWidth(cells)} cells, but the table has ${names.length} columns`);
      }
      if (hasHeader && names.every((name, i) => cells[i] === name)) throw this.error(line, 'the header is repeated');
      if (/^(grand )?totals?:?$/i.test(cells[0])) throw this.error(line, `"${cells[0]}" is a row of totals. Remove it`);
      // The parser leaves the opening mark on a cell whose quotation closes before the cell does.
      if (cells.some((cell) => cell[0] === '"' && /\n.*[\t;,|]/.test(cell))) swallowing ??= line;
      if (cells.length < names.length) short.push(line);
      yield cells.length < names.length ? { line, cells: names.map((_, i) => cells[i] ?? '') } : row;
    }
    this.count('rows that end early, read as blank', short);
    if (swallowing) this.warn(`a quotation mark on ${this.at(swallowing)} may have joined the next rows to that one`);
  }
}
