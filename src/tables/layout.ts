// Which columns hold what. Only flags and the names of columns decide it: cells may refute a reading, but never choose one.

import { ITEM, type Role } from './column-names.ts';
import { isNumeric, labelKey, polarity } from './labels.ts';
import { listed } from './reading-error.ts';
import type { Column } from './rows.ts';
import { is, named, type Table, type TableOptions, without } from './table.ts';

const FLAGS = ['item', 'labeller', 'label', 'truth', 'total', 'frequency'] as const;
type Flag = (typeof FLAGS)[number];
/** The columns that a layout does not have. */
const ABSENT = {
  long: ['total'],
  wide: ['total', 'labeller'],
  transposed: ['total', 'item', 'truth'],
  counts: ['labeller'],
};
/** Once the layout is stated, columns with these names are known to hold no votes. */
const ASIDE: Role[] = [...ITEM, 'identifier', 'labeller', 'respondent', 'status', 'bookkeeping'];

export interface LayoutOptions extends TableOptions, Partial<Record<`${Flag}Column` | 'voteColumns', string>> {
  readonly layout?: keyof typeof ABSENT;
  /** The two classes to keep, the positive one second. */
  readonly classes?: readonly string[];
}

/** `cells` hold the votes or the counts. Several columns may name an item, or a labeller, together. */
export type Layout = Record<'item' | 'labeller' | 'cells' | 'unused', Column[]> &
  Partial<Record<'truth' | 'total' | 'frequency', Column>> & { name: keyof typeof ABSENT; areCellsStated: boolean };

export function settleLayout(table: Table, options: LayoutOptions): Layout {
  const given = Object.fromEntries(FLAGS.map((flag) => [flag, table.select(options[`${flag}Column`])]));
  const claimed = [...FLAGS.flatMap((flag) => given[flag] ?? []), ...without(table.columns, table.open)];
  const twice = claimed.find((column, i) => claimed.indexOf(column) < i);
  if (twice) throw new Error(`${table.path}: column "${twice.name}" is given two uses`);
  const voteColumns = table.select(options.voteColumns);
  const stated = given.label ?? (voteColumns && without(voteColumns, claimed));
  const classes = table.open.filter(({ name }) => options.classes?.map(labelKey).includes(labelKey(name)));
  let free = without(table.open, claimed, stated, classes);
  const has = (flag: Flag, ...roles: Role[]): boolean => Boolean(given[flag] ?? named(free, ...roles)[0]);

  const nameByColumns = (): Layout['name'] | undefined => {
    if (given.total?.[0]) return 'counts';
    if (given.label || (given.item?.[0] && given.labeller?.[0])) return 'long';
    if (has('labeller', 'labeller') && (stated ? !stated[1] : has('label', 'vote'))) return 'long';
    if ((given.labeller ?? named(free, 'labeller'))[0] || !has('item', ...ITEM)) return undefined;
    if (!stated && has('total', 'total')) return 'counts';
    // Columns called 1 and 2 may be classes, or labellers.
    return classes[1] ? (classes.some(({ name }) => isNumeric(name)) ? undefined : 'counts') : 'wide';
  };
  const name = options.layout ?? nameByColumns();
  if (!name) throw table.askLayout('the names of its columns do not say how the votes are laid out');
  const take = (flag: Flag, ...roles: Role[]): Column[] => {
    const isAbsent = ABSENT[name].includes(flag);
    if (isAbsent && given[flag]?.[0]) throw new Error(`--${flag}-column has no use in the ${name} layout`);
    const found = given[flag] ?? (isAbsent ? [] : named(free, ...roles));
    const mayBeSeveral = given[flag] && (flag === 'item' || flag === 'labeller');
    if (found[1] && !mayBeSeveral) throw table.askLayout(`${listed(found)} could each be the --${flag}-column`);
    free = without(free, found);
    return found;
  };
  const rowNames: Role[] = name === 'long' ? [] : ['rowNames'];
  const [item, labeller] = [
    take('item', ...ITEM, ...rowNames),
    take('labeller', 'labeller', 'respondent', ...rowNames),
  ];
  // Several stated classes need no total. Beside "y", "n" counts the noes.
  const [total] = stated?.[1] || named(free, 'y')[0] ? take('total') : take('total', 'total');
  const [[truth], [frequency]] = [take('truth', 'truth'), take('frequency')];
  const rest = free.filter((each) => !is(each, 'rowNames', 'remark', 'truth', ...(options.layout ? ASIDE : [])));
  const kept = new Set([...rest, ...without(classes, claimed)]);
  const usual = name === 'long' && !stated ? take('label', 'vote') : [];
  // Without a usual name, the votes of a long table are the only column that is left.
  const cells =
    stated ?? (usual[0] || (name === 'long' && kept.size > 1) ? usual : table.open.filter((each) => kept.has(each)));
  const lacking =
    name === 'long' && ((!item[0] && 'items') || (!labeller[0] && !given.labeller && free[0] && 'labellers'));
  if (lacking || !cells[0]) throw table.askLayout(`no name or flag says which column holds the ${lacking || 'votes'}`);
  const odd = stated || name === 'long' ? [] : oddlyNamed(rest, name, options);
  if (odd[0]) throw table.askLayout(`as a ${name} table, its names leave open whether ${listed(odd)} hold votes`);
  const [count] = given.frequency || (name === 'long' && labeller[0]) ? [] : named(without(free, cells), 'frequency');
  if (count) throw table.askLayout(`"${count.name}" may be the --frequency-column. Give it, or none`);
  const unused = without(table.columns, item, labeller, cells, truth, total, frequency);
  return { name, item, labeller, cells, truth, total, frequency, unused, areCellsStated: stated !== undefined };
}

/** Columns that have no name, share one, have the usual name of something else, or stand outside a series such as R1, R2. */
function oddlyNamed(cells: readonly Column[], layout: Layout['name'], options: LayoutOptions): Column[] {
  const stems = cells.map(({ name }) => /^\D*(?=\d)|^[^_ ]*/.exec(name.toLowerCase())?.[0]);
  // What most entries of a list are is also in its middle, once it is sorted.
  const usual = stems.toSorted()[stems.length >> 1];
  const isSeries = layout !== 'counts' && 2 * stems.filter((stem) => stem === usual).length > stems.length;
  const last = new Map(cells.map((column) => [column.name, column]));
  return cells.filter((column, i) => {
    if (!column.name || last.get(column.name) !== column || (isSeries && stems[i] !== usual)) return true;
    const isYesOrNo = polarity(column.name) !== undefined;
    if (layout === 'counts' && isYesOrNo) return false;
    if (options.layout) return column.roles.some((role) => role !== 'question');
    return column.roles.length > 0 || (isYesOrNo && column.name.length > 1);
  });
}
