import { type Ballots, collectBallots } from './ballots.ts';
import { hasRole } from './column-names.ts';
import { listed, mostly } from './columns.ts';
import type { ItemList } from './features.ts';
import { flagsText } from './flags.ts';
import { labelKey, positiveIndex } from './labels.ts';
import { settleLayout } from './layout.ts';
import type { Layout, LayoutOptions } from './roles.ts';
import { type Account, Table } from './table.ts';
import { decodeTruth, readTruthFile } from './truth.ts';

/** An item of a pair of classes needs half the usual number of votes within the pair, but never more than this. */
const PAIR_VOTES = 25;

export interface VoteOptions extends LayoutOptions {
  readonly positive?: string;
  /** Items with fewer votes are left out. */
  readonly minVotes?: number;
  /** Which vote counts if a labeller voted twice on an item. Without it, that is an error. */
  readonly repeats?: 'first' | 'last';
  /** A file of true labels. */
  readonly truth?: string;
}

/** Two-class votes, grouped by item: those of item i are at `start[i]` up to `start[i + 1]`. */
export interface Votes extends ItemList, Account {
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
export function readVotes(path: string, options: VoteOptions = {}): Votes {
  const table = new Table(path, options);
  const layout = settleLayout(table, options);
  const ballots = collectBallots(table, layout, options);
  const { items, labellers, labels, votes } = ballots;
  const swap = layout.swapped && `If items and labellers are the other way round, give ${flagsText(layout.swapped)}`;
  if (swap && (items.names.length <= labellers.length || mostly(items.names, (name) => hasRole(name, 'oneLabeller')))) {
    table.warn(
      `only their order says that these are ${items.names.length} items and ${labellers.length} labellers. ${swap}`,
    );
  }
  const [negative, positive] = choosePair(table, layout, ballots, options);
  const classes = [labels.seen[negative].text, labels.seen[positive].text] as const;
  table.understood.push(
    `"${classes[1]}" is positive and "${classes[0]}" negative (${options.classes ? '--classes' : '--positive'})`,
  );
  const itemColumn = layout.item?.name;
  const truthCells = options.truth
    ? readTruthFile(options.truth, table, { itemColumn, items: items.names }, swap ?? 'Check --item-column')
    : ballots.truth;
  const truth = decodeTruth(truthCells, ballots, layout.name === 'counts' ? table : undefined);
  const byItem = groupByItem(table, ballots, options.repeats);

  const inPair = (code: number): boolean => code === negative || code === positive;
  const usual = Int32Array.from(byItem, (group) => group.length).sort()[Math.floor(byItem.length / 2)];
  const minVotes = options.minVotes ?? (labels.seen.length > 2 ? Math.min(PAIR_VOTES, Math.ceil(usual / 2)) : 1);
  const [kept, used, start]: number[][] = [[], [], [0]];
  const dropped = { otherClass: [] as number[], fewVotes: [] as number[], votes: 0 };
  for (const [item, group] of byItem.entries()) {
    const within = group.filter((vote) => inPair(votes.label[vote]));
    if (!inPair(truth.get(item) ?? positive)) dropped.otherClass.push(items.lines[item]);
    else if (within.length < minVotes) dropped.fewVotes.push(items.lines[item]);
    else {
      kept.push(item);
      for (const vote of within) used.push(vote);
      start.push(used.length);
      dropped.votes += group.length - within.length;
    }
  }
  if (kept.length === 0) throw new Error(`${path}: no item has ${minVotes} or more votes (--min-votes)`);
  table.count('items left out, as their truth is another class', dropped.otherClass);
  table.count(
    `items left out, with ${minVotes === 1 ? 'no votes' : `under ${minVotes} votes (--min-votes)`}`,
    dropped.fewVotes,
  );
  if (dropped.votes > 0) table.understood.push(`votes left out, as they are for other classes: ${dropped.votes}`);

  const numbers = Int32Array.from(used);
  return {
    path,
    itemColumn,
    items: kept.map((item) => items.names[item]),
    start: Int32Array.from(start),
    vote: new Uint8Array(numbers.map((vote) => (votes.label[vote] === positive ? 1 : 0))),
    labeller: labellers.length > 0 ? numbers.map((vote) => votes.labeller[vote]) : undefined,
    labellers,
    truth: kept.map((item) => (truth.has(item) ? (truth.get(item) === positive ? 1 : 0) : undefined)),
    classes,
    understood: table.understood,
    warnings: table.warnings,
  };
}

/** The numbers of the negative and the positive label. */
function choosePair(table: Table, layout: Layout, { labels }: Ballots, options: VoteOptions): [number, number] {
  const texts = labels.seen.map(({ text }) => text);
  if (options.classes) {
    const pair = options.classes.map((name) => {
      const code = texts.findIndex((text) => labelKey(text) === labelKey(name.trim()));
      if (code < 0) throw new Error(`${table.path} has no class "${name}". Its classes are ${listed(texts)}`);
      return code;
    });
    if (pair.length !== 2 || pair[0] === pair[1]) throw new Error('--classes takes two classes, such as cat,dog');
    const named = pair.map((code) => texts[code]);
    const swap = options.positive !== undefined && positiveIndex(table.path, named, options.positive) === 0;
    return swap ? [pair[1], pair[0]] : [pair[0], pair[1]];
  }
  if (layout.name === 'counts' && texts.length > 2) {
    throw new Error(
      `${table.path} has counts for ${texts.length} classes: ${listed(texts)}. Choose two with --classes A,B. ` +
        'If those columns are labellers, give two of their labels to --classes',
    );
  }
  labels.refuseThird(
    table,
    ([a, b]) =>
      `Correct it, name it in --missing, or choose two classes, as with ${flagsText({ classes: `${a},${b}` })}`,
  );
  if (texts.length === 0) throw new Error(`${table.path} holds no votes`);
  if (texts.length === 1) throw new Error(`${table.path}: every vote is "${texts[0]}"; two classes are needed`);
  const positive = positiveIndex(table.path, texts, options.positive);
  return [1 - positive, positive];
}

/** The numbers of each item's votes, in file order, with at most one from each labeller. */
function groupByItem(table: Table, { items, labellers, votes }: Ballots, repeats: VoteOptions['repeats']): number[][] {
  const groups = items.names.map((): number[] => []);
  for (const [vote, item] of votes.item.entries()) groups[item].push(vote);
  if (labellers.length === 0) return groups;
  const repeated: number[] = [];
  for (const [item, group] of groups.entries()) {
    const counted = new Map<number, number>();
    for (const vote of group) {
      const earlier = counted.get(votes.labeller[vote]);
      if (earlier === undefined || repeats === 'last') counted.set(votes.labeller[vote], vote);
      if (earlier === undefined) continue;
      repeated.push(votes.line[repeats === 'last' ? earlier : vote]);
      if (repeats) continue;
      throw table.error(
        votes.line[vote],
        `repeated vote: labeller "${labellers[votes.labeller[vote]]}" already voted on item "${items.names[item]}" ` +
          `on ${table.at(votes.line[earlier])}. Say which vote counts with --repeats first or --repeats last`,
      );
    }
    if (counted.size < group.length) groups[item] = [...counted.values()];
  }
  table.count(
    'repeated votes left out (--repeats)',
    repeated.sort((a, b) => a - b),
  );
  return groups;
}
