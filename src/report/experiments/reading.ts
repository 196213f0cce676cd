// What the user is shown when a table's reading is open: its columns, and the flags that would settle it.
import { LAYOUTS } from '../../experiments/labellers/layout-lines.ts';
import { ReadingError } from '../../tables/reading-error.ts';
import type { Column, Row } from '../../tables/rows.ts';
import { shellWord } from '../escape.ts';
import { alignRows } from '../terminal/table.ts';

const SHOWN = { rows: 4, firstColumns: 55, lastColumns: 5, name: 40, cell: 24 };

const LAYOUT_FLAGS = {
  long: '--item-column COLUMN --labeller-column COLUMN --label-column COLUMN',
  wide: '--item-column COLUMN --vote-columns COLUMNS',
  transposed: '--labeller-column COLUMN --vote-columns COLUMNS',
  counts: '--item-column COLUMN --vote-columns COLUMNS',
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

function shortened(text: string, most: number): string {
  const characters = [...text.replace(/\s/g, ' ')];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}

/** A line for each column, so that a table of any width fits: its number of values and of blanks, and its first cells. */
function columnLines(all: readonly Column[], rows: Iterable<Row>, unit: string): string[] {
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
function layoutCommands(path: string): string {
  const commands = (Object.keys(LAYOUTS) as (keyof typeof LAYOUTS)[]).flatMap((name) => [
    `  ${LAYOUTS[name].shape}:`,
    `    noisecheck experiment labellers --votes ${shellWord(path)} --layout ${name} ${LAYOUT_FLAGS[name]}`,
  ]);
  return ['Complete the command for its layout, and keep your other flags:', ...commands, '', FURTHER_FLAGS].join('\n');
}

/** Runs `read`. If it leaves a reading open, the error has all that the user needs in its message. */
export function explained<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ReadingError)) throw error;
    const { view, layoutsOf, advice = [], choices = [] } = error.help;
    const flags = choices.map(([meaning, flag, value]) => `\n  ${meaning}: ${flag} ${shellWord(value)}`);
    const parts = [
      `${error.message}.${flags.length > 0 ? ` Add${flags.join('')}` : ''}`,
      view && [view.form, ...columnLines(view.columns, view.rows, view.unit)].map((line) => `  ${line}`).join('\n'),
      layoutsOf && layoutCommands(layoutsOf),
      ...advice,
    ];
    throw new Error(parts.filter(Boolean).join('\n\n'), { cause: error });
  }
}
