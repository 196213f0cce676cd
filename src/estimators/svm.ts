import { fitCentred } from './centring.ts';
import { classMasses } from './class-masses.ts';
import { checkCount, checkOptions, checkPositive, type Features, type Numbers, readLabels } from './inputs.ts';
import {
  type LinearModel,
  type LinearOptions,
  type LinearProblem,
  penaltyOf,
  readLinearProblem,
  SOLVER_OPTIONS,
} from './linear-model.ts';
import { type Factored, factor } from './normal-equations.ts';
import { addScaled, dot } from './vectors.ts';

export interface SvmOptions extends LinearOptions {
  /** The duality gap at which to stop, as a share of the objective. Default 1e-9. */
  readonly tolerance?: number;
  /** Default 200. */
  readonly maxIterations?: number;
}

export interface SvmFit extends LinearModel {
  readonly converged: boolean;
  readonly iterations: number;
  /** The mean hinge loss plus λ‖w‖²/2. */
  readonly objective: number;
  /** No coefficients have an objective lower by more than this. */
  readonly dualityGap: number;
}

/** One hinge term, mass·max(0, 1 − sign·score[row]), for each label that has mass. A soft label gives two. */
interface Terms {
  readonly rows: Int32Array;
  readonly signs: Float64Array;
  readonly masses: Float64Array;
}

/**
 * A point inside the optimality conditions, or a step between two. For each term, margin + loss − 1 = surplus and
 * dual + slack = 1, all four are positive, and at the optimum dual·surplus = slack·loss = 0.
 */
type State = Readonly<Record<'w' | 'loss' | 'surplus' | 'dual' | 'slack', Float64Array>>;
const POSITIVE_PARTS = ['loss', 'surplus', 'dual', 'slack'] as const;

/**
 * Minimises the mean hinge loss plus λ‖w‖²/2 (default λ = 0.01). Mehrotra's interior-point method needs a few dozen
 * steps however small λ is, where coordinate ascent needs about 1/λ passes.
 */
export function linearSvm(features: Features, labels: Numbers, options: SvmOptions = {}): SvmFit {
  checkOptions('linearSvm', options, ['weights', ...SOLVER_OPTIONS]);
  return fitCentred(features, options, (centred) => fitSvm(centred, labels, options));
}

function fitSvm(features: Features, labels: Numbers, options: SvmOptions): SvmFit {
  const { lambda = 0.01, tolerance = 1e-9, maxIterations = 200, intercept = false } = options;
  checkPositive('lambda', lambda);
  checkPositive('tolerance', tolerance);
  checkCount('maxIterations', maxIterations);
  const problem = readLinearProblem(features, { ...options, lambda });
  const observed = readLabels(labels, problem.design.rows);
  if (intercept) classMasses(observed, problem.masses, 'an SVM with an intercept');
  const terms = hingeTerms(observed, problem.masses);
  const filled = (value: number): Float64Array => new Float64Array(terms.rows.length).fill(value);
  const w = new Float64Array(problem.design.columns);
  const state = { w, loss: filled(2), surplus: filled(1), dual: filled(0.5), slack: filled(0.5) };

  let best = { w: w.slice(), objective: 1 };
  let lowerBound = 0;
  for (let iterations = 0; ; iterations++) {
    const objective = primalValue(problem, terms, w);
    if (objective < best.objective) best = { w: w.slice(), objective };
    lowerBound = Math.max(lowerBound, dualValue(problem, terms, state.dual, intercept));
    const dualityGap = Math.max(0, best.objective - lowerBound);
    const converged = dualityGap <= tolerance * best.objective;
    if (converged || iterations === maxIterations || !advance(problem, terms, state)) {
      return { ...problem.toModel(best.w), converged, iterations, objective: best.objective, dualityGap };
    }
  }
}

function hingeTerms(labels: Float64Array, masses: Float64Array): Terms {
  const massOf = (term: number): number => masses[term >> 1] * (term % 2 ? labels[term >> 1] : 1 - labels[term >> 1]);
  const present = Int32Array.from({ length: 2 * labels.length }, (_, term) => term).filter((term) => massOf(term) > 0);
  return {
    rows: present.map((term) => term >> 1),
    signs: Float64Array.from(present, (term) => (term % 2 ? 1 : -1)),
    masses: Float64Array.from(present, massOf),
  };
}

function margins({ design }: LinearProblem, { rows, signs }: Terms, w: Float64Array): Float64Array {
  const scores = design.times(w, new Float64Array(design.rows));
  return signs.map((sign, k) => sign * scores[rows[k]]);
}

/** For each row, the sum of mass·value over its terms. */
function byRow({ design }: LinearProblem, { rows, masses }: Terms, value: (term: number) => number): Float64Array {
  const totals = new Float64Array(design.rows);
  for (let k = 0; k < rows.length; k++) totals[rows[k]] += masses[k] * value(k);
  return totals;
}

function primalValue(problem: LinearProblem, terms: Terms, w: Float64Array): number {
  const losses = margins(problem, terms, w).map((margin) => Math.max(0, 1 - margin));
  return dot(terms.masses, losses) + penaltyOf(problem, w);
}

/** E[a] − ‖E[a·y·x]‖²/(2λ), a lower bound on the objective for any a in [0, 1], if E[a·y] = 0 with an intercept. */
function dualValue(problem: LinearProblem, terms: Terms, dual: Float64Array, intercept: boolean): number {
  const { signs, masses } = terms;
  const [up, down] = [1, -1].map((sign) =>
    dual.reduce((sum, a, k) => (signs[k] === sign ? sum + masses[k] * a : sum), 0),
  );
  const feasible = dual.map((a, k) =>
    Math.min(1, intercept ? (a * Math.min(up, down)) / (signs[k] > 0 ? up : down) : a),
  );
  const pull = problem.design.transposeTimes(byRow(problem, terms, (k) => signs[k] * feasible[k]));
  const w = pull.map((entry, j) => (problem.penalties[j] > 0 ? entry / problem.penalties[j] : 0));
  return dot(masses, feasible) - penaltyOf(problem, w);
}

/** Moves `state` by one predictor-corrector step, unless rounding has left none to take. */
function advance(problem: LinearProblem, terms: Terms, state: State): boolean {
  const { design, penalties } = problem;
  const { signs, masses } = terms;
  const { w, loss, surplus, dual, slack } = state;
  const { stiffness, system } = newtonSystem(problem, terms, state);
  const drift = margins(problem, terms, w).map((margin, k) => margin + loss[k] - 1 - surplus[k]);

  // Newton's step towards dual·surplus = onSurplus and slack·loss = onLoss, reduced to one system in w.
  const towards = (onSurplus: Float64Array, onLoss: Float64Array): State => {
    const need = drift.map((off, k) => onSurplus[k] / dual[k] - surplus[k] - (onLoss[k] / slack[k] - loss[k]) - off);
    const pull = design.transposeTimes(byRow(problem, terms, (k) => signs[k] * (dual[k] + stiffness[k] * need[k])));
    const move = system.solve(pull.map((entry, j) => entry - penalties[j] * w[j]));
    const rise = margins(problem, terms, move).map((gain, k) => stiffness[k] * (need[k] - gain));
    return {
      w: move,
      dual: rise,
      slack: rise.map((change) => -change),
      surplus: rise.map((change, k) => (onSurplus[k] - surplus[k] * change) / dual[k] - surplus[k]),
      loss: rise.map((change, k) => (onLoss[k] + loss[k] * change) / slack[k] - loss[k]),
    };
  };
  const meanProduct = (step: State, t: number): number =>
    masses.reduce(
      (sum, mass, k) =>
        sum +
        (mass / 2) * (dual[k] + t * step.dual[k]) * (surplus[k] + t * step.surplus[k]) +
        (mass / 2) * (slack[k] + t * step.slack[k]) * (loss[k] + t * step.loss[k]),
      0,
    );

  const zeros = new Float64Array(dual.length);
  const guess = towards(zeros, zeros);
  const now = meanProduct(guess, 0);
  const target = now * (meanProduct(guess, Math.min(1, reach(state, guess))) / now) ** 3;
  const step = towards(
    guess.dual.map((change, k) => target - change * guess.surplus[k]),
    guess.slack.map((change, k) => target - change * guess.loss[k]),
  );
  const t = Math.min(1, 0.99 * reach(state, step));
  if (!(now > 1e-100 && t > 1e-10 && step.w.every(Number.isFinite))) return false;
  for (const part of ['w', ...POSITIVE_PARTS] as const) addScaled(state[part], t, step[part], state[part]);
  return true;
}

/**
 * λI + E[stiffness·xxᵀ]. Near the optimum, terms on the margin grow so stiff that λ is lost to rounding beside them.
 * They are then softened, which only damps the step (a proximal term on the duals).
 */
function newtonSystem(
  problem: LinearProblem,
  terms: Terms,
  state: State,
): { stiffness: Float64Array; system: Factored } {
  const { loss, surplus, dual, slack } = state;
  for (let softening = 0; ; softening = Math.max(1e-12, 100 * softening)) {
    const stiffness = dual.map((a, k) => 1 / (loss[k] / slack[k] + surplus[k] / a + softening));
    const system = factor(problem.design.gram(byRow(problem, terms, (k) => stiffness[k])), problem.penalties);
    if (system.rank === problem.design.columns || softening > 1e-3) return { stiffness, system };
  }
}

/** The multiple of `step` at which some positive part of `state` reaches 0. */
function reach(state: State, step: State): number {
  let limit = Number.POSITIVE_INFINITY;
  for (const part of POSITIVE_PARTS) {
    const [values, changes] = [state[part], step[part]];
    for (let k = 0; k < values.length; k++) if (changes[k] < 0) limit = Math.min(limit, -values[k] / changes[k]);
  }
  return limit;
}
