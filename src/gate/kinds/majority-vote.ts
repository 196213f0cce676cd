import { sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { AnyLabel } from '../contract/answer.ts';
import { isClass } from '../contract/classes.ts';
import { numeric } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import type { Variants } from '../contract/rules.ts';
import { tallyOf } from '../contract/weighted-rows.ts';
import { ballots, ballotTraits, cast, type Vote, type VoteTable, votes } from '../inputs/ballots.ts';

function mostFrequent(item: readonly number[]): number[] {
  const counts = tallyOf(item);
  const most = Math.max(...counts.values());
  return [...counts.keys()].filter((label) => counts.get(label) === most).sort((a, b) => a - b);
}

/** Boyer and Moore's candidate, which is the mode only if more than half of the votes are for it. */
function survivor(item: readonly number[]): number {
  let [candidate, lead] = [0, 0];
  for (const vote of item) {
    if (lead === 0) candidate = vote;
    lead += vote === candidate ? 1 : -1;
  }
  return candidate;
}

/** The labels that `winners` allows for each item, and `abstain` too if there are several. */
const eachItem =
  (winners: (item: readonly Vote[]) => number[], abstain?: number) =>
  ({ rows }: VoteTable): AnyLabel[] =>
    rows.map((row) => {
      const tied = winners(row.votes);
      return new AnyLabel(tied.length > 1 && abstain !== undefined ? [...tied, abstain] : tied);
    });

const modes = (item: readonly Vote[]): number[] => mostFrequent(cast(item));

function variantsOf(abstain: number | undefined): Variants<VoteTable> {
  const code = abstain ?? -1;
  const outright = (item: readonly Vote[]): number[] =>
    2 * Math.max(...tallyOf(cast(item)).values()) > cast(item).length ? modes(item) : [code];
  const wrong: Record<string, (item: readonly Vote[]) => number[]> = {
    'a missing vote counts for class 0': (item) => mostFrequent(item.map((vote) => vote ?? 0)),
    'votes for class 0 are dropped as if missing': (item) =>
      mostFrequent(item.some(Boolean) ? cast(item).filter(Boolean) : [0]),
    'only the first vote counts': (item) => cast(item).slice(0, 1),
    'this is the rounded mean of the votes': (item) => {
      const mean = sumOf(cast(item)) / cast(item).length;
      return [...new Set([Math.ceil(mean - 0.5), Math.floor(mean + 0.5)])];
    },
    'this is the median of the votes': (item) => {
      const sorted = cast(item).sort((a, b) => a - b);
      return [...new Set([sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]])];
    },
    'this is a one-pass majority finder (Boyer–Moore), which needs over half': (item) => [survivor(cast(item))],
    [`it abstains with ${code} unless a label has more than half of the votes`]: outright,
    [`missing votes count for ${code}`]: (item) => mostFrequent(item.map((vote) => vote ?? code)),
  };
  return mapFields(wrong, (winners) => eachItem(winners, abstain));
}

const abstain = { ...numeric('a whole number', Number.isSafeInteger), tried: [-1], says: 'it abstains on a tie' };
const MEANING = 'for each item, any of its most frequent labels';

export const majorityVote = defineKind({
  name: 'majority-vote',
  inputs: { votes },
  result: ['per-row', 'a label for each item'],
  multiclass: true,
  weighsRows: true,
  conventions: { abstain },
  refusal: ({ abstain, ...conventions }) =>
    isClass(abstain, conventions) ? `"abstain" must not be a class, and ${abstain} is one` : undefined,
  tiers: ['ordinary', 'edge'],
  meaning: MEANING,
  claim: ({ abstain }) => ({
    id: 'plurality-vote',
    statement: abstain ? `${MEANING}, or ${abstain} on a tie` : MEANING,
  }),
  samples: (conventions, tier, classes) =>
    ballots(conventions, tier, classes, {
      labellers: [conventions.minLabellers ?? 1, Infinity],
      leastItems: 1,
      missing: true,
    }),
  traits: ballotTraits,
  right: (sample, { abstain }) => eachItem(modes, abstain)(sample),
  variants: ({ abstain }) => variantsOf(abstain),
  starter: {
    typescript: `return votes.map((item) => {
  const cast = item.filter((vote) => vote !== null);
  const count = (label: number) => cast.filter((vote) => vote === label).length;
  return cast.reduce((best, vote) => (count(vote) > count(best) ? vote : best));
});`,
    python: 'return [max((vote for vote in item if vote is not None), key=item.count) for item in votes]',
  },
});
