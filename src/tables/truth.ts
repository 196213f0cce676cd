import { is, listed, named, without } from './columns.ts';
import { type ItemList, itemColumnOf } from './features.ts';
import { nameKey, polarity, voteKey } from './labels.ts';
import type { Numbering } from './numbering.ts';
import { Table } from './table.ts';

/** The truth cell of each item that has one, and the table that they are in. */
export interface TruthCells {
  readonly table: Table;
  /** What ends a message about a wrong cell. */
  readonly advice: string;
  readonly cells: Map<number, { readonly key: string; readonly text: string; readonly line: number }>;
}

/** Records the truth of an item, which may be repeated but not changed. */
export function recordTruth({ table, cells, advice }: TruthCells, item: number, text: string, line: number): void {
  const earlier = cells.get(item);
  const key = earlier?.text === text ? earlier.key : voteKey(text);
  if (key === '' || key === earlier?.key) return;
  if (earlier)
    throw table.error(line, `the truth "${text}" contradicts "${earlier.text}" on ${table.at(earlier.line)}${advice}`);
  cells.set(item, { key, text, line });
}

/** Reads a table of items and their true labels, and says so in the account of `votes`. It need not cover every item. */
export function readTruthFile(path: string, votes: Table, wanted: ItemList, advice: string): TruthCells {
  const table = new Table(path);
  const itemColumn = itemColumnOf(table, wanted);
  const rest = without(table.open, itemColumn).filter((column) => !is(column, 'identifier'));
  const usual = named(rest, 'truth', 'expert', 'label', 'y', 'vote', 'value');
  const [column, rival] = usual.length > 0 ? usual : rest;
  if (!column || rival) throw new Error(`${path}: name the column of true labels, and no other, "truth"`);
  const index = new Map(wanted.items.map((item, position) => [item, position]));
  const truth = { table, advice: '', cells: new Map() };
  let unknown = 0;
  for (const { cells, line } of table.rows()) {
    const item = index.get(nameKey(cells[itemColumn.index]));
    if (item === undefined) unknown++;
    else recordTruth(truth, item, cells[column.index], line);
  }
  const names = `it has ${listed([...itemColumn.values], 2)}, and the votes have ${listed(wanted.items, 2)}`;
  if (truth.cells.size === 0) {
    throw new Error(`${path} gives the truth of no item in column "${column.name}": ${names}. ${advice}`);
  }
  if (unknown > 0 && wanted.itemColumn === undefined) votes.warn(`${unknown} rows of ${path} match no item: ${names}`);
  votes.understood.push(`truth of ${truth.cells.size} items from column "${column.name}" of ${path}`);
  if (unknown > 0) votes.understood.push(`its rows without votes: ${unknown}`);
  return truth;
}

/**
 * The number of each item's true label. The truth may be spelled as the votes are, as another yes and no, or for
 * counts as the position of the class. If the votes have more than two classes, it may also be one that got no vote.
 */
export function decodeTruth(
  truth: TruthCells,
  votes: Table,
  { seen }: Numbering,
  isCounts: boolean,
): Map<number, number> {
  const keys = [...new Set([...truth.cells.values()].map(({ key }) => key))];
  // One count out of a total is the yeses, whatever its name, and "no" comes before it.
  const signs = seen.map(({ key }) => polarity(key) ?? (isCounts && seen[0].key === 'no' ? 1 : undefined));
  // Three spellings of two classes, such as −1, 0 and 1, hide a third label.
  const hasSigns = seen.length === 2 && signs.includes(0) && signs.includes(1) && keys.length <= 2;
  const byName = keys.map((key) => seen.findIndex((label) => label.key === key));
  const bySign = keys.map((key) => (hasSigns ? signs.indexOf(polarity(key)) : -1));
  const byPosition = keys.map((key) => (isCounts ? seen.findIndex((_, i) => String(i) === key) : -1));
  const fits = (codes: number[]): number => codes.filter((code) => code >= 0).length;
  const [codes] = [byName, bySign, byPosition].sort((a, b) => fits(b) - fits(a));
  if (codes === byPosition) votes.understood.push('the truth is the position of its class, from 0');

  const codeOf = new Map(keys.map((key, i) => [key, codes[i]]));
  const stray = [...truth.cells.values()].find(({ key }) => codeOf.get(key) === -1);
  if (stray && (isCounts || seen.length <= 2 || fits(codes) === 0)) {
    const labels = listed(seen.map(({ text }) => text));
    throw truth.table.error(stray.line, `the truth "${stray.text}" is none of the labels ${labels}${truth.advice}`);
  }
  return new Map([...truth.cells].map(([item, { key }]) => [item, codeOf.get(key) ?? -1]));
}
