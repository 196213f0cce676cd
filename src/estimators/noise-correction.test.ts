import { expect, test } from 'vitest';
import { confusionMetric, correctedAuc, correctedProbability, estimateNoise } from './index.ts';

const noise = { rhoPlus: 0.25, rhoMinus: 0.25 };

test('trimming passes over outliers, and examples without weight never count', () => {
  const noisyEta = [0, ...Array(5).fill(0.25), 0.75, 0.75, 0.75, 1];
  expect(estimateNoise(noisyEta)).toMatchObject({ rhoPlus: 0, rhoMinus: 0 });
  expect(estimateNoise(noisyEta, { trim: 0.09 })).toMatchObject({ rhoPlus: 0, rhoMinus: 0 });
  expect(estimateNoise(noisyEta, { trim: 0.1 })).toEqual({ ...noise, prior: expect.closeTo(0.4, 14) });
  expect(estimateNoise([0, 0.25, 0.75, 1], { weights: [0, 3, 1, 0] })).toEqual({ ...noise, prior: 0.25 });
});

test('a corrected probability leaves [0, 1] unless it is clipped', () => {
  expect([0, 1].map((noisy) => correctedProbability(noisy, noise))).toEqual([-0.5, 1.5]);
  expect([0, 1].map((noisy) => correctedProbability(noisy, noise, { clip: true }))).toEqual([0, 1]);
});

test.each([
  [() => estimateNoise([0.3, 0.3]), 'constant at 0.3'],
  [() => estimateNoise([0, 1], { trim: 0.5 }), 'trim is 0.5'],
  [() => correctedAuc([0, 0, 0, 1], [1, 2, 3, 4], noise), 'imply a class prior of 0.00'],
  [() => confusionMetric({ tp: 0, fp: 0, fn: 1, tn: 1 }, 'precision'), 'there are no positive predictions'],
  [() => confusionMetric({ tp: 1, fp: 0, fn: 1 }, 'f1'), 'tn is undefined'],
  [() => confusionMetric({ tp: 1, fp: 0, fn: 1, tn: 1 }, 'toString'), 'give one of accuracy'],
])('%# says when a correction or metric is undefined', (call, message) => {
  expect(call).toThrow(message);
});
