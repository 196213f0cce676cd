// A panel of independent labellers, and the population of their votes.
import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { argmax, indices, sharesOf } from '../../numeric/shares.ts';
import { listsOf } from '../contract/samples.ts';
import type { Vote } from './ballots.ts';

/** A labeller's chance of each vote, for each true class. */
export type Confusions = readonly (readonly number[])[];

export interface Panel {
  readonly prior: readonly number[];
  readonly labellers: readonly Confusions[];
  /** If it is sparse, the groups of labellers, one of which votes on each item. */
  readonly groups?: readonly (readonly number[])[];
}

/** One row of votes, and how many items have it. */
export interface Pattern {
  readonly votes: readonly Vote[];
  readonly count: number;
  readonly posterior: readonly number[];
  /** The Bayes label. */
  readonly label: number;
}

export const MOST_PATTERNS = 1024;
const MOST_LABELLERS = 5;
const [LEAST_ITEMS, MOST_ITEMS, ITEMS_A_PATTERN] = [3000, 20_000, 20];
const LEAST_PRIOR = 0.15;
const ACCURACIES = [0.9, 0.6, 0.8, 0.7, 0.95, 0.65];
/** With more classes than this, EM is slow on nearly every panel of poor labellers who have confusion matrices. */
const FEW_CONFUSED = 4;
const HIGH_ACCURACIES = [0.9, 0.8, 0.95, 0.85];

/** `lean` sends most errors to the class that many places on. At 0 they are even. */
function confusionsOf(accuracy: readonly number[], lean: number, classes: number): Confusions {
  return indices(classes).map((k) => {
    const right = accuracy[k % accuracy.length];
    const errors = sharesOf(indices(classes).map((vote) => (vote === k ? 0 : vote === (k + lean) % classes ? 4 : 1)));
    return errors.map((share, vote) => (vote === k ? right : share * (1 - right)));
  });
}

/** A panel for any number of classes. A list that is too short is filled out: `shares` with 1, and `accuracy` in a cycle. */
export interface PanelPlan {
  readonly shares: readonly number[];
  readonly labellers: readonly { readonly accuracy: readonly number[]; readonly lean?: number }[];
}

export function panelOf({ shares, labellers }: PanelPlan, classes: number): Panel {
  const rarest = Math.min(LEAST_PRIOR, 0.75 / classes);
  const prior = sharesOf(indices(classes).map((k) => shares[k] ?? 1)).map((p) => rarest + (1 - rarest * classes) * p);
  return { prior, labellers: labellers.map(({ accuracy, lean = 0 }) => confusionsOf(accuracy, lean, classes)) };
}

/** A one-coin labeller has one accuracy for all classes, and errs evenly. */
export function panels(classes: number, oneCoin: boolean, least: number): Domain<Panel> {
  const accuracies = oneOf(oneCoin || classes <= FEW_CONFUSED ? ACCURACIES : HIGH_ACCURACIES);
  const labeller = record({
    accuracy: tuples(accuracies, oneCoin ? 1 : classes),
    lean: oneOf(oneCoin ? [0] : [0, 1, 2]),
  });
  const most = Math.max(least, ...indices(MOST_LABELLERS + 1).filter((size) => classes ** size <= MOST_PATTERNS));
  return record({
    shares: tuples(oneOf([1, 3, 100]), classes),
    labellers: listsOf(labeller, least, most, ({ int }) => int(least, most)),
  }).map((plan) => panelOf(plan, classes));
}

/** Writes P(class | votes) into `posterior`, and gives P(votes). */
export function setPosterior(posterior: number[], { prior, labellers }: Panel, votes: readonly Vote[]): number {
  let total = 0;
  for (let k = 0; k < prior.length; k++) {
    let joint = prior[k];
    for (let j = 0; j < votes.length; j++) if (votes[j] !== null) joint *= labellers[j][k][votes[j] as number];
    posterior[k] = joint;
    total += joint;
  }
  for (let k = 0; k < prior.length; k++) posterior[k] /= total;
  return total;
}

/** Every pattern of votes, in proportion to its chance, to the nearest item. */
export function patternsOf(panel: Panel): Pattern[] {
  const classes = panel.prior.length;
  const { groups = [indices(panel.labellers.length)] } = panel;
  const size = classes ** groups[0].length;
  const items = Math.min(MOST_ITEMS, Math.max(LEAST_ITEMS, ITEMS_A_PATTERN * size * groups.length)) / groups.length;
  return groups.flatMap((group) =>
    indices(size).flatMap((index) => {
      const votes = panel.labellers.map((_, j) =>
        group.includes(j) ? Math.floor(index / classes ** group.indexOf(j)) % classes : null,
      );
      const posterior: number[] = [];
      const count = Math.round(items * setPosterior(posterior, panel, votes));
      return count > 0 ? [{ votes, count, posterior, label: argmax(posterior) }] : [];
    }),
  );
}
