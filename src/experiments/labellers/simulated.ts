import { type CrowdModel, sampleCrowd } from '../../asymptotics/crowd-model.ts';
import { matchedVariance, voteBound } from '../../asymptotics/efficiency.ts';
import type { FitLimit } from '../../asymptotics/fit-limit.ts';
import { allLabelsLimit, voteLimit } from '../../asymptotics/limits.ts';
import { type LinkName, links } from '../../numeric/links.ts';
import { distances, fitAll } from './fits.ts';
import { type BudgetRow, byEstimator, type Measures, type Progress, rootMeanSquare, summarise } from './summary.ts';

export interface SimulationSettings {
  readonly seed: number;
  readonly link: LinkName;
  readonly norm: number;
  readonly items: number;
  readonly dimension: number;
  readonly labellers: readonly number[];
  readonly trials: number;
}

export interface Simulation extends Omit<SimulationSettings, 'items' | 'labellers'> {
  readonly source: 'simulation';
  /** The size of one trial at the largest m. */
  readonly data: { readonly items: number; readonly labellers: number; readonly votes: number };
  readonly rows: readonly BudgetRow[];
  /** The m at which the sample is too small for the limits to describe majority vote. */
  readonly nearlySeparable: readonly number[];
}

/** The limits apply once this many majorities for each feature fall on the wrong side of the boundary. */
const FLIPS_PER_FEATURE = 10;

/** Fits the estimators to the Gaussian model. Errors are root mean squares, since that is what the theory predicts. */
export function simulateLabellers(settings: SimulationSettings, progress: Progress): Simulation {
  const { items, labellers, ...rest } = settings;
  const { seed, dimension, trials } = settings;
  const model = { link: links[settings.link], norm: settings.norm };
  // The best logistic fit to the votes. It is θ* if the link is logistic.
  const theta = Array<number>(dimension).fill(0).with(0, allLabelsLimit(model, 1).norm);
  const rows = labellers.map((m, index) => {
    const outcomes = Array.from({ length: trials }, (_, trial) => {
      const stream = `${seed}/${m}/${trial}`;
      const { features, votes } = sampleCrowd(model, { items, labellers: m, dimension }, stream);
      const fits = fitAll(features, votes, { tieSeed: stream });
      progress(index * trials + trial + 1, labellers.length * trials);
      return byEstimator((name) => ({ ...distances(fits[name], theta), converged: fits[name].converged }));
    });
    return { ...summarise(m, outcomes, rootMeanSquare), theory: predict(model, m, settings) };
  });
  const most = Math.max(...labellers);
  return {
    source: 'simulation',
    ...rest,
    data: { items, labellers: most, votes: items * most },
    rows,
    nearlySeparable: labellers.filter((m) => items * voteLimit(model, m).flipRate < FLIPS_PER_FEATURE * dimension),
  };
}

function predict(model: CrowdModel, m: number, { link, items, dimension }: SimulationSettings): BudgetRow['theory'] {
  const direction = (variance: number): number => Math.sqrt(((dimension - 1) * variance) / items);
  const allLabels = allLabelsLimit(model, m);
  const logistic = ({ norm, variance, normVariance }: FitLimit): Measures<number> => ({
    normRatio: norm / allLabels.norm,
    calibrationError: Math.hypot(norm - allLabels.norm, Math.sqrt(normVariance / items), norm * direction(variance)),
    directionError: direction(variance),
  });
  // The repair is maximum likelihood, and so attains the bound, only if the labellers are logistic.
  const isLogistic = link === 'logistic' || link === 'scaledLogistic';
  return {
    allLabels: logistic(allLabels),
    vote: logistic(voteLimit(model, m)),
    repaired: isLogistic ? { normRatio: 1, directionError: direction(voteBound(model, m)) } : undefined,
    threeStep: { directionError: direction(matchedVariance(model, m)) },
  };
}
