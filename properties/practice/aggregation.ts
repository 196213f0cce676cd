// Finding an item's class from several labellers. Labeller j votes v for the class k with the chance Tⱼ[k][v].
import {
  type Claim,
  claim,
  type Domain,
  dot,
  equal,
  family,
  fractions,
  greatest,
  lists,
  type Matrix,
  ONE,
  oneOf,
  probabilities,
  type Rational,
  rational,
  record,
  sameSet,
  sum,
  topic,
  transitionMatrices,
  transpose,
  tuples,
  uniformTransition,
  type Vector,
  ZERO,
} from 'noisecheck';
import { labelMean, spread } from '../menon/notation.ts';
import { allLists } from '../orderings.ts';
import { certain, forEachK, modes, normalised, positiveSimplex } from './classes.ts';

/** A labeller who is right with the chance `accuracy`, and otherwise picks any other class alike. */
interface Ballot {
  readonly accuracy: Rational;
  readonly vote: number | null;
}

interface Panel {
  readonly prior: Vector;
  readonly labellers: readonly Matrix[];
}

const inside = fractions({ above: 0, below: 1 });
const times = (values: Vector): Rational => values.reduce((a, b) => a.mul(b), ONE);

/** P(class | votes), by Bayes' rule after each vote in turn. A missing vote says nothing. */
const posterior = (prior: Vector, ballots: readonly Ballot[]): Vector =>
  ballots.reduce((belief, { accuracy, vote }) => {
    const T = uniformTransition(prior.length, accuracy.complement());
    return vote === null ? belief : normalised(belief.map((share, k) => share.mul(T[k][vote])));
  }, prior);

const items = (prior: (classes: number) => Domain<Vector>, accuracy: Domain<Rational>) =>
  forEachK((K) => {
    const ballot = record({ accuracy, vote: oneOf([...Array(K).keys(), null]) });
    return record({ prior: prior(K), ballots: lists(ballot, { max: 12, unordered: true }) });
  });

const equalShares = (classes: number): Domain<Vector> => tuples(oneOf([rational(1, classes)]), classes);
const areEqual = (values: Vector): boolean => values.every((value) => value.eq(values[0]));

/** Labellers who are alike all take the first one's accuracy. */
const alikeItems = (prior: (classes: number) => Domain<Vector>) =>
  items(prior, inside).map(({ prior, ballots }) => ({
    prior,
    ballots: ballots.map(({ vote }) => ({ accuracy: ballots[0].accuracy, vote })),
  }));

const panels = (size: number, rows: (classes: number) => Domain<Matrix> = transitionMatrices): Domain<Panel> =>
  family('classes', [2, 3], (K) => record({ prior: positiveSimplex(K), labellers: tuples(rows(K), size) }));

const patternsOf = ({ prior, labellers }: Panel): number[][] => allLists([...prior.keys()], labellers.length);

/** πₖ·Πⱼ Tⱼ[k][vⱼ] for each class k. If the votes are independent given the class, it is P(k, votes). */
const scoresFor = ({ prior, labellers }: Panel, votes: readonly number[]): Vector =>
  prior.map((share, k) => share.mul(times(labellers.map((T, j) => T[k][votes[j]]))));

const lawOfVotes = (panel: Panel): Vector => patternsOf(panel).map((votes) => sum(scoresFor(panel, votes)));

export const aggregation: Claim[] = topic('aggregation', [
  claim({
    id: 'plurality-vote',
    statement: 'the likeliest classes of an item = its most frequent votes',
    forAll: { item: alikeItems(equalShares) },
    assuming: {
      'labellers are alike': {
        holds: ({ item }) => areEqual(item.ballots.map(({ accuracy }) => accuracy)),
        without: { item: items(equalShares, inside) },
      },
      'they beat chance': ({ item: { prior, ballots } }) =>
        ballots.every(({ accuracy }) => accuracy.mul(prior.length).gt(1)),
      'classes are equally likely': {
        holds: ({ item }) => areEqual(item.prior),
        without: { item: alikeItems(positiveSimplex) },
      },
    },
    nonTrivial: ({ item }) => new Set(item.ballots.map(({ vote }) => vote)).size > 1,
    check: ({ item: { prior, ballots } }) =>
      sameSet(
        modes(posterior(prior, ballots)),
        modes(prior.map((_, k) => rational(ballots.filter(({ vote }) => vote === k).length))),
      ),
    runs: 300,
  }),

  claim({
    id: 'one-coin-bayes',
    statement:
      'for one-coin labellers, P(k | votes) is proportional to πₖ times a(K − 1)/(1 − a) for each labeller who votes k',
    remark: 'so the Bayes label is a majority, weighted by log-odds',
    forAll: { item: items(positiveSimplex, inside) },
    check: ({ item: { prior, ballots } }) => {
      const odds = ({ accuracy }: Ballot): Rational => accuracy.mul(prior.length - 1).div(accuracy.complement());
      const weighted = prior.map((share, k) => share.mul(times(ballots.filter(({ vote }) => vote === k).map(odds))));
      return equal(posterior(prior, ballots), normalised(weighted), 'posterior = the weighted vote');
    },
    runs: 300,
  }),

  claim({
    id: 'dawid-skene-bayes',
    statement: 'choosing the class k with the greatest πₖ·Πⱼ Tⱼ[k][vⱼ] is right as often as any rule can be',
    remark: 'with the chance `copying`, the second labeller repeats the first; the rule knows how each votes alone',
    forAll: { panel: panels(3), copying: oneOf([ZERO]) },
    assuming: {
      'votes are independent given the class': {
        holds: ({ copying }) => copying.eq(0),
        without: { copying: probabilities },
      },
    },
    check: ({ panel, copying }) => {
      const [
        {
          prior,
          labellers: [first, second, third],
        },
        patterns,
      ] = [panel, patternsOf(panel)];
      const joint = patterns.map(([a, b, c]) =>
        prior.map((share, k) =>
          times([share, first[k][a], second[k][b].mul(copying.complement()).add(a === b ? copying : 0), third[k][c]]),
        ),
      );
      const confusionOf = (j: number): Matrix =>
        prior.map((share, k) =>
          prior.map((_, v) => sum(joint.filter((_, at) => patterns[at][j] === v).map((row) => row[k])).div(share)),
        );
      const known = { prior, labellers: [0, 1, 2].map(confusionOf) };
      const right = patterns.map((votes, at) => joint[at][modes(scoresFor(known, votes))[0]]);
      return equal(sum(right), sum(joint.map(greatest)), 'accuracy of the rule = the best accuracy');
    },
    runs: 200,
  }),

  claim({
    id: 'dawid-skene-two-labellers',
    statement:
      'two labellers do not identify the model: their votes have the same law as if the first were perfect, and as if the second were',
    forAll: { panel: panels(2, (K) => transitionMatrices(K, { dominant: true })) },
    construct: ({ panel }): Panel[] => {
      const { prior } = panel;
      const perfect = prior.map((_, k) => certain(k, prior.length));
      const table = prior.map((_, a) => prior.map((_, b) => sum(scoresFor(panel, [a, b]))));
      return [
        { prior: table.map(sum), labellers: [perfect, table.map(normalised)] },
        { prior: transpose(table).map(sum), labellers: [transpose(table).map(normalised), perfect] },
      ];
    },
    nonTrivial: ({ panel }) => panel.labellers.every((T) => T[0][0].lt(1)),
    check: ({ panel }, twins) =>
      twins.map((twin, trusted) => [
        equal(lawOfVotes(twin), lawOfVotes(panel), 'the twin’s law of votes = the law of votes'),
        patternsOf(twin).map((votes) =>
          equal(
            scoresFor(twin, votes)[votes[trusted]],
            sum(scoresFor(twin, votes)),
            'P(the trusted vote is right, votes) = P(votes)',
          ),
        ),
      ]),
    runs: 200,
  }),

  claim({
    id: 'dawid-skene-three-labellers',
    statement:
      'for two classes, votes have the covariances π(1 − π)κᵢκⱼ and the third central moment π(1 − π)(1 − 2π)κ₁κ₂κ₃',
    remark: 'so three labellers who beat chance identify π and all their rates',
    forAll: { prior: inside, labellers: tuples(transitionMatrices(2), 3) },
    check: ({ prior, labellers }) => {
      const panel = { prior: [prior.complement(), prior], labellers };
      const [patterns, law] = [patternsOf(panel), lawOfVotes(panel)];
      const means = labellers.map((_, j) =>
        dot(
          law,
          patterns.map((votes) => rational(votes[j])),
        ),
      );
      const moment = (of: readonly number[]): Rational =>
        dot(
          law,
          patterns.map((votes) => times(of.map((j) => means[j].neg().add(votes[j])))),
        );
      const predicted = (of: readonly number[]): Rational =>
        spread(prior).mul(times(of.map((j) => labellers[j][1][1].sub(labellers[j][0][1]))));
      const couples = [
        [0, 1],
        [0, 2],
        [1, 2],
      ];
      return [
        equal(couples.map(moment), couples.map(predicted), 'covariances = π(1 − π)κᵢκⱼ'),
        equal(
          moment([0, 1, 2]),
          predicted([0, 1, 2]).mul(labelMean(prior).neg()),
          'third moment = π(1 − π)(1 − 2π)κ₁κ₂κ₃',
        ),
      ];
    },
    runs: 300,
  }),
]);
