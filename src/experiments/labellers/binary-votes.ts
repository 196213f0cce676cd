// The experiment's sample of a table of votes: two classes, and the items that have enough votes for them.

import { labelKey, positiveIndex } from '../../tables/labels.ts';
import type { Numbering } from '../../tables/numbering.ts';
import { listed } from '../../tables/reading-error.ts';
import { readVotes, type VoteOptions, type VoteTable } from '../../tables/votes.ts';
import { decodeTruth, type TruthOptions } from './binary-truth.ts';
import type { ItemList } from './item-rows.ts';
import { layoutLines } from './layout-lines.ts';
import { readTruthFile, type TruthFileOptions } from './truth-file.ts';

/** An item of a pair of classes needs half the usual number of votes within the pair, but never more than this. */
const PAIR_VOTES = 25;

export type BinaryOptions = VoteOptions &
  TruthFileOptions &
  TruthOptions & {
    readonly positive?: string;
    /** Items with fewer votes are left out. */
    readonly minVotes?: number;
  };

/** How one file was read, and what was left out. */
export interface Account {
  readonly path: string;
  readonly lines: readonly string[];
}

/** Two-class votes, grouped by item: those of item i are at `start[i]` up to `start[i + 1]`. */
export interface BinaryVotes extends ItemList {
  readonly path: string;
  /** Both are in the order of their names, so that no figure depends on the order of the rows or the columns. */
  readonly items: readonly string[];
  readonly labellers: readonly string[];
  readonly start: Int32Array;
  /** 1 for `classes[1]`. */
  readonly vote: Uint8Array;
  /** Who cast each vote, if the file says. */
  readonly labeller?: Int32Array;
  readonly truth: readonly (0 | 1 | undefined)[];
  /** The negative and the positive label, as the file spells them. */
  readonly classes: readonly string[];
  /** Of the votes, and of the file of truths if there is one. */
  readonly understood: readonly Account[];
}

export function readBinaryVotes(path: string, options: BinaryOptions = {}): BinaryVotes {
  const read = readVotes(path, options);
  const { table, layout, items, labellers, labels, votes, byItem } = read;
  table.understood.splice(1, 0, ...layoutLines(layout));
  const pair = choosePair(read, options);
  const classes = pair.map((label) => labels.seen[label].text);
  const isNamed = labellers.seen.length > 0;
  const count = byItem.reduce((sum, { length }) => sum + length, 0);
  table.understood.push(
    `in all: ${byItem.length} items, ${isNamed ? `${labellers.seen.length} labellers, ` : ''}${count} votes, ${labels.seen.length} classes`,
    `"${classes[1]}" is positive and "${classes[0]}" negative (--${options.classes ? 'classes' : 'positive'})`,
  );
  const isNumbered = layout.name !== 'transposed' && layout.item.length === 0;
  const wanted = { numbering: items, itemColumns: layout.item.map(({ name }) => name), isNumbered };
  const truthCells = options.truth ? readTruthFile(options.truth, wanted, options) : read.truth;
  const truth = decodeTruth(truthCells, read, pair, options);

  const within =
    labels.seen.length > 2 ? byItem.map((group) => group.filter((at) => pair.includes(votes.label[at]))) : byItem;
  const kept = inNameOrder(
    items,
    chooseItems(read, within, (item) => pair.includes(truth.get(item) ?? pair[0]), options),
  );
  const start = new Int32Array(kept.length + 1);
  for (const [i, item] of kept.entries()) start[i + 1] = start[i] + within[item].length;
  const [vote, labeller] = [new Uint8Array(start[kept.length]), new Int32Array(start[kept.length])];
  for (const [i, item] of kept.entries()) {
    for (const [j, at] of within[item].entries()) {
      vote[start[i] + j] = Number(votes.label[at] === pair[1]);
      labeller[start[i] + j] = votes.labeller[at];
    }
    if (!isNamed) vote.subarray(start[i], start[i + 1]).sort();
  }
  const dropped = kept.reduce((sum, item) => sum + byItem[item].length, 0) - vote.length;
  if (dropped > 0) table.understood.push(`votes left out, as they are for other classes: ${dropped}`);
  const voters = isNamed ? inNameOrder(labellers, [...new Set(labeller)]) : [];
  const rank = new Int32Array(labellers.seen.length);
  for (const [i, voter] of voters.entries()) rank[voter] = i;
  return {
    ...wanted,
    path,
    items: kept.map((item) => items.seen[item].key),
    labellers: voters.map((voter) => labellers.seen[voter].key),
    start,
    vote,
    labeller: isNamed ? labeller.map((voter) => rank[voter]) : undefined,
    truth: kept.map((item) => (truth.has(item) ? (truth.get(item) === pair[1] ? 1 : 0) : undefined)),
    classes,
    understood: [...new Set([table, truthCells.table])].map(({ path, understood }) => ({ path, lines: understood })),
  };
}

/** The numbers of the negative and the positive label. */
function choosePair({ table, layout, labels, votes }: VoteTable, { classes, positive }: BinaryOptions): number[] {
  if (classes && (classes.length !== 2 || labelKey(classes[0]) === labelKey(classes[1])))
    throw new Error('--classes takes two classes, such as cat,dog. Write a comma within one as \\,');
  const texts = labels.seen.map(({ text }) => text);
  const names = classes ?? texts;
  const pair = names.map((name) => labels.numberOf(name, table, 1, false));
  if (pair.length === 2 && !pair.includes(-1))
    return positiveIndex(table.path, names, positive ?? classes?.[1]) === 1 ? pair : pair.reverse();

  const found = [`as a ${layout.name} table, it has ${texts.length > 0 ? `the classes ${listed(texts)}` : 'no votes'}`];
  if (classes) found.push(`"${names[pair.indexOf(-1)]}" is not one`);
  else found.push(texts.length > 2 ? 'Choose two with --classes NEGATIVE,POSITIVE' : 'Two classes are needed');
  if (!classes && texts.length > 2 && layout.name !== 'counts') {
    const counts = texts.map(() => 0);
    for (const label of votes.label) counts[label]++;
    const { text, line } = labels.seen[counts.lastIndexOf(Math.min(...counts))];
    found.push(`Name any that means "no vote" in --missing. The rarest is "${text}", first on ${table.at(line)}`);
  }
  const problem = found.join('. ');
  throw layout.areCellsStated || layout.name === 'long'
    ? new Error(`${table.path}: ${problem}`)
    : table.askLayout(problem);
}

/** The items with enough votes `within` the pair, unless their truth is another class. */
function chooseItems(
  { table, items, labels, byItem }: VoteTable,
  within: readonly number[][],
  mayBeInPair: (item: number) => boolean,
  options: BinaryOptions,
): number[] {
  const usual = Int32Array.from(byItem, ({ length }) => length).sort()[byItem.length >> 1] || 1;
  const least = options.minVotes ?? (labels.seen.length > 2 ? Math.min(PAIR_VOTES, Math.ceil(usual / 2)) : 1);
  const [kept, otherClass, fewVotes]: number[][] = [[], [], []];
  for (const [item, { line }] of items.seen.entries()) {
    if (!mayBeInPair(item)) otherClass.push(line);
    else if (within[item].length < least) fewVotes.push(line);
    else kept.push(item);
  }
  if (kept.length === 0) throw new Error(`${table.path}: no item has ${least} or more votes (--min-votes)`);
  table.count('items left out, as their truth is another class', otherClass);
  table.count(`items left out, with ${least === 1 ? 'no votes' : `under ${least} votes (--min-votes)`}`, fewVotes);
  return kept;
}

/** With w9 before w10. */
function inNameOrder({ seen }: Numbering, numbers: number[]): number[] {
  const keys = seen.map(({ key }) => `${key.replace(/\d+/g, (digits) => digits.padStart(20, '0'))}\0${key}`);
  return numbers.sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
}
