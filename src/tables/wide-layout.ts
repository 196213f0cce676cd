import { ITEM, LABELLER } from './column-names.ts';
import { is, isUnique, listed, mostly, named, repeats, type TableColumn, varies, without } from './columns.ts';
import { isNumeric, labelKey, polarity } from './labels.ts';
import type { Layout, LayoutOptions, Roles } from './layout.ts';
import { flag } from './readings.ts';
import type { Table } from './table.ts';

/** Labellers who are outvoted this often on average show that one who never is may be no labeller. */
const TELLING_DISSENTS = 4;
/** Whole numbers up to this may be ratings as well as counts. */
const HIGHEST_RATING = 10;

type Cells = Pick<Layout, 'cells' | 'total' | 'doubts'>;

const isWhole = (column: TableColumn): boolean => mostly(column.filled, (key) => /^\d+$/.test(key));
const isLabeller = (column: TableColumn): boolean => is(column, 'oneLabeller');
const isQuestion = (column: TableColumn): boolean => is(column, 'oneItem');
export const isClass = ({ name }: TableColumn, { classes = [] }: LayoutOptions): boolean =>
  classes.map(labelKey).includes(labelKey(name));

/** The readings of a table in which each row holds many votes: one for each labeller, item or class. */
export function wideReadings(
  table: Table,
  columns: readonly TableColumn[],
  given: Roles,
  options: LayoutOptions,
): Layout[] {
  const { layout } = options;
  const { item, labeller, verdict, total, cells } = splitRow(columns, given, options);
  if (cells.length === 0) return [];
  const isByItem = given.item || (item && is(item, 'item')) || mostly(cells, isLabeller);
  const isByLabeller = isByItem ? given.labeller && !given.item : labeller || (!layout && mostly(cells, isQuestion));
  if (layout === 'transposed' || (isByLabeller && layout !== 'counts')) {
    const names = given.labeller ?? [labeller, item].find((each) => each && !repeats(each) && !each.keys.includes(''));
    return [{ name: 'transposed', labeller: names, ...asVotes(table, cells, 'items', isQuestion) }];
  }
  const truth = options.truthColumn ? given.truth : (given.truth ?? verdict);
  const counts = layout === 'wide' ? undefined : asCounts(cells, total, options);
  if (counts) return [{ name: 'counts', item, truth, ...counts }];
  const swapped = layout || isByItem ? undefined : '--layout transposed';
  // A survey starts each labeller's row with the time.
  if (swapped && /\d[-/.]\d.*\d:\d\d/.test(columns[0].keys[0])) {
    return (['transposed', 'wide'] as const).flatMap((layout) =>
      wideReadings(table, columns, given, { ...options, layout }),
    );
  }
  return [{ name: 'wide', item, truth, swapped, ...asVotes(table, cells, 'labellers', isLabeller) }];
}

/** Tells the columns that describe a whole row from the `cells` that may hold votes. */
function splitRow(
  columns: readonly TableColumn[],
  given: Roles,
  options: LayoutOptions,
): Cells & Roles & { verdict?: TableColumn } {
  const others = columns.filter((column) => !isClass(column, options));
  const keys = others.filter((column) => varies(column) || isUnique(column));
  const usual = given.item ?? named(keys, ...ITEM).at(0);
  const labeller = given.labeller ?? named(without(others, usual), ...LABELLER).at(0);
  const aside = others.filter((column) => is(column, 'identifier', 'bookkeeping', 'trait', 'aggregate', 'test'));
  // "text" or "image" may also be the name of a class.
  aside.push(...others.filter((each) => is(each, ...ITEM, ...LABELLER, 'remark') && !(isWhole(each) && repeats(each))));
  const left = without(columns, usual, ...aside);
  // Beside "y", "n" counts the noes.
  const total = left.some((column) => is(column, 'y')) ? undefined : named(left, 'total', 'count').at(0);
  // Here "label" is a verdict on the item, unless there is a "label2".
  const isSeries = left.filter((each) => is(each, 'vote') || /^(label|vote|answer|rating)\W?_?\d/i.test(each.name))[1];
  const verdict = isSeries ? undefined : named(left, 'vote', 'value', 'label').at(0);
  const rest = without(left, total, verdict);
  const item = usual ?? rowNames(rest, total) ?? aside.find((each) => each === columns[0] && isUnique(each));
  return { item, labeller, verdict, total, cells: without(rest, item) };
}

/** The first column, if its values are its own and so name the rows. */
function rowNames([first, ...others]: readonly TableColumn[], total: TableColumn | undefined): TableColumn | undefined {
  if (others.length === 0 || !first.filled[0]) return undefined;
  const labels = new Set(others.flatMap(({ values }) => [...values]));
  const isForeign = first.filled.every((key) => !labels.has(key) && !/^\d+$/.test(key));
  const isNumbering = isUnique(first) && first.keys.length > 2 && (others.length > 1 || total || labels.size <= 2);
  return isForeign || isNumbering ? first : undefined;
}

/** The columns as counts for each class, if that is what they are. By default, whole numbers of many values are. */
function asCounts(
  columns: readonly TableColumn[],
  total: TableColumn | undefined,
  options: LayoutOptions,
): Cells | undefined {
  const chosen = columns.filter((column) => isClass(column, options));
  const cells = columns.filter((column) => isWhole(column) || !column.filled[0] || chosen.includes(column));
  if (total && cells.length === 1) return { cells, total };
  // Labellers may be numbered, so only a class with a name settles it.
  if (options.layout || chosen.some(({ name }) => !isNumeric(name))) return { cells };
  const mayBeCounts = 2 * cells.length > columns.length && !mostly(cells, isLabeller);
  if (!mayBeCounts || (options.classes && chosen.length === 0)) return undefined;

  // Two labellers are not called yes and no, nor do their votes always add up to the same number.
  const [a, b] = cells.length === 2 ? cells : [];
  const signs = cells.map(({ name }) => polarity(labelKey(name)));
  const sums = cells[0].keys.map((_, row) => cells.reduce((sum, { keys }) => sum + Number(keys[row]), 0));
  const isFixed = sums.every((sum) => sum === sums[0] && sum > 1) && varies(cells[0]);
  if (a && ((signs.includes(0) && signs.includes(1)) || isFixed)) return { cells };
  const values = [...new Set(cells.flatMap((column) => [...column.values]))].sort();
  if (a ? values.length <= 2 : !mostly(cells, (column) => column.values.size > 2)) return undefined;
  // A column that is never below the other may be the total.
  if (a && !total && b.keys.every((key, row) => Number(key) >= Number(a.keys[row]))) {
    const doubt = `"${b.name}" was read as a class (--layout). If it counts all votes, name it "total"`;
    return varies(b) ? { cells, doubts: [doubt] } : { cells: [a], total: b };
  }
  const addsUp = total?.keys.every((key, row) => Number(key) === sums[row]);
  if (addsUp ?? values.some((key) => Number(key) > HIGHEST_RATING)) return { cells };
  const remedy = `--layout wide ${flag('classes', values.slice(0, 2).join())} (or two other labels), and --features`;
  const doubt = total
    ? `do not add up to "${total.name}". If one is no class, name it in --ignore`
    : `were read as classes, with counts of votes. If they are labellers, give ${remedy}`;
  return { cells, doubts: [`${listed(cells)} ${doubt}`] };
}

/** The columns that draw on the same labels. Doubtful are the others, and any that is not named like the rest. */
function asVotes(
  table: Table,
  columns: readonly TableColumn[],
  noun: string,
  isSeries: (column: TableColumn) => boolean,
): Cells {
  const uses = new Map<string, number>();
  for (const { values } of columns) for (const key of values) uses.set(key, (uses.get(key) ?? 0) + 1);
  const isShared = (column: TableColumn): boolean => mostly(column.filled, (key) => uses.get(key) !== 1);
  const hasOthers = uses.size > 2 && columns.some(isShared);
  const foreign = hasOthers ? columns.filter((each) => each.filled[0] && !isShared(each) && !isLabeller(each)) : [];
  const cells = without(columns, ...foreign);
  const doubt = (some: TableColumn[], why: string): string[] =>
    some.length > 0 ? [`${listed(some)}: ${why}, give ${table.flag('ignore', ...some)}`] : [];
  const isNamed = mostly(cells, isSeries);
  const odd = cells.filter((column) => column.filled[0] && (isNamed ? !isSeries(column) : is(column, 'model')));
  const majority = isNamed
    ? []
    : without(cells.slice(-1), ...odd).filter((last) => isMajority(last, cells.slice(0, -1)));
  const doubts = [
    ...doubt(foreign, "left out, as the values are not the other columns' labels. To confirm that"),
    ...doubt(odd, `read among the ${noun}, but named unlike the others. If that is wrong`),
    ...doubt(majority, `read among the ${noun}, but always with the majority. If that is wrong`),
  ];
  return { cells, doubts };
}

function isMajority({ keys }: TableColumn, others: readonly TableColumn[]): boolean {
  const rows = keys.map((key, row) => others.flatMap((other) => (other.keys[row] ? other.keys[row] !== key : [])));
  const isTelling = others.length > 2 && rows.flat().filter(Boolean).length >= TELLING_DISSENTS * others.length;
  return isTelling && !rows.some((dissents) => mostly(dissents, Boolean));
}
