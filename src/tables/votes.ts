import { type BallotOptions, Ballots } from './ballots.ts';
import { listed } from './columns.ts';
import { doubtsAbout } from './doubts.ts';
import type { ItemList } from './features.ts';
import { isFiller, labelKey } from './labels.ts';
import type { Layout } from './layout.ts';
import { type Numbering, positiveIndex, refuseThird } from './numbering.ts';
import { flag } from './readings.ts';
import { settleLayout } from './settle-layout.ts';
import { type Account, Table } from './table.ts';
import { decodeTruth, readTruthFile } from './truth.ts';

/** An item of a pair of classes needs half the usual number of votes within the pair, but never more than this. */
const PAIR_VOTES = 25;

export interface VoteOptions extends BallotOptions {
  readonly positive?: string;
  /** Items with fewer votes are left out. */
  readonly minVotes?: number;
  /** A file of true labels. */
  readonly truth?: string;
}

/** Two-class votes, grouped by item: those of item i are at `start[i]` up to `start[i + 1]`. */
export interface VotesRead extends ItemList, Account {
  readonly path: string;
  readonly start: Int32Array;
  /** 1 for `classes[1]`. */
  readonly vote: Uint8Array;
  /** Who cast each vote, numbered in file order, if the file says. */
  readonly labeller?: Int32Array;
  readonly labellers: readonly string[];
  readonly truth: readonly (0 | 1 | undefined)[];
  /** The negative and the positive label, as the file spells them. */
  readonly classes: readonly [string, string];
}

/** Reads votes in any layout. */
export function readVotes(path: string, options: VoteOptions = {}): VotesRead {
  const table = new Table(path, options);
  const layout = settleLayout(table, options);
  const ballots = new Ballots(table, layout, options);
  const { labels, byItem } = ballots;
  const [items, labellers] = [ballots.items, ballots.labellers].map(({ seen }) => seen.map(({ key }) => key));
  const swap = layout.swapped && `If items and labellers are the other way round, give ${layout.swapped}`;
  const [negative, positive] = choosePair(table, labels, layout, options);
  const classes = [labels.seen[negative].text, labels.seen[positive].text] as const;
  const chooser = options.classes ? '--classes' : '--positive';
  table.understood.push(`"${classes[1]}" is positive and "${classes[0]}" negative (${chooser})`);
  const decided = { ...options, truthColumn: options.truth ?? options.truthColumn };
  for (const doubt of doubtsAbout(table, layout, ballots, decided)) table.warn(doubt);
  const itemColumn = layout.item?.name;
  const truthCells = options.truth
    ? readTruthFile(options.truth, table, { itemColumn, items }, swap ?? 'Check --item-column')
    : ballots.truth;
  const truth = decodeTruth(truthCells, table, labels, layout.name === 'counts');

  const inPair = (code: number): boolean => code === negative || code === positive;
  const usual = Int32Array.from(byItem, (group) => group.length).sort()[Math.floor(byItem.length / 2)];
  const minVotes = options.minVotes ?? (labels.seen.length > 2 ? Math.min(PAIR_VOTES, Math.ceil(usual / 2)) : 1);
  const [kept, vote, labeller, start, otherClass, fewVotes]: number[][] = [[], [], [], [0], [], []];
  for (const [item, group] of byItem.entries()) {
    const within = group.filter(({ label }) => inPair(label));
    if (!inPair(truth.get(item) ?? positive)) otherClass.push(ballots.items.seen[item].line);
    else if (within.length < minVotes) fewVotes.push(ballots.items.seen[item].line);
    else {
      kept.push(item);
      for (const ballot of within) {
        vote.push(Number(ballot.label === positive));
        labeller.push(ballot.labeller);
      }
      start.push(vote.length);
    }
  }
  if (kept.length === 0) throw new Error(`${path}: no item has ${minVotes} or more votes (--min-votes)`);
  table.count('items left out, as their truth is another class', otherClass);
  table.count(
    `items left out, with ${minVotes === 1 ? 'no votes' : `under ${minVotes} votes (--min-votes)`}`,
    fewVotes,
  );
  const dropped = kept.reduce((sum, item) => sum + byItem[item].length, 0) - vote.length;
  if (dropped > 0) table.understood.push(`votes left out, as they are for other classes: ${dropped}`);

  return {
    path,
    itemColumn,
    items: kept.map((item) => items[item]),
    start: new Int32Array(start),
    vote: new Uint8Array(vote),
    labeller: labellers.length > 0 ? new Int32Array(labeller) : undefined,
    labellers,
    truth: kept.map((item) => (truth.has(item) ? (truth.get(item) === positive ? 1 : 0) : undefined)),
    classes,
    understood: table.understood,
    warnings: table.warnings,
  };
}

/** The numbers of the negative and the positive label. */
function choosePair(
  table: Table,
  labels: Numbering,
  layout: Layout,
  { classes, positive, missing = [] }: VoteOptions,
): number[] {
  const texts = labels.seen.map(({ text }) => text);
  if (!classes) {
    if (layout.name === 'counts' && texts.length > 2) {
      const advice =
        'Choose two with --classes A,B, or name the columns that are no class in --ignore or --total-column. If they are labellers, give --classes two of their labels';
      throw new Error(`${table.path} has counts for ${texts.length} classes: ${listed(texts)}. ${advice}`);
    }
    refuseThird(table, labels, ({ text, column }, pair) => {
      if (pair.some((each) => /,|\.\d*[1-9]/.test(each))) return 'A cell must hold one vote, or a count of votes';
      if (isFiller(text)) return `If it means "no vote", give ${flag('missing', [...missing, text].join())}`;
      const other = column && layout.cells.length > 1 ? table.flag('ignore', column) : '--label-column';
      return `Correct it, name it in --missing, or choose two classes, as with ${flag('classes', pair.join())}. If that column holds no votes, give ${other}`;
    });
    if (texts.length === 0) throw new Error(`${table.path} holds no votes`);
    if (texts.length === 1) throw new Error(`${table.path}: every vote is "${texts[0]}"; two classes are needed`);
  }
  const names = classes?.map((name) => name.trim()) ?? texts;
  const pair = names.map((name) => labels.seen.findIndex(({ key }) => key === labelKey(name)));
  const unknown = names[pair.indexOf(-1)];
  if (pair.includes(-1)) throw new Error(`${table.path} has no class "${unknown}". Its classes are ${listed(texts)}`);
  if (pair.length !== 2 || pair[0] === pair[1]) throw new Error('--classes takes two classes, such as cat,dog');
  return positiveIndex(table.path, names, positive ?? (classes && names[1])) === 1 ? pair : pair.reverse();
}
