import {
  crosses,
  determines,
  hasFewValues,
  is,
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

const recurs = ({ values, filled }: TableColumn): boolean => values.size < filled.length;
const isAside = (column: TableColumn): boolean => is(column, 'bookkeeping', 'rowNames');
/** Fractions, dates, times of day and numbers that seldom repeat are measurements. */
const mayName = (column: TableColumn): boolean =>
  column.filled.every(isNumeric)
    ? repeats(column) && !column.filled.some((key) => key.includes('.'))
    : !column.filled.every((key) => /\d:\d\d|^\d{4}-\d\d-\d\d$|^\d\d?[./]\d\d?[./]\d{4}$/.test(key));

/** The readings of a table with a row for each vote. A role goes to a usual name, or else to any column that fits it. */
export function longReadings(
  table: Table,
  rest: readonly TableColumn[],
  given: Roles,
  options: LayoutOptions,
): Layout[] {
  const open = rest.filter(({ filled }) => filled.length > 0);
  const items = given.item ? [given.item] : named(open, 'item');
  const labellers = options.labellerColumn ? [given.labeller] : rivals(prefer(named(open, 'labeller'), varies));
  const votes = given.vote ? [given.vote] : named(open, 'vote', 'value').filter((column) => !is(column, 'remark'));
  const [count] = named(open, 'total', 'count');
  if (count?.filled.every(isNumeric) && labellers.length === 0) {
    const advice = `Give each class a column of counts, or add ${table.flag('ignore', count)}, or if it names who voted ${table.flag('labeller-column', count)}`;
    throw new Error(`${table.path}: column "${count.name}" seems to count votes, but a row is one vote. ${advice}`);
  }
  const spare = prefer(without(open, ...items, ...labellers, ...votes), (column) => !isAside(column));
  const names = spare.filter((column) => !isAside(column) && !is(column, 'trait', 'remark', 'aggregate'));
  const answers = prefer(spare, varies, recurs, hasFewValues, (each) => !is(each, 'identifier', 'remark', 'content'));
  const hasOneTruth = (column: TableColumn): boolean => !given.truth || determines(column, given.truth);
  const likely = prefer(
    names,
    varies,
    recurs,
    mayName,
    hasOneTruth,
    (each) => is(each, 'id', 'content') && repeats(each),
  );
  // A "task" that never changes may be the question, with the items under another name.
  const candidates = given.item || items.some(varies) ? prefer(items, varies, recurs, mayName) : [...items, ...likely];
  // In a table of three columns, labellers may often vote twice.
  const isPlain = table.open.length === 3;
  const readings = rivals(candidates).flatMap((item) => {
    const perVote = (column: TableColumn): boolean => column !== item && !(recurs(item) && determines(item, column));
    const fits = (each: TableColumn): boolean => perVote(each) && (isPlain || crosses(item, each));
    const people = names.filter((each) => !is(each, 'setting') && recurs(each) && mayName(each) && fits(each));
    // A label on which all labellers agree may be the truth, with the votes under another name.
    const mayVote = (each: TableColumn): boolean => perVote(each) || (votes.length === 0 && each.values.size === 2);
    const unnamed = given.vote || votes.some(perVote) ? [] : without(answers, item).filter(mayVote);
    const found = rivals(votes[0] || unnamed[0] ? [...prefer(votes, varies), ...unnamed] : without(answers, item));
    return (labellers.length > 0 ? labellers : [...rivals(people), undefined]).flatMap((labeller) =>
      without(found, labeller).map(
        (vote) => ({ name: 'long', item, labeller, vote, truth: given.truth, cells: [vote] }) as const,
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
  const hasClasses = ({ values }: TableColumn): boolean =>
    classes?.every((name) => values.has(labelKey(name))) ?? values.size === 2;
  return prefer(
    readings,
    ({ vote }) => hasFewValues(vote),
    ({ item, labeller }) => labeller !== undefined && crosses(item, labeller),
    ({ labeller, vote }) => !labeller || votes.includes(vote) || !determines(labeller, vote),
    ({ labeller }) => labeller !== undefined && is(labeller, 'respondent'),
    ({ item, labeller, vote }) => labeller !== undefined || item.values.size > vote.values.size,
    ({ item, vote }) => votes.length > 0 || (hasClasses(vote) && !determines(item, vote)),
    ({ vote }) => votes.length > 0 || hasClasses(vote),
  );
}
