import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  allLabelsBound,
  allLabelsLimit,
  crossover,
  fitLimit,
  links,
  majorityProbability,
  matchedVariance,
  thresholdLimit,
  voteBound,
  voteLimit,
} from './index.ts';

// Computed independently of this code, and good to 12 digits.
const reference = JSON.parse(readFileSync(new URL('./fixtures/reference.json', import.meta.url), 'utf8'));

const expectClose = (got, wanted, tolerance = 1e-11) =>
  expect(Math.abs(got - wanted), `${got} against ${wanted}`).toBeLessThanOrEqual(tolerance * Math.abs(wanted));

describe.each(reference.models)('$link link, norm $norm', (known) => {
  const model = { link: links[known.link], norm: known.norm };

  test('majority vote', () => {
    for (const [m, norm, variance, normVariance, flipRate, bound] of known.vote) {
      const limit = voteLimit(model, m);
      for (const [key, value] of Object.entries({ norm, variance, normVariance, flipRate })) {
        expectClose(limit[key], value);
      }
      if (bound) expectClose(voteBound(model, m), bound);
    }
  });

  test('all labels', () => {
    const { t, H, floor, noise, radialFloor, radialNoise } = known.allLabels;
    const limit = allLabelsLimit(model, 6);
    expectClose(limit.norm, t);
    expectClose(limit.hessian, H);
    expectClose(limit.variance, floor + noise / 6);
    expectClose(limit.normVariance, radialFloor + radialNoise / 6);
    expectClose(matchedVariance(model, 6), known.matched / 6);
    expectClose(allLabelsBound(model, 6), (known.cramerRao ?? 0) / 6);
  });

  test('crossover', () => {
    if (known.crossover === null) expect(crossover(model)).toBeUndefined();
    else expectClose(crossover(model), known.crossover, 1e-5);
  });
});

test('the threshold rule', () => {
  for (const [norm, m, needed, t, variance] of reference.threshold) {
    const limit = thresholdLimit({ link: links.logistic, norm }, m, needed);
    expectClose(limit.norm, t);
    expectClose(limit.variance, variance);
  }
});

test('the chance of a positive majority', () => {
  for (const [m, p, value] of reference.majority) expectClose(majorityProbability(m, p), value);
});

test('bad input is refused', () => {
  const model = { link: links.logistic, norm: 1 };
  expect(() => voteLimit({ ...model, norm: 0 }, 3)).toThrow(/norm must be a positive number/);
  expect(() => voteLimit({ ...model, link: 'logistic' }, 3)).toThrow(/such as links.logistic/);
  expect(() => allLabelsLimit(model, 2.5)).toThrow(/whole number/);
  expect(() => thresholdLimit(model, 3, 4)).toThrow(/from 1 to 3/);
  expect(() => fitLimit(() => ({ wrong: 0, variance: 0 }))).toThrow(/nearly separable/);
  expect(() => fitLimit(() => ({ wrong: 0.5, variance: 0.25 }))).toThrow(/too little signal/);
});
