import { expect, test } from 'vitest';
import { normal, seeded } from '../numeric/random.ts';
import { linearScores, linearSvm } from './index.ts';
import { dot } from './vectors.ts';

function objective(model, { features, labels, lambda }) {
  const hinge = (margin) => Math.max(0, 1 - margin);
  const losses = linearScores(model, features).map((s, i) => labels[i] * hinge(s) + (1 - labels[i]) * hinge(-s));
  return (
    losses.reduce((sum, loss) => sum + loss) / labels.length +
    (lambda * dot(model.coefficients, model.coefficients)) / 2
  );
}

/** Small whole numbers make the degenerate problems, with ties and dependent columns, that trouble a solver. */
function problem(random, lambda) {
  const below = (limit) => Math.floor(random() * limit);
  const [rows, columns, whole] = [2 + below(10), 1 + below(4), random() < 0.5];
  const features = Array.from({ length: rows }, () =>
    Array.from({ length: columns }, () => (whole ? below(5) - 2 : normal(random))),
  );
  const labels = features.map((_, i) => (i < 2 ? i : below(5) / 4));
  return { features, labels, lambda, intercept: random() < 0.5 };
}

const solve = ({ features, labels, ...options }) => linearSvm(features, labels, options);

test.each([10, 0.01, 1e-8, 1e-16])('converges at λ = %d, and no nearby model is better', (lambda) => {
  const random = seeded('svm', lambda);
  for (let trial = 0; trial < 50; trial++) {
    const task = problem(random, lambda);
    const fit = solve(task);
    expect(fit.converged, JSON.stringify(task)).toBe(true);
    expect(fit.objective).toBeCloseTo(objective(fit, task), 12);
    for (const size of [1e-4, 1e-3, 1e-2, 0.1]) {
      const nudge = (value) => value + size * normal(random);
      const other = { coefficients: fit.coefficients.map(nudge), intercept: task.intercept ? nudge(fit.intercept) : 0 };
      expect(objective(other, task)).toBeGreaterThanOrEqual(fit.objective - fit.dualityGap - 1e-14);
    }
  }
});

test('a fit that was cut short says so, and its gap still bounds its distance from the optimum', () => {
  const random = seeded('svm', 'short');
  for (let trial = 0; trial < 50; trial++) {
    const task = problem(random, 0.1);
    const early = solve({ ...task, maxIterations: 2 });
    expect(early).toMatchObject({ converged: false, iterations: 2 });
    const excess = early.objective - solve(task).objective;
    expect(excess).toBeLessThanOrEqual(early.dualityGap + 1e-14);
  }
});

test('finds the widest margin between separable classes', () => {
  const fit = linearSvm([[3], [5], [9]], [0, 1, 1], { lambda: 1e-6, intercept: true });
  expect(fit.coefficients[0]).toBeCloseTo(1, 7);
  expect(fit.intercept).toBeCloseTo(-4, 7);
});
