import { describe, expect, test } from 'vitest';
import { normal, seeded } from '../numeric/random.ts';
import { sigmoid } from '../numeric/sigmoid.ts';
import { linearScores, logisticRegression } from './index.ts';
import { dot, norm } from './vectors.ts';

const noise = { rhoPlus: 0.3, rhoMinus: 0.1 };
const column = (...values) => values.map((value) => [value]);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function sample(rows, truth) {
  const random = seeded('logistic', rows);
  const features = Array.from({ length: rows }, () => truth.map(() => normal(random)));
  const eta = features.map((x) => sigmoid(dot(truth, x) + 0.5));
  return { features, eta, labels: eta.map((chance) => (random() < chance ? 1 : 0)) };
}

/** The gradient in the coefficients and the intercept, from the definition. */
function gradient(fit, { features, labels }, lambda) {
  const misses = linearScores(fit, features).map((score, i) => (sigmoid(score) - labels[i]) / labels.length);
  const slopes = fit.coefficients.map(
    (w, j) =>
      lambda * w +
      dot(
        misses,
        features.map((x) => x[j]),
      ),
  );
  return [...slopes, misses.reduce((sum, miss) => sum + miss)];
}

describe.each([60, 9000])('on %i rows', (rows) => {
  const truth = [1, -2, 0.5];
  const data = sample(rows, truth);

  test.each([0, 0.1])('the gradient vanishes at λ = %d, and the intercept has no penalty', (lambda) => {
    const fit = logisticRegression(data.features, data.labels, { lambda, intercept: true });
    expect(fit).toMatchObject({ converged: true, status: 'converged' });
    expect(norm(gradient(fit, data, lambda))).toBeLessThan(2e-10);
  });

  test.each(['backward', 'forward'])('%s correction recovers the clean model from η̄', (correction) => {
    const noisyEta = data.eta.map((eta) => eta * (1 - noise.rhoPlus) + (1 - eta) * noise.rhoMinus);
    const fit = logisticRegression(data.features, noisyEta, { noise, correction, intercept: true });
    expect([...fit.coefficients, fit.intercept]).toEqual(near([...truth, 0.5], 6));
  });

  test("the features' units do not matter", () => {
    const units = [1e-9, 1, 1e12];
    const rescaled = logisticRegression(
      data.features.map((x) => x.map((v, j) => v * units[j])),
      data.labels,
    );
    expect(rescaled.converged).toBe(true);
    expect(rescaled.coefficients.map((w, j) => w * units[j])).toEqual(
      near(logisticRegression(data.features, data.labels).coefficients, 7),
    );
  });

  test('a rare feature that only positives have is reported, however loose the tolerance', () => {
    const rare = data.labels.indexOf(1, 1);
    const features = data.features.map((x, i) => [...x, i === rare ? 1 : 0]);
    expect(logisticRegression(features, data.labels, { tolerance: 1e-2 }).status).toBe('diverged');
  });

  test('a repeated column changes no score', () => {
    const doubled = data.features.map((x) => [...x, x[0]]);
    const fit = logisticRegression(doubled, data.labels);
    expect(fit.converged).toBe(true);
    expect(fit.coefficients[3]).toBeCloseTo(logisticRegression(data.features, data.labels).coefficients[0] / 2, 7);
  });

  test('too few iterations are reported', () => {
    const fit = logisticRegression(data.features, data.labels, { maxIterations: 1 });
    expect(fit).toMatchObject({ converged: false, status: 'iteration-limit', iterations: 1 });
    expect(fit.gradientNorm).toBeGreaterThan(1e-3);
  });
});

test('forward correction maximises the noisy likelihood, which backward correction does not', () => {
  const { features, labels } = sample(200, [0.5]);
  const mild = { rhoPlus: 0.1, rhoMinus: 0.05 };
  const likelihood = (w) =>
    features.reduce((sum, [x], i) => sum + Math.log(Math.abs(1 - labels[i] - 0.85 * sigmoid(w * x) - 0.05)), 0);
  const [forward, backward] = ['forward', 'backward'].map(
    (correction) => logisticRegression(features, labels, { noise: mild, correction }).coefficients[0],
  );
  for (const other of [forward - 1e-5, forward + 1e-5, backward])
    expect(likelihood(other)).toBeLessThan(likelihood(forward));
});

test.each([
  ['separable data', column(-1, 2), [0, 1], {}],
  ['one class', column(1, 2), [1, 1], {}],
  ['an unbounded corrected loss', column(1), [0.9], { noise }],
  ['a likelihood that peaks at infinity', column(1), [0.9], { noise, correction: 'forward' }],
])('%s: the fit diverges in the right direction, and a penalty cures it', (_, features, labels, options) => {
  const fit = logisticRegression(features, labels, options);
  expect(fit).toMatchObject({ converged: false, status: 'diverged' });
  expect(fit.coefficients[0]).toBeGreaterThan(10);
  expect(fit.coefficients[0]).toBeLessThan(1e6);
  expect(logisticRegression(features, labels, { ...options, lambda: 1e-6 }).converged).toBe(true);
});
