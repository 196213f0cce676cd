import { family, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { choiceLeaf, leafDomain } from '../../domains/scalars.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { AnyLabel } from '../kind/answer.ts';
import { defineKind } from '../kind/formula.ts';
import { drawnTogether } from '../kind/input.ts';
import type { Variants } from '../kind/laws.ts';
import { tableOf, type Weighted } from '../kind/samples.ts';
import { classTraits, type Tier } from '../kind/tiers.ts';

type Vote = number | null;

interface Ballots {
  readonly rows: readonly (Weighted & { readonly votes: readonly Vote[] })[];
}

const LABELLERS = [1, 2, 3, 4, 5, 6, 7, 12, 35];
const ODDS = [2, 4, 6, 4, 5, 3, 3, 2, 1];
/** How many votes in ten are missing, in a case of each grain. */
const MISSING = { coarse: 0, small: 2, fine: 7, large: 1 };

const cast = (votes: readonly Vote[]): number[] => votes.filter((vote) => vote !== null);

function mostFrequent(votes: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (const vote of votes) counts.set(vote, (counts.get(vote) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return [...counts.keys()].filter((label) => counts.get(label) === most).sort((a, b) => a - b);
}

function ballots(classes: number, tier: Tier): Domain<Ballots> {
  const vote = leafDomain<Vote>({
    ...choiceLeaf<Vote>([...Array(classes).keys(), null]),
    draw: (source) => (source.int(0, 9) < MISSING[source.grain] ? null : source.int(0, classes - 1)),
  });
  const member = (labellers: number): Domain<Ballots> =>
    record({ items: tableOf(tuples(vote, labellers), tier, 1) }).map(({ items }) => ({
      // An item with no votes would excuse an exception, and so hide the other items.
      rows: items.filter((votes) => cast(votes).length > 0).map((votes) => ({ votes })),
    }));
  return family('labellers', LABELLERS, member, ODDS);
}

const eachItem =
  (winners: (votes: readonly Vote[]) => number[]) =>
  ({ rows }: Ballots): AnyLabel[] => {
    if (rows.length === 0) throw new UndefinedError('there are no votes');
    return rows.map(({ votes }) => new AnyLabel(winners(votes)));
  };

const VARIANTS: Variants<Ballots> = {
  'a missing vote counts for class 0': eachItem((votes) => mostFrequent(votes.map((vote) => vote ?? 0))),
  'votes for class 0 are dropped as if missing': eachItem((votes) =>
    mostFrequent(votes.some(Boolean) ? cast(votes).filter(Boolean) : [0]),
  ),
  'only the first vote counts': eachItem((votes) => cast(votes).slice(0, 1)),
  'this is the rounded mean of the votes': eachItem((votes) => {
    const mean = cast(votes).reduce((total, vote) => total + vote) / cast(votes).length;
    return [Math.ceil(mean - 0.5), Math.floor(mean + 0.5)];
  }),
  'this is the median of the votes': eachItem((votes) => {
    const sorted = cast(votes).sort((a, b) => a - b);
    return [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  }),
};

export const majorityVote = defineKind({
  name: 'majority-vote',
  inputs: { votes: drawnTogether<'votes', readonly Vote[]>('votes', { whole: true }) },
  result: ['per-row', 'a label for each item'],
  multiclass: true,
  tiers: ['ordinary', 'edge'],
  meaning: 'for each item, any of its most frequent labels',
  claim: () => ({ id: 'vote-link' }),
  samples: (_, tier, classes) => record({ table: ballots(classes, tier) }).map(({ table }) => table),
  // The subject is not told K, so the classes are those up to the greatest vote.
  traits({ rows }) {
    const votes = rows.flatMap((row) => cast(row.votes));
    return classTraits(votes, Math.max(...new Set(votes)) + 1);
  },
  right: eachItem((votes) => mostFrequent(cast(votes))),
  variants: () => VARIANTS,
  starter: {
    typescript: `return votes.map((item) => {
  const cast = item.filter((vote) => vote !== null);
  const count = (label: number) => cast.filter((vote) => vote === label).length;
  return cast.reduce((best, vote) => (count(vote) > count(best) ? vote : best));
});`,
    python: 'return [max((vote for vote in item if vote is not None), key=item.count) for item in votes]',
  },
});
