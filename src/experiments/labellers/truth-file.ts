import { listed } from '../../tables/reading-error.ts';
import { is, named, Table, without } from '../../tables/table.ts';
import { recordTruth, type TruthCells, type Words } from '../../tables/truth.ts';
import { type ItemList, itemRows, namingColumns } from './item-rows.ts';

const ADVICE = 'Give its columns with --truth-file-columns ITEM,TRUTH, by name or position.';

export type TruthFileOptions = Words & { encoding?: string; truthHeaderLine?: number; truthFileColumns?: string };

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
