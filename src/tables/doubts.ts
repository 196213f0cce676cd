// A reading may rest on a default. These checks look at the result for signs that the default does not fit the file.
import type { Ballots } from './ballots.ts';
import { determines, hasFewValues, is, listed, mostly, repeats, type TableColumn, varies, without } from './columns.ts';
import type { Layout, LayoutOptions } from './layout.ts';
import type { Numbering } from './numbering.ts';
import type { Table } from './table.ts';

/** Labellers who are outvoted this often on average show that one who never is may be no labeller. */
const TELLING_DISSENTS = 4;
/** A column with more values than this is not a labeller who spells the labels in another way. */
const MOST_SPELLINGS = 3;

/** Each doubt, with the flags that would change the reading. */
export function doubtsAbout(table: Table, layout: Layout, ballots: Ballots, options: LayoutOptions): string[] {
  const { name, item, labeller, truth, total, cells, swapped, doubt } = layout;
  const unused = without(table.open, item, labeller, truth, total, ...cells);
  const status = unused.find(({ name, values }) => /status/i.test(name) && values.has('rejected'));
  const rival = options.labelColumn || options.classes ? undefined : rivalVotes(layout, unused);
  const gold = likelyTruth(table, layout, options);
  return [
    doubt,
    swapped &&
      maySwap(ballots) &&
      `only their order says that these are ${ballots.byItem.length} items and ${ballots.labellers.seen.length} labellers. If they are the other way round, give ${swapped}`,
    rival &&
      `"${rival.name}" may hold the votes too. If it does, give ${table.flag('label-column', rival)} and --classes`,
    gold && `"${gold.name}" has one label for each item. If it is the truth, give ${table.flag('truth-column', gold)}`,
    name === 'wide' &&
      cells.length === 1 &&
      !options.layout &&
      `"${cells[0].name}" was read as the only labeller. If a row is one vote, give --layout long`,
    status && `column "${status.name}" marks rejected work, which counts unless you remove those rows`,
    nearNames(table, 'item', ballots.items),
    nearNames(table, 'labeller', ballots.labellers),
    ...(name === 'wide' || name === 'transposed' ? doubtfulColumns(table, layout, unused) : []),
  ].filter((each): each is string => Boolean(each));
}

/** In a long table without a truth column, another column that gives each item one of the votes' labels. */
export function likelyTruth({ open }: Table, layout: Layout, options: LayoutOptions): TableColumn | undefined {
  const { item, labeller, vote, truth } = layout;
  if (!item || !vote || truth || options.truthColumn) return undefined;
  return without(open, item, labeller, vote)
    .filter((column) => varies(column) && !is(column, 'aggregate', 'bookkeeping', 'trait', 'model'))
    .find((column) => column.filled.every((key) => vote.values.has(key)) && determines(item, column));
}

/** In a long table whose votes have no usual name, another column with a few values that differ from vote to vote. */
function rivalVotes({ item, labeller, vote }: Layout, unused: readonly TableColumn[]): TableColumn | undefined {
  if (!item || !vote || is(vote, 'vote', 'value')) return undefined;
  return unused
    .filter(
      (column) =>
        varies(column) && hasFewValues(column) && repeats(column) && !is(column, 'bookkeeping', 'identifier', 'remark'),
    )
    .find((column) => !determines(item, column) && !(labeller && determines(labeller, column)));
}

/** As a rule items outnumber labellers, and two votes on one item agree more often than two by one labeller. */
function maySwap({ byItem, labellers }: Ballots): boolean {
  const byLabeller = labellers.seen.map((): number[] => []);
  for (const group of byItem) for (const { labeller, label } of group) byLabeller[labeller].push(label);
  const onItems = agreement(byItem.map((group) => group.map(({ label }) => label)));
  return byItem.length <= byLabeller.length || onItems < agreement(byLabeller);
}

/** The share of the pairs of labels within a group that are equal. */
function agreement(groups: readonly number[][]): number {
  let [equal, pairs] = [0, 0];
  for (const labels of groups) {
    const seen: number[] = [];
    for (const label of labels) {
      equal += seen[label] ?? 0;
      seen[label] = (seen[label] ?? 0) + 1;
    }
    pairs += (labels.length * (labels.length - 1)) / 2;
  }
  return equal / pairs;
}

/** Columns that were left out and may hold votes, and columns that were taken for votes and may not. */
function doubtfulColumns(table: Table, { name, cells, truth }: Layout, unused: readonly TableColumn[]): string[] {
  const among = `read among the ${name === 'wide' ? 'labellers' : 'items'}`;
  const strangers = unused.filter(
    (each) => each.roles.length === 0 && varies(each) && each.values.size <= MOST_SPELLINGS,
  );
  const odd = oddlyNamed(cells).filter(({ filled }) => filled.length > 0);
  const last = without(cells.slice(-1), ...odd).filter((column) => isMajority(column, cells.slice(0, -1)));
  const doubts = [
    [strangers, "left out, as the values are not the other columns' labels. To confirm that"],
    [odd, `${among}, but named unlike the others. If that is wrong`],
    [last, `${among}, but always with the majority. If that is wrong`],
  ] as const;
  return doubts.flatMap(([some, why]) => {
    const mayBeTruth = name === 'wide' && !truth && some === odd && odd.length === 1;
    const other = mayBeTruth ? `, or if it is the truth ${table.flag('truth-column', odd[0])}` : '';
    return some[0] ? `${listed(some)}: ${why}, give ${table.flag('ignore', ...some)}${other}` : [];
  });
}

/** If most columns form a series, as R1 and R2 or ann_KB and ann_RS do, the others. Else the few with a telling name. */
function oddlyNamed(cells: readonly TableColumn[]): TableColumn[] {
  const stemOf = ({ name }: TableColumn): string =>
    (/[\d?]/.test(name) ? name : name.split(/[_ ]/)[0]).replace(/\P{L}/gu, '').toLowerCase();
  const stems = cells.map(stemOf);
  // What most entries of a list are is also in its middle, once it is sorted.
  const usual = stems.toSorted()[stems.length >> 1];
  if (mostly(stems, (stem) => stem === usual)) return cells.filter((_, i) => stems[i] !== usual);
  const telling = cells.filter((column) => is(column, 'model', 'property', 'oneItem'));
  return 2 * telling.length < cells.length ? telling : [];
}

function isMajority({ keys, name }: TableColumn, others: readonly TableColumn[]): boolean {
  const rows = keys.map((key, row) => others.flatMap((other) => (other.keys[row] ? other.keys[row] !== key : [])));
  const isTelling = others.length > 2 && rows.flat().filter(Boolean).length >= TELLING_DISSENTS * others.length;
  return isTelling && !/\d/.test(name) && !rows.some((dissents) => mostly(dissents, Boolean));
}

/** "Ann" and "ann." stay two names, as ids may differ in no other way, but they are likely a slip. 1-11 is not 11-1. */
function nearNames(table: Table, noun: string, { seen }: Numbering): string | undefined {
  const spellings = new Map<string, string>();
  for (const { key, line } of seen) {
    const bare = key.toLowerCase().replace(/<\/?\w+>|(?<!\d)[\s\p{P}]|[\s\p{P}](?!\d)/gu, '');
    const other = spellings.get(bare);
    spellings.set(bare, key);
    if (other === undefined) continue;
    const pair = `"${key}" on ${table.at(line)} differs from "${other}"`;
    return `${noun} ${pair} only in case, spaces or punctuation. If they are the same, spell them alike`;
  }
  return undefined;
}
