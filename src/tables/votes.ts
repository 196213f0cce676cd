import { type BallotOptions, type Ballots, readBallots } from './ballots.ts';
import { type Layout, settleLayout } from './layout.ts';
import { Table } from './table.ts';

/** With fewer items a labeller may never vary by chance, and with fewer dissents by each other one, never dissent. */
const TELLING = { items: 20, dissents: 10 };
const REPEATED =
  'If they differ, check --item-column and --labeller-column, which may each list several columns. If not, give --repeats first or --repeats last';

/** `repeats` says which vote counts if a labeller voted twice on an item. Without it, that is an error. */
export type VoteOptions = BallotOptions & { readonly repeats?: 'first' | 'last' };
/** `byItem` has the places in `votes` of each item's votes, at most one from each labeller. */
export type VoteTable = Ballots & Readonly<{ table: Table; layout: Layout; byItem: number[][] }>;

/** Reads votes in any layout. */
export function readVotes(path: string, options: VoteOptions = {}): VoteTable {
  const table = new Table(path, options);
  const layout = settleLayout(table, options);
  const assumed = `as a ${layout.name} table`;
  // Labellers and classes have no usual names, so those columns may well hold something else.
  if (layout.name !== 'long' && !options.layout && !layout.areCellsStated) table.assumed = assumed;
  const ballots = readBallots(table, layout, options);
  const read = { ...ballots, table, layout, byItem: groupVotes(table, ballots, options) };
  if (layout.name === 'counts') refuseTotals(read);
  const doubt = !layout.areCellsStated && refutation(read);
  if (doubt) throw table.askLayout(`${assumed}, ${doubt}`);
  table.assumed = undefined;
  return read;
}

function groupVotes(table: Table, { items, labellers, votes }: Ballots, { repeats }: VoteOptions): number[][] {
  const groups = items.seen.map((): number[] => []);
  for (let at = 0; at < votes.item.length; at++) groups[votes.item[at]].push(at);
  const latest = new Int32Array(labellers.seen.length).fill(-1);
  const dropped: number[] = [];
  const isNew = (at: number): boolean => {
    const [item, labeller] = [votes.item[at], votes.labeller[at]];
    const earlier = latest[labeller];
    latest[labeller] = at;
    if (earlier < 0 || votes.item[earlier] !== item) return true;
    if (repeats) dropped.push(votes.line[at]);
    if (repeats) return false;
    const vote = `labeller "${labellers.seen[labeller].key}" already voted on item "${items.seen[item].key}"`;
    throw table.error(votes.line[at], `${vote} on ${table.at(votes.line[earlier])}. ${REPEATED}`);
  };
  const kept =
    latest.length > 0 ? groups.map((each) => (repeats === 'last' ? each.reverse() : each).filter(isNew)) : groups;
  table.count('repeated votes left out (--repeats)', [...Int32Array.from(dropped).sort()]);
  return kept;
}

/** A row of totals has half of all the votes for each class. */
function refuseTotals({ table, labels, votes, byItem }: VoteTable): void {
  const group = byItem.length > 3 && byItem.find(({ length }) => length > 0 && 2 * length === votes.label.length);
  if (!group) return;
  const [line, balance] = [votes.line[group[0]], labels.seen.map(() => 0)];
  for (const [at, label] of votes.label.entries()) balance[label] += votes.line[at] === line ? 1 : -1;
  if (!balance.some(Boolean)) throw table.error(line, `this row is the sum of the others. Give --skip-lines ${line}`);
}

/** What in the cells speaks against columns of votes that only their names chose. */
function refutation({ table, layout, labels, labellers, votes, byItem }: VoteTable): string | false {
  const { name, cells, unused } = layout;
  const key = labellers.seen.find(({ text }) => /^(gold(en)?|(ground.?)?truth|(answer.?)?key|majority)$/i.test(text));
  if (key) return `"${key.text}" on ${table.at(key.line)} may be no labeller. Leave it out, or give the --vote-columns`;
  const countOf = (group: number[], label: number): number => group.filter((at) => votes.label[at] === label).length;
  const isAlike = (group: number[]): boolean => countOf(group, votes.label[group[0]]) === group.length;
  if (name === 'long')
    return unused.length > 0 && byItem.every(isAlike) && `"${cells[0].name}" never differs within an item`;
  if (name === 'counts')
    return !cells[2] && byItem.every((each) => countOf(each, 0) < 2) && `"${cells[0].name}" has only 0 and 1`;
  // For each column, its votes for each label, and how many of them are in an item's minority.
  const columnOf = name === 'wide' ? votes.labeller : votes.item;
  if (columnOf[0] < 0) return false;
  const columns = Array.from(cells, () => ({ uses: labels.seen.map(() => 0), dissents: 0 }));
  for (const group of byItem) {
    const counts: number[] = [];
    for (const at of group) counts[votes.label[at]] = (counts[votes.label[at]] ?? 0) + 1;
    for (const at of group) {
      const column = columns[columnOf[at]];
      column.uses[votes.label[at]]++;
      if (2 * counts[votes.label[at]] < group.length) column.dissents++;
    }
  }
  const lone = labels.seen[2] && labels.seen.find((_, label) => columns.filter(({ uses }) => uses[label]).length === 1);
  if (lone) return `its columns have different labels: only one has "${lone.text}", first on ${table.at(lone.line)}`;
  const isDisputed = sum(columns.map(({ dissents }) => dissents)) >= TELLING.dissents * columns.length;
  const isConstant = ({ uses }: (typeof columns)[0]): boolean => uses.includes(byItem.length);
  const isMajority = ({ uses, dissents }: (typeof columns)[0]): boolean => !dissents && sum(uses) === byItem.length;
  const odd = labellers.seen[columns.findIndex((each) => isConstant(each) || (isDisputed && isMajority(each)))];
  if (name !== 'wide' || byItem.length < TELLING.items || !odd) return false;
  return `"${odd.text}" never varies, or never leaves the majority, so it may be no labeller`;
}

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
