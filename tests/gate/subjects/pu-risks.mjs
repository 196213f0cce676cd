import * as a from '../autograd.mjs';
import * as r from './reference.mjs';
import { correct, subjects } from './table.mjs';

const sigmoid = (z) => r.sigmoid(-z);
const clipped = (negative) => Math.max(0, negative);

/** `join` makes the risk from its positive and its negative part. */
const risk =
  (phi, join = (positive, negative) => positive + negative, inU = (y) => y <= 0) =>
  ({ labels, scores, prior }) => {
    const mean = (side, among) => r.mean(scores.filter((_, i) => among(labels[i])).map((score) => phi(side * score)));
    return join(prior * mean(1, (y) => y > 0), mean(-1, inU) - prior * mean(-1, (y) => y > 0));
  };

/** With masks, as tensor code has it. */
const masked = (phi, clip, conventions = {}) =>
  a.differentiated(({ labels, scores, prior }) => {
    const mean = (side, label) => {
      const mask = labels.map((y) => Number(y === label));
      const losses = scores.map((score, i) => a.mul(mask[i], phi(a.mul(side, score))));
      return a.div(a.total(losses), r.sum(mask) + (conventions.epsilon ?? 0));
    };
    return a.add(a.mul(prior, mean(1, 1)), clip(a.sub(mean(-1, 0), a.mul(prior, mean(-1, 1)))));
  }, conventions);

const sigmoidNode = (z) => a.div(a.sub(1, a.tanh(a.div(z, 2))), 2);
const relu = (x) => a.max(0, x);
const nonNegative = { loss: 'sigmoid', nonNegative: true };
const trained = { gradient: true, timeout: 2 };
const guarded = { loss: 'logistic', epsilon: 1e-8, ignoreLabel: -1, ...trained };

export default [
  ...correct('pu-risk', [
    ['unbiased', { loss: 'hinge', labels: 'pm1' }, risk(r.PHI.hinge)],
    [
      'one sample',
      { loss: 'zero-one', sampling: 'single', nonNegative: true },
      risk(
        r.PHI['zero-one'],
        (p, n) => p + clipped(n),
        () => true,
      ),
    ],
    [
      'masks in float32',
      { ...nonNegative, ...trained, precision: 'float32' },
      masked(sigmoidNode, relu, { precision: 'float32' }),
    ],
    [
      'guarded counts',
      guarded,
      masked(
        (z) => a.softplus(a.neg(z)),
        (x) => x,
        guarded,
      ),
    ],
  ]),
  ...subjects('pu-risk', [
    [
      'the mask multiplies the score',
      { loss: 'sigmoid' },
      'fail ordinary: mask multiplies',
      ({ labels, scores, prior }) => {
        const mean = (side, label) =>
          r.sum(scores.map((score, i) => sigmoid(side * score * (labels[i] === label)))) /
          labels.filter((y) => y === label).length;
        return prior * mean(1, 1) + mean(-1, 0) - prior * mean(-1, 1);
      },
    ],
    ['never clipped', nonNegative, 'fail ordinary: nonNegative: false', risk(sigmoid)],
    ['the whole risk is clipped', nonNegative, 'fail ordinary: clipped at 0', risk(sigmoid, (p, n) => clipped(p + n))],
    ['the step of training', nonNegative, 'fail ordinary: −N', risk(sigmoid, (p, n) => (n < 0 ? -n : p + n))],
    [
      'clipped a little below 0',
      { ...nonNegative, precision: 'float32' },
      'fail ordinary',
      risk(sigmoid, (p, n) => p + Math.max(-0.01, n)),
    ],
    [
      'case-control for one sample',
      { loss: 'logistic', sampling: 'single' },
      'fail ordinary: "case-control"',
      risk(r.PHI.logistic),
    ],
    [
      'the other prior',
      { loss: 'ramp' },
      'fail ordinary: 1 − prior',
      (input) => risk(r.PHI.ramp)({ ...input, prior: 1 - input.prior }),
    ],
    [
      'the gradient passes through the clip',
      { ...nonNegative, ...trained },
      'fail ordinary',
      masked(sigmoidNode, (x) => a.add(x, a.detach(a.sub(relu(x), x)))),
    ],
  ]),
];
