// The kinds for judges and crowds: their right values, their populations, and the error rates of their tests.
import { describe, expect, test } from 'vitest';
import { seeded } from '../../numeric/random.ts';
import { sumOf } from '../../numeric/shares.ts';
import { readCase } from '../../search/cases/read-case.ts';
import { inputOf } from '../contract/call.ts';
import { readConventions } from '../contract/declared.ts';
import { attemptAt, attemptsOf } from '../run/attempt.ts';
import { kindNamed } from './index.ts';

function searchOf(name, declared, searchName = 'ordinary') {
  const kind = kindNamed(name);
  return kind.searches(readConventions(kind, declared), kind.runs).find((each) => each.name === searchName);
}

const probeAt = (search, data) => attemptAt(search, readCase(search.domain.shape, data)).probe;
const expectedAt = (search, data) => JSON.parse(JSON.stringify(probeAt(search, data).expectedOf(0)));
const firstInput = (probe) => inputOf(probe.calls[0]);
const share = (items, holds) => items.filter(holds).length / items.length;
const _ = null;

test.each([
  [
    'krippendorff-alpha',
    [
      [0, 0],
      [0, 1],
    ],
    '0',
  ],
  [
    'fleiss-kappa',
    [
      [0, 0],
      [0, 1],
    ],
    '-1/3',
  ],
  [
    'cohen-kappa',
    [
      [0, 0],
      [0, 1],
      [1, 1],
    ],
    '2/5',
  ],
  // Of 7 pairable votes, 3 are 0 and 4 are 1, and 2 coincidences disagree: 1 − (2/7)/(24/42).
  [
    'krippendorff-alpha',
    [
      [0, 0, _],
      [0, 1, 1],
      [_, 1, 1],
      [0, _, _],
    ],
    '1/2',
  ],
])('%s of %j is %s', (metric, items, expected) => {
  const data = { classes: 2, table: { labellers: items[0].length, items } };
  expect(expectedAt(searchOf('agreement', { metric }), data)).toBe(expected);
});

test('a probability of 1 is in the last bin', () => {
  const rows = [
    { label: 1, probability: 0.95 },
    { label: 0, probability: 1 },
  ];
  expect(expectedAt(searchOf('calibration-error', {}), { rows })).toBeCloseTo(0.475, 14);
});

test.each([1, 10, 15, 1000])('with %i bins, 0 and 1 occur, and no probability is near an inner edge', (bins) => {
  const attempts = [...attemptsOf(searchOf('calibration-error', { bins, precision: 'float32' }), 1)];
  const seen = new Set(attempts.flatMap(({ probe }) => firstInput(probe).probabilities));
  const nearEdge = (p) => Math.round(p * bins) % bins !== 0 && Math.abs(p * bins - Math.round(p * bins)) < 1e-3;
  expect([seen.has(0), seen.has(1), [...seen].filter(nearEdge)]).toEqual([true, true, []]);
});

test.each([
  ['accuracy', [0, 1, 2, 2], '1'],
  ['accuracy', [0, 1, 2, 0], '3/4'],
  ['balanced-accuracy', [0, 1, 2, 0], '5/6'],
  ['f1', [0, 1, 2, 0], '7/9'],
  ['fpr', [0, 1, 2, 0], '1/9'],
])('for the labels (0, 1, 2, 2), %s of the predictions %j is %s', (metric, predictions, expected) => {
  const rows = [0, 1, 2, 2].map((label, i) => ({ label, prediction: predictions[i] }));
  expect(expectedAt(searchOf('confusion-metric', { metric, classes: 3 }), { classes: 3, rows })).toBe(expected);
});

test('a voter may abstain on a tie, and nowhere else', () => {
  const data = {
    classes: 2,
    table: {
      labellers: 3,
      items: [
        [0, 1, _],
        [0, 1, 1],
      ],
    },
  };
  expect(expectedAt(searchOf('majority-vote', { abstain: -1 }), data)).toEqual([[0, 1, -1], [1]]);
});

test.each([
  ['majority-vote', { abstain: 3 }, 'must not be a class'],
  ['agreement', { metric: 'cohen-kappa', minLabellers: 3 }, 'two labellers'],
  ['aggregator', { model: 'one-coin', classes: 11 }, 'up to 10 classes'],
  ['aggregator', { model: 'one-coin', minLabellers: 6 }, 'room for 1024'],
  ['prior-interval', { level: 95 }, 'from 0.5 to 0.999'],
])('%s refuses %j', (kind, declared, words) => {
  expect(() => searchOf(kind, declared)).toThrow(words);
});

test.each(['all', 'some'])(
  'with %s anchors, labels follow their posteriors exactly, and T’s rows are among them',
  (anchors) => {
    for (const { probe } of attemptsOf({ ...searchOf('transition-estimator', { anchors }), cases: 3 }, 1)) {
      const { labels, probabilities } = firstInput(probe);
      const posteriors = [...new Set(probabilities)];
      for (const posterior of posteriors) {
        const own = labels.filter((__, i) => probabilities[i] === posterior);
        expect(posterior.map((__, k) => share(own, (label) => label === k))).toEqual(posterior);
      }
      expect(posteriors).toEqual(expect.arrayContaining(probe.expectedOf(0)));
      expect(posteriors.length > probabilities[0].length).toBe(anchors === 'some');
    }
  },
);

test('100 classes of 480 at the rate 20% must have flips, though no pair of classes expects a whole one', () => {
  const [{ probe }] = attemptsOf(searchOf('noise-injector', { classes: 100 }, 'to-all'), 1);
  const { labels, transition } = firstInput(probe);
  expect((labels.length / 100) * transition[0][1]).toBeLessThan(1);
  expect(probe.judge([labels, labels]).message).toContain('labels were flipped');
});

describe('the test of coverage', () => {
  const search = searchOf('prior-interval', {}, 'few judged');

  /** Whether a subject fails, if each of its intervals holds the rate 0.7 with this chance. */
  function fails(coverage, seed) {
    const random = seeded(seed, coverage);
    for (let [attempt] = attemptsOf(search, seed); ; ) {
      const values = attempt.probe.calls.map(() => (random() < coverage ? [0.6, 0.8] : [0.4, 0.6]));
      if (attempt.probe.judge(values)) return true;
      const sequel = attempt.probe.isDoubtful(values) && search.sequel(attempt.raw);
      if (!sequel) return false;
      attempt = attemptAt(search, sequel);
    }
  }

  test('passes the least coverage that is promised, and fails the greatest that it says it detects', () => {
    const kind = kindNamed('prior-interval');
    const { detectableBias } = kind.power(readConventions(kind, {}), kind.runs);
    const seeds = [...Array(12).keys()];
    expect(seeds.filter((seed) => fails(0.85, seed))).toEqual([]);
    expect(seeds.filter((seed) => !fails(0.95 - detectableBias, seed))).toEqual([]);
  });

  test('draws each count from its binomial law', () => {
    const [{ raw }] = attemptsOf(search, 1);
    const inputs = attemptAt(search, { ...raw, repeats: 1728 }).probe.calls.map(inputOf);
    for (const [name, n, p] of [
      ['positives', 50, 0.66],
      ['truePositives', 500, 0.9],
      ['trueNegatives', 500, 0.9],
    ]) {
      const scores = inputs.map((input) => (input[name] - n * p) / Math.sqrt(n * p * (1 - p)));
      expect(sumOf(scores) / scores.length).toBeCloseTo(0, 1);
      expect(sumOf(scores.map((z) => z * z)) / scores.length).toBeCloseTo(1, 1);
    }
  });
});
