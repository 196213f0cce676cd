import { expect, test } from 'vitest';
import { contaminatedSample, flipLabels, marginNoise, transitionLabels } from './index.ts';

const EACH = 10_000;
/** Four groups: class 0 and class 1, at each of two instances. */
const labels = Array.from({ length: 4 * EACH }, (_, i) => i % 2);
const byInstance = (first, second) => labels.map((_, i) => (i % 4 < 2 ? first : second));

/** Five standard deviations: a correct injector fails one of these checks with probability below 1e-4. */
function expectRate(hits, rate) {
  expect(Math.abs(hits - rate * EACH)).toBeLessThanOrEqual(5 * Math.sqrt(EACH * rate * (1 - rate)));
}

test.each([
  ['symmetric', { rho: 0.2 }, [0.2, 0.2, 0.2, 0.2]],
  ['class-conditional', { rhoPlus: 0.3, rhoMinus: 0.1 }, [0.1, 0.3, 0.1, 0.3]],
  ['positive-unlabelled', { rhoPlus: 0.6, rhoMinus: 0 }, [0, 0.6, 0, 0.6]],
  ['instance', { rho: byInstance(0.1, 1) }, [0.1, 0.1, 1, 1]],
  ['instance and label', { rhoPlus: byInstance(0.1, 0.2), rhoMinus: byInstance(0.3, 0.4) }, [0.3, 0.1, 0.4, 0.2]],
  ['margin', marginNoise(byInstance(0, -2 * Math.log(3)), 2), [0.5, 0.5, 0.25, 0.25]],
])('%s noise flips each group at its rate', (name, noise, rates) => {
  const noisy = flipLabels(labels, noise, name);
  for (const [group, rate] of rates.entries()) {
    expectRate(noisy.filter((label, i) => i % 4 === group && label !== labels[i]).length, rate);
  }
});

test('a transition matrix is read by rows', () => {
  const transition = [
    [0.7, 0.3, 0],
    [0, 1, 0],
    [0.1, 0.2, 0.7],
  ];
  for (const [label, row] of transition.entries()) {
    const noisy = transitionLabels(Array(EACH).fill(label), transition, label);
    for (const [seen, rate] of row.entries()) expectRate(noisy.filter((drawn) => drawn === seen).length, rate);
  }
});

test('contamination mixes the classes within each noisy label', () => {
  const clean = Array.from({ length: EACH }, (_, i) => (i % 10 === 0 ? 1 : 0));
  const sample = contaminatedSample(clean, { alpha: 0.1, beta: 0.3, prior: 0.6 }, 1);
  const count = (label, truth) =>
    sample.rows.filter((row, i) => sample.labels[i] === label && clean[row] === truth).length;
  expectRate(count(1, 1), 0.6 * 0.9);
  expectRate(count(1, 0), 0.6 * 0.1);
  expectRate(count(0, 1), 0.4 * 0.3);
  expect(new Set(sample.rows).size).toBeGreaterThan(EACH / 4);
});

test('the seed decides the flips, and a higher rate only adds to them', () => {
  const flips = (rho, seed) => flipLabels(Array(200).fill(0), { rho }, seed);
  expect(flips(0.2, 7)).toEqual(flips(0.2, 7));
  expect(flips(0.2, 7)).not.toEqual(flips(0.2, 8));
  const more = flips(0.4, 7);
  expect(flips(0.2, 7).every((flip, i) => flip <= more[i])).toBe(true);
});

test.each([
  [() => flipLabels([0, 0.5], { rho: 0.1 }, 1), 'labels[1] is 0.5: give a whole number from 0 to 1'],
  [() => flipLabels([0], { rho: 10 }, 1), 'rho is 10'],
  [() => flipLabels([0], { rho: [0, 0] }, 1), 'rho has length 2, not 1'],
  [() => flipLabels([0], { rhoPlus: 0.1 }, 1), 'rhoMinus is undefined'],
  [() => flipLabels([0], { rho: 0, rhoPlus: 0.1 }, 1), 'give either'],
  [() => flipLabels([0], { rho: 0.1 }), 'seed is undefined'],
  [() => transitionLabels([0], [[0.5]], 1), 'the sum of transition[0] is 0.5'],
  [() => transitionLabels([1], [[1]], 1), 'labels[0] is 1'],
  [() => contaminatedSample([1], { alpha: 0, beta: 0, prior: 0.5 }, 1), 'needs both classes'],
  [() => marginNoise([1], 0), 'temperature is 0'],
])('%# refuses bad input', (call, message) => {
  expect(call).toThrow(message);
});
