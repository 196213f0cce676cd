import { ITEM, LABELLER, plainName } from './column-names.ts';
import { crosses, is, isWords, listed, named, prefer, repeats, type TableColumn, varies, without } from './columns.ts';
import type { Layout, LayoutOptions, Roles } from './layout.ts';
import { longReadings } from './long-layout.ts';
import { onlyReading } from './readings.ts';
import type { Table } from './table.ts';
import { isClass, wideReadings } from './wide-layout.ts';

/** What a row is, and what the columns of votes are. */
const MEANINGS = {
  long: ['a row for each vote', 'votes'],
  wide: ['a row for each item, a column for each labeller', 'labellers'],
  transposed: ['a row for each labeller, a column for each item', 'items'],
  counts: ['a row for each item, a column for each class', 'classes'],
};

/** Settles what each column of a table of votes holds, and says so in the table's account. */
export function settleLayout(table: Table, options: LayoutOptions): Layout {
  const readings = readingsOf(table, options);
  if (readings.length === 0)
    throw new Error(`${table.path}: found no votes. Give --item-column and --label-column, or --layout`);
  const layout = onlyReading(table.path, readings, ({ name, item, labeller, vote, truth }) => {
    const roles = Object.entries(vote ? { item, labeller, label: vote, truth } : { truth });
    const flags = roles.flatMap(([role, column]) => (column ? table.flag(`${role}-column`, column) : []));
    return [`--layout ${name}`, ...flags, ...(vote && !labeller ? ['--labeller-column none'] : [])];
  });
  const { name, item, labeller, vote, truth, cells, total, doubts = [] } = layout;
  const [rows, columns] = MEANINGS[name];
  const shown = (column: TableColumn | undefined, otherwise = 'numbered by row from 1'): string =>
    column ? listed([column]) : otherwise;
  const parts = [
    name !== 'transposed' && `items: ${shown(item)} (--item-column)`,
    name === 'long' && `labellers: ${shown(labeller, 'none')} (--labeller-column)`,
    name === 'transposed' && `labellers: ${shown(labeller)} (--labeller-column)`,
    `${columns}: ${listed(cells)}${total ? ` and the rest of "${total.name}"` : ''} (--${vote ? 'label-column' : 'ignore'})`,
  ];
  table.understood.push(`${name}: ${rows} (--layout)`, parts.filter(Boolean).join('; '));
  table.understood.push(`truth column: ${shown(truth, 'none')} (--truth-column)`);
  const unused = without(table.columns, item, labeller, truth, total, ...cells);
  if (unused.length > 0) table.understood.push(`columns not used: ${listed(unused, 40)}`);
  const status = unused.find(({ name, values }) => /status/i.test(name) && values.has('rejected'));
  if (status) table.warn(`column "${status.name}" marks rejected work, which counts unless you remove those rows`);
  for (const doubt of doubts) table.warn(doubt);
  return layout;
}

function readingsOf(table: Table, options: LayoutOptions): Layout[] {
  const optional = [options.labellerColumn, options.truthColumn].map((name) => (name === 'none' ? undefined : name));
  const given = [options.itemColumn, options.labelColumn, ...optional].map((name) => table.find(name));
  const twice = given.find((column, i) => column && (given.indexOf(column) < i || !table.open.includes(column)));
  if (twice) throw new Error(`${table.path}: column "${twice.name}" is given two uses`);
  const [item, vote, labeller, givenTruth] = given;
  const free = without(table.open, ...given);
  // Beside "false" or a total, "true" is a class whose votes are counted.
  const hasCounts = free.some((column) => plainName(column.name) === 'false' || is(column, 'total', 'count'));
  const fitting = free.filter(({ name }) => !(hasCounts && plainName(name) === 'true'));
  const usual = givenTruth ? named(fitting, 'truth') : named(fitting, 'truth', 'expert');
  const truths = prefer(usual, ({ values }) => values.size > 0);
  const rest = without(free, ...truths);
  const roles = { item, labeller, vote };
  const isLong = options.layout ? options.layout === 'long' : vote || hasRowForEachVote(rest, roles, options);
  return (options.truthColumn || truths.length === 0 ? [givenTruth] : truths).flatMap((truth) =>
    (isLong ? longReadings : wideReadings)(table, rest, { ...roles, truth }, options),
  );
}

/** In the long layout names repeat down the rows. In the others, several columns draw on the same few labels. */
function hasRowForEachVote(columns: readonly TableColumn[], given: Roles, options: LayoutOptions): boolean {
  const item = given.item ?? named(columns.filter(varies), ...ITEM).at(0);
  const labeller = given.labeller ?? named(without(columns, item), ...LABELLER).at(0);
  const open = without(columns, item, labeller)
    .filter((column) => column.values.size > 0 && !is(column, 'bookkeeping', 'remark'))
    .filter((column) => !is(column, 'trait', 'content') || !(item ?? labeller))
    .filter((column) => repeats(column) || !is(column, 'identifier'));
  const votes = open.filter((column) => is(column, 'vote', 'value', 'oneLabeller'));
  const hasVote = votes.length === 1 && is(votes[0], 'vote', 'value');
  if ((item && repeats(item)) || (labeller && hasVote)) return true;
  if (open.length < 2 || (item && hasVote && open.length === 2)) return Boolean(item ?? labeller);

  const [labels] = prefer(open, varies).toSorted((a, b) => a.values.size - b.values.size);
  const alike = open.filter(
    ({ filled }) => filled.filter((key) => labels.values.has(key)).length >= 0.8 * filled.length,
  );
  const names = without(open, ...alike).filter(repeats);
  if (alike.length > Math.max(2, names.length)) return false;
  // Beside a column of items, numbers that cross are counts.
  const isPair = (a: TableColumn, b: TableColumn): boolean =>
    repeats(b) && crosses(a, b) && (!item || isWords(a) || isWords(b));
  const mayBeLong = open.length > 2 && !open.some((column) => is(column, 'total') || isClass(column, options));
  if (mayBeLong && names.slice(0, 3).some((a) => open.some((b) => isPair(a, b)))) return true;
  if (alike.length > 1) return false;
  // One column of names will do if nothing else names the rows, and the labels are not counts.
  const areLabels = isWords(open[0]) || (open.length === 2 && (labels.values.size <= 2 || isWords(labels)));
  return labeller ? repeats(labeller) : !item && repeats(open[0]) && areLabels;
}
