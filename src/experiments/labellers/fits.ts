import type { CrowdFit } from '../../estimators/crowd/crowd-fit.ts';
import { allLabelsRegression, majorityVoteRegression } from '../../estimators/crowd/logistic-fits.ts';
import { repairedMajorityRegression } from '../../estimators/crowd/repaired-majority.ts';
import { semiparametricRegression } from '../../estimators/crowd/semiparametric.ts';
import { majorityLabels, type TieOptions, type VoteCounts } from '../../estimators/crowd/vote-counts.ts';
import type { Features } from '../../estimators/inputs.ts';
import { norm } from '../../estimators/vectors.ts';
import type { Estimator, Measures } from './summary.ts';

/** Fits every estimator to the same votes. */
export function fitAll(
  features: Features,
  votes: VoteCounts,
  { lambda, tieSeed }: { readonly lambda?: number } & TieOptions,
): Record<Estimator, CrowdFit> {
  return {
    allLabels: allLabelsRegression(features, votes, { lambda }),
    vote: majorityVoteRegression(features, votes, { lambda, tieSeed }),
    repaired: repairedMajorityRegression(features, majorityLabels(votes, { tieSeed }), votes.totals, { lambda }),
    threeStep: semiparametricRegression(features, votes, { lambda }),
  };
}

/** How far a fit is from θ. One with a link of its own has no scale to compare, and θ = 0 has no direction. */
export function distances({ coefficients, link }: CrowdFit, theta: readonly number[]): Measures<number> {
  const [length, wanted] = [norm(coefficients), norm(theta)];
  if (wanted === 0) return {};
  const directionError = norm(coefficients.map((entry, j) => entry / (length || 1) - theta[j] / wanted));
  if (link) return { directionError };
  return {
    normRatio: length / wanted,
    calibrationError: norm(coefficients.map((entry, j) => entry - theta[j])),
    directionError,
  };
}
