import { hasRole, isIdentifier, plainName, type Role, rankOf } from './column-names.ts';
import { flagsText } from './flags.ts';
import { isMissing, labelKey } from './labels.ts';
import type { Table, TableOptions } from './table.ts';

/** A column, and its structure in the table's first rows. */
export class Column {
  readonly index: number;
  readonly name: string;
  /** One spelling of each cell, or '' if it is missing. */
  readonly keys: readonly string[];
  /** The keys that are not missing, and the distinct ones. */
  readonly filled: readonly string[];
  readonly values: ReadonlySet<string>;

  constructor({ source, sample }: Table, index: number, missing?: readonly string[]) {
    this.index = index;
    this.name = source.names[index];
    this.keys = sample
      .map(({ cells }) => labelKey(cells[index] ?? ''))
      .map((key) => (isMissing(key, missing) ? '' : key));
    this.filled = this.keys.filter(Boolean);
    this.values = new Set(this.filled);
  }

  is(...roles: Role[]): boolean {
    return hasRole(this.name, ...roles);
  }

  /** pandas and R save row numbers in a first column without a name. */
  get isRowNames(): boolean {
    return this.index === 0 && /^(unnamed0)?$/.test(plainName(this.name));
  }

  get isIdentifier(): boolean {
    return this.isRowNames || isIdentifier(this.name);
  }

  get repeats(): boolean {
    return this.values.size > 0 && this.values.size <= (2 / 3) * this.filled.length;
  }

  /** Whether rows that agree in this column agree in `other`. */
  determines(other: Column): boolean {
    return this.pairsWith(other) === new Set(this.keys).size;
  }

  /** Whether the two say the same in other words. */
  mirrors(other: Column): boolean {
    return this.determines(other) && other.determines(this);
  }

  /** Whether nearly every row has its own pair of values, as for items and labellers. */
  crosses(other: Column): boolean {
    return this.pairsWith(other) >= 0.9 * this.keys.length;
  }

  private pairsWith(other: Column): number {
    return new Set(this.keys.map((key, row) => `${key}\0${other.keys[row]}`)).size;
  }
}

/** Hands out each column of a table at most once. */
export class FreeColumns {
  readonly table: Table;
  private readonly all: readonly Column[];
  private readonly ignored: readonly Column[];
  private readonly free: Set<Column>;

  constructor(table: Table, { ignore = [], missing }: TableOptions & { readonly missing?: readonly string[] } = {}) {
    this.table = table;
    this.all = table.source.names.map((_, index) => new Column(table, index, missing));
    this.ignored = ignore.map((name) => this.find(name));
    this.free = new Set(this.all.filter((column) => !this.ignored.includes(column)));
  }

  get rest(): Column[] {
    return [...this.free];
  }

  take<Taken extends Column | undefined>(column: Taken): Taken {
    if (column) this.free.delete(column);
    return column;
  }

  takeAll(test: (column: Column) => boolean): Column[] {
    return this.rest.filter(test).map((column) => this.take(column));
  }

  /** The column that the user gave. */
  takeGiven(name: string | undefined): Column | undefined {
    const column = name === undefined ? undefined : this.find(name);
    if (column && !this.free.has(column)) throw new Error(`${this.table.path}: column "${name}" is given two uses`);
    return this.take(column);
  }

  /** The columns with the most usual name for `role`, among those that `fit`. */
  named(role: Role, fits: (column: Column, rank: number) => boolean = () => true): Column[] {
    const found = this.rest.filter((column) => column.is(role) && fits(column, rankOf(column.name, role)));
    const best = Math.min(...found.map(({ name }) => rankOf(name, role)));
    return found.filter(({ name }) => rankOf(name, role) === best);
  }

  /** What a flag calls a column: its name if a shell and a list leave that whole, and otherwise its position. */
  spell({ name, index }: Column): string {
    const position = String(index + 1);
    const isPlain = /^\w[\w.:]*$/.test(name) && this.find(name).index === index;
    return isPlain || this.find(position).index !== index ? name : position;
  }

  /** The flag that leaves out `columns`, as well as those already ignored. */
  ignoring(columns: readonly Column[], option = 'ignore'): string {
    return flagsText({ [option]: [...this.ignored, ...columns].map((column) => this.spell(column)).join() });
  }

  private find(name: string): Column {
    const column =
      this.all.find((each) => each.name === name) ??
      this.all.find((each) => plainName(name) !== '' && plainName(each.name) === plainName(name)) ??
      this.all.find((each) => String(each.index + 1) === name);
    if (column) return column;
    throw new Error(`${this.table.path} has no column "${name}". Its columns are ${listed(this.all)}`);
  }
}

/** Narrows `columns` by each test in turn, passing over a test that would leave none. */
export function prefer(columns: readonly Column[], ...tests: ((column: Column) => boolean)[]): readonly Column[] {
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), columns);
}

export function mostly<T>(list: readonly T[], test: (entry: T) => boolean): boolean {
  return 2 * list.filter(test).length > list.length;
}

/** A few names, quoted, for a message. */
export function listed(names: readonly (string | Column)[], most = 12): string {
  const shown = names.slice(0, most).map((each) => `"${typeof each === 'string' ? each : each.name}"`);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
