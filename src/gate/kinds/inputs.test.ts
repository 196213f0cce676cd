// What the docs promise about inputs. A subject may rely on all of it.
import { expect, test } from 'vitest';
import { inputOf } from '../contract/call.ts';
import { readConventions } from '../contract/declared.ts';
import { attemptsOf } from '../run/attempt.ts';
import { KINDS, kindNamed } from './index.ts';

function ordinaryCalls(kind, declared = {}, runs = Math.ceil(kind.runs / 8)) {
  const searches = kind.searches(
    readConventions(kind, { ...kind.starter.conventions, ...declared }, !!kind.starter.reference),
    runs,
  );
  const search = searches.find(({ name }) => name === 'ordinary') ?? searches[0];
  const probes = [...attemptsOf({ ...search, small: 0 }, 1)].map(({ probe }) => probe.calls.map(inputOf));
  expect(probes).toHaveLength(search.cases);
  return probes;
}

const sum = (values) => values.reduce((a, b) => a + b, 0);

test.each(KINDS.map(({ name }) => name))('%s: ordinary inputs are well conditioned, and fit in float32', (name) => {
  const kind = kindNamed(name);
  const declared = {
    precision: 'float32',
    weights: 'weights' in kind.inputs,
    ...(name === 'learner' && { knowsRates: true }),
  };
  for (const { seed: _, ...input } of ordinaryCalls(kind, declared).flat()) {
    const {
      labels,
      logits,
      scores,
      x,
      weights = [],
      transition = [],
      rhoPlus = 0,
      rhoMinus = 0,
      tpr = 1,
      tnr = 1,
    } = input;
    const limit = name === 'auc' || name === 'isotonic' ? 30 : 20;
    const classes =
      logits?.[0].length ??
      input.probabilities?.[0].length ??
      (transition.length || (name === 'function' ? new Set(labels).size : 2));
    expect({
      representable: Object.values(input)
        .flat(2)
        .every((value) => value === null || Math.fround(value) === value),
      inRange: (scores ?? x ?? logits?.flat() ?? []).every((value) => Math.abs(value) <= limit),
      everyClass: !labels || new Set(labels).size === classes,
      positive: weights.every((weight) => weight > 0),
      stochastic: transition.every((row, i) => row[i] >= 0.6 && sum(row) === 1 && Math.min(...row) >= 0),
      invertible: Math.min(1 - rhoPlus - rhoMinus, tpr + tnr - 1) >= 0.2,
    }).toEqual({
      representable: true,
      inRange: true,
      everyClass: true,
      positive: true,
      stochastic: true,
      invertible: true,
    });
  }
});

test('a noisy population is the exact image of the clean one', () => {
  const conventions = { robustTo: 'class-conditional', knowsRates: true, labels: 'pm1' };
  for (const [clean, noisy] of ordinaryCalls(kindNamed('learner'), conventions)) {
    expect([clean.rhoPlus, clean.rhoMinus, noisy.labels.length]).toEqual([0, 0, clean.labels.length]);
    for (const query of clean.queries) {
      const count = ({ features, labels }, y) =>
        labels.filter((label, i) => label === y && `${features[i]}` === `${query}`).length;
      expect(count(noisy, 1)).toBeCloseTo(count(clean, 1) * (1 - noisy.rhoPlus) + count(clean, -1) * noisy.rhoMinus, 9);
    }
  }
});

test('a crowd has 2,000 items, and three labellers whose votes are independent', () => {
  for (const [{ features, votes, queries }] of ordinaryCalls(kindNamed('crowd-learner'))) {
    expect(votes.length).toBeGreaterThanOrEqual(2000);
    const items = votes.filter((_, i) => `${features[i]}` === `${queries[0]}`);
    const share = (value) => sum(items.map(value)) / items.length;
    expect(share(([a, b, c]) => a * b * c)).toBeCloseTo(share(([a]) => a) ** 3, 12);
  }
});

test.each([
  ['noise-injector', {}],
  ['noise-injector', { classes: 20 }],
  ['transition-estimator', {}],
  ['learner', {}],
  ['learner', { weights: true }],
  ['agreement', { metric: 'krippendorff-alpha', minLabellers: 8 }],
  ['majority-vote', { minLabellers: 4 }],
  ['aggregator', { minLabellers: 5 }],
  ['crowd-learner', { minLabellers: 5 }],
])('%s %j gets no input below its least, even in its simplest cases', (name, declared) => {
  const kind = kindNamed(name);
  const conventions = readConventions(kind, { ...kind.starter.conventions, ...declared, minRows: 150 });
  for (const search of kind.searches(conventions, 2).filter(({ larger }) => !larger)) {
    for (const { probe } of attemptsOf({ ...search, cases: 2, small: 1 }, 1)) {
      const { labels, votes } = inputOf(probe.calls[0]);
      expect((labels ?? votes).length).toBeGreaterThanOrEqual(150);
      if (votes) expect(votes[0].length).toBeGreaterThanOrEqual(declared.minLabellers);
    }
  }
});
