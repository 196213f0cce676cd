// A panel of independent labellers, and the population of their votes.
import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { argmax, indices, sharesOf, sumOf } from '../../numeric/shares.ts';
import { listsOf } from '../kind/samples.ts';

/** A labeller's chance of each vote, for each true class. */
export type Confusions = readonly (readonly number[])[];

export interface Panel {
  readonly prior: readonly number[];
  readonly labellers: readonly Confusions[];
}

/** One row of votes, and how many items have it. */
export interface Pattern {
  readonly votes: readonly number[];
  readonly count: number;
  readonly posterior: readonly number[];
  /** The Bayes label. */
  readonly label: number;
}

export const MOST_PATTERNS = 1024;
const MOST_LABELLERS = 5;
const [LEAST_ITEMS, MOST_ITEMS, ITEMS_A_PATTERN] = [3000, 20_000, 20];
const LEAST_PRIOR = 0.15;
const accuracies = oneOf([0.9, 0.6, 0.8, 0.7, 0.95, 0.65]);

/** `lean` sends most errors to the class that many places on. At 0 they are even. */
function confusionsOf(accuracy: readonly number[], lean: number, classes: number): Confusions {
  return indices(classes).map((k) => {
    const right = accuracy[k % accuracy.length];
    const errors = sharesOf(indices(classes).map((vote) => (vote === k ? 0 : vote === (k + lean) % classes ? 4 : 1)));
    return errors.map((share, vote) => (vote === k ? right : share * (1 - right)));
  });
}

/** A one-coin labeller has one accuracy for all classes, and errs evenly. */
export function panels(classes: number, oneCoin: boolean, least: number): Domain<Panel> {
  const labeller = record({
    accuracy: tuples(accuracies, oneCoin ? 1 : classes),
    lean: oneOf(oneCoin ? [0] : [0, 1, 2]),
  });
  const most = Math.max(least, ...indices(MOST_LABELLERS + 1).filter((size) => classes ** size <= MOST_PATTERNS));
  const rarest = Math.min(LEAST_PRIOR, 0.75 / classes);
  return record({
    shares: tuples(oneOf([1, 3, 100]), classes),
    labellers: listsOf(labeller, least, most, ({ int }) => int(least, most)),
  }).map(({ shares, labellers }) => ({
    prior: sharesOf(shares).map((share) => rarest + (1 - rarest * classes) * share),
    labellers: labellers.map(({ accuracy, lean }) => confusionsOf(accuracy, lean, classes)),
  }));
}

/** P(class, votes) for each class. */
export function jointOf({ prior, labellers }: Panel, votes: readonly number[]): number[] {
  const joint = [...prior];
  for (let j = 0; j < votes.length; j++) for (let k = 0; k < joint.length; k++) joint[k] *= labellers[j][k][votes[j]];
  return joint;
}

export const patternCount = ({ prior, labellers }: Panel): number => prior.length ** labellers.length;

/** Every pattern of votes, in proportion to its chance, to the nearest item. */
export function patternsOf(panel: Panel): Pattern[] {
  const classes = panel.prior.length;
  const size = patternCount(panel);
  const items = Math.min(MOST_ITEMS, Math.max(LEAST_ITEMS, ITEMS_A_PATTERN * size));
  return indices(size).flatMap((index) => {
    const votes = panel.labellers.map((_, j) => Math.floor(index / classes ** j) % classes);
    const joint = jointOf(panel, votes);
    const count = Math.round(items * sumOf(joint));
    return count > 0 ? [{ votes, count, posterior: sharesOf(joint), label: argmax(joint) }] : [];
  });
}
