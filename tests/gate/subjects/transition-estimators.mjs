import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const SOME = { anchors: 'some' };
const argmax = (values) => values.reduce((best, value, i) => (value > values[best] ? i : best), 0);
const byRows = (counts) => counts.map((row) => row.map((count) => count / r.sum(row)));
const overColumns = (each) => (input) => r.transpose(input.probabilities).map((column, k) => each(column, k, input));

const anchorPoints = overColumns((column, _, { probabilities }) => probabilities[argmax(column)]);

const percentile = (share) =>
  overColumns((column, _, { probabilities }) => {
    const value = Float64Array.from(column).sort()[Math.ceil(share * (column.length - 1))];
    return probabilities[column.indexOf(value)];
  });

/** Counts of (guessed class, label). `guess` may leave an item out. */
function counts({ labels, probabilities }, guess = argmax) {
  const table = probabilities[0].map((_, __, row) => row.map(() => 0));
  for (const [i, label] of labels.entries()) {
    const guessed = guess(probabilities[i]);
    if (guessed !== undefined) table[guessed][label]++;
  }
  return table;
}

/** An item counts for the likeliest class that reaches its threshold: the mean probability among items so labelled. */
function confidentJoint(input) {
  const thresholds = overColumns((column, k) => r.mean(column.filter((_, i) => input.labels[i] === k)))(input);
  return counts(input, (row) => {
    const confident = row.map((p, k) => (p >= thresholds[k] ? p : 0));
    return confident.some(Boolean) ? argmax(confident) : undefined;
  });
}

const meanWhere = (belongs) =>
  overColumns((_, k, { labels, probabilities }) =>
    r.transpose(probabilities.filter((row, i) => belongs(k, labels[i], row))).map((column) => r.mean(column)),
  );

const changing = (change) => (input) => change(anchorPoints(input));
const entries = (entry) => changing((matrix) => matrix.map((row, i) => row.map((rate, j) => entry(rate, i, j, row))));

export default subjects('transition-estimator', [
  ['anchor points', SOME, 'pass', anchorPoints],
  [
    'anchor points, by columns',
    { ...SOME, transition: 'columns', precision: 'float32' },
    'pass',
    changing(r.transpose),
  ],
  ['anchor points, 100 classes', { ...SOME, classes: 100 }, 'pass', anchorPoints],
  ['the 97th percentile', {}, 'pass', percentile(0.97)],
  ['the confident joint', { maxClasses: 10 }, 'pass', (input) => byRows(confidentJoint(input))],
  ['counts, with one added', {}, 'pass', (input) => byRows(counts(input).map((row) => row.map((count) => count + 1)))],
  ['the mean by predicted class', {}, 'pass', meanWhere((k, _, row) => argmax(row) === k)],
  ['the 97th percentile, among few anchors', SOME, 'warn extreme: percentile', percentile(0.97)],
  [
    'counts are divided along the wrong axis',
    {},
    'fail ordinary: wrong axis',
    (input) => r.transpose(byRows(r.transpose(counts(input)))),
  ],
  ['T transposed', SOME, 'fail ordinary: transposed', changing(r.transpose)],
  [
    'the inverse noise matrix',
    {},
    'fail ordinary: P(true class given the label)',
    (input) => byRows(r.transpose(confidentJoint(input))),
  ],
  [
    'the joint distribution',
    {},
    'fail ordinary: joint',
    (input) => counts(input).map((row) => row.map((count) => count / input.labels.length)),
  ],
  ['the mean by label', {}, 'fail ordinary: with each label', meanWhere((k, label) => label === k)],
  ['counts, where some items are uncertain', SOME, 'fail ordinary: anchor', (input) => byRows(counts(input))],
  [
    'the confident joint, where some items are uncertain',
    SOME,
    'fail ordinary',
    (input) => byRows(confidentJoint(input)),
  ],
  [
    'flips are spread evenly',
    {},
    'fail ordinary: evenly',
    entries((rate, i, j, row) => (i === j ? rate : (1 - row[i]) / (row.length - 1))),
  ],
  ['a second softmax', SOME, 'fail ordinary: softmax', changing((matrix) => matrix.map(r.softmax))],
  ['rates are kept above 0.01', {}, 'fail ordinary', entries((rate) => Math.max(rate, 0.01))],
  ['rounded to two places', {}, 'fail ordinary', entries((rate) => Math.round(100 * rate) / 100)],
]);
