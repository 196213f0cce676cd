import { sigmoid, softplus } from '../../numeric/sigmoid.ts';
import { checkList, checkOptions, type Features } from '../inputs.ts';
import { readLinearProblem, SOLVER_OPTIONS } from '../linear-model.ts';
import { logisticRegression } from '../logistic.ts';
import { type CrowdFit, type CrowdOptions, fitCrowdCentred, withSandwich } from './crowd-fit.ts';
import { majorityOf, readTally, type Tally, type TieOptions, type Votes } from './vote-counts.ts';

/** Logistic regression in which every vote is an example, so an item weighs as much as it has votes. */
export function allLabelsRegression(features: Features, votes: Votes, options: CrowdOptions = {}): CrowdFit {
  checkOptions('allLabelsRegression', options, SOLVER_OPTIONS);
  const { shares, totals } = tallyFor(features, votes);
  return fitCrowdCentred(features, options, (rows) => fitTargets(rows, shares, totals, options));
}

/**
 * Logistic regression on each item's majority. Items weigh the same, and those without votes nothing.
 * With three or more votes it is overconfident: its probabilities are those of the majority, not of a vote.
 */
export function majorityVoteRegression(
  features: Features,
  votes: Votes,
  options: CrowdOptions & TieOptions = {},
): CrowdFit {
  checkOptions('majorityVoteRegression', options, [...SOLVER_OPTIONS, 'tieSeed']);
  const tally = tallyFor(features, votes);
  const { tieSeed, ...solver } = options;
  const labels = majorityOf(tally, { tieSeed });
  return fitCrowdCentred(features, options, (rows) => fitTargets(rows, labels, tally.totals.map(Math.sign), solver));
}

export function tallyFor(features: Features, votes: Votes): Tally {
  checkList('features', features);
  return readTally(votes, features.length);
}

function fitTargets(features: Features, targets: Float64Array, weights: Float64Array, options: CrowdOptions): CrowdFit {
  const fit = logisticRegression(features, targets, { ...options, weights });
  const problem = readLinearProblem(features, { ...options, weights });
  return withSandwich(fit, problem, (scores, slopes, curvatures) =>
    problem.masses.reduce((risk, mass, i) => {
      const chance = sigmoid(scores[i]);
      slopes[i] = mass * (chance - targets[i]);
      if (curvatures) curvatures[i] = mass * chance * (1 - chance);
      return risk + mass * (softplus(scores[i]) - targets[i] * scores[i]);
    }, 0),
  );
}
