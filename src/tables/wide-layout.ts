import { plainName, rankOf } from './column-names.ts';
import { type Column, type FreeColumns, listed, mostly } from './columns.ts';
import { flagsText } from './flags.ts';
import { labelKey, polarity } from './labels.ts';
import { isNumeric } from './numbers.ts';
import { Question } from './readings.ts';
import type { Layout, LayoutOptions, Roles } from './roles.ts';

/** Labellers who are outvoted this often on average show that one who never is may be no labeller. */
const TELLING_DISSENTS = 4;
/** Whole numbers up to this may be ratings as well as counts. */
const HIGHEST_RATING = 10;

const isWhole = ({ filled }: Column): boolean => mostly(filled, (key) => /^\d+$/.test(key));
const isUnique = ({ values, keys }: Column): boolean => values.size === keys.length;
const isTimes = ({ filled }: Column): boolean => mostly(filled, (key) => /\d[-/.]\d.*\d:\d\d/.test(key));
const isLabeller = (column: Column): boolean => column.is('oneLabeller');
const isQuestion = (column: Column): boolean => column.is('oneItem') || column.name.includes('?');
const isClass = ({ name }: Column, { classes = [] }: LayoutOptions): boolean =>
  classes.map(labelKey).includes(labelKey(name));

/** The columns of a table in which each row holds many votes: one for each labeller, item or class. */
export function wideLayout(free: FreeColumns, given: Roles, options: LayoutOptions): Layout {
  const [first] = free.rest;
  const { item, labeller, truth, total } = takeRowColumns(free, given, options);
  if (free.rest.length === 0) throw new Error(`${free.table.path} has no columns of votes (--layout, --ignore)`);
  const isByItem = given.item || (item && rankOf(item.name, 'item') === 0) || mostly(free.rest, isLabeller);
  const isByLabeller = isByItem
    ? given.labeller && !given.item
    : labeller || (!options.layout && mostly(free.rest, isQuestion));

  if (options.layout === 'transposed' || (isByLabeller && options.layout !== 'counts')) {
    const names = [labeller, item].find((column) => column && !column.repeats && !column.keys.includes(''));
    return { name: 'transposed', labeller: given.labeller ?? names, ...takeVotes(free, 'items', isQuestion) };
  }
  const counts = options.layout === 'wide' ? undefined : asCounts(free.rest, total, options);
  if (counts) return { name: 'counts', item, truth, ...counts };
  const swapped = options.layout || isByItem ? undefined : { layout: 'transposed' };
  if (swapped && isTimes(first))
    throw new Question('whether a row is a labeller or an item', [swapped, { layout: 'wide' }]);
  return { name: 'wide', item, truth, swapped, ...takeVotes(free, 'labellers', isLabeller) };
}

/** Takes the columns that describe a whole row, which leaves those that may hold votes. */
function takeRowColumns(free: FreeColumns, given: Roles, options: LayoutOptions): Roles & Pick<Layout, 'total'> {
  const [first] = free.rest;
  const isKey = (column: Column): boolean => !isClass(column, options) && (column.values.size > 1 || isUnique(column));
  const named = given.item ?? free.take(free.named('item', isKey).at(0));
  const labeller = given.labeller ?? free.named('labeller').at(0);
  // "text" or "image" may also be the name of a class.
  const isName = (column: Column): boolean =>
    column.is('item', 'labeller', 'remark') && !(isWhole(column) && column.repeats);
  const aside = free.takeAll(
    (column) =>
      !isClass(column, options) &&
      (column.isIdentifier || column.is('bookkeeping', 'aggregate', 'test') || isName(column)),
  );
  // Beside "y", "n" counts the noes.
  const total = free.rest.some(({ name }) => plainName(name) === 'y') ? undefined : free.take(free.named('total')[0]);
  // Here "label" is a verdict on the item, unless there is a "label2".
  const [label, another] = free.named('vote');
  const isSeries =
    another || free.rest.some((column) => isLabeller(column) && /^(label|vote|answer|rating)/i.test(column.name));
  const verdict = isSeries ? undefined : free.take(label ?? free.named('label', (_, rank) => rank === 0)[0]);
  const item = named ?? free.take(rowNames(free.rest, total)) ?? aside.find((each) => each === first && isUnique(each));
  return { item, labeller, total, truth: options.truthColumn ? given.truth : (given.truth ?? verdict) };
}

/** The first column, if its values are its own and so name the rows. */
function rowNames([first, ...others]: readonly Column[], total: Column | undefined): Column | undefined {
  if (others.length === 0 || first.filled.length === 0) return undefined;
  const labels = new Set(others.flatMap(({ values }) => [...values]));
  const isForeign = first.filled.every((key) => !labels.has(key) && !/^\d+$/.test(key));
  const isNumbering = isUnique(first) && first.keys.length > 2 && (others.length > 1 || total || labels.size <= 2);
  return isForeign || isNumbering ? first : undefined;
}

/** The columns as counts for each class, if that is what they are. By default, whole numbers of many values are. */
function asCounts(
  columns: readonly Column[],
  total: Column | undefined,
  options: LayoutOptions,
): Pick<Layout, 'cells' | 'total' | 'doubts'> | undefined {
  const cells = columns.filter((column) => isWhole(column) || column.values.size === 0 || isClass(column, options));
  if (total && cells.length === 1) return { cells, total };
  // Labellers may be numbered, so only a class with a name settles it.
  const chosen = cells.filter((column) => isClass(column, options));
  if (options.layout || chosen.some(({ name }) => !isNumeric(name))) return { cells };
  if ((options.classes && chosen.length === 0) || 2 * cells.length <= columns.length || mostly(cells, isLabeller))
    return undefined;

  // Two labellers are not called yes and no, nor do their votes always add up to the same number.
  const signs = cells.map(({ name }) => polarity(labelKey(name)));
  const sums = cells[0].keys.map((_, row) => cells.reduce((sum, { keys }) => sum + Number(keys[row]), 0));
  const isFixed = sums.every((sum) => sum === sums[0] && sum > 1) && cells[0].values.size > 1;
  if (cells.length === 2 && ((signs.includes(0) && signs.includes(1)) || isFixed)) return { cells };
  const values = [...new Set(cells.flatMap((column) => [...column.values]))].sort();
  if (cells.length === 2 ? values.length <= 2 : !mostly(cells, (column) => column.values.size > 2)) return undefined;
  // A column that is never below the other may be the total.
  const [part, whole] = cells;
  if (cells.length === 2 && !total && whole.keys.every((key, row) => Number(key) >= Number(part.keys[row]))) {
    if (whole.values.size === 1) return { cells: [part], total: whole };
    return {
      cells,
      doubts: [`"${whole.name}" was read as a class (--layout). If it counts all votes, name it "total"`],
    };
  }
  const isSure = total
    ? total.keys.every((key, row) => Number(key) === sums[row])
    : values.some((key) => Number(key) > HIGHEST_RATING);
  const asVotes = flagsText({ layout: 'wide', classes: values.slice(0, 2).join() });
  const doubt = total
    ? `${listed(cells)} do not add up to "${total.name}". If one is no class, name it in --ignore`
    : `${listed(cells)} were read as classes, with counts of votes. If they are labellers, give ${asVotes} (or two ` +
      'other labels), and --features';
  return { cells, doubts: isSure ? [] : [doubt] };
}

/** The columns that draw on the same labels. Doubtful are the others, and any that is not named like the rest. */
function takeVotes(
  free: FreeColumns,
  noun: string,
  isSeries: (column: Column) => boolean,
): Pick<Layout, 'cells' | 'doubts'> {
  const uses = new Map<string, number>();
  for (const { values } of free.rest) for (const key of values) uses.set(key, (uses.get(key) ?? 0) + 1);
  const isShared = ({ filled }: Column): boolean => mostly(filled, (key) => uses.get(key) !== 1);
  const isOdd = (column: Column): boolean => column.filled.length > 0 && !isSeries(column);
  const isForeign = (column: Column): boolean => column.filled.length > 0 && !isShared(column) && !isLabeller(column);
  const foreign = free.rest.some(isShared) ? free.takeAll(isForeign) : [];
  const isNamed = mostly(free.rest, isSeries);
  const odd = isNamed
    ? free.rest.filter(isOdd)
    : free.rest.slice(-1).filter((last) => isMajority(last, free.rest.slice(0, -1)));
  const doubt = (columns: Column[], why: string): string[] =>
    columns.length > 0 ? [`${listed(columns)}: ${why}, give ${free.ignoring(columns)}`] : [];
  const oddness = isNamed ? 'named unlike the others' : 'always with the majority';
  const doubts = [
    ...doubt(foreign, "left out, as the values are not the other columns' labels. To confirm that"),
    ...doubt(odd, `read among the ${noun}, but ${oddness}. If that is wrong`),
  ];
  return { cells: free.rest, doubts };
}

function isMajority({ keys }: Column, others: readonly Column[]): boolean {
  const rows = keys.map((key, row) => others.flatMap((other) => (other.keys[row] ? other.keys[row] === key : [])));
  const dissents = rows.flat().filter((agrees) => !agrees).length;
  return (
    others.length > 2 &&
    dissents >= TELLING_DISSENTS * others.length &&
    !rows.some((row) => mostly(row, (agrees) => !agrees))
  );
}
