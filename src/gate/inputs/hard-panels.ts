// Most panels are so easy that any method will do. Of these, for every number of classes and labellers, one that is
// fair to EM defeats the majority vote, one defeats EM without the prior, and so on. They were found by a random search.
import { indices } from '../../numeric/shares.ts';
import { type Panel, type PanelPlan, panelOf } from './panels.ts';

/** A panel has as many of its plan's labellers as make no more patterns than this. */
const MOST_PLANNED = 625;
/** One class is as common as it can be. */
const [FIRST, SECOND] = [[1000], [1, 1000]];

const coins = (shares: number[], accuracies: number[]): PanelPlan => ({
  shares,
  labellers: accuracies.map((accuracy) => ({ accuracy: [accuracy] })),
});

const ONE_COIN_PLANS = [
  coins(FIRST, [0.6, 0.7, 0.9, 0.95, 0.9]),
  coins(FIRST, [0.85, 0.9, 0.85, 0.75]),
  coins([3, 1], [0.8, 0.95, 0.65, 0.8, 0.95]),
  coins(FIRST, [0.8, 0.8, 0.83]),
  coins(FIRST, [0.95, 0.95, 0.85, 0.8, 0.9]),
  coins(SECOND, [0.85, 0.95, 0.85]),
  coins(SECOND, [0.75, 0.95, 0.9]),
];

const even = (...accuracy: number[]) => ({ accuracy });
const leaning = (...accuracy: number[]) => ({ accuracy, lean: 1 });

const DAWID_SKENE_PLANS: readonly PanelPlan[] = [
  {
    shares: FIRST,
    labellers: [leaning(0.85, 0.7), even(0.95, 0.8), even(0.9), leaning(0.95, 0.85), leaning(0.95, 0.7)],
  },
  {
    shares: [3, 1],
    labellers: [leaning(0.95, 0.8), even(0.95, 0.8), even(0.85, 0.75), even(0.6, 0.65), leaning(0.95, 0.9)],
  },
  { shares: SECOND, labellers: [even(0.95), even(0.8, 0.95), leaning(0.6, 0.85), leaning(0.75, 0.8)] },
];

/** A plan with fewer than `least` labellers repeats them. */
export function hardPanels(classes: number, oneCoin: boolean, least: number): Panel[] {
  return (oneCoin ? ONE_COIN_PLANS : DAWID_SKENE_PLANS).map(({ shares, labellers }) => {
    const size = Math.max(least, ...indices(labellers.length + 1).filter((each) => classes ** each <= MOST_PLANNED));
    return panelOf({ shares, labellers: indices(size).map((j) => labellers[j % labellers.length]) }, classes);
  });
}

/** Each labeller's accuracy on the even classes, and on the odd ones. */
const pairs = (shares: number[], first: number[], second: number[]): PanelPlan => ({
  shares,
  labellers: first.map((accuracy, j) => even(accuracy, second[j])),
});

/**
 * For two classes and up. On each, EM has every clear label after three rounds, but not after two. Where all labellers
 * lean to one class, EM flattens the prior, so a bound that counts the prior once a vote falls, and stops EM there.
 */
const SPARSE_PLANS = {
  'one-coin': [
    coins([2, 1], [0.95, 0.95, 0.8, 0.55, 0.55, 0.95, 0.95]),
    coins([3, 1], [0.65, 0.6, 0.95, 0.6, 0.7, 0.95, 0.95]),
  ],
  'dawid-skene': [
    pairs([5, 1], Array(7).fill(0.98), [0.5, 0.98, 0.8, 0.85, 0.95, 0.3, 0.7]),
    pairs(FIRST, Array(7).fill(0.98), [0.6, 0.8, 0.3, 0.3, 0.4, 0.8, 0.4]),
    pairs(FIRST, [0.9, 0.95, 0.95, 0.95, 0.9, 0.8, 0.75], [0.7, 0.6, 0.95, 0.8, 0.6, 0.95, 0.95]),
  ],
};
/** Four of seven labellers vote on each item, and any two share two sevenths of the items. */
const GROUPS = indices(7).map((j) => [0, 1, 2, 4].map((step) => (j + step) % 7));

/** None if the classes make too many patterns, or the subject needs more labellers. */
export function sparsePanels(classes: number, model: keyof typeof SPARSE_PLANS, least: number): Panel[] {
  const plan = SPARSE_PLANS[model][classes - 2];
  return plan && least <= GROUPS.length ? [{ ...panelOf(plan, classes), groups: GROUPS }] : [];
}
