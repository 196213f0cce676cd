// Which Bayes labels an aggregator can fairly be asked for: those that EM finds.
import { indices, sharesOf, sumOf } from '../../numeric/shares.ts';
import { type Confusions, jointOf, type Pattern } from './panels.ts';

/** The Bayes label is required where its posterior leads the next by this much. */
export const LEAD = 0.3;
/** Sound methods must find each such label by this much, which leaves room for smoothing and for other starts. */
export const SAFE_LEAD = 0.1;
const ROUNDS = [3, 20] as const;
export const LATE_ROUNDS = [10, 20] as const;
/** Rounding to whole items distorts a rarer pattern too much. */
const LEAST_COUNT = 3;

/** A form of EM. By default it is Dawid and Skene's, from each item's shares of votes. */
export interface EmMethod {
  /** The first and the last round at which it may be stopped. */
  readonly rounds: readonly [number, number];
  /** A labeller's confusions, from the expected counts of each class and vote. */
  readonly fit?: (counts: Confusions) => Confusions;
  readonly prior?: (size: number) => number;
  /** Each item starts with one more vote, shared among all classes, as from a guess that labellers are poor. */
  readonly vague?: boolean;
  /** Each item starts with all its belief in the majority label, which this picks among ties. */
  readonly tieBreak?: (tied: readonly number[]) => number;
}

/** Each pattern's belief in each class: at the start, and then after each round, without end. */
export function* beliefsOf(patterns: readonly Pattern[], em: EmMethod): Generator<number[][]> {
  const { fit = (counts) => counts.map(sharesOf), prior = (size) => size } = em;
  const classes = indices(patterns[0].posterior.length);
  let beliefs = patterns.map(({ votes }) => {
    const tally = classes.map((k) => votes.filter((vote) => vote === k).length);
    const label = em.tieBreak?.(votes.filter((vote) => tally[vote] === Math.max(...tally)));
    if (label !== undefined) return classes.map((k) => Number(k === label));
    return sharesOf(em.vague ? tally.map((count) => count + 1 / classes.length) : tally);
  });
  for (;;) {
    yield beliefs;
    const counts = patterns[0].votes.map(() => classes.map(() => classes.map(() => Number.EPSILON)));
    for (let i = 0; i < patterns.length; i++) {
      const { votes, count } = patterns[i];
      for (let k = 0; k < classes.length; k++) {
        const items = count * beliefs[i][k];
        for (let j = 0; j < votes.length; j++) counts[j][k][votes[j]] += items;
      }
    }
    const fitted = { prior: counts[0].map(sumOf).map(prior), labellers: counts.map(fit) };
    beliefs = patterns.map(({ votes }) => sharesOf(jointOf(fitted, votes)));
  }
}

export const coinFit =
  (others: (classes: number) => number) =>
  (counts: Confusions): Confusions => {
    const accuracy = sumOf(counts.map((row, k) => row[k])) / sumOf(counts.flat());
    return counts.map((row, k) => row.map((_, vote) => (vote === k ? accuracy : (1 - accuracy) / others(row.length))));
  };
export const ONE_COIN = { fit: coinFit((classes) => classes - 1) };

/** As code finds a mode: the least label, the greatest, or the first that was cast. */
const TIE_BREAKS: readonly EmMethod['tieBreak'][] = [
  (tied) => Math.min(...tied),
  (tied) => Math.max(...tied),
  ([first]) => first,
];

/** Dawid and Skene's EM suits one-coin labellers too, but takes longer to fit them. */
function soundMethods(oneCoin: boolean): EmMethod[] {
  const methods = oneCoin ? [{ ...ONE_COIN, rounds: ROUNDS }, { rounds: LATE_ROUNDS }] : [{ rounds: ROUNDS }];
  const started = methods.flatMap((method) => [
    method,
    // By the late rounds, ties at the start no longer matter.
    ...TIE_BREAKS.map((tieBreak) => ({ ...method, tieBreak, rounds: [method.rounds[0], LATE_ROUNDS[0]] as const })),
  ]);
  return [...started, { ...methods[0], vague: true, rounds: LATE_ROUNDS }];
}

export function leadOf(beliefs: readonly number[], label: number): number {
  return beliefs[label] - beliefs.reduce((next, belief, k) => (k === label ? next : Math.max(next, belief)), 0);
}

/** The patterns of these positions whose Bayes label has such a lead, at every round at which the method may stop. */
export function leadingIn(
  patterns: readonly Pattern[],
  among: number[],
  method: EmMethod,
  holds: (lead: number) => boolean,
): number[] {
  const [[first, last], rounds] = [method.rounds, beliefsOf(patterns, method)];
  let left = among;
  for (let round = 0; round <= last && left.length > 0; round++) {
    const beliefs = rounds.next().value;
    if (round >= first) left = left.filter((i) => holds(leadOf(beliefs[i], patterns[i].label)));
  }
  return left;
}

export function clearIn(patterns: readonly Pattern[]): number[] {
  return indices(patterns.length).filter((i) => {
    const { posterior, label, count } = patterns[i];
    return leadOf(posterior, label) >= LEAD && count >= LEAST_COUNT;
  });
}

/** A label is required only if EM finds it, however it is started and whenever it is stopped. */
export function requiredOf(patterns: readonly Pattern[], among: number[], oneCoin: boolean): number[] {
  return soundMethods(oneCoin).reduce(
    (left, method) => leadingIn(patterns, left, method, (lead) => lead >= SAFE_LEAD),
    among,
  );
}
