import { type Ballots, recordTruth, type TruthCells } from './ballots.ts';
import { FreeColumns, listed } from './columns.ts';
import { type ItemList, takeItemColumn } from './features.ts';
import { labelKey, nameKey, polarity } from './labels.ts';
import { Table } from './table.ts';

/** Reads a table of items and their true labels, and says so in the account of `votes`. It need not cover every item. */
export function readTruthFile(path: string, votes: Table, wanted: ItemList, advice: string): TruthCells {
  const table = new Table(path);
  const free = new FreeColumns(table);
  const itemColumn = takeItemColumn(free, wanted);
  free.takeAll((column) => column.isIdentifier);
  const [columns = []] = [free.named('truth'), free.named('label'), free.named('vote'), free.rest].filter(
    (list) => list[0],
  );
  if (columns.length !== 1) throw new Error(`${path}: name the column of true labels, and no other, "truth"`);
  const index = new Map(wanted.items.map((item, position) => [item, position]));
  const truth = { table, cells: new Map() };
  const unknown: number[] = [];
  for (const { cells, line } of table.rows()) {
    const item = index.get(nameKey(cells[itemColumn.index]));
    if (item === undefined) unknown.push(line);
    else recordTruth(truth, item, cells[columns[0].index], line);
  }
  const names = `it has ${listed([...itemColumn.values], 2)}, and the votes have ${listed(wanted.items, 2)}`;
  if (truth.cells.size === 0)
    throw new Error(`${path} gives the truth of no item of ${votes.path}: ${names}. ${advice}`);
  if (unknown.length > 0 && wanted.itemColumn === undefined) {
    votes.warn(`${unknown.length} rows of ${path} match no item: ${names}`);
  }
  votes.understood.push(`truth of ${truth.cells.size} items from column "${columns[0].name}" of ${path}`);
  if (unknown.length > 0) votes.understood.push(`its rows without votes: ${unknown.length}`);
  return truth;
}

/**
 * The number of each item's true label. The truth may be spelled as the votes are, as another yes and no, or for
 * counts as the position of the class. If the votes have more than two classes, it may also be one that got no vote.
 */
export function decodeTruth(
  { table, cells }: TruthCells,
  { labels, truth }: Ballots,
  counts?: Table,
): Map<number, number> {
  const keys = labels.seen.map(({ text }) => labelKey(text));
  const spellings = [...new Set([...cells.values()].map(({ text }) => text))];
  const signs = keys.map(polarity);
  const byName = (key: string): number => keys.indexOf(key);
  const bySign = (key: string): number =>
    keys.length === 2 && signs.includes(0) && signs.includes(1) ? signs.indexOf(polarity(key)) : -1;
  const byPosition = (key: string): number =>
    counts && /^\d+$/.test(key) && Number(key) < keys.length ? Number(key) : -1;
  // Three spellings of two classes, such as −1, 0 and 1, hide a third label.
  const isOneToOne = new Set(spellings.map(labelKey)).size <= keys.length;
  const fits = (decode: (key: string) => number): number =>
    spellings.filter((text) => decode(labelKey(text)) >= 0).length;
  const [decode] = (isOneToOne ? [byName, bySign, byPosition] : [byName, byPosition]).sort((a, b) => fits(b) - fits(a));
  if (decode === byPosition) counts?.understood.push('the truth is the position of its class, from 0');

  const codeOf = new Map(spellings.map((text) => [text, decode(labelKey(text))]));
  const codes = new Map<number, number>();
  for (const [item, { text, line }] of cells) {
    const code = codeOf.get(text) ?? -1;
    if (code < 0 && (counts || keys.length <= 2 || fits(decode) === 0)) {
      const names = listed(labels.seen.map((label) => label.text));
      const advice = table === truth.table ? '. If that column is not the truth, give --truth-column none' : '';
      throw table.error(line, `the truth "${text}" is none of the labels ${names}${advice}`);
    }
    codes.set(item, code);
  }
  return codes;
}
