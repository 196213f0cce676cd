import { seeded } from '../../numeric/random.ts';
import { badValue, checkList, checkOptions, type Numbers } from '../inputs.ts';

/** How many of each item's votes are positive, and how many it has. */
export interface VoteCounts {
  readonly positives: Numbers;
  readonly totals: Numbers;
}

/** A list of votes for each item (1, 0, or null where a labeller gave none), or their counts. Lengths may differ. */
export type Votes = ArrayLike<ArrayLike<number | null>> | VoteCounts;

export interface Tally {
  /** The share of positive votes; ½ for an item without votes. */
  readonly shares: Float64Array;
  readonly totals: Float64Array;
}

export function readTally(votes: Votes, items?: number): Tally {
  const { positives, totals } =
    typeof votes === 'object' && votes !== null && 'totals' in votes ? votes : countVotes(votes, items);
  const checkedTotals = readCounts('totals', totals, items);
  const shares = readCounts('positives', positives, totals.length).map((count, i) => {
    if (count > totals[i]) throw badValue(`positives[${i}]`, count, `that is more than its ${totals[i]} votes`);
    return totals[i] === 0 ? 0.5 : count / totals[i];
  });
  if (checkedTotals.every((total) => total === 0)) throw new RangeError('there are no votes');
  return { shares, totals: checkedTotals };
}

export function readCounts(name: string, counts: Numbers, length?: number): Float64Array {
  checkList(name, counts, length);
  const copy = new Float64Array(counts.length);
  for (let i = 0; i < copy.length; i++) {
    if (!Number.isSafeInteger(counts[i]) || counts[i] < 0) throw badValue(`${name}[${i}]`, counts[i], 'give a count');
    copy[i] = counts[i];
  }
  return copy;
}

function countVotes(votes: ArrayLike<ArrayLike<number | null>>, items?: number): VoteCounts {
  checkList('votes', votes, items);
  const positives = new Float64Array(votes.length);
  const totals = new Float64Array(votes.length);
  for (let i = 0; i < votes.length; i++) {
    const row = votes[i];
    if (typeof row !== 'object' || typeof row?.length !== 'number') throw badValue(`votes[${i}]`, row, 'give a list');
    for (let j = 0; j < row.length; j++) {
      const vote = row[j];
      if (vote === null) continue;
      if (vote !== 0 && vote !== 1) throw badValue(`votes[${i}][${j}]`, vote, 'give 0, 1 or null (recode −1 as 0)');
      positives[i] += vote;
      totals[i]++;
    }
  }
  return { positives, totals };
}

export interface TieOptions {
  /** With a seed, a fair coin breaks each tie, as in the theory. Without, a tie is the soft label ½. */
  readonly tieSeed?: number | string;
}

/** Each item's majority: 1 or 0, or ½ for a tie. An item without votes is a tie. */
export function majorityLabels(votes: Votes, options: TieOptions = {}): number[] {
  checkOptions('majorityLabels', options, ['tieSeed']);
  return Array.from(majorityOf(readTally(votes), options));
}

export function majorityOf({ shares }: Tally, { tieSeed }: TieOptions): Float64Array {
  const coin = tieSeed === undefined ? undefined : seeded(tieSeed, 'ties');
  return shares.map((share) => (share === 0.5 && coin ? Math.floor(2 * coin()) : (1 + Math.sign(share - 0.5)) / 2));
}
