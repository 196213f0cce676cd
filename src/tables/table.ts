import { plainName, type Role, rolesOf } from './column-names.ts';
import { type DelimitedOptions, delimitedSource, firstRows, usedWidth } from './delimited.ts';
import { isJson, jsonSource } from './json.ts';
import { partsOf } from './labels.ts';
import { type Help, ReadingError } from './reading-error.ts';
import type { Column, Row, Source } from './rows.ts';
import { readText } from './text.ts';

/** `titles` are the lines that a file may have beyond its rows. */
export const MOST = { rows: 5_000_000, columns: 100_000, titles: 100 };

export interface TableOptions extends DelimitedOptions {
  readonly encoding?: string;
  readonly decimal?: 'point' | 'comma';
  /** Columns to leave out. Every option gives columns as `Table.select` reads them. */
  readonly ignore?: string;
  /** The first and last line of each stretch to leave out. */
  readonly skipLines?: readonly (readonly number[])[];
}

export const is = (column: Column, ...roles: Role[]): boolean => roles.some((role) => column.roles.includes(role));
/** The columns named for the first of `roles` that has any. */
export const named = (columns: readonly Column[], ...roles: Role[]): Column[] =>
  roles.map((role) => columns.filter((column) => is(column, role))).find((found) => found.length > 0) ?? [];

export function without(columns: readonly Column[], ...taken: (Column | readonly Column[] | undefined)[]): Column[] {
  const gone = new Set(taken.flat());
  return columns.filter((column) => !gone.has(column));
}

/** The table in a file, and the account of how it was read. `headerFlag` sets the header's line in this file. */
export class Table {
  readonly path: string;
  readonly source: Source;
  readonly columns: readonly Column[];
  /** The columns that the user has not left out. */
  readonly open: readonly Column[];
  /** A line for each thing that was decided or left out, with the flag that would change it. */
  readonly understood: string[];
  /** The lines that are not empty, which bound the rows before any is parsed. */
  readonly lines: number = 0;
  /** Set while a fault in a row may as well be a fault in the layout, to say which layout was assumed. */
  assumed?: string;
  private readonly skipLines: TableOptions['skipLines'];
  private headerDoubt?: string;

  constructor(path: string, options: TableOptions, headerFlag = '--header-line') {
    const text = readText(path, options.encoding);
    for (const ends = /^\s*\[\s*\{/.test(text) ? /\}\s*,\s*\{/g : /[^\n]\n/g; ends.test(text); ) this.lines++;
    if (this.lines > MOST.rows + MOST.titles)
      throw new Error(`${path} has ${this.lines} rows; the limit is ${MOST.rows}`);
    this.source = isJson(text) ? jsonSource(path, text) : delimitedSource(path, text, options);
    const { names, form, unsure, rows } = this.source;
    if (names.length > MOST.columns)
      throw new Error(`${path} has ${names.length} columns; the limit is ${MOST.columns}`);
    if (firstRows(rows(), 1).length === 0) throw new Error(`${path} has no rows of data`);
    if (unsure)
      this.headerDoubt = `Add ${headerFlag} ${unsure} if that line names the columns, or ${headerFlag} 0 if none does.`;
    [this.path, this.skipLines] = [path, options.skipLines];
    this.understood = [isJson(text) ? form : `${form} (${headerFlag})`];
    this.columns = names.map((name, index) => ({ index, name, roles: rolesOf(name, index) }));
    this.open = without(this.columns, this.select(options.ignore));
  }

  /** The columns that a flag gives: "none", or a list of names, patterns with *, positions from 1, and ranges such as 2-5. */
  select(text: string | undefined): Column[] | undefined {
    if (text === undefined || text === 'none') return text === 'none' ? [] : undefined;
    const parts = this.source.names.includes(text) ? [text] : partsOf(text);
    return [...new Set(parts.flatMap((part) => this.selectPart(part)))];
  }

  private selectPart(part: string): Column[] {
    const [, first, last = first] = /^([1-9]\d*)(?:-(\d*))?$/.exec(part) ?? [];
    const pattern = new RegExp(`^${part.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replaceAll('*', '.*')}$`, 'is');
    const isLoose = /^[^*]*\p{L}[^*]*$/u.test(part);
    const isRange = first && Number(last) <= this.columns.length;
    const found = [
      this.columns.filter(({ name }) => name === part),
      this.columns.filter(({ name }) => (isLoose ? plainName(name) === plainName(part) : pattern.test(name))),
      isRange ? this.columns.slice(Number(first) - 1, Number(last) || undefined) : [],
    ].find((columns) => columns.length > 0);
    if (!found) throw this.ask(`it has no column "${part}"`);
    if (found[1] && last === first && !part.includes('*')) throw this.ask(`two columns are "${part}". Give a position`);
    const [position, place] = [Number(part), found[0].index + 1];
    if (this.columns[position - 1] && position !== place)
      throw this.ask(`"${part}" is a name and a position. Give ${place}-${place} or ${position}-${position}`);
    if (isLoose) this.headerDoubt = undefined;
    return found;
  }

  /** A stop that shows the columns, with `advice` on how to state the reading. */
  ask(problem: string, advice?: string, help?: Help): Error {
    const view = { ...this.source, columns: this.columns, rows: this.source.rows() };
    return new ReadingError(`${this.path}: ${problem}`, { ...help, view, advice: [advice, this.headerDoubt] });
  }

  askLayout = (problem: string, help?: Help): Error => this.ask(problem, undefined, { ...help, layoutsOf: this.path });
  at = (line: number): string => `${this.source.unit} ${line}`;

  error(line: number, problem: string, choices?: Help['choices']): Error {
    if (this.assumed) return this.askLayout(`${this.assumed}, on ${this.at(line)}, ${problem}`, { choices });
    return new ReadingError(`${this.path}, ${this.at(line)}: ${problem}`, { choices });
  }

  /** Reports how many things of one kind were met, given their lines. */
  count(what: string, lines: readonly number[]): void {
    if (lines.length > 0) this.understood.push(`${what}: ${lines.length}, first on ${this.at(lines[0])}`);
  }

  /** Every row, with one cell a column. Rows are not kept. */
  *rows(): Generator<Row> {
    if (this.headerDoubt) throw this.ask('cannot tell whether it has a header');
    const { names } = this.source;
    const isNamed = names.some((name) => /\p{L}/u.test(name));
    const tooWide = `more cells than the table's ${names.length} columns. Check --header-line, --delimiter and --quotes`;
    const [skipped, headers, short]: number[][] = [[], [], []];
    for (const { cells, line } of this.source.rows()) {
      if (cells.length < names.length) short.push(line);
      if (this.skipLines?.some(([first, last]) => first <= line && line <= last)) skipped.push(line);
      else if (isNamed && names.every((name, i) => cells[i] === name)) headers.push(line);
      else if (cells.length > names.length && usedWidth(cells) > names.length) throw this.error(line, tooWide);
      else yield { line, cells: cells.length < names.length ? names.map((_, i) => cells[i] ?? '') : cells };
    }
    this.count('rows left out (--skip-lines)', skipped);
    this.count('repeats of the header left out', headers);
    this.count('rows that end early', short);
  }
}
