import { ITEM, LABELLER } from './column-names.ts';
import { is, isUnique, mostly, named, repeats, type TableColumn, varies, without } from './columns.ts';
import { asCounts, isClass, isWhole } from './counts-layout.ts';
import type { Layout, LayoutOptions, Roles } from './layout.ts';
import type { Table } from './table.ts';

/** The readings of a table in which each row holds many votes: one for each labeller, item or class. */
export function wideReadings(
  table: Table,
  open: readonly TableColumn[],
  given: Roles,
  options: LayoutOptions,
): Layout[] {
  const layout = options.layout ?? (given.total && 'counts');
  const { item, labeller, verdict, total, rest } = splitRow(open, given, options);
  if (rest.length === 0) return [];
  const alike = sharingLabels(rest);
  const cells = alike.length > 0 ? alike : rest;
  const mostAre = (role: 'oneLabeller' | 'oneItem'): boolean => mostly(cells, (column) => is(column, role));
  const isByItem = given.item || (item && is(item, 'item')) || mostAre('oneLabeller');
  const isByLabeller = isByItem ? given.labeller && !given.item : labeller || (!layout && mostAre('oneItem'));
  if (layout === 'transposed' || (isByLabeller && layout !== 'counts')) {
    const names = given.labeller ?? [labeller, item].find((each) => each && !repeats(each) && !each.keys.includes(''));
    return [{ name: 'transposed', labeller: names, cells }];
  }
  const truth = options.truthColumn ? given.truth : (given.truth ?? verdict);
  const counts = layout === 'wide' ? undefined : asCounts(table, rest, alike, total, { ...options, layout });
  if (counts) return [{ name: 'counts', item, truth, ...counts }];
  const swapped = layout || isByItem ? undefined : '--layout transposed';
  const wide: Layout = { name: 'wide', item, truth, cells, swapped };
  // A survey starts each labeller's row with the time.
  return swapped && /\d[-/.]\d.*\d:\d\d/.test(open[0].keys[0]) ? [{ name: 'transposed', cells }, wide] : [wide];
}

/** Tells the columns that describe a whole row from the `rest`, which may hold votes. */
function splitRow(
  columns: readonly TableColumn[],
  given: Roles,
  options: LayoutOptions,
): Roles & { verdict?: TableColumn; rest: TableColumn[] } {
  const others = columns.filter((column) => !isClass(column, options));
  const keys = others.filter((column) => varies(column) || isUnique(column));
  const usual = given.item ?? named(keys, ...ITEM).at(0);
  const labeller = given.labeller ?? named(without(others, usual), ...LABELLER).at(0);
  const aside = others.filter((column) => is(column, 'identifier', 'bookkeeping', 'trait', 'aggregate', 'test'));
  // "text" or "image" may also be the name of a class, and "reviewer" that of a labeller.
  aside.push(...others.filter((each) => is(each, ...ITEM, ...LABELLER, 'remark') && !repeats(each)));
  const left = without(columns, usual, ...aside);
  const numbers = left.filter((each) => isWhole(each) && !(each.index === 0 && isUnique(each)));
  // Beside "y", "n" counts the noes.
  const total =
    given.total ?? (left.some((each) => is(each, 'y')) ? undefined : named(numbers, 'total', 'count').at(0));
  // Here "label" is a verdict on the item, unless there is a "label2".
  const isSeries = left.filter((each) => is(each, 'vote') || /^(label|vote|answer|rating)\W?_?\d/i.test(each.name))[1];
  const verdict = isSeries ? undefined : named(left, 'vote', 'value', 'label').at(0);
  const rest = without(left, total, verdict);
  const own = rowNames(rest, total);
  const item = usual ?? [own, aside.find((each) => each === columns[0])].find((each) => each && isUnique(each)) ?? own;
  return { item, labeller, verdict, total, rest: without(rest, item) };
}

/** The first column, if its values are its own and so name the rows. */
function rowNames([first, ...others]: readonly TableColumn[], total: TableColumn | undefined): TableColumn | undefined {
  if (others.length === 0 || !first.filled[0]) return undefined;
  const labels = new Set(others.flatMap(({ values }) => [...values]));
  const isForeign = first.filled.every((key) => !labels.has(key) && !/^\d+$/.test(key));
  const isNumbering = isUnique(first) && first.keys.length > 2 && (others.length > 1 || total || labels.size <= 2);
  return isForeign || isNumbering ? first : undefined;
}

/** The columns that draw on the same labels. One that is blank, or named as a labeller, is taken to. */
function sharingLabels(columns: readonly TableColumn[]): TableColumn[] {
  const uses = new Map<string, number>();
  for (const { values } of columns) for (const key of values) uses.set(key, (uses.get(key) ?? 0) + 1);
  const isShared = ({ filled }: TableColumn): boolean => uses.size <= 2 || mostly(filled, (key) => uses.get(key) !== 1);
  return columns.some(isShared)
    ? columns.filter((each) => isShared(each) || !each.filled[0] || is(each, 'oneLabeller'))
    : [];
}
