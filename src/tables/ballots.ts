import type { Column } from './columns.ts';
import { isMissing, LabelIndex, labelKey, nameKey, polarity } from './labels.ts';
import type { Layout, LayoutOptions } from './roles.ts';
import type { Row } from './rows.ts';
import type { Table } from './table.ts';

const MAX_VOTES = 5_000_000;
const MAX_NAMES = 2_000_000;
const MAX_LABELS = 1000;
/** What programs write in place of a name. Taken as a name, it would merge strangers. */
const NO_NAME = /^(|NaN|nan|n\/a|N\/A|<NA>|null|NULL|#[A-Z/\d]+[!?]|#N\/A)$/;

/** Numbers names in order of appearance. */
class Names {
  readonly names: string[] = [];
  readonly lines: number[] = [];
  private readonly index = new Map<string, number>();
  private readonly table: Table;
  private readonly noun: string;

  constructor(table: Table, noun: string) {
    this.table = table;
    this.noun = noun;
  }

  add(cell: string, line: number): number {
    const name = nameKey(cell);
    const known = this.index.get(name);
    if (known !== undefined) return known;
    if (NO_NAME.test(name)) throw this.table.error(line, `the ${this.noun} has no name${name && `, only "${name}"`}`);
    if (this.names.length === MAX_NAMES) throw this.table.error(line, `the limit is ${MAX_NAMES} ${this.noun}s`);
    this.index.set(name, this.names.length);
    this.lines.push(line);
    return this.names.push(name) - 1;
  }

  /** "Ann" and "ann" stay two names, as ids may differ in no other way, but they are likely a slip. */
  warnOfCase(): void {
    const seen = new Set<string>();
    const again = this.names.findIndex((name) => seen.size === seen.add(name.toLowerCase()).size);
    if (again < 0) return;
    const place = `${this.noun} "${this.names[again]}" on ${this.table.at(this.lines[again])}`;
    this.table.warn(`${place} differs from another only in letter case, and the two are kept apart`);
  }

  /** The number of the row's name in `column`. Without a column, each row is named by its number from 1. */
  addRow({ cells, line }: Row, column: Column | undefined): number {
    return this.add(column ? cells[column.index] : String(this.names.length + 1), line);
  }
}

/** Every vote of a file, in any number of classes, whatever its layout was. */
export interface Ballots {
  readonly items: Pick<Names, 'names' | 'lines'>;
  /** Empty if the file does not say who voted. */
  readonly labellers: readonly string[];
  readonly labels: LabelIndex;
  /** One entry for each vote. */
  readonly votes: Readonly<Record<'item' | 'labeller' | 'label' | 'line', readonly number[]>>;
  readonly truth: TruthCells;
}

/** The truth cell of each item that has one, and the table that they are in. */
export interface TruthCells {
  readonly table: Table;
  readonly cells: Map<number, { readonly text: string; readonly line: number }>;
}

/** Records the truth of an item, which may be repeated but not changed. */
export function recordTruth({ table, cells }: TruthCells, item: number, text: string, line: number): void {
  const earlier = cells.get(item);
  if (earlier?.text === text || isMissing(labelKey(text))) return;
  if (!earlier) cells.set(item, { text, line });
  else if (labelKey(earlier.text) !== labelKey(text)) {
    throw table.error(line, `the truth "${text}" contradicts "${earlier.text}" on ${table.at(earlier.line)}`);
  }
}

export function collectBallots(table: Table, layout: Layout, options: LayoutOptions): Ballots {
  const items = new Names(table, 'item');
  const labellers = new Names(table, 'labeller');
  const labels = new LabelIndex(options.missing);
  const votes = { item: [] as number[], labeller: [] as number[], label: [] as number[], line: [] as number[] };
  const truth = { table, cells: new Map() };
  const blanks: number[] = [];
  const { name, cells: columns, total } = layout;
  const numberAt = table.numberReader(name === 'counts' ? columns : [], options.decimal);

  const cast = (item: number, labeller: number, label: number, line: number): void => {
    if (votes.item.length === MAX_VOTES) throw table.error(line, `the limit is ${MAX_VOTES} votes`);
    if (label === MAX_LABELS) throw table.error(line, `there are over ${MAX_LABELS} labels, so these are not votes`);
    votes.item.push(item);
    votes.labeller.push(labeller);
    votes.label.push(label);
    votes.line.push(line);
  };
  const countIn = ({ cells, line }: Row, column: Column): number => {
    const isBlank = isMissing(labelKey(cells[column.index]), options.missing);
    if (isBlank) blanks.push(line);
    const count = isBlank ? 0 : numberAt({ cells, line }, column.index);
    if (Number.isInteger(count) && count >= 0) return count;
    throw table.error(line, `"${cells[column.index]}" in column "${column.name}" is not a count of votes`);
  };

  const headings = columns.map((column) => column.name || `column ${column.index + 1}`);
  const twice = headings.toSorted().find((heading, i, sorted) => heading === sorted[i - 1]);
  if (twice) throw new Error(`${table.path}: two columns are named "${twice}". Rename one, or check --header-line`);
  if (total) labels.declare(polarity(labelKey(headings[0])) === 0 ? 'yes' : 'no');
  if (name === 'counts') for (const heading of headings) labels.declare(heading);
  const byColumn = { wide: labellers, transposed: items, long: undefined, counts: undefined }[name];
  const ofColumn = headings.map((heading) => byColumn?.add(heading, table.sample[0].line) ?? -1);

  for (const row of table.rows()) {
    const { cells, line } = row;
    const known = items.names.length;
    const own = name === 'transposed' ? labellers.addRow(row, layout.labeller) : items.addRow(row, layout.item);
    if (layout.truth) recordTruth(truth, own, cells[layout.truth.index], line);
    if (name === 'counts') {
      if (own < known)
        throw table.error(line, `item "${items.names[own]}" is repeated from ${table.at(items.lines[own])}`);
      const counts = columns.map((column) => countIn(row, column));
      if (total) counts.unshift(countIn(row, total) - counts[0]);
      if (counts[0] < 0) throw table.error(line, `"${headings[0]}" is more than "${total?.name}"`);
      for (const [label, count] of counts.entries()) for (let i = 0; i < count; i++) cast(own, -1, label, line);
      continue;
    }
    for (const [i, column] of columns.entries()) {
      const label = labels.add(cells[column.index], line, column.name);
      if (label === undefined) {
        if (name === 'long') blanks.push(line);
      } else if (name === 'transposed') cast(ofColumn[i], own, label, line);
      else cast(own, layout.labeller ? labellers.addRow(row, layout.labeller) : ofColumn[i], label, line);
    }
  }
  for (const names of [items, labellers]) names.warnOfCase();
  table.count(name === 'long' ? 'rows without a vote' : 'missing counts, read as 0', blanks);
  return { items, labellers: labellers.names, labels, votes, truth };
}
