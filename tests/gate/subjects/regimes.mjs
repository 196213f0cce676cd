// Faults that show only as training does: on large logits, ten classes, masks and empty batches. Also `formula`.
import * as a from '../autograd.mjs';
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const { meanOf, logSoftmax, softmax } = r;
const f = Math.fround;
const GRADIENT = { gradient: true, timeout: 2 };
const SINGLE = { ...GRADIENT, precision: 'float32' };
const entropies = ({ labels, logits }) => labels.map((y, i) => (y < 0 ? 0 : -logSoftmax(logits[i])[y]));
const ofCounted = (input) => r.sum(entropies(input)) / input.labels.filter((y) => y >= 0).length;
const clipped = meanOf((y, logits) => -logSoftmax(logits.map((z) => r.clamp(z, -5, 5)))[y]);
const byClass = (input) =>
  r.mean(
    entropies(input),
    input.labels.map((y) => input.classWeights[y]),
  );
const overRows = (input) => r.dot(entropies(input), input.weights) / input.labels.length;
const brier = meanOf((y, logits) => r.sum(softmax(logits).map((p, k) => (p - (k === y)) ** 2)));
const nce = meanOf((y, logits) => logSoftmax(logits)[y] / r.sum(logSoftmax(logits)));
const detached = (loss) => (input) => ({ value: loss(input), gradient: input.logits.map((row) => row.map(() => 0)) });
const toBits = (bits) => (x) =>
  x &&
  Math.round(x / 2 ** (Math.floor(Math.log2(Math.abs(x))) - bits)) * 2 ** (Math.floor(Math.log2(Math.abs(x))) - bits);
const inHalf = (round) => meanOf((y, logits) => round(-logSoftmax(logits)[y]));

/** With γ = ½ the chain rule divides by √(1 − p), which float32 may round to 0. */
const rootFocal = (least) => (input) => {
  const slope = (log) =>
    Math.sqrt(1 - f(Math.exp(log))) - (0.5 * Math.exp(log) * log) / Math.sqrt(Math.max(least, 1 - f(Math.exp(log))));
  const gradient = input.logits.map((row, i) => {
    const [y, logs] = [input.labels[i], logSoftmax(row).map(f)];
    return logs.map((log, k) => (slope(logs[y]) * (Math.exp(log) - (k === y))) / input.labels.length);
  });
  return { value: meanOf((y, row) => -Math.sqrt(1 - softmax(row)[y]) * logSoftmax(row)[y])(input), gradient };
};

const focals = (logits) => a.logSoftmax(logits).map((log, k) => a.mul(a.power(a.sub(1, a.softmax(logits)[k]), 2), log));
const normalisedFocal = (divisor) =>
  a.trained({}, (y, logits) => a.div(focals(logits)[y], divisor(a.total(focals(logits)))));
const [whole, stopped] = [normalisedFocal((total) => total), normalisedFocal((total) => total.value)];
const FOCALS = 'sum(k in Y: focal(2, k, p))';
const plainFocal = meanOf((y, logits) => {
  const terms = logSoftmax(logits).map((log) => (1 - Math.exp(log)) ** 2 * log);
  return terms[y] / r.sum(terms);
});
const poly = (y, logits) => a.sub(a.mul(2, a.sub(1, a.softmax(logits)[y])), a.logSoftmax(logits)[y]);
const POLY = '-log(p(y)) + 2*(1 - p(y))';

/** At the kink its slope is `side` times that on the left. */
const hinge = (side) => (input) => ({
  value: r.marginLoss(r.PHI.hinge)(input),
  gradient: input.labels.map(
    (y, i) => (-y * [0, side, 1][1 + Math.sign(1 - y * input.scores[i])]) / input.labels.length,
  ),
});

const EMPTY = { ignoreLabel: -100, whenEmpty: 0 };
const ROWS = { weights: true, reduction: 'rows' };
const leaky = meanOf(
  (y, logits) =>
    -r.dot(
      logSoftmax(logits),
      logits.map((_, k) => (k === y ? 1 : 1e-6)),
    ),
);

export default [
  ...subjects('cross-entropy', [
    ['logits are clipped at ±5', {}, 'fail ordinary: declare logitRange: 5', clipped],
    [
      'classes after the fourth are dropped',
      {},
      'fail ordinary: declare maxClasses: 4',
      meanOf((y, z) => r.logSumExp(z.slice(0, 4)) - z[y]),
    ],
    ['an empty batch gives 0', EMPTY, 'pass', (input) => ofCounted(input) || 0],
    ['an empty batch gives NaN', { ...EMPTY, classes: 10 }, 'fail ordinary', ofCounted],
    ['over all rows', ROWS, 'pass', overRows],
    ['over all rows, not declared', { weights: true }, 'fail ordinary: declare reduction: "rows"', overRows],
    [
      'a mask multiplies a mean',
      ROWS,
      'fail ordinary: already a mean',
      (input) => r.mean(entropies(input)) * r.mean(input.weights),
    ],
    ['class weights', { classWeights: true }, 'pass', byClass],
    ['class weights are ignored', { classWeights: true }, 'fail ordinary: class weights are ignored', r.crossEntropy],
    ['masked logits', { maskedLogit: -1e9, precision: 'float32' }, 'pass', r.crossEntropy],
    ['a leak meets a masked logit', { maskedLogit: -1e9, precision: 'float32' }, 'fail ordinary', leaky],
    ['a list of one', {}, 'pass', (input) => [r.crossEntropy(input)]],
    ['a loss for each row, not declared', {}, 'fail ordinary: declare reduction: "none"', entropies],
    ['bfloat16', { precision: 'bfloat16' }, 'pass', inHalf(toBits(7))],
    ['float16', { precision: 'float16', weights: true }, 'pass', inHalf(toBits(10))],
    ['float16 is clipped', { precision: 'float16' }, 'fail ordinary', clipped],
    [
      'an example is missed',
      { examples: [{ labels: [0], logits: [[0, 9]], expect: 9 }] },
      'fail ordinary',
      r.crossEntropy,
    ],
  ]),
  ...subjects('multiclass-loss', [
    ['the root in focal is guarded', { loss: 'focal', gamma: 0.5, ...SINGLE }, 'pass', rootFocal(1e-12)],
    [
      'the root in focal gives NaN',
      { loss: 'focal', gamma: 0.5, classes: 10, ...SINGLE },
      'fail ordinary',
      rootFocal(0),
    ],
    ['nce is detached at K = 100', { loss: 'nce', classes: 100, ...SINGLE }, 'fail ordinary: detached', detached(nce)],
    [
      'brier is halved at K = 2',
      { loss: 'brier' },
      'fail ordinary: halved',
      (input) => brier(input) / (input.logits[0].length === 2 ? 2 : 1),
    ],
    ['a formula', { formula: POLY, ...GRADIENT }, 'pass', a.trained({}, poly)],
    ['another formula', { formula: POLY.replace('2', '2.001'), ...GRADIENT }, 'fail ordinary', a.trained({}, poly)],
    [
      'a formula that takes p from 1',
      { formula: '-log(1 - p(y))' },
      'pass',
      meanOf((y, z) => r.logSumExp(z) - r.logSumExp(z.toSpliced(y, 1))),
    ],
    [
      'a stop in the formula',
      { formula: `focal(2, y, p) / stop(${FOCALS})`, maxClasses: 3, ...SINGLE },
      'pass',
      stopped,
    ],
    [
      'a stop that the formula lacks',
      { formula: `focal(2, y, p) / ${FOCALS}`, classes: 10, ...SINGLE },
      'fail ordinary',
      stopped,
    ],
    ['a stop that the reference lacks', { reference: plainFocal, classes: 10, ...SINGLE }, 'fail ordinary', stopped],
    ['no stop, by a reference', { reference: plainFocal, maxClasses: 3, ...SINGLE }, 'pass', whole],
    ['a stop, against itself', { reference: stopped, maxClasses: 3, ...GRADIENT }, 'pass', stopped],
  ]),
  ...subjects('robust-loss', [
    ['nce is detached at K = 100', { classes: 100, ...SINGLE }, 'fail ordinary: detached', detached(nce)],
  ]),
  ...subjects('margin-loss', [
    [
      'another side of the kink than its reference',
      { reference: hinge(0), labels: 'pm1', ...GRADIENT },
      'pass',
      hinge(1),
    ],
    [
      'a formula',
      { formula: '(if y = 1 then 3 else 1) * max(0, 1 - y*v)^2' },
      'pass',
      meanOf((y, v) => (1 + 2 * y) * Math.max(0, 1 - r.sign(y) * v) ** 2),
    ],
    [
      '1 − σ in doubles',
      { loss: 'logistic' },
      'warn extreme',
      meanOf((y, v) => -Math.log(y ? r.sigmoid(v) : 1 - r.sigmoid(v))),
    ],
  ]),
];
