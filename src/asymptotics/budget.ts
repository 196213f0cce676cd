import { type LinkName, links } from '../numeric/links.ts';
import { allLabelsLimit, crossover, voteLimit } from './limits.ts';

interface Limit {
  readonly norm: number;
  readonly variance: number;
}

export interface BudgetRow {
  readonly m: number;
  readonly vote: Limit;
  readonly allLabels: Limit;
  /** The vote's norm over the all-labels norm: the factor by which it inflates every log-odds. */
  readonly overconfidence: number;
  /** The items that majority vote needs for each one that all labels need, for the same error of direction. */
  readonly itemsRatio: number;
}

export interface Budget {
  readonly link: LinkName;
  readonly norm: number;
  readonly rows: readonly BudgetRow[];
  /** The m from which majority vote needs fewer items, if that is below a billion. */
  readonly crossover: number | null;
}

/** What it costs to keep only the majority, for each number of labellers. */
export function compareBudgets(link: LinkName, norm: number, labellers: readonly number[]): Budget {
  const model = { link: links[link], norm };
  const rows = labellers.map((m) => {
    const [vote, allLabels] = [voteLimit(model, m), allLabelsLimit(model, m)].map(
      ({ norm, variance }): Limit => ({ norm, variance }),
    );
    const overconfidence = vote.norm / allLabels.norm;
    return { m, vote, allLabels, overconfidence, itemsRatio: vote.variance / allLabels.variance };
  });
  return { link, norm, rows, crossover: crossover(model) ?? null };
}
