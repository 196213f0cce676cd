// Forms of EM. An aggregator gets only populations on which every sound one finds the Bayes labels.
import { argmax, indices, sharesOf, sumOf } from '../../numeric/shares.ts';
import { cast } from './ballots.ts';
import { type Confusions, type Pattern, setPosterior } from './panels.ts';

/** The Bayes label is required where its posterior leads the next by this much. */
export const LEAD = 0.3;
/** Sound methods must find each such label by this much, which leaves room for other starts and other smoothing. */
export const SAFE_LEAD = 0.1;

/** A form of EM. By default it is Dawid and Skene's, from each item's shares of votes. */
export interface EmMethod {
  /** The first and the last round at which it may be stopped. */
  readonly rounds: readonly [number, number];
  /** A labeller's confusions, from the expected counts of each class and vote. */
  readonly fit?: (counts: Confusions) => Confusions;
  readonly prior?: (size: number) => number;
  /** Added to each count. */
  readonly smoothing?: number;
  /** Each item starts with one more vote, shared among all classes, as from a guess that labellers are poor. */
  readonly vague?: boolean;
  /** Each item starts with all its belief in the majority label, which this picks among ties. */
  readonly tieBreak?: (tied: readonly number[]) => number;
}

function startOf(votes: readonly number[], classes: readonly number[], { tieBreak, vague }: EmMethod): number[] {
  const tally = classes.map(() => (vague ? 1 / classes.length : 0));
  for (const vote of votes) tally[vote]++;
  const label = tieBreak?.(votes.filter((vote) => tally[vote] === tally[argmax(tally)]));
  return sharesOf(label === undefined ? tally : classes.map((k) => Number(k === label)));
}

/** Each pattern's belief in each class: at the start, and then after each round. A round overwrites the one before. */
export function* beliefsOf(patterns: readonly Pattern[], em: EmMethod): Generator<readonly number[][]> {
  const { fit = (counts) => counts.map(sharesOf), prior = (size) => size, smoothing = Number.EPSILON } = em;
  const classes = indices(patterns[0].posterior.length);
  const beliefs = patterns.map(({ votes }) => startOf(cast(votes), classes, em));
  const isSparse = patterns.some(({ votes }) => votes[0] === null);
  for (;;) {
    yield beliefs;
    const counts = patterns[0].votes.map(() => classes.map(() => classes.map(() => smoothing)));
    for (let i = 0; i < patterns.length; i++) addVotes(counts, patterns[i], beliefs[i]);
    const unseen = (k: number): number =>
      sumOf(patterns.map(({ votes, count }, i) => (votes[0] === null ? count * beliefs[i][k] : 0)));
    const sizes = counts[0].map((row, k) => sumOf(row) + (isSparse ? unseen(k) : 0));
    const fitted = { prior: sizes.map(prior), labellers: counts.map(fit) };
    for (let i = 0; i < patterns.length; i++) setPosterior(beliefs[i], fitted, patterns[i].votes);
  }
}

function addVotes(counts: number[][][], { votes, count }: Pattern, belief: readonly number[]): void {
  for (let j = 0; j < votes.length; j++) {
    if (votes[j] !== null)
      for (let k = 0; k < belief.length; k++) counts[j][k][votes[j] as number] += count * belief[k];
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

/** Dawid and Skene's EM suits one-coin labellers too, but fits them later. By the late rounds, the start no longer matters. */
function soundMethods(oneCoin: boolean): EmMethod[] {
  const models = oneCoin ? [{ ...ONE_COIN, first: 3 }, { first: 5 }] : [{ first: 3 }];
  return models.flatMap(({ first, ...model }): EmMethod[] => [
    { ...model, rounds: [first, 50] },
    ...TIE_BREAKS.map((tieBreak): EmMethod => ({ ...model, tieBreak, rounds: [first, 10] })),
    { ...model, smoothing: 1, rounds: [first, 20] },
    { ...model, vague: true, rounds: [10, 15] },
  ]);
}

export function leadOf(beliefs: readonly number[], label: number): number {
  let next = 0;
  for (let k = 0; k < beliefs.length; k++) if (k !== label && beliefs[k] > next) next = beliefs[k];
  return beliefs[label] - next;
}

export const isClear = ({ posterior, label }: Pattern): boolean => leadOf(posterior, label) >= LEAD;

/** Whether the method has each clear label at every round at which it may stop, or at which no label has changed. */
function finds(patterns: readonly Pattern[], method: EmMethod, errors?: number[]): boolean {
  const [[first, last], rounds] = [method.rounds, beliefsOf(patterns, method)];
  const clear = indices(patterns.length).filter((i) => isClear(patterns[i]));
  let labels: number[] = [];
  for (let round = 0; round <= last; round++) {
    const [beliefs, before] = [rounds.next().value as number[][], labels];
    labels = round < first ? beliefs.map(argmax) : [];
    const mayStop = labels.every((label, i) => label === before[i]);
    if (mayStop && !clear.every((i) => leadOf(beliefs[i], patterns[i].label) >= SAFE_LEAD)) return false;
    if (mayStop && errors) {
      for (const [i, { posterior }] of patterns.entries())
        errors[i] = Math.max(errors[i] ?? 0, ...posterior.map((p, k) => Math.abs(p - beliefs[i][k])));
    }
  }
  return true;
}

/** Whether EM finds every clear label, however it is started and whenever it is stopped. `errors` gets how far it is ever from each posterior. */
export function isFair(patterns: readonly Pattern[], oneCoin: boolean, errors?: number[]): boolean {
  return soundMethods(oneCoin).every((method) => finds(patterns, method, errors));
}
