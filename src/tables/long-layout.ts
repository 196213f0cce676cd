import {
  crosses,
  determines,
  hasFewValues,
  is,
  isUnique,
  named,
  prefer,
  repeats,
  rivals,
  type TableColumn,
  varies,
  without,
} from './columns.ts';
import { isNumeric, labelKey } from './labels.ts';
import type { Layout, LayoutOptions, Roles } from './layout.ts';
import type { Table } from './table.ts';

type LongLayout = Layout & Record<'item' | 'vote', TableColumn>;

/** Names recur. Fractions, dates, times of day and numbers that seldom repeat are measurements. */
function mayName(column: TableColumn): boolean {
  const { filled, values } = column;
  if (filled.every(isNumeric)) return repeats(column) && !filled.some((key) => key.includes('.'));
  const isTime = (key: string): boolean => /\d:\d\d|^\d{4}-\d\d-\d\d$|^\d\d?[./]\d\d?[./]\d{4}$/.test(key);
  return values.size < filled.length && !filled.every(isTime);
}

/** The readings of a table with a row for each vote. A role goes to a usual name, or else to any column that fits it. */
export function longReadings(
  table: Table,
  rest: readonly TableColumn[],
  given: Roles,
  options: LayoutOptions,
): Layout[] {
  const open = rest.filter(({ filled }) => filled.length > 0);
  const { truth } = given;
  const items = given.item ? [given.item] : named(open, 'item');
  const labellers = options.labellerColumn ? [given.labeller] : rivals(prefer(named(open, 'labeller'), varies));
  const usual = named(open, 'vote', 'value').filter((column) => !is(column, 'remark'));
  const votes = given.vote ? [given.vote] : prefer(usual, varies);
  const [count] = named(open, 'total', 'count');
  if (count?.filled.every(isNumeric) && labellers.length === 0) {
    const advice = `Give each class a column of counts, or add ${table.flag('ignore', count)}, or if it names who voted ${table.flag('labeller-column', count)}`;
    throw new Error(`${table.path}: column "${count.name}" seems to count votes, but a row is one vote. ${advice}`);
  }
  const spare = without(open, ...items, ...labellers, ...votes).filter(
    (column) => !is(column, 'bookkeeping', 'rowNames', 'remark'),
  );
  const names = spare.filter((column) => !is(column, 'trait', 'aggregate'));
  const answers = prefer(spare, varies, (column) => !is(column, 'identifier', 'content'));
  const hasOneTruth = (column: TableColumn): boolean => !truth || determines(column, truth);
  const things = prefer(names, varies, mayName, hasOneTruth, (column) => is(column, 'id', 'content'));
  // A "task" that never changes may be the question, with the items under another name.
  const candidates = given.item || items.some(varies) ? prefer(items, varies, mayName) : [...items, ...things];

  const readings = rivals(candidates).flatMap((item) => {
    // In a file sorted by labeller, no item may recur in the first rows.
    const differs = (column: TableColumn): boolean => isUnique(item) || !determines(item, column);
    // In a table of three columns, labellers may often vote twice.
    const fits = (each: TableColumn): boolean => differs(each) && (table.open.length === 3 || crosses(item, each));
    const people = names.filter((each) => !is(each, 'setting') && mayName(each) && fits(each));
    // A label on which all labellers agree may be the truth, with the votes under another name.
    const others = given.vote || votes.some(differs) ? [] : answers.filter((each) => !votes[0] || differs(each));
    return (labellers.length > 0 ? labellers : [...rivals(people), undefined]).flatMap((labeller) =>
      rivals(without([...votes, ...others], item, labeller)).map(
        (vote) => ({ name: 'long', item, labeller, vote, truth, cells: [vote] }) as const,
      ),
    );
  });
  const best = bestFitting(readings, votes, options);
  // If no name tells them apart, the item comes before the labeller.
  const [first, second] = best;
  const isMirror = best.length === 2 && second.item === first.labeller && !best.some(({ item }) => is(item, 'subject'));
  if (!(best.length === 1 || isMirror) || !first.labeller || items.length + labellers.length > 0) return [...best];
  const swapped = `${table.flag('item-column', first.labeller)} ${table.flag('labeller-column', first.item)}`;
  return [{ ...first, swapped }];
}

/** The readings that pass the most telling tests of structure. `votes` are the columns named for votes. */
function bestFitting(
  readings: LongLayout[],
  votes: readonly TableColumn[],
  { classes }: LayoutOptions,
): readonly LongLayout[] {
  const best = prefer(
    readings,
    ({ vote }) => hasFewValues(vote),
    ({ item, labeller }) => labeller !== undefined && crosses(item, labeller),
    ({ labeller, vote }) => !labeller || votes.includes(vote) || !determines(labeller, vote),
    ({ labeller }) => labeller !== undefined && is(labeller, 'respondent'),
    ({ item, labeller, vote }) => labeller !== undefined || item.values.size > vote.values.size,
  );
  const hasClasses = ({ vote: { values } }: LongLayout): boolean =>
    classes?.every((name) => values.has(labelKey(name))) ?? values.size === 2;
  return votes.length > 0 ? best : prefer(best, hasClasses, ({ item, vote }) => !determines(item, vote));
}
