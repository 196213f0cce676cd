import { type Ballots, recordTruth, type TruthCell } from './ballots.ts';
import { FreeColumns, listed } from './columns.ts';
import { type ItemList, takeItemColumn } from './features.ts';
import { labelKey, polarity } from './labels.ts';
import { openTable, type Table } from './table.ts';

export interface TruthCells {
  readonly path: string;
  readonly cells: ReadonlyMap<number, TruthCell>;
  readonly understood: readonly string[];
}

/** Reads a table of items and their true labels. It need not cover every item. */
export function readTruthFile(path: string, wanted: ItemList): TruthCells {
  const table: Table = openTable(path);
  const free = new FreeColumns(table);
  const named = free.takeUsual('truth') ?? free.takeUsual('vote');
  const itemColumn = takeItemColumn(table, free, wanted);
  const column = named ?? (free.rest.length === 1 ? free.rest[0] : undefined);
  if (column === undefined) throw new Error(`${path}: name the column of true labels "truth"`);
  const index = new Map(wanted.items.map((item, position) => [item, position]));
  const cells = new Map<number, TruthCell>();
  let unknown = 0;
  table.forEachRow((row, line) => {
    const item = index.get(row[itemColumn]);
    if (item === undefined) unknown++;
    else recordTruth(table, cells, item, { text: row[column], line });
  });
  if (cells.size === 0) throw new Error(`${path} gives the truth of no item of ${wanted.path}`);
  const understood = [`truth from column "${table.columns[column]}" of ${path}`];
  return { path, cells, understood: unknown > 0 ? [...understood, `its rows without votes: ${unknown}`] : understood };
}

/**
 * The number of each item's true label. The truth may be spelled as the votes are, as another yes and no, or for
 * counts as the position of the class. If the file has `moreClasses`, it may also be a class that got no vote.
 */
export function decodeTruth(
  { path, cells, understood }: TruthCells,
  { labels }: Ballots,
  form: { readonly counts: boolean; readonly moreClasses: boolean },
): { codes: Map<number, number>; understood: string[] } {
  const keys = labels.seen.map(({ text }) => labelKey(text));
  const spellings = [...new Set([...cells.values()].map(({ text }) => text))];
  const signs = keys.map(polarity);
  const byName = (key: string): number => keys.indexOf(key);
  const bySign = (key: string): number =>
    keys.length === 2 && signs.includes(0) && signs.includes(1) ? signs.indexOf(polarity(key)) : -1;
  const byPosition = (key: string): number =>
    form.counts && /^\d+$/.test(key) && Number(key) < keys.length ? Number(key) : -1;
  // Three spellings of two classes, such as −1, 0 and 1, hide a third label.
  const isOneToOne = new Set(spellings.map(labelKey)).size <= keys.length;
  const fits = (decode: (key: string) => number): number =>
    spellings.filter((text) => decode(labelKey(text)) >= 0).length;
  const [decode] = (isOneToOne ? [byName, bySign, byPosition] : [byName, byPosition]).sort((a, b) => fits(b) - fits(a));

  const codeOf = new Map(spellings.map((text) => [text, decode(labelKey(text))]));
  const codes = new Map<number, number>();
  for (const [item, { text, line }] of cells) {
    const code = codeOf.get(text) ?? -1;
    if (code < 0 && (form.counts || !form.moreClasses || fits(decode) === 0)) {
      const names = listed(labels.seen.map((label) => label.text));
      throw new Error(`${path}, line ${line}: the truth "${text}" is none of the labels ${names} (--truth-column)`);
    }
    codes.set(item, code);
  }
  const position = decode === byPosition ? ['the truth is the position of its class, from 0'] : [];
  return { codes, understood: [...understood, ...position] };
}
