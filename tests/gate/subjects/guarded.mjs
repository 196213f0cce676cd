// Code with a declared epsilon, or with an ignored label, in the forms that libraries give it.
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const EPSILON = 1e-7;
const VOID = 255;
const count = (list, holds) => list.filter(holds).length;

/** Macro F1 from precision and recall. If it `leaks`, the predictions of ignored rows count. */
const harmonicF1 =
  (leaks) =>
  ({ labels, predictions }) => {
    const scores = [0, 1, 2].map((k) => {
      const hits = count(labels, (y, i) => y === k && predictions[i] === k);
      const precision = hits / (count(labels, (y, i) => predictions[i] === k && (leaks || y !== VOID)) + EPSILON);
      const recall = hits / (count(labels, (y) => y === k) + EPSILON);
      return (2 * precision * recall) / (precision + recall + EPSILON);
    });
    return r.mean(scores);
  };

const kappa =
  (epsilon) =>
  ({ votes }) => {
    const share = (holds) => count(votes, holds) / votes.length;
    const chance = r.sum([...new Set(votes.flat())].map((k) => share(([a]) => a === k) * share(([, b]) => b === k)));
    return 1 - share(([a, b]) => a !== b) / (1 - chance + epsilon);
  };

const calibration = (divisor) => (input) => {
  const rows = input.labels.flatMap((y, i) => (y === VOID ? [] : { y, p: input.probabilities[i] }));
  const gaps = [...Array(10).keys()].map((bin) => {
    const own = rows.filter(({ p }) => Math.min(9, Math.floor(10 * p)) === bin);
    return (own.length * Math.abs(r.sum(own.map(({ y, p }) => p - y)))) / (own.length + EPSILON);
  });
  return r.sum(gaps) / divisor(rows, input.labels).length;
};

const rescaled = ({ labels, probabilities }) =>
  r.mean(probabilities.map((p, i) => -Math.log((p[labels[i]] + EPSILON) / r.sum(p.map((each) => each + EPSILON)))));

const GUARDED = { epsilon: EPSILON, ignoreLabel: VOID };
const [F1, COHEN] = [{ metric: 'f1', classes: 3, ...GUARDED }, { metric: 'cohen-kappa' }];

export default [
  ...subjects('confusion-metric', [
    ['F1 from guarded precision and recall', F1, 'pass', harmonicF1(false)],
    ['the predictions of ignored rows count', F1, 'fail ordinary', harmonicF1(true)],
  ]),
  ...subjects('agreement', [
    ['a declared epsilon beside 1 − pₑ', { ...COHEN, epsilon: EPSILON }, 'pass', kappa(EPSILON)],
    ['an epsilon that is not declared', COHEN, 'fail ordinary: declare epsilon', kappa(EPSILON)],
    ['a hundred times the declared epsilon', { ...COHEN, epsilon: EPSILON }, 'fail ordinary', kappa(100 * EPSILON)],
  ]),
  ...subjects('calibration-error', [
    ['guarded bins, with ignored rows', GUARDED, 'pass', calibration((counted) => counted)],
    ['ignored rows count in the divisor', GUARDED, 'fail ordinary', calibration((_, all) => all)],
  ]),
  ...subjects('cross-entropy', [
    ['guarded probabilities are scaled to sum to 1', { input: 'probabilities', epsilon: EPSILON }, 'pass', rescaled],
  ]),
  ...subjects('multiclass-loss', [
    [
      'a small q, in logarithms',
      { loss: 'gce', q: 0.01 },
      'pass',
      r.meanOf((y, logits) => -Math.expm1(0.01 * r.logSoftmax(logits)[y]) / 0.01),
    ],
  ]),
];
