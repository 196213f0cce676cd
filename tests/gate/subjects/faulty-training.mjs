// Faults in named losses, in gradients, and in the conventions of training code.
import * as a from '../autograd.mjs';
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const { meanOf, softmax, logSoftmax, crossEntropy } = r;
const onProbability = (loss) => meanOf((y, logits) => loss(softmax(logits)[y]));
const entropy = (y, logits) => a.neg(a.logSoftmax(logits)[y]);
const mae = (y, logits) => a.sub(1, a.softmax(logits)[y]);
const gradient = { gradient: true };
const withGradient =
  (change, rowLoss = entropy) =>
  (input) => {
    const right = a.trained({}, rowLoss)(input);
    return { ...right, gradient: right.gradient.map((row) => row.map((entry) => change(entry, input))) };
  };
const smoothed = (own, each) =>
  meanOf(
    (y, logits) => -r.sum(logSoftmax(logits).map((log, k) => log * ((k === y) * own + each(logits.length, k === y)))),
  );
const rowLosses = ({ labels, logits }) => labels.map((y, i) => (y < 0 ? 0 : -logSoftmax(logits[i])[y]));
const oneHotTimesLog = ({ labels, probabilities }) =>
  r.mean(probabilities.map((row, i) => -r.sum(row.map((p, k) => (k === labels[i]) * Math.log(p)))));

export default [
  ...subjects('margin-loss', [
    [
      'weights applied twice',
      { loss: 'logistic', weights: true },
      'fail ordinary: applied twice',
      ({ labels, scores, weights }) =>
        r.mean(
          labels.map((y, i) => weights[i] * r.PHI.logistic(r.sign(y) * scores[i])),
          weights,
        ),
    ],
    [
      'a hinge whose gradient never stops',
      { loss: 'hinge', ...gradient },
      'fail ordinary',
      (input) => ({
        value: r.marginLoss(r.PHI.hinge)(input),
        gradient: input.labels.map((y) => -r.sign(y) / input.labels.length),
      }),
    ],
    ['the sigmoid of the wrong side', { loss: 'sigmoid' }, 'fail ordinary: swapped', r.marginLoss(r.sigmoid)],
    ['half, undeclared', { loss: 'square' }, 'fail ordinary: scale: 0.5', r.marginLoss((z) => r.PHI.square(z) / 2)],
    [
      'a small scale hides nothing',
      { loss: 'hinge', scale: 1e-6, precision: 'float32' },
      'fail ordinary: unhinged',
      r.marginLoss((z) => 1e-6 * (1 - z)),
    ],
  ]),
  ...subjects('cross-entropy', [
    ['no logarithm', {}, 'fail ordinary: no logarithm', onProbability((p) => -p)],
    ['an undeclared epsilon', {}, 'fail ordinary: epsilon: 1e-8', onProbability((p) => -Math.log(p + 1e-8))],
    ['an unusual epsilon', {}, 'fail ordinary: declare epsilon', onProbability((p) => -Math.log(p + 3e-8))],
    [
      'more epsilon than is declared',
      { epsilon: 1e-8 },
      'fail ordinary: epsilon: 1e-7',
      onProbability((p) => -Math.log(p + 1e-7)),
    ],
    [
      'the epsilon is outside the logarithm',
      { epsilon: 1e-6 },
      'fail ordinary',
      onProbability((p) => 1e-5 - Math.log(p)),
    ],
    ['undeclared float32', {}, 'fail ordinary: float32', (input) => Math.fround(crossEntropy(input))],
    ['detached', gradient, 'fail ordinary: gradient is 0', withGradient(() => 0)],
    [
      'the gradient of the sum',
      { ...gradient, precision: 'float32' },
      'fail ordinary: of the sum',
      withGradient((entry, { labels }) => entry * labels.length),
    ],
    [
      'each row’s gradient is clipped',
      gradient,
      'fail ordinary',
      withGradient((entry, { labels }) => r.clamp(entry * labels.length, -0.9, 0.9) / labels.length),
    ],
    // Only a table of one row has an entry beyond ½.
    ['the mean’s gradient is clipped', gradient, 'fail edge', withGradient((entry) => r.clamp(entry, -0.5, 0.5))],
    ['no gradient is returned', gradient, 'fail ordinary', crossEntropy],
    [
      'ignored rows are in the divisor',
      { ignoreLabel: -100 },
      'fail ordinary: in the divisor',
      (input) => r.mean(rowLosses(input)),
    ],
    [
      'ignored rows are clamped to class 0',
      { ignoreLabel: -1 },
      'fail ordinary: as class 0',
      (input) => crossEntropy({ ...input, labels: input.labels.map((y) => Math.max(0, y)) }),
    ],
    [
      'ignored rows are dropped from the list',
      { ignoreLabel: -1, reduction: 'none' },
      'fail ordinary',
      (input) => rowLosses(input).filter((_, i) => input.labels[i] >= 0),
    ],
    ['a mean for a sum', { reduction: 'sum' }, 'fail ordinary: as in a mean', crossEntropy],
    ['rows without their weights', { reduction: 'none', weights: true }, 'fail ordinary: ignored', rowLosses],
    [
      'soft targets are rounded',
      { targets: 'soft' },
      'fail ordinary: likeliest',
      ({ targets, logits }) => crossEntropy({ logits, labels: targets.map((row) => row.indexOf(Math.max(...row))) }),
    ],
    [
      'softmax of probabilities',
      { input: 'probabilities' },
      'fail ordinary: as if they were logits',
      ({ labels, probabilities }) => crossEntropy({ labels, logits: probabilities }),
    ],
    ['0 × ln 0', { input: 'probabilities' }, 'fail edge', oneHotTimesLog],
    [
      'labels in a byte',
      { maxClasses: 1000 },
      'fail ordinary',
      (input) => crossEntropy({ ...input, labels: [...Uint8Array.from(input.labels)] }),
    ],
    [
      'not its reference',
      { reference: meanOf((y, logits) => -(1 + y) * logSoftmax(logits)[y]) },
      'fail ordinary',
      crossEntropy,
    ],
    [
      'not the gradient of its reference',
      { ...gradient, reference: crossEntropy, precision: 'float32' },
      'fail ordinary',
      withGradient((entry) => 0.9 * entry),
    ],
  ]),
  ...subjects('forward-loss', [
    [
      'T transposed, with an epsilon',
      { epsilon: 1e-8, classes: 40 },
      'fail ordinary: transposed',
      meanOf((y, logits, { transition }) => -Math.log(r.dot(transition[y], softmax(logits)) + 1e-8)),
    ],
  ]),
  ...subjects('multiclass-loss', [
    [
      'each class gets (1 − ε)/K',
      { loss: 'smoothed', smoothing: 0.1 },
      'fail ordinary: (1 − smoothing)/K',
      smoothed(0.9, (K) => 0.9 / K),
    ],
    [
      'smoothing over the other classes',
      { loss: 'smoothed', smoothing: 0.1, classes: 1000 },
      'fail ordinary: K − 1 other',
      smoothed(0.9, (K, own) => (own ? 0 : 0.1 / (K - 1))),
    ],
    [
      'ln p stands in for p',
      { loss: 'focal', gamma: 2 },
      'fail ordinary: stands in',
      onProbability((p) => -((1 - Math.log(p)) ** 2) * Math.log(p)),
    ],
    [
      'the focal factor of the mean',
      { loss: 'focal', gamma: 2 },
      'fail ordinary',
      (input) => (1 - Math.exp(-crossEntropy(input))) ** 2 * crossEntropy(input),
    ],
    [
      'the focal factor is detached',
      { loss: 'focal', gamma: 2, ...gradient, precision: 'float32' },
      'fail ordinary',
      a.trained({}, (y, logits) => a.mul(a.detach(a.power(mae(y, logits), 2)), entropy(y, logits))),
    ],
    [
      'gce without its divisor',
      { loss: 'gce', q: 0.7 },
      'fail ordinary: division by q',
      onProbability((p) => 1 - p ** 0.7),
    ],
    [
      'truncated gce',
      { loss: 'gce', q: 0.7, classes: 10 },
      'fail ordinary',
      onProbability((p) => (1 - Math.max(p, 0.01) ** 0.7) / 0.7),
    ],
    [
      'sce with another ln 0',
      { loss: 'sce', alpha: 0.1, beta: 1 },
      'fail ordinary: logZero: -9.21',
      onProbability((p) => -0.1 * Math.log(p) - Math.log(1e-4) * (1 - p)),
    ],
    [
      'alpha and beta swapped',
      { loss: 'sce', alpha: 0.1, beta: 1 },
      'fail ordinary: swapped',
      onProbability((p) => -Math.log(p) + 0.4 * (1 - p)),
    ],
    [
      'nce over the whole batch',
      { loss: 'nce' },
      'fail ordinary',
      (input) => crossEntropy(input) / meanOf((_, logits) => -r.sum(logSoftmax(logits)))(input),
    ],
    [
      'brier as a mean over classes',
      { loss: 'brier' },
      'fail ordinary: over classes',
      meanOf((y, logits) => r.mean(softmax(logits).map((p, k) => (p - (k === y)) ** 2))),
    ],
    [
      'brier against the soft target itself',
      { loss: 'brier', targets: 'soft' },
      'fail ordinary',
      ({ targets, logits }) =>
        r.mean(logits.map((row, i) => r.sum(softmax(row).map((p, k) => (p - targets[i][k]) ** 2)))),
    ],
    ['mae as an L1 distance, undeclared', { loss: 'mae' }, 'fail ordinary: scale: 2', onProbability((p) => 2 - 2 * p)],
    [
      'softmax overflows',
      { loss: 'mae' },
      'warn extreme: overflows',
      meanOf((y, logits) => 1 - Math.exp(logits[y]) / r.sum(logits.map(Math.exp))),
    ],
  ]),
  ...subjects('robust-loss', [
    ['trains backwards', {}, 'fail ordinary', onProbability((p) => p)],
    [
      'trains backwards on a hundred classes',
      { classes: 100, precision: 'float32' },
      'fail ordinary',
      onProbability((p) => p),
    ],
    ['blind to the label', {}, 'warn ordinary', meanOf((_, logits) => r.dot(logits, logits))],
    ['learns the next class', {}, 'warn ordinary', meanOf((y, logits) => 1 - softmax(logits)[(y + 1) % logits.length])],
    ['gce on a hundred classes', { classes: 100 }, 'fail ordinary', onProbability((p) => (1 - p ** 0.7) / 0.7)],
    [
      'a gradient that trains backwards',
      { ...gradient, precision: 'float32' },
      'fail ordinary',
      withGradient((entry) => -entry, mae),
    ],
    [
      'the normaliser is detached',
      gradient,
      'fail ordinary',
      a.trained({}, (y, logits) => a.div(a.logSoftmax(logits)[y], a.detach(a.total(a.logSoftmax(logits))))),
    ],
    [
      'ignored rows are in the divisor',
      { ignoreLabel: -1 },
      'fail ordinary',
      meanOf((y, logits) => (y < 0 ? 0 : 1 - softmax(logits)[y])),
    ],
  ]),
];
