import type { Table } from './table.ts';

/** Usual names of each kind of column, most telling first, without case, spaces or punctuation. */
const USUAL_NAMES = {
  item: [
    /^(input)?(task|item|image|img|question|example|instance|object|doc|document|unit|hit|sample|subject|tweet)(id|no|nr|number|name|url)?$/,
    /^(id|file|filename|url|name|row|rowid|index|idx)$/,
  ],
  labeller: [
    /^(worker|annotator|labell?er|rater|user|judge|coder|performer|voter|contributor|participant|turker|reviewer|assessor)(id|no|nr|number|name)?$/,
  ],
  vote: [
    /^(worker|output)?(label|vote|answer|response|annotation|rating|judge?ment|choice)$/,
    /^(class|category|value|output|decision)$/,
  ],
  truth: [
    /^(truth|groundtruth|gt|gold|golden|expert|ytrue|(true|truth|gold|golden|correct|expert)(label|class|answer))$/,
  ],
  label: [/^(label|class|target|digit|outcome|category|truth)$/, /^y$/],
  remark: [/^(remarks?|notes?|comments?|description|text|title|caption)$/],
  test: [/^(is)?test$/],
  total: [/^(total|sum|n|totalvotes|nvotes|numvotes|votes)$/],
} as const;

export type Role = keyof typeof USUAL_NAMES;

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The column that the user named, by header or by position from 1. */
function namedColumn(table: Table, name: string): number {
  const exact = table.columns.indexOf(name);
  if (exact >= 0) return exact;
  const loose = table.columns.findIndex((column) => plainName(column) === plainName(name));
  if (loose >= 0) return loose;
  if (/^[1-9]\d*$/.test(name) && Number(name) <= table.columns.length) return Number(name) - 1;
  throw new Error(`${table.path} has no column "${name}". Its columns are ${listed(table.columns)}`);
}

/** Hands out each column of a table at most once. */
export class FreeColumns {
  private readonly table: Table;
  private readonly free: Set<number>;

  constructor(table: Table, ignore: readonly string[] = []) {
    this.table = table;
    this.free = new Set(table.columns.keys());
    for (const name of ignore) this.free.delete(namedColumn(table, name));
  }

  get rest(): number[] {
    return [...this.free];
  }

  take(column: number | undefined): number | undefined {
    if (column !== undefined) this.free.delete(column);
    return column;
  }

  takeNamed(name: string | undefined): number | undefined {
    if (name === undefined) return undefined;
    const column = namedColumn(this.table, name);
    if (!this.free.has(column)) throw new Error(`${this.table.path}: column "${name}" is given two uses`);
    return this.take(column);
  }

  /** The column with a usual name for `role`, if there is one. */
  takeUsual(role: Role): number | undefined {
    for (const pattern of USUAL_NAMES[role]) {
      const column = this.rest.find((index) => pattern.test(plainName(this.table.columns[index])));
      if (column !== undefined) return this.take(column);
    }
    return undefined;
  }

  /** Columns of free text, such as "notes". */
  takeRemarks(): number[] {
    const column = this.takeUsual('remark');
    return column === undefined ? [] : [column, ...this.takeRemarks()];
  }

  /** The unnamed first column in which pandas and R save row numbers. */
  takeRowNumbers(): number | undefined {
    return this.free.has(0) && /^(unnamed0)?$/.test(plainName(this.table.columns[0])) ? this.take(0) : undefined;
  }
}

/** A few names, quoted, for a message. */
export function listed(names: readonly string[], most = 12): string {
  const shown = names.slice(0, most).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
