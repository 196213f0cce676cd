import { is, listed, mostly, type TableColumn, varies, without } from './columns.ts';
import { isNumeric, labelKey, polarity } from './labels.ts';
import type { Layout, LayoutOptions } from './layout.ts';
import { flag } from './readings.ts';
import type { Table } from './table.ts';

/** Whole numbers up to this may be ratings as well as counts. */
const HIGHEST_RATING = 10;

type Counts = Pick<Layout, 'cells' | 'total' | 'doubt'>;

export const isWhole = ({ filled }: TableColumn): boolean => mostly(filled, (key) => /^\d+$/.test(key));
export const isClass = ({ name }: TableColumn, { classes = [] }: LayoutOptions): boolean =>
  classes.map(labelKey).includes(labelKey(name));
/** Labellers may be numbered, and columns without a header are, so only a class with a name shows counts. */
export const isNamedClass = (column: TableColumn, options: LayoutOptions): boolean =>
  isClass(column, options) && !isNumeric(column.name);
const numbersIn = (...cells: TableColumn[]): string[] =>
  [...new Set(cells.flatMap(({ values }) => [...values]))].filter(isNumeric).sort();
const sumsOf = (cells: readonly TableColumn[]): number[] =>
  cells[0].keys.map((_, row) => cells.reduce((sum, { keys }) => sum + Number(keys[row]), 0));

/**
 * The columns as counts for each class, if that is what they are. By default, whole numbers of many values are.
 * `alike` are those that share their values with others.
 */
export function asCounts(
  table: Table,
  columns: readonly TableColumn[],
  alike: readonly TableColumn[],
  total: TableColumn | undefined,
  options: LayoutOptions,
): Counts | undefined {
  const chosen = columns.filter((column) => isClass(column, options));
  const cells = columns.filter((column) => isWhole(column) || !column.filled[0] || chosen.includes(column));
  if (cells.length === 0 && options.layout) throw new Error(`${table.path} has no column of counts`);
  // Columns of words that agree are the votes themselves, and numbers beside them only sum them up.
  const hasWords = !options.layout && without(alike, ...cells).length > 1;
  if (total && !hasWords && (cells.length === 1 || options.totalColumn)) return outOf(table, cells, total);
  if (options.layout || cells.some((column) => isNamedClass(column, options))) return { cells };
  // In one column, −1 is a slip. In most, it is a label or an abstention.
  const areVotes = hasWords || mostly(cells, (column) => is(column, 'oneLabeller') || column.values.has('-1'));
  if (areVotes || cells.length < 2 || (options.classes && chosen.length === 0)) return undefined;

  // Two labellers are not called yes and no, nor do their votes always add up to the same number.
  const [a, b] = cells.length === 2 ? cells : [];
  const signs = cells.map(({ name }) => polarity(labelKey(name)));
  const sums = sumsOf(cells);
  const isFixed = sums.every((sum) => sum === sums[0] && sum > 1) && varies(cells[0]);
  if (a && ((signs.includes(0) && signs.includes(1)) || isFixed)) return { cells };
  const values = numbersIn(...cells);
  if (a ? values.length <= 2 : !mostly(cells, (column) => numbersIn(column).length > 2)) return undefined;
  if (total) return outOf(table, cells, total);

  // A column that is never below the other may be the total.
  const most = a && cells.findLast(({ keys }) => keys.every((key, row) => 2 * Number(key) >= sums[row]));
  if (most && most === b && !varies(b)) return { cells: [a], total: b };
  if (!most && values.some((key) => Number(key) > HIGHEST_RATING)) return { cells };
  const remedy = most
    ? `"${most.name}" counts all votes, give ${table.flag('total-column', most)}`
    : `they are labellers, give --layout wide ${flag('classes', values.slice(0, 2).join())} (or two other labels), and --features`;
  return { cells, doubt: `${listed(cells)} were read as classes, with counts of votes. If ${remedy}` };
}

/** One class and the rest of the total, or several classes that should add up to it. */
function outOf(table: Table, cells: readonly TableColumn[], total: TableColumn): Counts {
  if (cells.length === 1) return { cells, total };
  const spare = sumsOf(cells).map((sum, row) => Number(total.keys[row] || sum) - sum);
  if (spare.some((votes) => votes < 0)) {
    const remedies = [...cells, total].slice(-8).map((column) => `\n  ${table.flag('ignore', column)}`);
    const problem = `${listed(cells)} add up to more than "${total.name}", so one of these columns counts no votes`;
    throw new Error(
      `${table.path}: ${problem}. Leave it out, or say that a row is one vote:${remedies.join('')}\n  --layout long`,
    );
  }
  const doubt = `${listed(cells)} add up to less than "${total.name}". If one is no class, name it in --ignore`;
  return spare.some(Boolean) ? { cells, doubt } : { cells };
}
