// Confusion metrics of K classes, and majority votes that abstain.
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

/** The cells of each class against the rest. */
function byClass({ labels, predictions, weights = r.ones(labels) }) {
  const cells = [];
  for (const [i, label] of labels.entries()) {
    for (const k of [label, predictions[i]]) cells[k] ??= { tp: 0, fp: 0, fn: 0 };
    cells[label][label === predictions[i] ? 'tp' : 'fn'] += weights[i];
    if (label !== predictions[i]) cells[predictions[i]].fp += weights[i];
  }
  const total = r.sum(weights);
  return cells.map(({ tp, fp, fn }) => ({ tp, fp, fn, tn: total - tp - fp - fn }));
}

const precision = ({ tp, fp }) => tp / (tp + fp);
const recall = ({ tp, fn }) => tp / (tp + fn);
const f1 = ({ tp, fp, fn }) => (2 * tp) / (2 * tp + fp + fn);
const macro = (each) => (input) => r.mean(byClass(input).map(each));
const accuracy = (read) => (input) =>
  r.mean(input.labels.map((label, i) => Number(read(label) === read(input.predictions[i]))));
const of = (metric, more = { maxClasses: 5 }) => ({ metric, ...more });

function f1OfMeans(input) {
  const [p, q] = [macro(precision)(input), macro(recall)(input)];
  return (2 * p * q) / (p + q) || 0;
}

function f1BySupport(input) {
  const cells = byClass(input);
  return r.mean(
    cells.map(f1),
    cells.map(({ tp, fn }) => tp + fn),
  );
}

function counted(item) {
  const counts = new Map();
  for (const vote of item) if (vote !== null) counts.set(vote, (counts.get(vote) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** The leading label if `decisive` accepts its count, that of the next, and the number of votes. */
const voter =
  (decisive, abstain = -1) =>
  ({ votes }) =>
    votes.map(counted).map((counts) => {
      const [[label, most], [, next] = [0, 0]] = counts;
      return decisive(most, next, r.sum(counts.map(([, count]) => count))) ? label : abstain;
    });
const leads = (most, next) => most > next;

export default [
  ...subjects('confusion-metric', [
    ['macro F1', of('f1', { maxClasses: 5, weights: true }), 'pass', macro(f1)],
    ['macro precision of 1,000 classes', of('precision', { classes: 1000 }), 'pass', macro(precision)],
    ['macro FPR', of('fpr', { classes: 3 }), 'pass', macro(({ fp, tn }) => fp / (fp + tn))],
    ['the mean recall', of('balanced-accuracy'), 'pass', macro(recall)],
    ['classes are thresholded at ½', of('accuracy'), 'fail ordinary: thresholded', accuracy((label) => label > 0.5)],
    [
      'predictions are thresholded at ½',
      of('accuracy'),
      'fail ordinary: thresholded',
      ({ labels, predictions }) => r.mean(labels.map((label, i) => Number(label === Number(predictions[i] > 0.5)))),
    ],
    [
      'classes are kept in a byte',
      of('accuracy', { classes: 1000 }),
      'fail ordinary',
      accuracy((label) => label & 255),
    ],
    ['micro F1', of('f1'), 'fail ordinary: micro', accuracy(Number)],
    ['F1 weighted by support', of('f1'), 'fail ordinary: weighted by', f1BySupport],
    ['the F1 of the means', of('f1'), 'fail ordinary: mean precision', f1OfMeans],
    [
      'class 0 is left out',
      of('recall', { classes: 3 }),
      'fail ordinary: class 0',
      (input) => r.mean(byClass(input).slice(1).map(recall)),
    ],
    [
      'two classes are taken as binary',
      of('precision'),
      'fail ordinary',
      (input) => (byClass(input).length === 2 ? precision(byClass(input)[1]) : macro(precision)(input)),
    ],
    ['macro recall for precision', of('precision'), 'fail ordinary: recall', macro(recall)],
  ]),
  ...subjects('majority-vote', [
    ['abstains on a tie', { abstain: -1 }, 'pass', voter(leads)],
    [
      'abstains with K, of 1,000 classes',
      { abstain: 1000, classes: 1000, minLabellers: 3 },
      'pass',
      voter(leads, 1000),
    ],
    ['may abstain, and never does', { abstain: -1 }, 'pass', voter(() => true)],
    ['abstains, and does not say so', {}, 'fail ordinary: declare abstain', voter(leads)],
    [
      'abstains without an outright majority',
      { abstain: -1 },
      'fail ordinary: more than half',
      voter((most, _, all) => 2 * most > all),
    ],
    [
      'missing votes abstain',
      { abstain: -1 },
      'fail ordinary: missing votes count',
      ({ votes }) => voter(leads)({ votes: votes.map((item) => item.map((vote) => vote ?? -1)) }),
    ],
    [
      'labels are kept in a byte',
      { maxClasses: 1000 },
      'fail ordinary',
      (input) => Uint8Array.from(voter(() => true)(input)),
    ],
  ]),
];
