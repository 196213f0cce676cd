import { labelKey, nameKey, polarity, voteKey } from './labels.ts';
import type { Layout, LayoutOptions } from './layout.ts';
import { Numbering, type SimilarNames } from './numbering.ts';
import { numberReader } from './numbers.ts';
import type { Column, Row } from './rows.ts';
import { MOST, type Table } from './table.ts';
import { recordTruth, type TruthCells } from './truth.ts';
import { type RowOptions, wantedRows } from './wanted-rows.ts';

const MAX_LABELS = 1000;

/** `missing` has more spellings of "no vote". */
export type BallotOptions = LayoutOptions & RowOptions & { missing?: readonly string[]; similarNames?: SimilarNames };

/** Every vote of a file, in any number of classes, whatever its layout was. */
export interface Ballots extends Readonly<Record<'items' | 'labellers' | 'labels', Numbering>> {
  /** A list for each part of a vote, in file order. The labeller is −1 if the file does not say who voted. */
  readonly votes: Readonly<Record<'item' | 'labeller' | 'label' | 'line', Int32Array>>;
  readonly truth: TruthCells;
}

function doubled(list: Int32Array): Int32Array<ArrayBuffer> {
  const longer = new Int32Array(2 * list.length);
  longer.set(list);
  return longer;
}

export function readBallots(table: Table, layout: Layout, options: BallotOptions): Ballots {
  const { name, cells: columns, total, frequency } = layout;
  const [items, labellers] = ['item', 'labeller'].map((noun) => new Numbering(noun, nameKey, options.similarNames));
  const keyOf = name === 'counts' ? labelKey : (cell: string) => voteKey(cell, options);
  const labels = new Numbering('label', keyOf, options.similarNames);
  let lists = [0, 1, 2, 3].map(() => new Int32Array(1024));
  let size = 0;
  const truth: TruthCells = { table, words: options, cells: new Map() };
  const tooMany = new Error(`${table.path} has over ${MOST.rows} votes, which is the limit`);
  const cast = (item: number, labeller: number, label: number, line: number): void => {
    if (size === MOST.rows) throw tooMany;
    if (label === MAX_LABELS) throw table.askLayout(`the votes would have over ${MAX_LABELS} labels`);
    if (size === lists[0].length) lists = lists.map(doubled);
    lists[0][size] = item;
    lists[1][size] = labeller;
    lists[2][size] = label;
    lists[3][size++] = line;
  };
  const numberAt = numberReader(table, frequency ? [frequency] : columns, options, 'Check --layout and --vote-columns');
  const [blanks, silent]: number[][] = [[], []];
  const countIn = (row: Row, column: Column): number => {
    const isBlank = column !== frequency && voteKey(row.cells[column.index], options) === '';
    if (isBlank) blanks.push(row.line);
    const count = isBlank ? 0 : numberAt(row, column);
    if (Number.isInteger(count) && count >= 0 && count <= MOST.rows) return count;
    throw count > MOST.rows ? tooMany : table.error(row.line, `${count} in "${column.name}" is not a count`);
  };

  const last = new Map(columns.map((column) => [column.name, column]));
  const headings = columns.map((each) => (last.get(each.name) === each && each.name) || `column ${each.index + 1}`);
  if (total && !columns[1]) headings.push(polarity(headings[0]) === 0 ? 'yes' : 'no');
  const headed = {
    long: undefined,
    wide: options.labellerColumn ? undefined : labellers,
    transposed: items,
    counts: labels,
  };
  const across = headings.map((heading) => headed[name]?.numberOf(heading, table, 1) ?? -1);
  const itemOf = (row: Row, suffix: string): number => {
    const item = items.numberOfRow(layout.item, table, row, suffix);
    if (layout.truth) recordTruth(truth, item, row.cells[layout.truth.index], row.line);
    return item;
  };
  const labelIn = ({ cells, line }: Row, i: number): number => labels.numberOf(cells[columns[i].index], table, line);
  /** How each layout reads a row. `copy` tells apart the items or labellers that one row stands for. */
  const readers: Record<Layout['name'], (row: Row, copy: string) => void> = {
    long(row) {
      for (let i = 0; i < columns.length; i++) {
        const [label, question] = [labelIn(row, i), columns[1] ? `|${headings[i]}` : ''];
        const who = label >= 0 && layout.labeller[0] ? labellers.numberOfRow(layout.labeller, table, row) : -1;
        if (label >= 0) cast(itemOf(row, question), who, label, row.line);
        else if (layout.truth && row.cells[layout.truth.index]) itemOf(row, question);
        else silent.push(row.line);
      }
    },
    wide: (row, copy) => castAcross(row, itemOf(row, copy)),
    transposed: (row, copy) => castAcross(row, labellers.numberOfRow(layout.labeller, table, row, copy)),
    counts(row, copy) {
      const [item, counts] = [itemOf(row, copy), columns.map((column) => countIn(row, column))];
      const { key, line } = items.seen[item];
      if (line < row.line)
        throw table.error(row.line, `item "${key}" is also on ${table.at(line)}. Check --item-column`);
      const spare = total ? counts.reduce((left, count) => left - count, countIn(row, total)) : 0;
      if (spare < 0 || (spare > 0 && columns[1] && !layout.areCellsStated))
        throw table.askLayout(`on ${table.at(line)}, the counts do not add up to "${total?.name}"`);
      for (const [i, label] of across.entries())
        for (let n = counts[i] ?? spare; n > 0; n--) cast(item, -1, label, line);
    },
  };
  function castAcross(row: Row, own: number): void {
    for (let i = 0; i < columns.length; i++) {
      const label = labelIn(row, i);
      if (label >= 0) cast(name === 'wide' ? own : across[i], name === 'wide' ? across[i] : own, label, row.line);
    }
  }
  for (const row of wantedRows(table, layout.unused, options))
    for (let n = frequency ? countIn(row, frequency) : 1; n > 0; n--) readers[name](row, n > 1 ? `×${n}` : '');
  table.count('blank votes', silent);
  table.count('missing counts, read as 0', blanks);
  const [item, labeller, label, line] = lists.map((list) => list.subarray(0, size));
  return { items, labellers, labels, votes: { item, labeller, label, line }, truth };
}
