import type { TableColumn } from './columns.ts';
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
export interface Ballots extends Readonly<Record<'items' | 'labellers' | 'labels', Numbering>> {
  /** The votes on each item in file order, at most one from each labeller. */
  readonly byItem: readonly Ballot[][];
  readonly truth: TruthCells;
}

export function collectBallots(table: Table, layout: Layout, options: BallotOptions): Ballots {
  const { name, cells: columns, total } = layout;
  const names = { item: new Numbering(nameKey), labeller: new Numbering(nameKey) };
  const labels = new Numbering((cell) => (name === 'counts' ? labelKey(cell) : voteKey(cell, options.missing)));
  const truth = { table, cells: new Map() };
  /** Each item's votes, by labeller. */
  const boxes: Map<number, Ballot>[] = [];
  const [blanks, repeated]: number[][] = [[], []];
  let room = MAX_VOTES;
  /** For counts: each class's sum so far, and the line of the last row if it equals the sums above it. */
  let sums: number[] = [];
  let totalsLine = 0;

  /** Without a column of names, each row is named by its number from 1. */
  const numberOf = (noun: keyof typeof names, text: string | undefined, line: number): number => {
    const number = names[noun].add(text ?? String(names[noun].seen.length + 1), line);
    if (number < 0) throw table.error(line, `the ${noun} has no name${text && `, only "${text}"`}`);
    if (number === MAX_NAMES) throw table.error(line, `the limit is ${MAX_NAMES} ${noun}s`);
    return number;
  };
  const cast = (item: number, labeller: number, label: number, line: number): void => {
    if (room-- === 0) throw table.error(line, `the limit is ${MAX_VOTES} votes`);
    if (label === MAX_LABELS) throw table.error(line, `there are over ${MAX_LABELS} labels, so these are not votes`);
    boxes[item] ??= new Map();
    const earlier = boxes[item].get(labeller);
    if (earlier && !options.repeats) {
      const who = `labeller "${names.labeller.seen[labeller].key}" already voted on item "${names.item.seen[item].key}"`;
      const advice = 'Say which vote counts with --repeats first or --repeats last';
      throw table.error(line, `repeated vote: ${who} on ${table.at(earlier.line)}. ${advice}`);
    }
    if (earlier) repeated.push(options.repeats === 'last' ? earlier.line : line);
    if (earlier && options.repeats === 'first') return;
    boxes[item].set(labeller < 0 ? boxes[item].size : labeller, { labeller, label, line });
  };
  const numberAt = numberReader(table, name === 'counts' ? columns : [], options.decimal);
  const countIn = (row: Row, column: TableColumn): number => {
    const isBlank = voteKey(row.cells[column.index], options.missing) === '';
    if (isBlank) blanks.push(row.line);
    const count = isBlank ? 0 : numberAt(row, column);
    if (Number.isInteger(count) && count >= 0) return count;
    throw table.error(row.line, `"${row.cells[column.index]}" in column "${column.name}" is not a count of votes`);
  };

  const headings = columns.map((column) => column.name || `column ${column.index + 1}`);
  const twice = headings.toSorted().find((heading, i, sorted) => heading === sorted[i - 1]);
  if (twice) throw new Error(`${table.path}: two columns are named "${twice}". Rename one, or check --header-line`);
  const [across, down] = name === 'transposed' ? (['item', 'labeller'] as const) : (['labeller', 'item'] as const);
  if (total) headings.unshift(polarity(labelKey(headings[0])) === 0 ? 'yes' : 'no');
  const ofColumn = headings.map((heading) => {
    if (name === 'counts') return labels.add(heading, 0);
    return name === 'long' ? -1 : numberOf(across, heading, table.sample[0].line);
  });

  for (const row of table.rows()) {
    const { cells, line } = row;
    const own = numberOf(down, cells[layout[down]?.index ?? -1], line);
    if (layout.truth) recordTruth(truth, own, cells[layout.truth.index], line);
    if (name === 'counts') {
      const { key, line: first } = names.item.seen[own];
      if (first < line) throw table.error(line, `item "${key}" is repeated from ${table.at(first)}`);
      const counts = columns.map((column) => countIn(row, column));
      if (total) counts.unshift(countIn(row, total) - counts[0]);
      if (counts[0] < 0) throw table.error(line, `"${columns[0].name}" is more than "${total?.name}"`);
      totalsLine = own > 2 && counts.every((count, i) => count === sums[i]) ? line : 0;
      sums = counts.map((count, i) => count + (sums[i] ?? 0));
      for (const [i, count] of counts.entries()) for (let n = 0; n < count; n++) cast(own, -1, ofColumn[i], line);
      continue;
    }
    for (let i = 0; i < columns.length; i++) {
      const label = labels.add(cells[columns[i].index], line, columns[i].name);
      if (label < 0) {
        if (name === 'long') blanks.push(line);
      } else if (name === 'transposed') cast(ofColumn[i], own, label, line);
      else
        cast(
          own,
          layout.labeller ? numberOf('labeller', cells[layout.labeller.index], line) : ofColumn[i],
          label,
          line,
        );
    }
  }
  if (totalsLine) throw table.error(totalsLine, 'this row is the sum of those above it. Remove it');
  for (const [noun, numbering] of Object.entries(names)) warnOfNearNames(table, noun, numbering);
  table.count(name === 'long' ? 'rows without a vote' : 'missing counts, read as 0', blanks);
  repeated.sort((a, b) => a - b);
  table.count('repeated votes left out (--repeats)', repeated);
  const byItem = names.item.seen.map((_, item) => [...(boxes[item]?.values() ?? [])]);
  return { items: names.item, labellers: names.labeller, labels, byItem, truth };
}

/** "Ann" and "ann." stay two names, as ids may differ in no other way, but they are likely a slip. 1-11 is not 11-1. */
function warnOfNearNames(table: Table, noun: string, { seen }: Numbering): void {
  const spellings = new Map<string, string>();
  for (const { key, line } of seen) {
    const bare = key.toLowerCase().replace(/(?<!\d)[\s\p{P}]|[\s\p{P}](?!\d)/gu, '');
    const other = spellings.get(bare);
    spellings.set(bare, key);
    if (other === undefined) continue;
    const pair = `"${key}" on ${table.at(line)} differs from "${other}"`;
    table.warn(`${noun} ${pair} only in case, spaces or punctuation. If they are the same, spell them alike`);
    return;
  }
}
