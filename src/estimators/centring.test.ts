import { expect, test } from 'vitest';
import { linearScores, linearSvm, logisticRegression, ridge } from './index.ts';

test.each([ridge, logisticRegression, linearSvm])('with an intercept, %o ignores where a feature starts', (fit) => {
  const scoresFrom = (start) => {
    const features = [-1, 0, 1, 3].map((x) => [start + x, x * x]);
    return linearScores(fit(features, [0.1, 0.6, 0.4, 0.9], { intercept: true }), features);
  };
  expect(scoresFrom(2e9)).toEqual(scoresFrom(0).map((score) => expect.closeTo(score, 5)));
});
