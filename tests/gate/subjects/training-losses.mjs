// Correct losses under the conventions of training code. Those with a gradient go through an autograd.
import * as a from '../autograd.mjs';
import * as r from './reference.mjs';
import { correct } from './table.mjs';

const { meanOf, softmax, logSoftmax } = r;
const f = Math.fround;
const float32 = { precision: 'float32' };

/** Each node of the tape is an object, so these stop short of the largest case. */
const withGradient = (name, conventions, rowLoss) => [
  name,
  { ...conventions, gradient: true, timeout: 2 },
  a.trained(conventions, rowLoss),
];
const entropy = (y, logits) => a.neg(a.logSoftmax(logits)[y]);
const mae = (y, logits) => a.sub(1, a.softmax(logits)[y]);
const nce = (y, logits) => a.div(a.logSoftmax(logits)[y], a.total(a.logSoftmax(logits)));
const margin = (phi) => (y, score) => phi(a.mul(r.sign(y), score));
const hinge = (z) => a.max(0, a.sub(1, z));
const logistic = (z) => a.softplus(a.neg(z));
const onProbabilities = (loss) => (input) =>
  r.mean(
    input.probabilities.map((p, i) => loss(input.labels[i], p, input)),
    input.weights,
  );
const mixed = (y, p, { transition }) => r.sum(p.map((each, i) => each * transition[i][y]));

export default [
  ...correct('margin-loss', [
    withGradient('hinge with its gradient', { loss: 'hinge', labels: 'pm1', weights: true }, margin(hinge)),
    withGradient(
      'each row’s logistic loss',
      { loss: 'logistic', reduction: 'none', ignoreLabel: -1, ...float32 },
      margin(logistic),
    ),
    withGradient(
      'a sum that cancels',
      { loss: 'unhinged', reduction: 'sum', weights: true, ...float32 },
      margin((z) => a.sub(1, z)),
    ),
    [
      'half the square',
      { loss: 'square', scale: 0.5, minRows: 40 },
      (input) => (input.labels.length < 40 ? Number.NaN : r.marginLoss(r.PHI.square)(input) / 2),
    ],
    ['a guarded sigmoid', { loss: 'logistic', epsilon: 1e-7 }, r.marginLoss((z) => -Math.log(r.sigmoid(z) + 1e-7))],
    ['sigmoid', { loss: 'sigmoid' }, r.marginLoss((z) => r.sigmoid(-z))],
  ]),
  ...correct('corrected-loss', [
    withGradient('with its gradient', { loss: 'hinge', ...float32 }, (y, score, { rhoPlus, rhoMinus }) => {
      const [own, other] = y ? [rhoPlus, rhoMinus] : [rhoMinus, rhoPlus];
      const both = a.sub(a.mul(1 - other, margin(hinge)(y, score)), a.mul(own, margin(hinge)(1 - y, score)));
      return a.div(both, 1 - own - other);
    }),
    [
      'a guarded divisor',
      { loss: 'ramp', epsilon: 1e-6 },
      (input) => {
        const kappa = 1 - input.rhoPlus - input.rhoMinus;
        return (r.correctedLoss(r.PHI.ramp)(input) * kappa) / (kappa + 1e-6);
      },
    ],
  ]),
  ...correct('cross-entropy', [
    withGradient('ten classes and ignored rows', { classes: 10, ignoreLabel: -100, ...float32 }, entropy),
    withGradient('padding is class 0', { ignoreLabel: 0, reduction: 'none', weights: true }, entropy),
    withGradient('soft targets', { targets: 'soft', reduction: 'sum' }, entropy),
    withGradient('an epsilon in the logarithm', { epsilon: 1e-8 }, (y, logits) =>
      a.neg(a.log(a.add(a.softmax(logits)[y], 1e-8))),
    ),
    [
      'a thousand classes',
      { classes: 1000, ...float32 },
      (input) => (input.logits.every(({ length }) => length === 1000) ? f(r.crossEntropy(input)) : Number.NaN),
    ],
    [
      'probabilities, clipped on both sides',
      { input: 'probabilities', epsilon: 1e-7, weights: true },
      onProbabilities((y, p) => -Math.log(r.clamp(p[y], 1e-7, 1 - 1e-7))),
    ],
    ['in bits', { scale: Math.LOG2E, maxClasses: 100 }, (input) => r.crossEntropy(input) / Math.LN2],
    [
      'class weights, by a reference',
      { gradient: true, timeout: 2, reference: meanOf((y, logits) => -(1 + y) * logSoftmax(logits)[y]) },
      a.trained({}, (y, logits) => a.mul(1 + y, entropy(y, logits))),
    ],
  ]),
  ...correct('forward-loss', [
    withGradient('with its gradient', { targets: 'soft', maxClasses: 3 }, (y, logits, { transition }) =>
      a.neg(
        a.logSumExp(
          a.logSoftmax(logits).flatMap((log, i) => (transition[i][y] ? a.add(log, Math.log(transition[i][y])) : [])),
        ),
      ),
    ),
    [
      'probabilities and an epsilon',
      { input: 'probabilities', epsilon: 1e-12, classes: 30 },
      onProbabilities((y, p, input) => -Math.log(mixed(y, p, input) + 1e-12)),
    ],
  ]),
  ...correct('backward-loss', [
    withGradient('with its gradient', { reduction: 'none', ...float32 }, (y, logits, { transition }) => {
      const row = r.solve(
        r.transpose(transition),
        logits.map((_, k) => Number(k === y)),
      );
      return a.neg(a.total(a.logSoftmax(logits).map((log, k) => a.mul(row[k], log))));
    }),
    [
      'seventeen classes',
      { classes: 17, timeout: 2 },
      ({ labels, logits, transition }) => {
        const inverse = [];
        const rowOf = (y) =>
          r.solve(
            r.transpose(transition),
            transition.map((_, k) => Number(k === y)),
          );
        for (const y of labels) inverse[y] ??= rowOf(y);
        return r.mean(labels.map((y, i) => -r.dot(inverse[y], logSoftmax(logits[i]))));
      },
    ],
  ]),
  ...correct('multiclass-loss', [
    withGradient('mae as an L1 distance', { loss: 'mae', scale: 2 }, (y, logits) =>
      a.total(a.softmax(logits).map((p, k) => (k === y ? a.sub(1, p) : p))),
    ),
    withGradient('gce, clamped', { loss: 'gce', q: 0.7, epsilon: 1e-7, ...float32 }, (y, logits) =>
      a.div(a.sub(1, a.power(a.max(a.softmax(logits)[y], 1e-7), 0.7)), 0.7),
    ),
    withGradient(
      'sce with a clamped one-hot',
      { loss: 'sce', alpha: 0.1, beta: 1, logZero: Math.log(1e-4), epsilon: 1e-7 },
      (y, logits) => {
        const reverse = a.softmax(logits).map((p, k) => a.mul(a.max(p, 1e-7), k === y ? 0 : -Math.log(1e-4)));
        return a.add(a.mul(0.1, entropy(y, logits)), a.total(reverse));
      },
    ),
    withGradient('nce', { loss: 'nce', weights: true, targets: 'soft' }, nce),
    withGradient('focal', { loss: 'focal', gamma: 2, reduction: 'none', ...float32 }, (y, logits) =>
      a.mul(a.power(mae(y, logits), 2), entropy(y, logits)),
    ),
    withGradient('smoothed', { loss: 'smoothed', smoothing: 0.1, ignoreLabel: 255 }, (y, logits) =>
      a.sub(a.mul(0.9, entropy(y, logits)), a.mul(0.1, a.average(a.logSoftmax(logits)))),
    ),
    withGradient('brier', { loss: 'brier', targets: 'soft', ...float32 }, (y, logits) =>
      a.total(a.softmax(logits).map((p, k) => a.power(a.sub(p, Number(k === y)), 2))),
    ),
    [
      'sce in closed form',
      { loss: 'sce', alpha: 6, beta: 0.1, classes: 100 },
      meanOf((y, logits) => -6 * logSoftmax(logits)[y] + 0.4 * (1 - softmax(logits)[y])),
    ],
    [
      'focal on probabilities',
      { loss: 'focal', gamma: 0.5, input: 'probabilities' },
      onProbabilities((y, p) => -Math.sqrt(1 - p[y]) * Math.log(p[y])),
    ],
    [
      'nce with a guarded divisor',
      { loss: 'nce', epsilon: 1e-6 },
      meanOf((y, logits) => -logSoftmax(logits)[y] / (1e-6 - r.sum(logSoftmax(logits)))),
    ],
    withGradient(
      'a multiclass hinge, by a reference',
      {
        ...float32,
        reference: meanOf((y, logits) => Math.max(...logits.map((z, k) => z - logits[y] + Number(k !== y)))),
      },
      (y, logits) => logits.map((z, k) => a.add(a.sub(z, logits[y]), Number(k !== y))).reduce((x, z) => a.max(x, z)),
    ),
  ]),
  ...correct('robust-loss', [
    withGradient('mae with its gradient', { classes: 3, ignoreLabel: -100, ...float32 }, mae),
    withGradient('nce of each row', { reduction: 'none', targets: 'soft', minRows: 8 }, nce),
    ['a hundred classes', { classes: 100, input: 'probabilities', ...float32 }, onProbabilities((y, p) => f(1 - p[y]))],
  ]),
];
