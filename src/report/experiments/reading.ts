// What the user is told about the reading of a table: the columns, the commands that state a layout, and the layout taken.
import type { Layout } from '../../tables/layout.ts';
import type { Column, Row } from '../../tables/table.ts';
import { shellWord } from '../escape.ts';
import { alignRows } from '../terminal/table.ts';

const SHOWN = { rows: 4, firstColumns: 55, lastColumns: 5, name: 40, cell: 24 };

const LAYOUTS = {
  long: {
    shape: 'a row for each vote',
    cells: 'votes',
    flags: '--item-column COLUMN --labeller-column COLUMN --label-column COLUMN',
  },
  wide: {
    shape: 'a row for each item, a column for each labeller',
    cells: 'labellers',
    flags: '--item-column COLUMN --vote-columns COLUMNS',
  },
  transposed: {
    shape: 'a row for each labeller, a column for each item',
    cells: 'items',
    flags: '--labeller-column COLUMN --vote-columns COLUMNS',
  },
  counts: {
    shape: 'a row for each item, a column for each class',
    cells: 'classes',
    flags: '--item-column COLUMN --vote-columns COLUMNS',
  },
};

const FURTHER_FLAGS = `COLUMN is a name or a position, or none if no column names them all.
COLUMNS is a list such as a,b or 2-5, or a pattern such as 'rater*'. Add, if:
  there are more than two classes            --classes NEGATIVE,POSITIVE
  a column holds the true labels             --truth-column COLUMN
  those are not spelled as the classes are   --truth-classes NEGATIVE,POSITIVE
  a column says how often its row occurs     --frequency-column COLUMN
  one class is counted out of a total        --total-column COLUMN
  a word or a sign means "no vote"           --missing WORDS
  some rows are not to be read               --skip-lines LINES, or --where COLUMN=VALUE`;

/** A few names, quoted. */
export function listed(names: readonly (string | Column)[], most = 12): string {
  const quoted = (each: string | Column): string =>
    typeof each === 'string' ? `"${each}"` : each.name ? `"${each.name}"` : `column ${each.index + 1}`;
  const shown = names.slice(0, most).map(quoted);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

function shortened(text: string, most: number): string {
  const characters = [...text.replace(/\s/g, ' ')];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}

/** A line for each column, so that a table of any width fits: its number of values and of blanks, and its first cells. */
export function columnLines(all: readonly Column[], rows: Iterable<Row>, unit: string): string[] {
  const columns = all
    .filter((_, i) => i < SHOWN.firstColumns || i >= all.length - SHOWN.lastColumns)
    .map((column) => ({ ...column, values: new Set<string>(), blanks: 0 }));
  const top: Row[] = [];
  for (const row of rows) {
    if (top.length < SHOWN.rows) top.push(row);
    for (const column of columns) {
      if (row.cells[column.index]) column.values.add(row.cells[column.index]);
      else column.blanks++;
    }
  }
  return alignRows([
    ['column', 'name', 'values', 'blanks', ...top.map(({ line }) => `${unit} ${line}`)],
    ...columns.map(({ index, name, values, blanks }) => [
      `${index + 1}`,
      shortened(name, SHOWN.name),
      `${values.size}`,
      `${blanks}`,
      ...top.map(({ cells }) => shortened(cells[index] ?? '', SHOWN.cell)),
    ]),
  ]);
}

/** No column is filled in: one that merely passes may still be wrong. */
export function layoutCommands(path: string): string {
  const commands = Object.entries(LAYOUTS).flatMap(([name, { shape, flags }]) => [
    `  ${shape}:`,
    `    noisecheck experiment labellers --votes ${shellWord(path)} --layout ${name} ${flags}`,
  ]);
  return ['Complete the command for its layout, and keep your other flags:', ...commands, '', FURTHER_FLAGS].join('\n');
}

export function layoutLines({ name, item, labeller, cells, truth, total, frequency, unused }: Layout): string[] {
  const numbered = 'numbered by row from 1';
  const several = name === 'long' && cells.length > 1 ? ', with an item for each column of votes' : '';
  return [
    `${name}: ${LAYOUTS[name].shape} (--layout)`,
    name !== 'transposed' && `items: ${listed(item) || numbered}${several} (--item-column)`,
    name === 'long' && `labellers: ${listed(labeller) || 'none'} (--labeller-column)`,
    name === 'transposed' && `labellers: ${listed(labeller) || numbered} (--labeller-column)`,
    `${LAYOUTS[name].cells}: ${listed(cells, 100)}${total ? `, out of "${total.name}"` : ''} (--vote-columns)`,
    `truth column: ${truth ? listed([truth]) : 'none'} (--truth-column)`,
    frequency && `each row occurs as often as "${frequency.name}" says (--frequency-column)`,
    unused.length > 0 && `columns not used: ${listed(unused, 40)}`,
  ].filter((line) => typeof line === 'string');
}
