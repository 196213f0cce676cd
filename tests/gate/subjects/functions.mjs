// Functions that no kind computes, each beside a plain reference, and metrics on lopsided inputs.
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const argmax = (values) => values.indexOf(Math.max(...values));
const count = (list, holds) => list.filter(holds).length;

const topLabelError =
  (binOf) =>
  ({ labels, probabilities }) => {
    const gaps = Array(11).fill(0);
    for (const [i, p] of probabilities.entries())
      gaps[binOf(Math.max(...p))] += Math.max(...p) - (argmax(p) === labels[i]);
    return r.sum(gaps.map(Math.abs)) / labels.length;
  };
const byProduct = topLabelError((p) => Math.min(9, Math.floor(10 * p)));
const byEdges = topLabelError((p) => count([1, 2, 3, 4, 5, 6, 7, 8, 9], (edge) => p >= edge * 0.1));

/** The rows whose confident class is not their label. `best` picks among the classes that pass their thresholds. */
const labelIssues =
  (best) =>
  ({ labels, probabilities }) => {
    const thresholds = probabilities[0].map((_, k) =>
      r.mean(probabilities.filter((__, i) => labels[i] === k).map((p) => p[k])),
    );
    return probabilities.flatMap((p, i) => {
      const passing = p.map((each, k) => (each >= thresholds[k] - 1e-6 ? each : 0));
      return passing.some(Boolean) && best(passing, p) !== labels[i] ? i : [];
    });
  };
const ofAllClasses = (passing, p) => argmax(count(passing, Boolean) > 1 ? p : passing);

const macroF1 =
  (harmonic) =>
  ({ labels, predictions }) =>
    r.mean(
      [...new Set(labels)].map((k) => {
        const hits = count(labels, (y, i) => y === k && predictions[i] === k);
        const [labelled, predicted] = [labels, predictions].map((column) => count(column, (y) => y === k));
        if (!harmonic) return (2 * hits) / (labelled + predicted);
        const [precision, recall] = [hits / predicted, hits / labelled];
        return precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall);
      }),
    );

const matthews = (wrap) => (input) => {
  const { tp, fp, fn, tn } = r.cells(input);
  return wrap(tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn));
};
const short = (input) => {
  if (input.labels.length > 250) throw new RangeError('too many rows');
  return matthews(Number)(input);
};

const kappa =
  (forChance) =>
  ({ votes }) => {
    const both = votes.filter((item) => !item.includes(null));
    const [first, second] = r.transpose(forChance(both, votes)).map((column) => column.filter((vote) => vote !== null));
    const agreeing = r.sum(
      [...new Set(first)].map((k) => count(first, (vote) => vote === k) * count(second, (vote) => vote === k)),
    );
    const chance = agreeing / first.length / second.length;
    return (count(both, ([a, b]) => a === b) / both.length - chance) / (1 - chance);
  };

const [MCC, COHEN] = [
  { metric: 'mcc', timeout: 600 },
  { metric: 'cohen-kappa', missing: true },
];
const tallies = ({ votes }) =>
  votes.map((item) => [...new Set(item)].map((vote) => count(item, (each) => each === vote)));
const seldom = (input) => (input.labels.length > 2 ? Number.NaN : r.auc(input));

export default [
  ...subjects('function', [
    ['edges of bins round either way', { reference: byProduct, classes: 5 }, 'pass', byEdges],
    [
      'a confidence of 1 has its own bin',
      { reference: byProduct },
      'fail edge',
      topLabelError((p) => Math.floor(10 * p)),
    ],
    ['label issues', { reference: labelIssues(argmax) }, 'pass', labelIssues(argmax)],
    [
      'label issues, by the best of all classes',
      { reference: labelIssues(argmax) },
      'fail ordinary',
      labelIssues(ofAllClasses),
    ],
    [
      'ragged lists, with its inputs listed',
      { reference: tallies, inputs: ['votes'], missing: true },
      'pass',
      (input) => tallies(input),
    ],
    [
      'ties count 0',
      { reference: ({ labels, scores }) => r.auc({ labels, scores }) },
      'fail ordinary',
      (input) => r.auc(input, (a, b) => a > b),
    ],
  ]),
  ...subjects('auc', [
    ['a reference that seldom answers', { reference: seldom }, 'fail ordinary', (input) => r.auc(input)],
  ]),
  ...subjects('confusion-metric', [
    ['macro F1 from counts', { metric: 'f1', classes: 3 }, 'pass', macroF1(false)],
    ['macro F1 of a class that is never predicted', { metric: 'f1', classes: 3 }, 'fail ordinary', macroF1(true)],
    ['mcc', { ...MCC, weights: true }, 'pass', matthews(Number)],
    ['mcc by a reference, with no metric', { reference: matthews(Number) }, 'pass', matthews(Number)],
    ['the numerator of mcc wraps', MCC, 'fail ordinary', matthews((value) => value | 0)],
    ['it throws above 250 rows', MCC, 'fail ordinary', short],
  ]),
  ...subjects('agreement', [
    ['Cohen’s κ of the complete items', COHEN, 'pass', kappa((both) => both)],
    ['incomplete items count towards chance', COHEN, 'fail ordinary: towards chance', kappa((_, all) => all)],
  ]),
];
