import { isMissing, LabelIndex, labelKey } from './labels.ts';
import type { Layout } from './layout.ts';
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

  add(name: string, line: number): number {
    const known = this.index.get(name);
    if (known !== undefined) return known;
    if (NO_NAME.test(name)) this.table.fail(line, `the ${this.noun} has no name${name && `, only "${name}"`}`);
    if (this.names.length === MAX_NAMES) this.table.fail(line, `the limit is ${MAX_NAMES} ${this.noun}s`);
    this.index.set(name, this.names.length);
    this.lines.push(line);
    return this.names.push(name) - 1;
  }

  addNew(name: string, line: number): number {
    const known = this.index.get(name);
    if (known === undefined) return this.add(name, line);
    return this.table.fail(
      line,
      `${this.noun} "${name}" is repeated from line ${this.lines[known]}. If each row is one vote, give --layout long`,
    );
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
  /** The truth cell of the items that have one. */
  readonly truth: Map<number, TruthCell>;
  readonly understood: readonly string[];
}

export interface TruthCell {
  readonly text: string;
  readonly line: number;
}

/** Records the truth of an item, which may be repeated but not changed. */
export function recordTruth(table: Table, truth: Map<number, TruthCell>, item: number, cell: TruthCell): void {
  const earlier = truth.get(item);
  if (earlier?.text === cell.text || isMissing(labelKey(cell.text))) return;
  if (!earlier) truth.set(item, cell);
  else if (labelKey(earlier.text) !== labelKey(cell.text)) {
    table.fail(cell.line, `the truth "${cell.text}" contradicts "${earlier.text}" on line ${earlier.line}`);
  }
}

export function collectBallots(table: Table, layout: Layout, missing?: readonly string[]): Ballots {
  const items = new Names(table, 'item');
  const labellers = new Names(table, 'labeller');
  const labels = new LabelIndex(missing);
  const votes = { item: [] as number[], labeller: [] as number[], label: [] as number[], line: [] as number[] };
  const truth = new Map<number, TruthCell>();
  const blank = { cells: 0, line: 0 };
  const headerLine = table.firstLine;

  const cast = (item: number, labeller: number, label: number, line: number): void => {
    if (votes.item.length === MAX_VOTES) table.fail(line, `the limit is ${MAX_VOTES} votes`);
    votes.item.push(item);
    votes.labeller.push(labeller);
    votes.label.push(label);
    votes.line.push(line);
  };
  const castCell = (
    item: number,
    labeller: number,
    cells: readonly string[],
    column: number,
    line: number,
  ): boolean => {
    const label = labels.add(cells[column], line, table.columns[column]);
    if (label === undefined) return false;
    if (label === MAX_LABELS) {
      table.fail(line, `there are over ${MAX_LABELS} labels, so these are not votes. Check --layout and the columns`);
    }
    cast(item, labeller, label, line);
    return true;
  };
  const itemOf = (cells: readonly string[], line: number): number => {
    const name = layout.item === undefined ? String(items.names.length + 1) : cells[layout.item];
    const item = layout.kind === 'long' ? items.add(name, line) : items.addNew(name, line);
    if (layout.truth !== undefined) recordTruth(table, truth, item, { text: cells[layout.truth], line });
    return item;
  };

  if (layout.kind === 'long') {
    table.forEachRow((cells, line) => {
      const item = itemOf(cells, line);
      const labeller = layout.labeller === undefined ? -1 : labellers.add(cells[layout.labeller], line);
      if (!castCell(item, labeller, cells, layout.vote, line) && blank.cells++ === 0) blank.line = line;
    });
  } else if (layout.kind === 'wide') {
    const byColumn = layout.labeller === undefined ? labellers : items;
    for (const [index, column] of layout.cells.entries()) {
      if (byColumn.add(table.columns[column] || `column ${column + 1}`, headerLine) < index) {
        table.fail(headerLine, `two columns are named "${table.columns[column]}", so their votes are repeated`);
      }
    }
    table.forEachRow((cells, line) => {
      const row = layout.labeller === undefined ? itemOf(cells, line) : labellers.addNew(cells[layout.labeller], line);
      for (const [index, column] of layout.cells.entries()) {
        if (layout.labeller === undefined) castCell(row, index, cells, column, line);
        else castCell(index, row, cells, column, line);
      }
    });
  } else {
    for (const column of layout.cells) labels.declare(table.columns[column], headerLine);
    table.forEachRow((cells, line) => {
      const item = itemOf(cells, line);
      for (const [label, column] of layout.cells.entries()) {
        const name = table.columns[column];
        const isBlank = isMissing(labelKey(cells[column]));
        if (isBlank && blank.cells++ === 0) blank.line = line;
        const count = isBlank ? 0 : table.numbers.read(cells[column], line, name);
        if (!Number.isInteger(count) || count < 0) {
          table.fail(line, `"${cells[column]}" in column "${name}" is not a count of votes (--layout, --ignore)`);
        }
        for (let vote = 0; vote < count; vote++) cast(item, -1, label, line);
      }
    });
  }
  const what = layout.kind === 'long' ? 'rows without a vote' : 'missing counts, read as 0';
  const understood = blank.cells > 0 ? [`${what}: ${blank.cells}, first on line ${blank.line}`] : [];
  return { items, labellers: labellers.names, labels, votes, truth, understood };
}
