import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const { PHI, meanOf, marginLoss, correctedLoss, crossEntropy, backwardLoss, forwardLoss, softmax } = r;
const hinge = marginLoss(PHI.hinge);
const transposed = (run) => (input) => run({ ...input, transition: r.transpose(input.transition) });
const onProbability = (loss) => meanOf((label, logits) => loss(softmax(logits)[label]));

export default [
  ...subjects('margin-loss', [
    [
      'the ±1 formula on 0/1 labels',
      { loss: 'hinge' },
      'fail ordinary: declare labels: "pm1"',
      meanOf((y, v) => PHI.hinge(y * v)),
    ],
    [
      'a lone class is negative',
      { loss: 'hinge' },
      'fail edge: lone class',
      (input) => hinge(new Set(input.labels).size > 1 ? input : { ...input, labels: input.labels.map(() => 0) }),
    ],
    ['overflow', { loss: 'logistic' }, 'warn extreme: overflows', marginLoss((z) => Math.log(1 + Math.exp(-z)))],
    [
      'a sum',
      { loss: 'square' },
      'fail ordinary: a sum',
      (input) => marginLoss(PHI.square)(input) * input.labels.length,
    ],
    [
      'a zero score is wrong',
      { loss: 'zero-one' },
      'fail ordinary: counts as wrong',
      marginLoss((z) => Number(z <= 0)),
    ],
    ['the other ramp', { loss: 'ramp' }, 'fail ordinary: min(1, hinge)', marginLoss((z) => Math.min(1, PHI.hinge(z)))],
    [
      'divided by the rows',
      { loss: 'hinge', weights: true },
      'fail ordinary: number of rows',
      (input) => (hinge(input) * r.sum(input.weights)) / input.labels.length,
    ],
    [
      'a mean of batch means',
      { loss: 'unhinged' },
      'fail ordinary',
      ({ labels, scores }) => {
        const starts = [...labels.keys()].filter((i) => i % 32 === 0);
        const batch = (i) => ({ labels: labels.slice(i, i + 32), scores: scores.slice(i, i + 32) });
        return r.mean(starts.map((i) => marginLoss(PHI.unhinged)(batch(i))));
      },
    ],
    [
      'the total weight is at least 1',
      { loss: 'hinge', weights: true },
      'fail ordinary',
      (input) => hinge(input) * Math.min(1, r.sum(input.weights)),
    ],
    [
      'refuses one class',
      { loss: 'hinge' },
      'warn edge',
      (input) => {
        if (new Set(input.labels).size < 2) throw new RangeError('two classes are needed');
        return hinge(input);
      },
    ],
  ]),
  ...subjects('corrected-loss', [
    [
      'swapped rates',
      { loss: 'logistic' },
      'fail ordinary: swapped',
      (input) => correctedLoss(PHI.logistic)({ ...input, rhoPlus: input.rhoMinus, rhoMinus: input.rhoPlus }),
    ],
    [
      'the matrix as printed',
      { loss: 'hinge', labels: 'pm1' },
      'fail ordinary: transposed',
      meanOf((y, v, { rhoPlus, rhoMinus }) => {
        const other = y > 0 ? rhoMinus : rhoPlus;
        return ((1 - other) * PHI.hinge(y * v) - other * PHI.hinge(-y * v)) / (1 - rhoPlus - rhoMinus);
      }),
    ],
    [
      'no denominator',
      { loss: 'square' },
      'fail ordinary: division',
      (input) => correctedLoss(PHI.square)(input) * (1 - input.rhoPlus - input.rhoMinus),
    ],
    [
      'negative losses are clipped',
      { loss: 'ramp' },
      'fail ordinary',
      meanOf((y, v, rates) => Math.max(0, r.correctedRow(PHI.ramp, y, v, rates))),
    ],
    [
      'an epsilon in the denominator',
      { loss: 'hinge' },
      'fail ordinary: epsilon',
      (input) => {
        const kappa = 1 - input.rhoPlus - input.rhoMinus;
        return (correctedLoss(PHI.hinge)(input) * kappa) / (kappa + 1e-7);
      },
    ],
    [
      'rates are capped at ½',
      { loss: 'unhinged' },
      'fail ordinary',
      (input) => correctedLoss(PHI.unhinged)({ ...input, rhoPlus: Math.min(0.5, input.rhoPlus) }),
    ],
  ]),
  ...subjects('cross-entropy', [
    [
      'softmax twice',
      {},
      'fail ordinary: twice',
      (input) => crossEntropy({ ...input, logits: input.logits.map(softmax) }),
    ],
    [
      'one against the rest',
      {},
      'fail ordinary',
      meanOf((label, logits) => PHI.logistic(logits[label] - Math.max(...logits.filter((_, k) => k !== label)))),
    ],
    ['base 2', {}, 'fail ordinary: base 2', onProbability((p) => -Math.log2(p))],
    ['clipped at 1e-7', {}, 'fail ordinary: declare epsilon: 1e-7', onProbability((p) => -Math.log(Math.max(p, 1e-7)))],
    [
      'clipped at 1e-3',
      {},
      'fail ordinary: declare epsilon: 0.001',
      onProbability((p) => -Math.log(Math.max(p, 1e-3))),
    ],
    [
      'K is read from the labels',
      {},
      'fail edge',
      (input) =>
        crossEntropy({ ...input, logits: input.logits.map((row) => row.slice(0, Math.max(...input.labels) + 1)) }),
    ],
    [
      'smoothed in the fourth decimal',
      { precision: 'float32' },
      'fail ordinary',
      meanOf((label, logits) => -0.9998 * r.logSoftmax(logits)[label] - 0.0002 * r.mean(r.logSoftmax(logits))),
    ],
  ]),
  ...subjects('backward-loss', [
    ['T transposed', {}, 'fail ordinary: transposed', transposed(backwardLoss)],
    ['rows where columns are declared', { transition: 'columns' }, 'fail ordinary: transposed', backwardLoss],
    [
      'T is not inverted',
      {},
      'fail ordinary: in place of its inverse',
      meanOf((label, logits, { transition }) => -r.dot(transition[label], r.logSoftmax(logits))),
    ],
    [
      'flips are taken to be even',
      {},
      'fail ordinary',
      (input) => {
        const even = (row, i) => row.map((_, j) => (i === j ? row[i] : (1 - row[i]) / (row.length - 1)));
        return backwardLoss({ ...input, transition: input.transition.map(even) });
      },
    ],
    [
      'weights are ignored',
      { weights: true },
      'fail ordinary: ignored',
      ({ weights: _, ...input }) => backwardLoss(input),
    ],
  ]),
  ...subjects('forward-loss', [
    ['T transposed', {}, 'fail ordinary: transposed', transposed(forwardLoss)],
    [
      'softmax a second time',
      {},
      'fail ordinary: second time',
      meanOf(
        (label, logits, { transition }) =>
          -r.logSoftmax(r.transpose(transition).map((column) => r.dot(column, softmax(logits))))[label],
      ),
    ],
    [
      'T on the logits',
      {},
      'fail ordinary: to the logits',
      meanOf(
        (label, logits, { transition }) =>
          -r.logSoftmax(r.transpose(transition).map((column) => r.dot(column, logits)))[label],
      ),
    ],
    [
      'transposed from four classes up',
      {},
      'fail ordinary',
      (input) => (input.transition.length < 4 ? forwardLoss : transposed(forwardLoss))(input),
    ],
    [
      'zeros of T are raised',
      {},
      'fail ordinary',
      (input) =>
        forwardLoss({ ...input, transition: input.transition.map((row) => row.map((entry) => entry || 1e-6)) }),
    ],
    [
      'underflow',
      {},
      'warn extreme: overflows',
      meanOf((label, logits, { transition }) => -Math.log(r.dot(r.transpose(transition)[label], softmax(logits)))),
    ],
  ]),
  ...subjects('robust-loss', [
    ['cross-entropy', {}, 'fail ordinary', crossEntropy],
    ['generalised cross-entropy', {}, 'fail ordinary', onProbability((p) => (1 - p ** 0.7) / 0.7)],
    ['generalised cross-entropy, q = 0.9999', {}, 'fail ordinary', onProbability((p) => (1 - p ** 0.9999) / 0.9999)],
    [
      'Brier',
      { weights: true },
      'fail ordinary',
      meanOf((label, logits) => r.sum(softmax(logits).map((p, k) => (p - (k === label)) ** 2))),
    ],
    [
      'symmetric only for two classes',
      {},
      'fail ordinary',
      meanOf((label, logits) => r.sigmoid(Math.max(...logits.filter((_, k) => k !== label)) - logits[label])),
    ],
    [
      'a little cross-entropy',
      { precision: 'float32' },
      'fail ordinary',
      onProbability((p) => 1 - p - 0.01 * Math.log(p)),
    ],
    ['class weights', {}, 'fail ordinary', meanOf((label, logits) => (1 + label / 10) * (1 - softmax(logits)[label]))],
    ['a constant', {}, 'warn ordinary', () => 1],
  ]),
];
