import { plainName } from './column-names.ts';
import { type Column, FreeColumns, listed, mostly, prefer } from './columns.ts';
import { longLayout } from './long-layout.ts';
import { isNumeric } from './numbers.ts';
import { choose, settle } from './readings.ts';
import type { Layout, LayoutOptions, Roles } from './roles.ts';
import type { Table } from './table.ts';
import { wideLayout } from './wide-layout.ts';

/** What a row is, and what the columns of votes are. */
const MEANINGS = {
  long: ['a row for each vote', 'votes', '--label-column'],
  wide: ['a row for each item, a column for each labeller', 'labellers', '--ignore'],
  transposed: ['a row for each labeller, a column for each item', 'items', '--ignore'],
  counts: ['a row for each item, a column for each class', 'classes', '--ignore'],
};

/** Settles what each column of a table of votes holds, and says so in the table's account. */
export function settleLayout(table: Table, options: LayoutOptions): Layout {
  const layout = settle(table.path, options, (answered) => layoutOf(new FreeColumns(table, answered), answered));
  const { name, item, labeller, truth, cells, total, doubts = [] } = layout;
  const [rows, columns, flag] = MEANINGS[name];
  const shown = (column: Column | undefined, otherwise: string): string => (column ? listed([column]) : otherwise);
  const used = new Set([item, labeller, truth, total, ...cells].map((column) => column?.index));
  const unused = table.source.names.filter((_, index) => !used.has(index));
  const parts = [
    name !== 'transposed' && `items: ${shown(item, 'numbered by row from 1')} (--item-column)`,
    name === 'long' && `labellers: ${shown(labeller, 'none')} (--labeller-column)`,
    name === 'transposed' && `labellers: ${shown(labeller, 'numbered by row from 1')} (--labeller-column)`,
    `${columns}: ${listed(cells)}${total ? ` and the rest of "${total.name}"` : ''} (${flag})`,
  ];
  table.understood.push(
    `${name}: ${rows} (--layout)`,
    parts.filter(Boolean).join('; '),
    `truth column: ${shown(truth, 'none')} (--truth-column)`,
    ...(unused.length > 0 ? [`columns not used: ${listed(unused, 40)}`] : []),
  );
  for (const doubt of doubts) table.warn(doubt);
  return layout;
}

function layoutOf(free: FreeColumns, options: LayoutOptions): Layout {
  const [item, vote] = [options.itemColumn, options.labelColumn].map((name) => free.takeGiven(name));
  const [labeller, givenTruth] = [options.labellerColumn, options.truthColumn].map((name) =>
    free.takeGiven(name === 'none' ? undefined : name),
  );
  // Beside "false" or a total, "true" is a class whose votes are counted.
  const hasCounts = free.rest.some((column) => plainName(column.name) === 'false' || column.is('total'));
  const named = free.named('truth', ({ name }) => !(hasCounts && plainName(name) === 'true'));
  const truths = prefer(named, ({ values }) => values.size > 0);
  const truth = options.truthColumn ? givenTruth : choose(free, 'the truth', truths, (name) => ({ truthColumn: name }));
  free.takeAll((column) => truths.includes(column) && !(truth && column.name.toLowerCase() === 'expert'));
  const given = { item, labeller, vote, truth };
  const isLong = options.layout ? options.layout === 'long' : vote !== undefined || hasRowForEachVote(free, given);
  return (isLong ? longLayout : wideLayout)(free, given, options);
}

/** In the long layout names repeat down the rows. In the others, several columns draw on the same few labels. */
function hasRowForEachVote(free: FreeColumns, given: Roles): boolean {
  const item = given.item ?? free.named('item', ({ values }) => values.size > 1)[0];
  const labeller = given.labeller ?? free.named('labeller')[0];
  const open = free.rest.filter(
    (column) =>
      ![item, labeller].includes(column) &&
      column.values.size > 0 &&
      !((column.isIdentifier && !column.repeats) || column.is('bookkeeping', 'remark')),
  );
  const votes = open.filter((column) => column.is('vote', 'oneLabeller'));
  const hasVote = votes.length === 1 && votes[0].is('vote');
  if (item?.repeats || (labeller && hasVote)) return true;
  if (open.length < 2 || (item && hasVote && open.length === 2)) return Boolean(item ?? labeller);

  const [labels] = prefer(open, ({ values }) => values.size > 1).toSorted((a, b) => a.values.size - b.values.size);
  const drawsOnLabels = ({ filled }: Column): boolean =>
    filled.filter((key) => labels.values.has(key)).length >= 0.8 * filled.length;
  const names = open.filter((column) => column.repeats && !drawsOnLabels(column));
  if (open.filter(drawsOnLabels).length > Math.max(1, names.length)) return false;
  if (labeller?.repeats || names.slice(0, 3).some((a) => names.some((b) => a.crosses(b)))) return true;
  // One column of names will do if nothing else names the rows, and the labels are not counts.
  const areLabels = labels.values.size <= 2 || !mostly(labels.filled, isNumeric);
  return names.length > 0 && !item && !labeller && open[0].repeats && areLabels;
}
