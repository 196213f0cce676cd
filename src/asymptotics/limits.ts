import { binomialTail, majorityProbability } from '../numeric/majority.ts';
import { findRoot } from '../numeric/root.ts';
import { type CrowdModel, checkModel, kinksOf, MAX_LABELLERS } from './crowd-model.ts';
import { evenFitLimit, type FitLimit, fitLimit } from './fit-limit.ts';

/** A logistic fit to the share of positive votes among m. */
export function allLabelsLimit(model: CrowdModel, m: number): FitLimit {
  checkModel(model, m);
  return evenFitLimit((z) => {
    const wrong = model.link.probability(-model.norm * z);
    return { wrong, variance: (wrong * (1 - wrong)) / m };
  }, kinksOf(model));
}

/** A logistic fit to the majority of m votes. A fair coin breaks ties. */
export function voteLimit(model: CrowdModel, m: number): FitLimit {
  checkModel(model, m);
  return evenFitLimit((z) => {
    const wrong = majorityProbability(m, model.link.probability(-model.norm * z));
    return { wrong, variance: wrong * (1 - wrong) };
  }, kinksOf(model));
}

/** A logistic fit to the label "at least `needed` of m votes are positive". */
export function thresholdLimit(model: CrowdModel, m: number, needed: number): FitLimit {
  checkModel(model, m);
  if (!(Number.isInteger(needed) && needed >= 1 && needed <= m)) {
    throw new RangeError(`the votes needed must be a whole number from 1 to ${m}, not ${needed}`);
  }
  const g = (z: number): number => model.link.probability(model.norm * z);
  // For large m the label jumps where one vote's chance crosses the threshold.
  const excess = (z: number): number => g(z) - (needed - 0.5) / m;
  const jump = excess(-12) < 0 && excess(12) > 0 ? [findRoot(excess, -12, 12)] : [];
  return fitLimit(
    (z) => {
      const wrong = z < 0 ? binomialTail(m, needed, g(z), g(-z)) : binomialTail(m, m - needed + 1, g(-z), g(z));
      return { wrong, variance: wrong * (1 - wrong) };
    },
    [...kinksOf(model), ...jump],
  );
}

/**
 * The odd m from which majority vote has a smaller direction variance than a logistic fit to all labels, or undefined
 * if it has not by a billion labellers. It bisects after the first win on a geometric grid, so it assumes one crossing.
 */
export function crossover(model: CrowdModel): number | undefined {
  const wins = (k: number): boolean => voteLimit(model, 2 * k - 1).variance < allLabelsLimit(model, 2 * k - 1).variance;
  const most = MAX_LABELLERS / 2;
  let [low, high] = [1, 2];
  while (!wins(high)) {
    if (high === most) return undefined;
    [low, high] = [high, Math.min(8 * high, most)];
  }
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (wins(middle)) high = middle;
    else low = middle;
  }
  return 2 * high - 1;
}
