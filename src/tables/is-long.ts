import { ITEM, LABELLER } from './column-names.ts';
import {
  crosses,
  is,
  isUnique,
  isWords,
  named,
  prefer,
  repeats,
  rivals,
  type TableColumn,
  varies,
  without,
} from './columns.ts';
import { isNamedClass, isWhole } from './counts-layout.ts';
import type { LayoutOptions, Roles } from './layout.ts';

/** Whether a row is one vote. Then names repeat down the rows; otherwise several columns draw on the same few labels. */
export function isLong(columns: readonly TableColumn[], given: Roles, options: LayoutOptions): boolean {
  if (options.layout) return options.layout === 'long';
  if (given.vote || given.total) return given.vote !== undefined;
  const item = given.item ?? named(columns.filter(varies), ...ITEM).at(0);
  const labeller = given.labeller ?? named(without(columns, item), ...LABELLER).at(0);
  const names = item && is(item, 'item') ? [item] : [item, labeller];
  if (names.some((column) => column && varies(column) && repeats(column))) return true;

  const open = without(columns, item, labeller)
    .filter((column) => column.values.size > 0 && !is(column, 'bookkeeping', 'remark'))
    .filter((column) => !is(column, 'trait', 'content') || !(item ?? labeller))
    .filter((column) => repeats(column) || !is(column, 'identifier'));
  const votes = open.filter((column) => is(column, 'vote', 'value', 'oneLabeller'));
  const hasVote = votes.length === 1 && is(votes[0], 'vote', 'value');
  if (open.length < 2 || (hasVote && (labeller || open.length === 2))) return Boolean(item ?? labeller ?? hasVote);
  const hasCounts =
    open.length > 2 && open.some((each) => (is(each, 'total') && isWhole(each)) || isNamedClass(each, options));
  if (hasCounts || (labeller && isUnique(labeller))) return false;
  return hasRepeatedNames(open, item !== undefined || (isUnique(columns[0]) && isWords(columns[0])));
}

/** The same by structure alone. The labels are the fewest values of any column, and names are what repeats beside them. */
function hasRepeatedNames(columns: readonly TableColumn[], hasRowNames: boolean): boolean {
  const fewest = Math.min(...prefer(columns, varies).map(({ values }) => values.size));
  const familyOf = ({ values }: TableColumn): TableColumn[] =>
    columns.filter(({ filled }) => filled.filter((key) => values.has(key)).length >= 0.8 * filled.length);
  const families = rivals(columns.filter(({ values }) => values.size === fewest)).map(familyOf);
  const [alike] = families.sort((a, b) => b.length - a.length);
  const names = without(columns, ...alike).filter(repeats);
  if (alike.length > Math.max(2, names.length)) return false;
  // Items and labellers cross. But so do counts, beside a column that names the rows.
  const isPair = (a: TableColumn, b: TableColumn): boolean =>
    repeats(b) && crosses(a, b) && (!hasRowNames || isWords(a) || isWords(b));
  if (columns.length > 2 && names.slice(0, 3).some((a) => columns.some((b) => isPair(a, b)))) return true;
  const mayBeCounts = columns.filter(isWhole).length > (fewest <= 2 && isWhole(alike[0]) && !hasRowNames ? 2 : 1);
  return alike.length === 1 && names.length > 0 && !mayBeCounts;
}
