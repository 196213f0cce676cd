import { describe, expect, test } from 'vitest';
import * as estimators from './index.ts';

const { auc, confusion, isotonicRegression, linearScores, linearSvm, logisticRegression, ridge } = estimators;
const column = (...values) => values.map((value) => [value]);
const X = column(1, -2, 3);
const Y = [1, 0, 0];

const LEARNERS = /^(.*nhingedClassifier|leastSquares|ridge|logisticRegression|linearSvm|isotron)$/;

describe.each(Object.entries(estimators).filter(([name]) => LEARNERS.test(name)))('%s', (name, fit) => {
  const intercepts = /^(unhinged|isotron)/.test(name) ? [undefined] : [false, true];
  test.each([
    [column(1, Number.NaN, 3), Y, undefined, 'features[1][0] is NaN'],
    [column(1, 2, 1e200), Y, undefined, 'features[2][0] is 1e+200'],
    [column('1', 2, 3), Y, undefined, 'features[0][0] is the text "1"'],
    [[[1], [1, 2], [3]], Y, undefined, 'features[1] has length 2, not 1'],
    [[1, 2, 3], Y, undefined, 'features[0] is 1: give a list'],
    [[], [], undefined, 'features is empty'],
    [X, [1, 0], undefined, 'labels has length 2, not 3'],
    [X, [1, -1, 1], undefined, 'labels[1] is -1: give 0, 1 or a share between them (recode −1 as 0)'],
    [X, [1, null, 0], undefined, 'labels[1] is null'],
    [X, Y, [1, -1, 1], 'weights[1] is -1'],
    [X, Y, [0, 0, 0], 'every weight is 0'],
  ])('names the fault in %j, %j, %j', (features, labels, weights, message) => {
    for (const intercept of intercepts) expect(() => fit(features, labels, { weights, intercept })).toThrow(message);
  });

  test('treats a weight as repetition, a soft label as two rows, and huge weights as their ratios', () => {
    const [repeated] = fit(column(1, 1, 1, 1, -2, 3), [1, 1, 1, 0, 0, 0]).coefficients;
    for (const unit of [1, 4e307]) {
      const weights = [4, 1, 1, 0].map((weight) => weight * unit);
      expect(fit([...X, [7]], [0.75, 0, 0, 1], { weights }).coefficients[0]).toBeCloseTo(repeated, 7);
    }
  });
});

test.each([
  [() => auc([1, 1], [1, 2]), 'AUC needs both classes, but every label with weight is 1'],
  [() => auc([0, 1], [1, 2], { weights: [1, 0] }), 'every label with weight is 0'],
  [() => auc([0, 1], [1, Number.NaN]), 'scores[1] is NaN'],
  [() => confusion([0, 1], [1]), 'predictions has length 1, not 2'],
  [() => isotonicRegression([1, 2], [0, Number.POSITIVE_INFINITY]), 'y[1] is Infinity'],
  [() => estimators.balancedUnhingedClassifier(X, [1, 1, 1]), 'needs both classes'],
  [() => linearSvm(X, [1, 1, 1], { intercept: true }), 'needs both classes'],
  [() => linearSvm(X, Y, { lambda: 0 }), 'lambda is 0'],
  [() => ridge(X, Y, { lambda: -1 }), 'lambda is -1'],
  [() => ridge([Array(4001).fill(1)], [1]), 'this solver takes 4000'],
  [() => ridge(Array(2 ** 15).fill(Array(2 ** 14)), Y), 'the limit is 268435456'],
  [() => estimators.isotron(X, Y, { iterations: 0.5 }), 'iterations is 0.5'],
  [() => logisticRegression(X, [0, 0, 0], { intercept: true }), 'one class'],
  [() => logisticRegression(X, Y, { correction: 'forward' }), 'needs `noise`'],
  [() => logisticRegression(X, Y, { correction: 'back' }), 'give "backward" or "forward"'],
  [() => logisticRegression(X, Y, { noise: { rhoPlus: 0.7, rhoMinus: 0.3 } }), 'rhoPlus + rhoMinus is 1'],
  [() => logisticRegression(X, Y, { noise: { rhoPlus: 0, rhoMinus: 0.4 }, intercept: true }), 'prior of -0.111'],
  [() => linearScores(ridge(X, Y), [[1, 2]]), 'features[0] has length 2, not 1'],
  [() => linearScores({ coefficients: [Number.NaN], intercept: 0 }, X), 'coefficients[0] is NaN'],
])('%# refuses bad input', (call, message) => {
  expect(call).toThrow(message);
});

describe('options', () => {
  const noise = { rhoPlus: 0.1, rhoMinus: 0.1 };
  const exported = { ...estimators };
  const votes = Y.map((label) => [label]);
  const learners = Object.keys(estimators).filter((name) => LEARNERS.test(name));
  const leading = {
    ...Object.fromEntries(learners.map((name) => [name, [X, Y]])),
    auc: [Y, Y],
    correctedAuc: [Y, Y, noise],
    confusion: [Y, Y],
    isotonicRegression: [Y, Y],
    estimateNoise: [Y],
    correctedProbability: [0.5, noise],
    allLabelsRegression: [X, votes],
    majorityVoteRegression: [X, votes],
    repairedMajorityRegression: [X, Y, 3],
    semiparametricRegression: [X, votes],
    majorityLabels: [votes],
  };

  test('are tried below for every function that has them', () => {
    const optional = Object.keys(estimators).filter((name) => /^[^)]*= \{\}/.test(String(exported[name])));
    expect(optional.sort()).toEqual(Object.keys(leading).sort());
  });

  test.each(Object.entries(leading))('that %s does not have are refused', (name, args) => {
    const call = (options) => () => exported[name](...args, options);
    expect(call({ sampleWeight: [1, 2, 3] })).toThrow(`${name} has no option "sampleWeight": its options are {`);
    for (const bare of [[1, 2, 3], new Float64Array(3), 0.1, null]) expect(call(bare)).toThrow('must be an object');
    expect(call({ sampleWeight: undefined })).not.toThrow();
  });

  test.each([
    ['leastSquares', 'lambda'],
    ['unhingedClassifier', 'intercept'],
    ['linearSvm', 'noise'],
    ['allLabelsRegression', 'weights'],
  ])("of another function are refused too: %s's %s", (name, option) => {
    expect(() => exported[name](...leading[name], { [option]: 1 })).toThrow(`no option "${option}"`);
  });
});
