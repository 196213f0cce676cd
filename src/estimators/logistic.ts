import { sigmoid } from '../numeric/sigmoid.ts';
import { fitCentred } from './centring.ts';
import {
  badValue,
  checkOptions,
  type Features,
  type FlipRates,
  type Numbers,
  readKappa,
  readLabels,
} from './inputs.ts';
import { type LinearOptions, readLinearProblem, SOLVER_OPTIONS } from './linear-model.ts';
import { minimiseRisk, type NewtonFit, type NewtonOptions, type SmoothRisk } from './newton.ts';
import { minimiseFromPilot, pilotRows } from './pilot-newton.ts';
import { dot } from './vectors.ts';

export interface LogisticOptions extends LinearOptions, NewtonOptions {
  /** The rates at which the labels were flipped. With them the fit estimates the clean η. */
  readonly noise?: FlipRates;
  /**
   * How to use `noise`. "backward" (the default) minimises the unbiased corrected loss, which is convex but may be
   * unbounded below. "forward" maximises the noisy labels' likelihood, which is bounded but not concave.
   */
  readonly correction?: 'backward' | 'forward';
}

/** Minimises the mean of ln(1 + eˢ) − y·s, plus λ‖w‖²/2 (default λ = 0). σ(score) estimates P(class 1). */
export function logisticRegression(features: Features, labels: Numbers, options: LogisticOptions = {}): NewtonFit {
  checkOptions('logisticRegression', options, ['weights', ...SOLVER_OPTIONS, 'noise', 'correction']);
  return fitCentred(features, options, (centred) => fitLogistic(centred, labels, options));
}

function fitLogistic(features: Features, labels: Numbers, options: LogisticOptions): NewtonFit {
  const { noise = { rhoPlus: 0, rhoMinus: 0 }, correction = 'backward' } = options;
  if (correction !== 'backward' && correction !== 'forward') {
    throw badValue('correction', correction, 'give "backward" or "forward"');
  }
  if (options.correction && !options.noise) throw new RangeError('a correction needs `noise`, the two flip rates');
  const kappa = readKappa(noise);
  const problem = readLinearProblem(features, options);
  const observed = readLabels(labels, problem.design.rows);
  // The loss is affine in the label, so its backward correction is the same loss at the label's unbiased estimate.
  const unbiased = kappa === 1 ? observed : observed.map((label) => (label - noise.rhoMinus) / kappa);
  if (options.intercept) checkBothClasses(dot(problem.masses, unbiased), kappa < 1);
  const forward = correction === 'forward' && kappa < 1;
  const targets = forward ? observed : unbiased;
  const riskOf = forward ? (y: Float64Array, masses: Float64Array) => forwardRisk(y, masses, noise) : logisticRisk;
  const risk = riskOf(targets, problem.masses);

  const rows = pilotRows(problem);
  if (rows) {
    const weights = rows.map((i) => problem.masses[i]);
    const pilot = readLinearProblem(
      rows.map((i) => features[i]),
      { ...options, weights },
    );
    const pilotRisk = riskOf(
      Float64Array.from(rows, (i) => targets[i]),
      pilot.masses,
    );
    const fit = minimiseFromPilot(problem, risk, pilot, pilotRisk, options);
    if (fit) return fit;
  }
  return minimiseRisk(problem, risk, options);
}

/** The intercept has no penalty, so with one class it has no finite optimum. */
function checkBothClasses(prior: number, corrected: boolean): void {
  if (prior > 1e-12 && prior < 1 - 1e-12) return;
  throw new RangeError(
    corrected
      ? `at these flip rates the labels imply a class prior of ${prior.toPrecision(3)}, so the intercept is infinite`
      : 'the labels hold one class, so the intercept is infinite',
  );
}

function logisticRisk(targets: Float64Array, masses: Float64Array): SmoothRisk {
  return (scores, slopes, curvatures) => {
    let risk = 0;
    for (let i = 0; i < scores.length; i++) {
      const score = scores[i];
      // One exponential gives σ(−|s|), σ′(s) and the loss, each without cancellation on the tails.
      const odds = Math.exp(-Math.abs(score));
      const tail = odds / (1 + odds);
      const side = +(score > 0);
      const miss = side - targets[i];
      slopes[i] = masses[i] * (miss + (1 - 2 * side) * tail);
      if (!curvatures) continue;
      curvatures[i] = masses[i] * tail * (1 - tail);
      risk += masses[i] * (miss * score + Math.log1p(odds));
    }
    return risk;
  };
}

/** The log loss of p = κσ(s) + ρ₋, the chance of seeing label 1. */
function forwardRisk(labels: Float64Array, masses: Float64Array, noise: FlipRates): SmoothRisk {
  const kappa = readKappa(noise);
  return (scores, slopes, curvatures) => {
    let risk = 0;
    for (let i = 0; i < scores.length; i++) {
      const [up, down] = [sigmoid(scores[i]), sigmoid(-scores[i])];
      const rise = kappa * up * down;
      let slope = 0;
      let squares = 0;
      for (let sign = -1; sign <= 1; sign += 2) {
        const mass = masses[i] * (sign > 0 ? labels[i] : 1 - labels[i]);
        if (mass === 0) continue;
        const chance = sign > 0 ? kappa * up + noise.rhoMinus : kappa * down + noise.rhoPlus;
        risk -= mass * Math.log(chance);
        slope -= (mass * sign * rise) / chance;
        squares += mass * (rise / chance) ** 2;
      }
      slopes[i] = slope;
      if (curvatures) curvatures[i] = squares + slope * (down - up);
    }
    return risk;
  };
}
