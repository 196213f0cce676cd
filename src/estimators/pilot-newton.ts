import type { LinearProblem } from './linear-model.ts';
import {
  gradientOf,
  minimiseRisk,
  type NewtonFit,
  type NewtonOptions,
  readNewtonOptions,
  SETTLED_MOVE,
  type SmoothRisk,
  scaledNorm,
} from './newton.ts';
import { type Factored, factor } from './normal-equations.ts';
import { addScaled, dot, largestMagnitude } from './vectors.ts';

/** With m rows for d features a sample's Hessian is off by about √(d/m), so each step gains about one digit. */
const ROWS_PER_FEATURE = 200;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** An evenly spread sample of rows, if there are enough for one to pay. Its uneven stride cannot match a period. */
export function pilotRows({ design, masses }: LinearProblem): number[] | undefined {
  const size = ROWS_PER_FEATURE * Math.max(10, design.columns);
  if (design.rows < 4 * size) return undefined;
  const rows = Array.from({ length: size }, (_, k) =>
    Math.floor(((k + ((k * GOLDEN_RATIO) % 1)) * design.rows) / size),
  );
  return rows.some((i) => masses[i] > 0) ? rows : undefined;
}

/**
 * Newton's method spends nearly all its time on Hessians, and a sample of the rows gives one that is nearly as good.
 * This starts from the sample's optimum and takes quasi-Newton steps on the true gradient, so it ends at the same
 * minimiser. If the sample misleads, as when it misses a rare feature, it gives up and returns nothing.
 */
export function minimiseFromPilot(
  problem: LinearProblem,
  risk: SmoothRisk,
  pilot: LinearProblem,
  pilotRisk: SmoothRisk,
  options: NewtonOptions,
): NewtonFit | undefined {
  const { tolerance, maxIterations } = readNewtonOptions(options);
  const { design, penalties } = problem;
  const start = minimiseRisk(pilot, pilotRisk, { tolerance: 1e-2, maxIterations: 20 });
  if (!start.converged) return undefined;
  const w = Float64Array.from(penalties, (_, j) => start.coefficients[j] ?? start.intercept);
  const [scores, slopes] = [new Float64Array(design.rows), new Float64Array(design.rows)];
  const curvatures = new Float64Array(pilot.design.rows);
  const pilotScores = pilot.design.times(w, new Float64Array(pilot.design.rows));
  pilotRisk(pilotScores, slopes, curvatures);
  const hessian = factor(pilot.design.gram(curvatures), penalties);
  if (hessian.rank < design.columns || hessian.indefinite) return undefined;
  const moments = pilot.design.gram(pilot.masses);

  const secants: Secant[] = [];
  let last: { step: Float64Array; gradient: Float64Array; decrement: number } | undefined;
  for (let iterations = 0; iterations <= maxIterations; iterations++) {
    risk(design.times(w, scores), slopes);
    const gradient = gradientOf(problem, w, slopes);
    const decrement = dot(gradient, hessian.solve(gradient));
    if (last) {
      if (!(decrement < last.decrement / 4)) return undefined;
      secants.push({ step: last.step, change: addScaled(last.gradient, -1, gradient, last.gradient) });
    }
    const step = quasiNewtonStep(gradient, hessian, secants);
    const gradientNorm = scaledNorm(gradient, moments);
    if (gradientNorm <= tolerance && largestMagnitude(pilot.design.times(step, pilotScores)) <= SETTLED_MOVE) {
      return { ...problem.toModel(w), converged: true, status: 'converged', iterations, gradientNorm };
    }
    addScaled(w, -1, step, w);
    last = { step, gradient, decrement };
  }
  return undefined;
}

/** A step taken, and the fall in the gradient along it. */
interface Secant {
  readonly step: Float64Array;
  readonly change: Float64Array;
}

/** H⁻¹·gradient, where H is `hessian` after a BFGS update for each secant. */
function quasiNewtonStep(gradient: Float64Array, hessian: Factored, secants: readonly Secant[]): Float64Array {
  const latest = secants.at(-1);
  if (!latest) return hessian.solve(gradient);
  const { step, change } = latest;
  const curvature = dot(step, change);
  const along = dot(step, gradient) / curvature;
  const rest = quasiNewtonStep(addScaled(gradient, -along, change, gradient.slice()), hessian, secants.slice(0, -1));
  return addScaled(rest, along - dot(change, rest) / curvature, step, rest);
}
