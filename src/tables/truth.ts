import { listed } from '../report/experiments/reading.ts';
import { type ItemList, itemRows, namingColumns } from './item-rows.ts';
import { voteKey } from './labels.ts';
import { is, named, Table, without } from './table.ts';

const ADVICE = 'Give its columns with --truth-file-columns ITEM,TRUTH, by name or position.';

type Words = Parameters<typeof voteKey>[1];
type Cell = Readonly<{ key: string; text: string; line: number }>;
export type TruthFileOptions = Words & { encoding?: string; truthHeaderLine?: number; truthFileColumns?: string };
/** The truth cell of each item that has one, and the table that they are in. */
export type TruthCells = Readonly<{ table: Table; words: Words; cells: Map<number, Cell> }>;

/** Records the truth of an item, which may be repeated but not changed. */
export function recordTruth({ table, words, cells }: TruthCells, item: number, text: string, line: number): void {
  const earlier = cells.get(item);
  const key = earlier?.text === text ? earlier.key : voteKey(text, words);
  if (key === '' || key === earlier?.key) return;
  const problem = earlier && `the truth "${text}" contradicts "${earlier.text}" on ${table.at(earlier.line)}`;
  if (problem) throw table.error(line, `${problem}. Mend it, or check --item-column and --truth-column`);
  cells.set(item, { key, text, line });
}

/** Reads a table of items and their true labels. It need not cover every item. Of two unnamed columns, the item is first. */
export function readTruthFile(path: string, wanted: ItemList, options: TruthFileOptions): TruthCells {
  const { encoding, truthHeaderLine: headerLine, truthFileColumns } = options;
  const table = new Table(path, { encoding, headerLine }, '--truth-header-line');
  const [naming, usual] = [namingColumns(table, wanted), named(table.open, 'truth', 'label', 'vote', 'y')];
  const isPair = table.open.length === 2 && !is(table.open[0], 'rowNames');
  const item = naming[0] || !isPair ? naming : without(table.open, usual).slice(0, 1);
  const labels = isPair ? without(table.open, item) : usual;
  const columns = table.select(truthFileColumns) ?? (item[0] && labels.length === 1 ? [...item, ...labels] : []);
  const column = columns.pop();
  if (!column) throw table.ask('its names do not say which columns hold the items and their truth', ADVICE);
  const truth = { table, words: options, cells: new Map() };
  for (const [number, row] of itemRows(table, columns, wanted))
    recordTruth(truth, number, row.cells[column.index], row.line);
  const names = listed(wanted.numbering.seen.slice(0, 3).map(({ key }) => key));
  if (truth.cells.size === 0) throw table.ask(`it gives the truth of no item of the votes, such as ${names}`, ADVICE);
  table.understood.push(`truth of ${truth.cells.size} items in column "${column.name}" (--truth-file-columns)`);
  return truth;
}
