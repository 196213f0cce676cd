import * as r from './reference.mjs';
import { correct } from './table.mjs';

const { PHI, meanOf, softmax } = r;
const f = Math.fround;
const float32 = { precision: 'float32' };
const sum32 = (values) => values.reduce((total, value) => f(total + f(value)), 0);

/** A weighted mean in which every step is rounded to float32. */
const mean32 = (each) => (input) => {
  const { labels, weights = r.ones(labels) } = input;
  const terms = labels.map((label, i) => weights[i] * f(each(label, (input.scores ?? input.logits)[i], input)));
  return f(sum32(terms) / sum32(weights));
};

function logSoftmax32(logits) {
  const peak = Math.max(...logits);
  const normaliser = f(peak + f(Math.log(sum32(logits.map((z) => Math.exp(f(z - peak)))))));
  return logits.map((z) => f(z - normaliser));
}

/** Flips an exact count of each class, rounded down, at shuffled places. */
function exactCounts({ labels, transition, seed }) {
  const random = r.generator(seed);
  const noisy = Int32Array.from(labels);
  for (const [from, rates] of transition.entries()) {
    const rows = [...labels.keys()].filter((i) => labels[i] === from);
    const size = rows.length;
    for (const [to, rate] of rates.entries()) {
      for (let left = to === from ? 0 : Math.floor(rate * size); left > 0; left--) {
        const at = Math.floor(random() * rows.length);
        noisy[rows[at]] = to;
        rows[at] = rows.at(-1);
        rows.pop();
      }
    }
  }
  return noisy;
}

export default [
  ...correct('margin-loss', [
    ...Object.entries(PHI).map(([loss, phi], i) => [
      loss,
      { loss, weights: i % 2 === 0, labels: i % 3 ? '01' : 'pm1' },
      r.marginLoss(phi),
    ]),
    ['float32', { loss: 'unhinged', weights: true, ...float32 }, mean32((y, v) => 1 - r.sign(y) * v)],
  ]),
  ...correct('corrected-loss', [
    ['zero-one', { loss: 'zero-one', labels: 'pm1', weights: true }, r.correctedLoss(PHI['zero-one'])],
    [
      'logistic in closed form',
      { loss: 'logistic', labels: 'pm1' },
      meanOf(
        (y, v, { rhoPlus, rhoMinus }) =>
          PHI.logistic(y * v) - ((y > 0 ? rhoPlus : rhoMinus) * y * v) / (1 - rhoPlus - rhoMinus),
      ),
    ],
    [
      'float32',
      { loss: 'exponential', weights: true, ...float32 },
      mean32((y, v, rates) => r.correctedRow((z) => f(Math.exp(-z)), y, v, rates)),
    ],
  ]),
  ...correct('cross-entropy', [
    ['ten classes, async', { maxClasses: 10 }, async (input) => r.crossEntropy(await input)],
    ['float32', { weights: true, ...float32 }, mean32((label, logits) => -logSoftmax32(logits)[label])],
  ]),
  ...correct('backward-loss', [
    [
      'columns',
      { transition: 'columns', weights: true },
      (input) => r.backwardLoss({ ...input, transition: r.transpose(input.transition) }),
    ],
    [
      'float32',
      float32,
      mean32((label, logits, { transition }) => {
        const inverseRow = r
          .solve(
            r.transpose(transition),
            logits.map((_, k) => Number(k === label)),
          )
          .map(f);
        return -sum32(logSoftmax32(logits).map((value, k) => value * inverseRow[k]));
      }),
    ],
  ]),
  ...correct('forward-loss', [
    ['two classes', { maxClasses: 2, weights: true }, r.forwardLoss],
    ['float32', float32, mean32(r.forwardRow)],
  ]),
  ...correct('robust-loss', [
    [
      'mean absolute error',
      {},
      meanOf((label, logits) => r.sum(softmax(logits).map((p, k) => Math.abs(p - (k === label))))),
    ],
    [
      'normalised cross-entropy',
      { weights: true },
      meanOf((label, logits) => r.logSoftmax(logits)[label] / r.sum(r.logSoftmax(logits))),
    ],
    ['unhinged, float32', float32, mean32((label, logits) => f(r.mean(logits)) - logits[label])],
    ['zero-one', {}, meanOf((label, logits) => Number(logits.indexOf(Math.max(...logits)) !== label))],
  ]),
  ...correct('noise-injector', [
    [
      'independent flips',
      { transition: 'columns', ...float32 },
      (input) => r.injector()({ ...input, transition: r.transpose(input.transition) }),
    ],
    ['exact counts', {}, exactCounts],
  ]),
  ...correct('prior-correction', [
    [
      'by the false-positive rate',
      { clip: true },
      ({ observed, tpr, tnr }) => r.clamp((observed - (1 - tnr)) / (tpr - (1 - tnr)), 0, 1),
    ],
    ['float32', float32, ({ observed, tpr, tnr }) => f(f(f(observed + tnr) - 1) / f(f(tpr + tnr) - 1))],
  ]),
  ...correct('confusion-metric', [
    [
      'throws where undefined',
      { metric: 'precision', labels: 'pm1' },
      (input) => {
        const { tp, fp } = r.cells(input);
        if (tp + fp === 0) throw new RangeError('nothing is predicted');
        return tp / (tp + fp);
      },
    ],
    [
      '0 where undefined',
      { metric: 'balanced-accuracy', weights: true },
      (input) => {
        const { tp, fp, fn, tn } = r.cells(input);
        return (tp / (tp + fn) + tn / (tn + fp)) / 2 || 0;
      },
    ],
  ]),
  ...correct('auc', [
    ['pairs', { weights: true, labels: 'pm1' }, (input) => r.auc(input)],
    [
      'mid-ranks, and empties its input',
      {},
      ({ labels, scores }) => {
        const ranks = scores.map((score) => (1 + r.sum(scores.map((s) => (s < score) + (s <= score)))) / 2);
        scores.length = 0;
        return r.rankSum(labels.splice(0), ranks);
      },
    ],
    ['float32', float32, ({ labels, scores }) => f(r.auc({ labels, scores: Float32Array.from(scores) }))],
  ]),
  ...correct('isotonic', [
    ['NaN where there is no weight', { weights: true }, (input) => r.isotonic(input)],
    ['float32', float32, (input) => Float32Array.from(r.isotonic(input))],
  ]),
  ...correct('majority-vote', [
    [
      'random ties',
      { maxClasses: 6 },
      ({ votes }) => votes.map(r.winners).map((tied) => tied[Math.floor(Math.random() * tied.length)]),
    ],
    ['BigInt labels', {}, ({ votes }) => votes.map((item) => BigInt(r.winners(item).at(-1)))],
  ]),
  ...correct('learner', [
    ['ridge', { robustTo: 'symmetric', weights: true }, r.ridge],
    ['a table', { robustTo: 'instance', labels: 'pm1' }, r.table],
    [
      'log-odds, which may be infinite',
      { robustTo: 'consistent', preserves: 'ranking' },
      (input) => r.table(input).map(Math.atanh),
    ],
    [
      'a corrected threshold',
      { robustTo: 'class-conditional', knowsRates: true },
      (input) => r.table(input).map((score) => score + input.rhoPlus - input.rhoMinus),
    ],
    [
      'a random, inexact solver',
      { robustTo: 'symmetric' },
      (input) => r.ridge(input).map((score) => score + (Math.random() - 0.5) / 2000),
    ],
  ]),
  ...correct('crowd-learner', [
    ['shares of votes, with a default penalty', {}, r.crowdFit((item) => r.mean(item))],
    ['the last labeller alone', { labels: 'pm1' }, r.crowdFit((item) => Number(item.at(-1) > 0))],
  ]),
];
