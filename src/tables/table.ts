import { plainName, rolesOf } from './column-names.ts';
import { listed, type TableColumn, without } from './columns.ts';
import { type DelimitedOptions, delimitedRows } from './delimited.ts';
import { isJson, jsonRows } from './json.ts';
import { voteKey } from './labels.ts';
import { flag } from './readings.ts';
import { firstRows, type Row, type Rows, usedWidth } from './rows.ts';
import { readText } from './text.ts';

const MAX_COLUMNS = 100_000;
const SAMPLE = { rows: 5000, cells: 400_000 };

export interface TableOptions extends DelimitedOptions {
  readonly decimal?: 'point' | 'comma';
  /** Columns to leave out. Every option gives a column by its name, or by its position from 1. */
  readonly ignore?: readonly string[];
  /** More spellings of "no vote". */
  readonly missing?: readonly string[];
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
  /** The first rows, from which the structure of the columns is judged. */
  readonly sample: readonly Row[];
  readonly columns: readonly TableColumn[];
  /** The columns that the user has not left out. */
  readonly open: readonly TableColumn[];
  readonly understood: string[];
  readonly warnings: string[] = [];
  private readonly source: Rows;

  constructor(path: string, options: TableOptions = {}, headerFlag = '--header-line') {
    const text = readText(path);
    this.path = path;
    this.source = isJson(text) ? jsonRows(path, text) : delimitedRows(path, text, options, headerFlag);
    const { names, form } = this.source;
    if (names.length > MAX_COLUMNS) throw new Error(`${path} has ${names.length} columns; the limit is ${MAX_COLUMNS}`);
    this.sample = firstRows(this.source.rows(), Math.min(SAMPLE.rows, SAMPLE.cells / names.length));
    if (this.sample.length === 0) throw new Error(`${path} has no rows of data`);
    this.columns = names.map((name, index) => {
      const keys = this.sample.map(({ cells }) => voteKey(cells[index] ?? '', options.missing));
      const filled = keys.filter(Boolean);
      return { index, name, roles: rolesOf(name, index), keys, filled, values: new Set(filled) };
    });
    this.open = without(this.columns, ...(options.ignore ?? []).map((name) => this.find(name)));
    this.understood = [form];
  }

  /** The column that an option names, if the option is given. */
  find(name: string | undefined): TableColumn | undefined {
    if (name === undefined) return undefined;
    const column =
      this.columns.find((each) => each.name === name) ??
      this.columns.find((each) => plainName(name) !== '' && plainName(each.name) === plainName(name)) ??
      this.columns[Number(name) - 1];
    if (column) return column;
    throw new Error(`${this.path} has no column "${name}". Its columns are ${listed(this.columns)}`);
  }

  /** The flag for `columns`: by name where a shell and a list leave that whole, and otherwise by position. */
  flag(option: string, ...columns: TableColumn[]): string {
    const spell = (column: TableColumn): string => {
      const [name, position] = [column.name, String(column.index + 1)];
      return (/^[\p{L}\w][\p{L}\w.:]*$/u.test(name) && this.find(name) === column) || this.find(position) !== column
        ? name
        : position;
    };
    const earlier = option.endsWith('ignore') ? without(this.columns, ...this.open) : [];
    return flag(option, [...earlier, ...columns].map(spell).join());
  }

  at(line: number): string {
    return `${this.source.unit} ${line}`;
  }

  /** A doubt about the reading may be the cause of the problem, so it goes with it. */
  error(line: number, problem: string): Error {
    const doubts = this.warnings.map((doubt) => `\nwarning: ${doubt}`);
    return new Error(`${this.path}, ${this.at(line)}: ${problem}${doubts.join('')}`);
  }

  warn(doubt: string): void {
    this.warnings.push(`${this.path}: ${doubt}.`);
  }

  /** Reports how many things of one kind were met, given their lines. */
  count(what: string, lines: readonly number[]): void {
    if (lines.length > 0) this.understood.push(`${what}: ${lines.length}, first on ${this.at(lines[0])}`);
  }

  /** Every row, with one cell a column. Rows are not kept. */
  *rows(): Generator<Row> {
    const { names } = this.source;
    const isNamed = names[0] !== '1';
    // The parser leaves the opening mark on a cell whose quotation closes before the cell does.
    const holdsRow = (cell: string): boolean =>
      cell[0] === '"' && cell.includes('\n') && cell.split(/[\t;,|]/).length >= names.length;
    const short: number[] = [];
    let swallowing: number | undefined;
    for (const row of this.source.rows()) {
      const { cells, line } = row;
      if (cells.length > names.length && usedWidth(cells) > names.length) {
        throw this.error(line, `this row has ${usedWidth(cells)} cells, but the table has ${names.length} columns`);
      }
      if (isNamed && names.every((name, i) => cells[i] === name)) throw this.error(line, 'the header is repeated');
      if (/^(grand )?totals?:?$/i.test(cells[0])) throw this.error(line, `"${cells[0]}" is a row of totals. Remove it`);
      if (cells.some(holdsRow)) swallowing ??= line;
      if (cells.length < names.length) short.push(line);
      yield cells.length < names.length ? { line, cells: names.map((_, i) => cells[i] ?? '') } : row;
    }
    this.count('rows that end early, read as blank', short);
    if (swallowing) this.warn(`a quotation mark on ${this.at(swallowing)} may have joined the next rows to that one`);
  }
}
