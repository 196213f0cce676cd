import { logMajorityProbability, logMajoritySlope } from '../../numeric/majority.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import { badValue, checkCount, checkList, checkOptions, type Features, type Numbers, readLabels } from '../inputs.ts';
import { readLinearProblem, SOLVER_OPTIONS } from '../linear-model.ts';
import { minimiseRisk, type SmoothRisk } from '../newton.ts';
import { type CrowdFit, type CrowdOptions, fitCrowdCentred, withSandwich } from './crowd-fit.ts';
import { readCounts } from './vote-counts.ts';

const MAX_VOTES = 1e6;
/** Beyond this score σ(−|s|) underflows, and ln Pₘ is a straight line to rounding error. */
const STRAIGHT_BEYOND = 500;

/**
 * Maximum likelihood through the vote link Pₘ∘σ, for when only majority labels were kept but it is known how many
 * `votes` stood behind them (one number, or one for each item). It estimates what `allLabelsRegression` does, with
 * more variance. It relies on logistic labellers who are independent given the features.
 */
export function repairedMajorityRegression(
  features: Features,
  labels: Numbers,
  votes: number | Numbers,
  options: CrowdOptions = {},
): CrowdFit {
  checkOptions('repairedMajorityRegression', options, SOLVER_OPTIONS);
  checkList('features', features);
  if (typeof votes === 'number') checkCount('votes', votes);
  const items = features.length;
  const totals = typeof votes === 'number' ? new Float64Array(items).fill(votes) : readCounts('votes', votes, items);
  const tooMany = totals.find((total) => total > MAX_VOTES);
  if (tooMany) throw badValue('votes', tooMany, `the limit is ${MAX_VOTES}`);
  if (totals.every((total) => total === 0)) throw new RangeError('there are no votes');
  return fitCrowdCentred(features, options, (rows) => {
    const problem = readLinearProblem(rows, { ...options, weights: totals.map(Math.sign) });
    const risk = voteLinkRisk(readLabels(labels, items), totals, problem.masses);
    return withSandwich(minimiseRisk(problem, risk, options), problem, risk);
  });
}

/** The log loss of F(s) = Pₘ(σ(s)). It is convex, as F′ ∝ (σ(1 − σ))ᵏ is log-concave, for k = ⌈m/2⌉. */
function voteLinkRisk(labels: Float64Array, totals: Float64Array, masses: Float64Array): SmoothRisk {
  return (scores, slopes, curvatures) => {
    let risk = 0;
    slopes.fill(0);
    curvatures?.fill(0);
    for (let i = 0; i < scores.length; i++) {
      const k = Math.ceil(totals[i] / 2);
      for (let sign = -1; sign <= 1; sign += 2) {
        const mass = masses[i] * (sign > 0 ? labels[i] : 1 - labels[i]);
        const margin = Math.max(sign * scores[i], -STRAIGHT_BEYOND);
        if (mass === 0 || margin > STRAIGHT_BEYOND) continue;
        const [p, q] = [sigmoid(margin), sigmoid(-margin)];
        const logChance = logMajorityProbability(totals[i], p, q);
        const hazard = Math.exp(logMajoritySlope(totals[i], p, q) - logChance);
        risk -= mass * (logChance + k * (sign * scores[i] - margin));
        slopes[i] -= mass * sign * hazard;
        if (curvatures) curvatures[i] += mass * hazard * Math.max(0, hazard - k * (q - p));
      }
    }
    return risk;
  };
}
