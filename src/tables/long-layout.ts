import { rankOf } from './column-names.ts';
import { type Column, type FreeColumns, mostly, prefer } from './columns.ts';
import type { Advice } from './flags.ts';
import { choose, Question } from './readings.ts';
import type { Layout, LayoutOptions, Roles } from './roles.ts';

/** A column with more values than this is taken for votes only if no other will do. */
const FEW_LABELS = 20;

const repeats = (column: Column): boolean => column.repeats;
const isAside = (column: Column): boolean => column.is('bookkeeping', 'remark', 'aggregate');
const varies = ({ values }: Column): boolean => values.size > 1;
const hasFewValues = ({ values }: Column): boolean => values.size > 0 && values.size <= FEW_LABELS;

/** The columns of a table with a row for each vote: by name where they have a usual one, and then by structure. */
export function longLayout(free: FreeColumns, given: Roles, options: LayoutOptions): Layout {
  const { path } = free.table;
  const chooseItem = (columns: readonly Column[]): Column | undefined =>
    choose(free, 'the items', prefer(columns, varies, repeats), (name) => ({ itemColumn: name }));
  const chooseLabeller = (columns: readonly Column[], ...others: Advice[]): Column | undefined =>
    options.labellerColumn === 'none'
      ? undefined
      : choose(
          free,
          'the labellers',
          prefer(columns, varies, repeats),
          (name) => ({ labellerColumn: name }),
          ...others,
        );

  let labeller = given.labeller ?? chooseLabeller(free.named('labeller', (_, rank) => rank === 0));
  // A column called "id" may number the items or the rows.
  const fitsItem = (column: Column): boolean => column.repeats && varies(column) && (labeller?.crosses(column) ?? true);
  let item = given.item ?? chooseItem(free.named('item', (column, rank) => rank === 0 || fitsItem(column)));
  labeller ??= chooseLabeller(free.named('labeller', repeats));
  const isSure = labeller || options.labellerColumn || given.item || (item && rankOf(item.name, 'item') === 0);

  const [count] = free.named('total');
  if (count && !labeller && !options.labellerColumn) {
    throw new Error(
      `${path}: column "${count.name}" seems to count votes, but a long table has a row for each vote. ` +
        `Give each class a column of counts, or add ${free.ignoring([count])}`,
    );
  }
  const vote = given.vote ?? chooseVote(free, { ...given, item, labeller }, options);

  free.takeAll((column) => column.isRowNames || isAside(column));
  const spare = free.rest.filter(({ filled }) => mostly(filled, (key) => !/^-?\d*\.\d+$|\d:\d\d/.test(key)));
  if (!item && !labeller && spare.length <= 2) [item, labeller] = spare.map((column) => free.take(column));
  item ??= chooseItem(prefer(spare, fitsItem, (column) => column.is('item')));
  if (!item || !vote)
    throw new Error(
      `${path} seems to have a row for each vote, but no column of ${vote ? 'items (--item-column)' : 'votes (--label-column)'}`,
    );
  const named = item;
  const crossing = spare.filter((column) => free.rest.includes(column) && column.repeats && column.crosses(named));
  labeller ??= chooseLabeller(crossing, { labellerColumn: 'none' });

  const layout = { name: 'long', item, labeller, truth: given.truth, cells: [vote] } as const;
  if (isSure || !labeller) return layout;
  const reading = (a: Column, b: Column): Advice => ({ itemColumn: free.spell(a), labellerColumn: free.spell(b) });
  // A subject is what is labelled in medicine, and who labels in psychology.
  if (item.is('labeller')) {
    throw new Question(`whether "${item.name}" names items or labellers`, [
      reading(item, labeller),
      reading(labeller, item),
    ]);
  }
  return { ...layout, swapped: reading(labeller, item) };
}

function chooseVote(free: FreeColumns, { item, labeller, truth }: Roles, options: LayoutOptions): Column | undefined {
  const keys = [item, labeller].filter((column) => column !== undefined);
  const isPerItem = (column: Column): boolean => item?.repeats === true && item.determines(column);
  const isPerVote = (column: Column): boolean =>
    hasFewValues(column) && varies(column) && !keys.some((key) => key.repeats && key.determines(column));
  const named = prefer(free.named('vote'), hasFewValues);
  const others = free.rest.filter((column) => !named.includes(column) && !column.isIdentifier);
  const unnamed = prefer(others, (column) => !isAside(column) || rankOf(column.name, 'bookkeeping') === 0);
  // A label on which all labellers agree may be the truth, with the votes under another name.
  let columns = named.every(isPerItem) ? [...named, ...unnamed.filter(isPerVote)] : named;
  if (named.length === 0 && keys.length < 2) {
    const names = keys.length > 0 ? keys : unnamed.slice(0, 3);
    const isNoName = (column: Column): boolean => !names.some((name) => name !== column && name.crosses(column));
    columns = prefer(unnamed, hasFewValues, isNoName, ({ values }) => values.size === 2);
    if (unnamed.length + keys.length <= 3) columns = columns.slice(-1);
  }
  const truths = truth || options.truthColumn ? [] : named.filter(isPerItem);
  const answer = (name: string, column: Column): Advice => ({
    labelColumn: name,
    ...(truths.length === 1 && truths[0] !== column && { truthColumn: free.spell(truths[0]) }),
  });
  const layouts = named.length === 0 && columns.length > 2 && !options.layout ? [{ layout: 'wide' }] : [];
  return choose(
    free,
    'the votes',
    columns.length > 0 ? columns : prefer(unnamed, hasFewValues, varies),
    answer,
    ...layouts,
  );
}
