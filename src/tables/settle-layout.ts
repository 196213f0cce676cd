import { plainName } from './column-names.ts';
import { is, listed, named, prefer, type TableColumn, without } from './columns.ts';
import { likelyTruth } from './doubts.ts';
import { isLong } from './is-long.ts';
import type { Layout, LayoutOptions } from './layout.ts';
import { longReadings } from './long-layout.ts';
import { onlyReading } from './readings.ts';
import type { Table } from './table.ts';
import { wideReadings } from './wide-layout.ts';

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
  const layout = onlyReading(table.path, readings, (reading) => {
    const { name, item, labeller, vote } = reading;
    const truth = reading.truth ?? likelyTruth(table, reading, options);
    const roles = Object.entries(vote ? { item, labeller, label: vote, truth } : { truth });
    const flags = roles.flatMap(([role, column]) => (column ? table.flag(`${role}-column`, column) : []));
    return [`--layout ${name}`, ...flags, ...(vote && !labeller ? ['--labeller-column none'] : [])];
  });
  const { name, item, labeller, vote, truth, cells, total } = layout;
  if (options.totalColumn && name !== 'counts') throw new Error(`--total-column is for counts, not the ${name} layout`);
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
  return layout;
}

function readingsOf(table: Table, options: LayoutOptions): Layout[] {
  const optional = [options.labellerColumn, options.truthColumn].map((name) => (name === 'none' ? undefined : name));
  const given = [options.itemColumn, options.labelColumn, options.totalColumn, ...optional].map((name) =>
    table.find(name),
  );
  const twice = given.find((column, i) => column && (given.indexOf(column) < i || !table.open.includes(column)));
  if (twice) throw new Error(`${table.path}: column "${twice.name}" is given two uses`);
  const [item, vote, total, labeller, givenTruth] = given;
  const free = without(table.open, ...given);
  // Beside "false" or a total, "true" is a class whose votes are counted.
  const hasCounts = free.some((column) => plainName(column.name) === 'false' || is(column, 'total', 'count'));
  const fitting = free.filter(({ name }) => !(hasCounts && plainName(name) === 'true'));
  const usual = givenTruth ? named(fitting, 'truth') : named(fitting, 'truth', 'expert');
  const truths = prefer(usual, ({ values }) => values.size > 0);
  const rest = without(free, ...truths);
  const roles = { item, labeller, vote, total };
  const readings = isLong(rest, roles, options) ? longReadings : wideReadings;
  return (options.truthColumn || truths.length === 0 ? [givenTruth] : truths).flatMap((truth) =>
    readings(table, rest, { ...roles, truth }, options),
  );
}
