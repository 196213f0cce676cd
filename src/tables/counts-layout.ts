import { is, listed, mostly, type TableColumn, varies, without } from './columns.ts';
import { isNumeric, labelKey, polarity } from './labels.ts';
import type { Layout, LayoutOptions } from './layout.ts';
import { flag } from './readings.ts';
import type { Table } from './table.ts';

/** Whole numbers up to this may be ratings as well as counts. */
const HIGHEST_RATING = 10;

export const isWhole = (column: TableColumn): boolean => mostly(column.filled, (key) => /^\d+$/.test(key));
export const isClass = ({ name }: TableColumn, { classes = [] }: LayoutOptions): boolean =>
  classes.map(labelKey).includes(labelKey(name));

/** The columns as counts for each class, if that is what they are. By default, whole numbers of many values are. */
export function asCounts(
  table: Table,
  columns: readonly TableColumn[],
  alike: readonly TableColumn[],
  total: TableColumn | undefined,
  options: LayoutOptions,
): Pick<Layout, 'cells' | 'total' | 'doubt'> | undefined {
  const chosen = columns.filter((column) => isClass(column, options));
  const cells = columns.filter((column) => isWhole(column) || !column.filled[0] || chosen.includes(column));
  if (total && cells.length === 1) return { cells, total };
  // Labellers may be numbered, so only a class with a name settles it.
  if (options.layout || chosen.some(({ name }) => !isNumeric(name))) return { cells };
  const areVotes = without(alike, ...cells).length > 1 || mostly(cells, (column) => is(column, 'oneLabeller'));
  if (areVotes || cells.length < 2 || (options.classes && chosen.length === 0)) return undefined;

  // Two labellers are not called yes and no, nor do their votes always add up to the same number.
  const [a, b] = cells.length === 2 ? cells : [];
  const signs = cells.map(({ name }) => polarity(labelKey(name)));
  const sums = cells[0].keys.map((_, row) => cells.reduce((sum, { keys }) => sum + Number(keys[row]), 0));
  const isFixed = sums.every((sum) => sum === sums[0] && sum > 1) && varies(cells[0]);
  if (a && ((signs.includes(0) && signs.includes(1)) || isFixed)) return { cells };
  const values = [...new Set(cells.flatMap((column) => [...column.values]))].sort();
  if (a ? values.length <= 2 : !mostly(cells, (column) => column.values.size > 2)) return undefined;

  const doubted = (why: string): Pick<Layout, 'cells' | 'doubt'> => ({ cells, doubt: `${listed(cells)} ${why}` });
  if (total) {
    const spare = total.keys.map((key, row) => Number(key) - sums[row]);
    if (spare.some((votes) => votes < 0)) {
      const remedies = [...cells, total].slice(-8).map((column) => `\n  ${table.flag('ignore', column)}`);
      const problem = `${listed(cells)} add up to more than "${total.name}", so one of these columns counts no votes`;
      throw new Error(`${table.path}: ${problem}. Leave it out, as with:${remedies.join('')}`);
    }
    return spare.some(Boolean)
      ? doubted(`add up to less than "${total.name}". If one is no class, name it in --ignore`)
      : { cells };
  }
  // A column that is never below the other may be the total.
  const whole = a && cells.findLast((each) => each.keys.every((key, row) => 2 * Number(key) >= sums[row]));
  if (whole && whole === b && !varies(b)) return { cells: [a], total: b };
  if (whole)
    return doubted(
      `were read as classes. If "${whole.name}" counts all votes, give ${table.flag('total-column', whole)}`,
    );
  if (values.some((key) => Number(key) > HIGHEST_RATING)) return { cells };
  const remedy = `--layout wide ${flag('classes', values.slice(0, 2).join())} (or two other labels), and --features`;
  return doubted(`were read as classes, with counts of votes. If they are labellers, give ${remedy}`);
}
