import { type Ballots, collectBallots } from './ballots.ts';
import { listed } from './columns.ts';
import type { ItemList } from './features.ts';
import { labelKey, positiveIndex } from './labels.ts';
import { describeLayout, guessLayout, type Layout, type LayoutOptions } from './layout.ts';
import { openTable, type Table, type TableOptions } from './table.ts';
import { decodeTruth, readTruthFile } from './truth.ts';

/** An item of a pair of classes needs half the usual number of votes within the pair, but never more than this. */
const PAIR_VOTES = 25;

export interface VoteOptions extends TableOptions, LayoutOptions {
  readonly positive?: string;
  /** The two classes to keep, the positive one second. */
  readonly classes?: readonly string[];
  /** More spellings of "no vote". */
  readonly missing?: readonly string[];
  /** Items with fewer votes are left out. */
  readonly minVotes?: number;
  /** A file of true labels. */
  readonly truth?: string;
}

/** Two-class votes, grouped by item: those of item i are at `start[i]` up to `start[i + 1]`. */
export interface Votes extends ItemList {
  readonly start: Int32Array;
  /** 1 for `classes[1]`. */
  readonly vote: Uint8Array;
  /** Who cast each vote, numbered in file order, if the file says. */
  readonly labeller?: Int32Array;
  readonly labellers: readonly string[];
  readonly truth: readonly (0 | 1 | undefined)[];
  /** The negative and the positive label, as the file spells them. */
  readonly classes: readonly [string, string];
  /** What was guessed or left out, a line each, with the flag that overrides it. */
  readonly understood: readonly string[];
}

/** Reads votes in long or wide form, or as counts. */
export function readVotes(path: string, options: VoteOptions = {}): Votes {
  const table: Table = openTable(path, options);
  const layout = guessLayout(table, options);
  const ballots = collectBallots(table, layout, options.missing);
  const { names, lines } = ballots.items;
  const itemColumn = layout.item === undefined ? undefined : table.columns[layout.item];
  const [negative, positive] = choosePair(table, layout, ballots, options);
  const classes = [ballots.labels.seen[negative].text, ballots.labels.seen[positive].text] as const;
  const moreClasses = ballots.labels.seen.length > 2;
  const truthCells = options.truth
    ? readTruthFile(options.truth, { path, itemColumn, items: names, lines })
    : { path, cells: ballots.truth, understood: [] };
  const truth = decodeTruth(truthCells, ballots, { counts: layout.kind === 'counts', moreClasses });
  const { start, order } = groupByItem(ballots);
  refuseRepeats(table, ballots, start, order);

  const { label, labeller } = ballots.votes;
  const inPair = (code: number): boolean => code === negative || code === positive;
  const minVotes = options.minVotes ?? (moreClasses ? Math.min(PAIR_VOTES, Math.ceil(medianSize(start) / 2)) : 1);
  const kept: number[] = [];
  const keptStart = [0];
  const keptVotes = new Int32Array(order.length);
  const dropped = { otherClass: 0, fewVotes: 0, line: 0, votes: 0 };
  for (const item of names.keys()) {
    if (!inPair(truth.codes.get(item) ?? positive)) {
      dropped.otherClass++;
      continue;
    }
    const from = keptStart[kept.length];
    let to = from;
    for (let at = start[item]; at < start[item + 1]; at++) if (inPair(label[order[at]])) keptVotes[to++] = order[at];
    if (to - from >= minVotes) {
      kept.push(item);
      keptStart.push(to);
      dropped.votes += start[item + 1] - start[item] - (to - from);
    } else if (dropped.fewVotes++ === 0) dropped.line = lines[item];
  }
  if (kept.length === 0) throw new Error(`${path}: no item has ${minVotes} or more votes (--min-votes)`);
  const used = keptVotes.subarray(0, keptStart[kept.length]);

  return {
    path,
    itemColumn,
    items: kept.map((item) => names[item]),
    lines: kept.map((item) => lines[item]),
    start: Int32Array.from(keptStart),
    vote: new Uint8Array(used.map((vote) => (label[vote] === positive ? 1 : 0))),
    labeller: ballots.labellers.length > 0 ? used.map((vote) => labeller[vote]) : undefined,
    labellers: ballots.labellers,
    truth: kept.map((item) => (truth.codes.has(item) ? (truth.codes.get(item) === positive ? 1 : 0) : undefined)),
    classes,
    understood: [
      ...table.understood(),
      ...describeLayout(table, layout),
      ...truth.understood,
      `"${classes[1]}" is positive and "${classes[0]}" negative (${options.classes ? '--classes' : '--positive'})`,
      ...ballots.understood,
      dropped.otherClass > 0 && `left out, as their truth is another class: ${dropped.otherClass} items`,
      dropped.fewVotes > 0 &&
        `left out, with ${minVotes === 1 ? 'no votes' : `under ${minVotes} votes (--min-votes)`}: ` +
          `${dropped.fewVotes} items, first on line ${dropped.line}`,
      dropped.votes > 0 && `left out, as they are for other classes: ${dropped.votes} votes`,
    ].filter((line) => line !== false),
  };
}

/** The median number of votes an item has. */
function medianSize(start: Int32Array): number {
  const sizes = start.subarray(1).map((end, item) => end - start[item]);
  return sizes.sort()[Math.floor(sizes.length / 2)];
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
  if (layout.kind === 'counts' && texts.length > 2) {
    table.fail(
      table.firstLine,
      `there are counts for ${texts.length} classes: ${listed(texts)}. Choose two with --classes A,B. ` +
        'If the cells are votes and not counts, give --layout wide',
    );
  }
  const third = labels.third();
  if (third) {
    table.fail(third.line, `${third.problem}. Correct it, or give --missing, --ignore or --classes A,B`);
  }
  if (texts.length === 0) throw new Error(`${table.path} holds no votes`);
  if (texts.length === 1) throw new Error(`${table.path}: every vote is "${texts[0]}"; two classes are needed`);
  const positive = positiveIndex(table.path, texts, options.positive);
  return [1 - positive, positive];
}

/** A counting sort: the votes of item i are `order[start[i]]` and on, in file order. */
function groupByItem({ items, votes }: Ballots): { start: Int32Array; order: Int32Array } {
  const start = new Int32Array(items.names.length + 1);
  for (const item of votes.item) start[item + 1]++;
  for (let item = 1; item < start.length; item++) start[item] += start[item - 1];
  const next = start.slice();
  const order = new Int32Array(votes.item.length);
  for (const [vote, item] of votes.item.entries()) order[next[item]++] = vote;
  return { start, order };
}

function refuseRepeats(table: Table, { items, labellers, votes }: Ballots, start: Int32Array, order: Int32Array): void {
  if (labellers.length === 0) return;
  const latest = new Int32Array(labellers.length).fill(-1);
  for (const [at, vote] of order.entries()) {
    const [item, labeller] = [votes.item[vote], votes.labeller[vote]];
    if (latest[labeller] >= start[item]) {
      table.fail(
        votes.line[vote],
        `repeated vote: labeller "${labellers[labeller]}" already voted on item "${items.names[item]}" ` +
          `on line ${votes.line[order[latest[labeller]]]}`,
      );
    }
    latest[labeller] = at;
  }
}
