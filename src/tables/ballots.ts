import { is, type TableColumn } from './columns.ts';
import { labelKey, nameKey, polarity, voteKey } from './labels.ts';
import type { Layout, LayoutOptions } from './layout.ts';
import { Numbering } from './numbering.ts';
import { numberReader } from './numbers.ts';
import type { Row } from './rows.ts';
import type { Table } from './table.ts';
import { recordTruth, type TruthCells } from './truth.ts';

const MAX_VOTES = 5_000_000;
const MAX_NAMES = 2_000_000;
const MAX_LABELS = 1000;

export interface BallotOptions extends LayoutOptions {
  /** Which vote counts if a labeller voted twice on an item. Without it, that is an error. */
  readonly repeats?: 'first' | 'last';
}

/** The labeller is −1 if the file does not say who voted. */
type Ballot = Readonly<Record<'labeller' | 'label' | 'line', number>>;

/** Every vote of a file, in any number of classes, whatever its layout was. */
export class Ballots {
  readonly items = new Numbering(nameKey);
  readonly labellers = new Numbering(nameKey);
  readonly labels: Numbering;
  /** The votes on each item in file order, at most one from each labeller. */
  readonly byItem: Ballot[][] = [];
  readonly truth: TruthCells;
  readonly #table: Table;
  #room = MAX_VOTES;

  constructor(table: Table, layout: Layout, options: BallotOptions) {
    this.#table = table;
    this.labels = new Numbering((cell) => (layout.name === 'counts' ? labelKey(cell) : voteKey(cell, options.missing)));
    this.truth = { table, advice: '. If that column is not the truth, give --truth-column none', cells: new Map() };
    const headings = layout.cells.map(({ name, index }) => name || `column ${index + 1}`);
    const twice = headings.toSorted().find((heading, i, sorted) => heading === sorted[i - 1]);
    if (twice) throw new Error(`${table.path}: two columns are named "${twice}". Rename one, or check --header-line`);
    if (layout.name === 'counts') this.#addCounts(layout, headings, options);
    else this.#addVotes(layout, headings);
    if (this.labellers.seen.length > 0) this.#dropRepeats(layout, options);
  }

  /** Without a column of names, each row is named by its number from 1. */
  #numberOf(noun: 'item' | 'labeller', text: string | undefined, line: number): number {
    const names = noun === 'item' ? this.items : this.labellers;
    const number = names.add(text ?? String(names.seen.length + 1), line);
    if (number < 0) throw this.#table.error(line, `the ${noun} has no name${text && `, only "${text}"`}`);
    if (number === MAX_NAMES) throw this.#table.error(line, `the limit is ${MAX_NAMES} ${noun}s`);
    if (noun === 'item') this.byItem[number] ??= [];
    return number;
  }

  #itemOf({ cells, line }: Row, { item, truth }: Layout): number {
    const number = this.#numberOf('item', item && cells[item.index], line);
    if (truth) recordTruth(this.truth, number, cells[truth.index], line);
    return number;
  }

  #cast(item: number, labeller: number, label: number, line: number): void {
    if (this.#room-- === 0) throw this.#table.error(line, `the limit is ${MAX_VOTES} votes`);
    if (label === MAX_LABELS)
      throw this.#table.error(line, `there are over ${MAX_LABELS} labels, so these are not votes`);
    this.byItem[item].push({ labeller, label, line });
  }

  #addVotes(layout: Layout, headings: readonly string[]): void {
    const { name, labeller, cells: columns } = layout;
    const isTransposed = name === 'transposed';
    const [{ line: top }] = this.#table.sample;
    const across = headings.map((text) =>
      name === 'long' ? -1 : this.#numberOf(isTransposed ? 'item' : 'labeller', text, top),
    );
    const blanks: number[] = [];
    for (const row of this.#table.rows()) {
      const { cells, line } = row;
      const own = isTransposed
        ? this.#numberOf('labeller', labeller && cells[labeller.index], line)
        : this.#itemOf(row, layout);
      for (let i = 0; i < columns.length; i++) {
        const label = this.labels.add(cells[columns[i].index], line, columns[i]);
        if (label < 0) {
          if (name === 'long') blanks.push(line);
        } else if (isTransposed) this.#cast(across[i], own, label, line);
        else
          this.#cast(own, labeller ? this.#numberOf('labeller', cells[labeller.index], line) : across[i], label, line);
      }
    }
    this.#table.count('rows without a vote', blanks);
  }

  #addCounts(layout: Layout, headings: readonly string[], options: LayoutOptions): void {
    const [table, { cells: columns, total }] = [this.#table, layout];
    const rest = total ? [polarity(labelKey(headings[0])) === 0 ? 'yes' : 'no'] : [];
    const labels = [...rest, ...headings].map((heading) => this.labels.add(heading, 0));
    const numberAt = numberReader(table, columns, options.decimal);
    const blanks: number[] = [];
    const countIn = (row: Row, column: TableColumn): number => {
      const isBlank = voteKey(row.cells[column.index], options.missing) === '';
      if (isBlank) blanks.push(row.line);
      const count = isBlank ? 0 : numberAt(row, column);
      if (Number.isInteger(count) && count >= 0) return count;
      throw table.error(row.line, `"${row.cells[column.index]}" in column "${column.name}" is not a count of votes`);
    };
    const sums = labels.map(() => 0);
    let totalsLine = 0;
    for (const row of table.rows()) {
      const [item, { line }] = [this.#itemOf(row, layout), row];
      const { key, line: first } = this.items.seen[item];
      if (first < line) throw table.error(line, `item "${key}" is repeated from ${table.at(first)}`);
      const counts = columns.map((column) => countIn(row, column));
      if (total) counts.unshift(countIn(row, total) - counts[0]);
      if (counts[0] < 0) throw table.error(line, `"${columns[0].name}" is more than "${total?.name}"`);
      totalsLine = item > 2 && counts.every((count, i) => count === sums[i]) ? line : 0;
      for (const [i, count] of counts.entries()) {
        sums[i] += count;
        for (let n = 0; n < count; n++) this.#cast(item, -1, labels[i], line);
      }
    }
    if (totalsLine) throw table.error(totalsLine, 'this row is the sum of those above it. Remove it');
    table.count('missing counts, read as 0', blanks);
  }

  #dropRepeats({ labeller }: Layout, { repeats }: BallotOptions): void {
    const check =
      labeller && !is(labeller, 'labeller')
        ? `, or if "${labeller.name}" names no labellers, give --labeller-column none`
        : '';
    const dropped: number[] = [];
    for (const [item, group] of this.byItem.entries()) {
      const kept = new Map<number, Ballot>();
      for (const ballot of group) {
        const earlier = kept.get(ballot.labeller);
        if (earlier && !repeats) {
          const who = `labeller "${this.labellers.seen[ballot.labeller].key}" already voted on item "${this.items.seen[item].key}"`;
          const advice = `Say which vote counts with --repeats first or --repeats last${check}`;
          throw this.#table.error(ballot.line, `repeated vote: ${who} on ${this.#table.at(earlier.line)}. ${advice}`);
        }
        if (earlier) dropped.push((repeats === 'last' ? earlier : ballot).line);
        if (!earlier || repeats === 'last') kept.set(ballot.labeller, ballot);
      }
      if (kept.size < group.length) this.byItem[item] = [...kept.values()];
    }
    this.#table.count(
      'repeated votes left out (--repeats)',
      dropped.sort((a, b) => a - b),
    );
  }
}
