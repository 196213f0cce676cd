// Gradients with respect to probabilities. Right formulas differ by a constant in each row.
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const ON = { input: 'probabilities', gradient: true, timeout: 2 };
const float32 = { ...ON, precision: 'float32' };

/** The mean of a row's loss, which gives its value and its gradient. */
const meanOf = (loss) => (input) => {
  const rows = input.probabilities.map((p, i) => loss(p, input.labels[i], input));
  return {
    value: r.mean(rows.map(([value]) => value)),
    gradient: rows.map(([, slopes]) => slopes.map((slope) => slope / rows.length)),
  };
};
const slopes = (p, y, own, others = 0) => p.map((_, k) => (k === y ? own : others));

function checkedMae({ labels, probabilities }) {
  if (probabilities.some((p) => Math.abs(r.sum(p) - 1) > 1e-9)) return Number.POSITIVE_INFINITY;
  return r.mean(probabilities.map((p, i) => 1 - p[labels[i]]));
}

export default [
  ...subjects('cross-entropy', [
    ['the gradient in probabilities', ON, 'pass', meanOf((p, y) => [-Math.log(p[y]), slopes(p, y, -1 / p[y])])],
    [
      'probabilities are scaled to sum to 1 first',
      float32,
      'pass',
      meanOf((p, y) => [-Math.log(p[y] / r.sum(p)), slopes(p, y, Math.fround(1 - 1 / p[y]), 1)]),
    ],
    [
      'the gradient of logits, for probabilities',
      ON,
      'fail ordinary: with respect to the logits',
      meanOf((p, y) => [-Math.log(p[y]), p.map((each, k) => each - Number(k === y))]),
    ],
    [
      'NaN for the other probabilities',
      ON,
      'fail ordinary',
      meanOf((p, y) => [-Math.log(p[y]), slopes(p, y, -1 / p[y], Number.NaN)]),
    ],
  ]),
  ...subjects('multiclass-loss', [
    [
      'the sum of the other probabilities, against a reference',
      { ...ON, reference: checkedMae },
      'pass',
      meanOf((p, y) => [r.sum(p.toSpliced(y, 1)), slopes(p, y, 0, 1)]),
    ],
    [
      'a reversed gradient in probabilities, against a reference',
      { ...ON, reference: checkedMae },
      'fail ordinary',
      meanOf((p, y) => [1 - p[y], slopes(p, y, 1)]),
    ],
    [
      'detached from 1,000 probabilities',
      { ...float32, loss: 'mae', classes: 1000 },
      'fail ordinary: the gradient is 0',
      meanOf((p, y) => [1 - p[y], slopes(p, y, 0)]),
    ],
  ]),
  ...subjects('robust-loss', [
    ['the L1 distance of probabilities', float32, 'pass', meanOf((p, y) => [2 - 2 * p[y], slopes(p, y, -1, 1)])],
    ['half the gradient in probabilities', float32, 'fail ordinary', meanOf((p, y) => [1 - p[y], slopes(p, y, -0.5)])],
  ]),
];
