// Each coefficient of agreement is 1 − (disagreement within items)/(disagreement between any votes).
import {
  type Claim,
  claim,
  type Domain,
  dot,
  equal,
  family,
  integers,
  lists,
  oneOf,
  type Rational,
  rational,
  record,
  sum,
  topic,
  tuples,
  type Vector,
} from 'noisecheck';
import { average } from './chance.ts';

/** The votes that each item got. */
type Votes = readonly (readonly number[])[];

const LABELS = [0, 1, 2, 3];
const labels = integers(0, LABELS.length - 1);
const varies = (votes: Votes): boolean => new Set(votes.flat()).size > 1;

/** Up to 64 items. If every vote is the same, each coefficient is 0/0. */
function panels(sizes: readonly number[], vote: Domain<number | null>): Domain<Votes> {
  return family('labellers', sizes, (size) =>
    record({ votes: lists(tuples(vote, size), { max: 64, unordered: true }) }),
  )
    .map(({ votes }) => votes.map((item) => item.filter((each) => each !== null)).filter(({ length }) => length > 1))
    .filter(varies);
}

const counts = (votes: readonly number[]): Vector =>
  LABELS.map((label) => rational(votes.filter((vote) => vote === label).length));
const shares = (votes: readonly number[]): Vector => counts(votes).map((count) => count.div(votes.length));

/** (pₒ − pₑ)/(1 − pₑ), from the observed agreement and that of chance. */
const beyondChance = (observed: Rational, chance: Rational): Rational => observed.sub(chance).div(chance.complement());

function fleissKappa(votes: Votes): Rational {
  const m = votes[0].length;
  const observed = average(
    votes.map((item) =>
      dot(counts(item), counts(item))
        .sub(m)
        .div(m * (m - 1)),
    ),
  );
  return beyondChance(observed, dot(shares(votes.flat()), shares(votes.flat())));
}

/** The number of pairs, one vote from each list, that differ. */
const clashes = (some: readonly number[], others: readonly number[]): number =>
  some.reduce((total, a) => total + others.reduce((count, b) => count + Number(a !== b), 0), 0);

/** The chance that two votes differ, if they are drawn without replacement. */
const discord = (votes: readonly number[]): Rational =>
  rational(clashes(votes, votes), votes.length * (votes.length - 1));

const splitsAnItem = ({ votes }: { readonly votes: Votes }): boolean => votes.some((item) => varies([item]));

export const agreement: Claim[] = topic('agreement', [
  claim({
    id: 'cohen-kappa',
    statement: 'Cohen’s (pₒ − pₑ)/(1 − pₑ) = 1 − P(the two differ on one item)/P(they differ on independent items)',
    forAll: { votes: panels([2], labels) },
    nonTrivial: splitsAnItem,
    check: ({ votes }) => {
      const [first, second] = [0, 1].map((labeller) => votes.map((item) => item[labeller]));
      const observed = rational(votes.filter(([a, b]) => a === b).length, votes.length);
      const between = rational(clashes(first, second), votes.length ** 2);
      return equal(
        beyondChance(observed, dot(shares(first), shares(second))),
        average(votes.map(discord)).div(between).complement(),
      );
    },
  }),

  claim({
    id: 'fleiss-kappa',
    statement: 'Fleiss’s (pₒ − pₑ)/(1 − pₑ) = 1 − P(two votes on one item differ)/P(two independent votes differ)',
    forAll: { votes: panels([2, 3, 4, 5], labels) },
    nonTrivial: splitsAnItem,
    check: ({ votes }) => {
      const all = votes.flat();
      const between = rational(clashes(all, all), all.length ** 2);
      return equal(fleissKappa(votes), average(votes.map(discord)).div(between).complement());
    },
  }),

  claim({
    id: 'krippendorff-alpha',
    statement: 'Krippendorff’s α is 1 − P(a vote differs from another on its item)/P(it differs from any other vote)',
    remark: 'an item with one vote counts for nothing',
    forAll: { votes: panels([2, 3, 4, 5], oneOf([...LABELS, null])) },
    nonTrivial: splitsAnItem,
    reaches: { 'unequal numbers of votes': ({ votes }) => votes.some(({ length }) => length !== votes[0].length) },
    check: ({ votes }) => {
      const [all, n] = [votes.flat(), votes.flat().length];
      // The trace of the coincidence matrix, and Σ n_k(n_k − 1) over its margins.
      const matches = (some: readonly number[]): Rational => dot(counts(some), counts(some)).sub(some.length);
      const trace = sum(votes.map((item) => matches(item).div(item.length - 1)));
      const alpha = beyondChance(trace.div(n), matches(all).div(n * (n - 1)));
      const within = sum(votes.map((item) => discord(item).mul(item.length))).div(n);
      const isComplete = votes.every(({ length }) => length === votes[0].length);
      return [
        equal(alpha, within.div(discord(all)).complement(), 'α from coincidences = α from pairs'),
        isComplete
          ? equal(
              alpha.complement(),
              fleissKappa(votes)
                .complement()
                .mul(n - 1)
                .div(n),
              '1 − α = (1 − Fleiss’s)(n − 1)/n',
            )
          : [],
      ];
    },
  }),
]);
