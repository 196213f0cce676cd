import { describe, expect, test } from 'vitest';
import { links, majorityProbability, sampleCrowd } from '../../asymptotics/index.ts';
import { normal, seeded } from '../../numeric/random.ts';
import { sigmoid } from '../../numeric/sigmoid.ts';
import {
  allLabelsRegression,
  crowdProbabilities,
  logisticRegression,
  majorityLabels,
  majorityVoteRegression,
  repairedMajorityRegression,
  semiparametricRegression,
} from '../index.ts';

const FEATURES = [[1], [2], [-1], [0.5], [3]];
const VOTES = [[1, 0, 1], [1, null, 1, 1, 0], [0, 1], [0], [null]];

const closeTo = (values, digits = 8) => values.map((value) => expect.closeTo(value, digits));

test('all labels is logistic regression with a row for each vote', () => {
  const rows = VOTES.flatMap((row, i) => row.filter((vote) => vote !== null).map((vote) => [FEATURES[i], vote]));
  const flat = logisticRegression(
    rows.map(([x]) => x),
    rows.map(([, vote]) => vote),
    { intercept: true },
  );
  for (const votes of [VOTES, { positives: [2, 3, 1, 0, 0], totals: [3, 4, 2, 1, 0] }]) {
    const { coefficients, intercept } = allLabelsRegression(FEATURES, votes, { intercept: true });
    expect([...coefficients, intercept]).toEqual(closeTo([...flat.coefficients, flat.intercept]));
  }
});

test('a tie is ½, or a fair coin if there is a seed', () => {
  expect(majorityLabels(VOTES)).toEqual([1, 1, 0.5, 0, 0.5]);
  expect(majorityVoteRegression(FEATURES, VOTES).coefficients).toEqual(
    closeTo(logisticRegression(FEATURES.slice(0, 4), [1, 1, 0.5, 0]).coefficients),
  );
  const tosses = majorityLabels(Array(10_000).fill([0, 1]), { tieSeed: 1 });
  expect(new Set(tosses)).toEqual(new Set([0, 1]));
  expect(Math.abs(tosses.filter(Boolean).length - 5000)).toBeLessThan(250);
});

describe('the repair', () => {
  const grid = Array.from({ length: 41 }, (_, i) => [(i - 20) / 8, Math.cos(i)]);
  const truth = grid.map(([a, b]) => sigmoid(0.8 * a - 0.5 * b + 0.3));

  test('recovers one vote’s probabilities from exact majorities of any sizes', () => {
    for (const votes of [1, 11, 1000, grid.map((_, i) => 1 + (i % 8))]) {
      const labels = truth.map((p, i) => majorityProbability(votes[i] ?? votes, p));
      const fit = repairedMajorityRegression(grid, labels, votes, { intercept: true });
      expect(crowdProbabilities(fit, grid)).toEqual(closeTo(truth, 6));
    }
  });

  test('is logistic regression for one vote, even with a far outlier', () => {
    const features = [...Array(4000).fill([1]), [-1], [900]];
    const labels = [...Array(4000).fill(1), 1, 0];
    expect(repairedMajorityRegression(features, labels, 1).coefficients).toEqual(
      closeTo(logisticRegression(features, labels).coefficients),
    );
  });
});

test('the three-step fit finds a link that logistic regression misses, in any units', () => {
  const model = { link: links.lapse, norm: 4 };
  const { features, votes } = sampleCrowd(model, { items: 20_000, labellers: 11, dimension: 2 }, 1);
  const queries = [-2, -1, -0.5, 0, 0.25, 0.75, 2].map((z) => [z, 1]);
  const worst = (probabilities) =>
    Math.max(...probabilities.map((p, i) => Math.abs(p - model.link.probability(4 * queries[i][0]))));
  const fitted = crowdProbabilities(semiparametricRegression(features, votes), queries);
  expect(worst(fitted)).toBeLessThan(0.02);
  expect(worst(crowdProbabilities(allLabelsRegression(features, votes), queries))).toBeGreaterThan(0.06);
  const scaled = (rows) => rows.map((row) => row.map((x) => 1000 * x));
  expect(crowdProbabilities(semiparametricRegression(scaled(features), votes), scaled(queries))).toEqual(
    closeTo(fitted, 6),
  );
});

const LEARNERS = [
  ['all labels', allLabelsRegression],
  ['majority vote', majorityVoteRegression],
  ['the repair', (x, votes, options) => repairedMajorityRegression(x, majorityLabels(votes), votes.totals, options)],
  ['three steps', semiparametricRegression],
];

test.each(LEARNERS)('%s: with an intercept, a feature may start anywhere', (_, learn) => {
  const { features, votes } = sampleCrowd(
    { link: links.logistic, norm: 1 },
    { items: 200, labellers: 3, dimension: 2 },
    1,
  );
  const fitFrom = (start) => {
    const rows = features.map(([a, b]) => [start + a, b]);
    const fit = learn(rows, votes, { intercept: true });
    return { probabilities: crowdProbabilities(fit, rows), errors: fit.standardErrors };
  };
  const [near, far] = [fitFrom(0), fitFrom(1e8)];
  expect(far.probabilities).toEqual(closeTo(near.probabilities, 5));
  expect(far.errors.slice(0, 2)).toEqual(closeTo(near.errors.slice(0, 2), 5));
  expect(far.errors[2] / 1e8).toBeCloseTo(near.errors[0], 5);
});

// Items have 1 to 9 votes, and a shared whim makes the votes on one item dependent, so only a sandwich can be right.
test.each(LEARNERS)('%s: standard errors match the spread over samples', (_, learn) => {
  const random = seeded(1, 'sandwich');
  const fits = Array.from({ length: 300 }, () => {
    const features = Array.from({ length: 500 }, () => [normal(random), normal(random)]);
    const totals = features.map((_, i) => 1 + (i % 9));
    const positives = features.map(([x], i) => {
      const p = sigmoid(1.5 * x + normal(random));
      return Array.from({ length: totals[i] }, random).filter((u) => u < p).length;
    });
    return learn(features, { positives, totals }, { intercept: true });
  });
  const mean = (value) => fits.reduce((sum, fit) => sum + value(fit), 0) / fits.length;
  const parameters = [(fit) => fit.coefficients[0], (fit) => fit.coefficients[1], (fit) => fit.intercept];
  for (const j of learn === semiparametricRegression ? [1, 2] : [0, 1, 2]) {
    const spread = Math.sqrt(mean((fit) => parameters[j](fit) ** 2) - mean(parameters[j]) ** 2);
    // The spread of 300 fits has a relative error of 4%. This allows four of them.
    expect(Math.abs(mean((fit) => fit.standardErrors[j]) / spread - 1)).toBeLessThan(0.165);
  }
});

test('separable majorities and collinear features have no standard errors', () => {
  const votes = [
    [1, 1, 0],
    [0, 0, 1],
  ];
  expect(majorityVoteRegression([[1], [-1]], votes)).toMatchObject({ converged: false, status: 'diverged' });
  expect(repairedMajorityRegression([[1], [-1]], [1, 0], 3)).toMatchObject({ converged: false, status: 'diverged' });
  const collinear = allLabelsRegression(
    [
      [1, 2],
      [-1, -2],
    ],
    votes,
  );
  expect(collinear.converged).toBe(true);
  expect(collinear.standardErrors).toBeUndefined();
});

test('bad votes are refused by name', () => {
  expect(() => allLabelsRegression([[1]], [[1, -1]])).toThrow(/votes\[0\]\[1\] is -1/);
  expect(() => allLabelsRegression([[1]], [1])).toThrow(/votes\[0\] is 1: give a list/);
  expect(() => allLabelsRegression([[1], [2]], [[1]])).toThrow(/votes has length 1, not 2/);
  expect(() => allLabelsRegression([[1]], [[null]])).toThrow(/no votes/);
  expect(() => allLabelsRegression([[1]], { positives: [3], totals: [2] })).toThrow(/more than its 2 votes/);
  expect(() => allLabelsRegression([[1]], { positives: [0.5], totals: [2] })).toThrow(/give a count/);
  expect(() => repairedMajorityRegression([[1]], [1], 0)).toThrow(/votes is 0/);
});
