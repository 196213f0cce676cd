// Faults that only large inputs show, and correct code that large inputs strain.
import * as r from './reference.mjs';
import { correct, subjects } from './table.mjs';

const f = Math.fround;
/** Whether a larger case follows depends on the time limit, and no verdict here may depend on the machine. */
const patient = { timeout: 600 };

/** The number of ordered pairs, a tie counting ½, and the sizes of the two classes. */
function pairs({ labels, scores }, add = (a, b) => a + b) {
  const counts = new Map(scores.map((score) => [score, [0, 0]]));
  for (const [i, score] of scores.entries()) counts.get(score)[labels[i]]++;
  let [won, negatives] = [0, 0];
  for (const [, [below, above]] of [...counts].sort(([a], [b]) => a - b)) {
    won = add(won, above * (negatives + below / 2));
    negatives += below;
  }
  return { won, negatives, positives: labels.length - negatives };
}

const area =
  (add, multiply = (a, b) => a * b) =>
  (input) => {
    const { won, negatives, positives } = pairs(input, add);
    return won / multiply(negatives, positives);
  };
const slice = (input, from, to) =>
  Object.fromEntries(Object.entries(input).map(([name, column]) => [name, column.slice(from, to)]));
const inBatches = (size, run) => (input) =>
  Array.from({ length: Math.ceil(input.labels.length / size) }, (_, i) => run(slice(input, i * size, (i + 1) * size)));
const hinge = r.marginLoss(r.PHI.hinge);

export default [
  ...correct('auc', [['a float32 running sum', { precision: 'float32', ...patient }, area((a, b) => f(a + b))]]),
  ...correct('margin-loss', [
    [
      'too many arguments for a call',
      { loss: 'hinge', ...patient },
      (input) => {
        if (input.labels.length > 10_000) throw new RangeError('Maximum call stack size exceeded');
        return hinge(input);
      },
    ],
  ]),
  ...subjects('auc', [
    ['the count of pairs overflows 32 bits', patient, 'fail ordinary: overflows 32 bits', area(undefined, Math.imul)],
    ['a sample of 10,000 rows', patient, 'fail ordinary', (input) => area()(slice(input, 0, 10_000))],
  ]),
  ...subjects('cross-entropy', [
    [
      'a mean of means of 256',
      patient,
      'fail ordinary: 256 rows in a batch',
      (input) => r.mean(inBatches(256, r.crossEntropy)(input)),
    ],
    [
      'a mean of means of 4,096 in float32',
      { precision: 'float32', ...patient },
      'fail ordinary: batch means',
      (input) => r.mean(inBatches(4096, r.crossEntropy)(input)),
    ],
  ]),
  ...subjects('margin-loss', [
    [
      'the last short batch is dropped',
      { loss: 'hinge', ...patient },
      'fail ordinary',
      (input) => hinge(slice(input, 0, 1024 * Math.floor(input.labels.length / 1024) || undefined)),
    ],
    [
      'rows are counted in 16 bits',
      { loss: 'hinge', ...patient },
      'fail ordinary',
      (input) => (hinge(input) * input.labels.length) / (input.labels.length % 2 ** 16),
    ],
  ]),
  ...subjects('isotonic', [
    [
      'fitted in pieces of 1,000',
      patient,
      'fail ordinary',
      ({ x, y }) => inBatches(1000, r.isotonic)({ labels: x, x, y }).flat(),
    ],
  ]),
];
