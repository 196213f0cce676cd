import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const { auc, isotonic, winners } = r;
const rescored = (change) => (input) => auc({ ...input, scores: input.scores.map(change) });
const metric = (value) => (input) => value(r.cells(input));
const eachItem =
  (pick) =>
  ({ votes }) =>
    votes.map(pick);
const prevalence = ({ observed, tpr, tnr }) => (observed + tnr - 1) / (tpr + tnr - 1);
const ranksOf = (scores) =>
  scores.map((score, i) => 1 + scores.filter((s, j) => s < score || (s === score && j < i)).length);

export default [
  ...subjects('prior-correction', [
    [
      'swapped rates',
      {},
      'fail ordinary: swapped',
      ({ observed, tpr, tnr }) => prevalence({ observed, tpr: tnr, tnr: tpr }),
    ],
    ['clipped undeclared', {}, 'fail ordinary: clip: true', (input) => r.clamp(prevalence(input), 0, 1)],
    ['clipped below only', { clip: true }, 'fail ordinary: at 0 only', (input) => Math.max(0, prevalence(input))],
    ['rounded to four decimals', {}, 'fail ordinary: rounding', (input) => Number(prevalence(input).toFixed(4))],
    ['nothing observed is nothing present', {}, 'fail ordinary', (input) => input.observed && prevalence(input)],
  ]),
  ...subjects('confusion-metric', [
    [
      'false omissions over FN + TP',
      { metric: 'false-omission-rate' },
      'fail ordinary: this is fnr',
      metric(({ fn, tp }) => fn / (fn + tp)),
    ],
    [
      'balanced error as a sum',
      { metric: 'balanced-error' },
      'fail ordinary: declare scale: 2',
      metric(({ tp, fp, fn, tn }) => fn / (fn + tp) + fp / (fp + tn)),
    ],
    [
      'F1 is 0/0 without hits',
      { metric: 'f1' },
      'fail ordinary',
      metric(({ tp, fp, fn }) => (2 * (tp / (tp + fp)) * (tp / (tp + fn))) / (tp / (tp + fp) + tp / (tp + fn))),
    ],
    [
      '−1 is truthy',
      { metric: 'recall', labels: 'pm1' },
      'fail ordinary',
      ({ labels, predictions }) => labels.filter((y, i) => y && predictions[i]).length / labels.filter(Boolean).length,
    ],
    [
      'a weight of 0 is missing',
      { metric: 'accuracy', weights: true },
      'fail edge: weight of 0',
      (input) =>
        metric(({ tp, fp, fn, tn }) => (tp + tn) / (tp + fp + fn + tn))({
          ...input,
          weights: input.weights.map((w) => w || 1),
        }),
    ],
    [
      'five-bit counters',
      { metric: 'precision' },
      'fail ordinary',
      metric(({ tp, fp }) => (tp % 32) / ((tp % 32) + fp)),
    ],
  ]),
  ...subjects('auc', [
    [
      'ties are averaged only when adjacent',
      {},
      'fail ordinary',
      ({ labels, scores }) => {
        const ranks = ranksOf(scores);
        for (let from = 0, to = 1; from < scores.length; from = to++) {
          while (scores[to] === scores[from]) to++;
          ranks.fill(r.mean(ranks.slice(from, to)), from, to);
        }
        return r.rankSum(labels, ranks);
      },
    ],
    ['one ROC point a row', {}, 'fail ordinary: row order', ({ labels, scores }) => r.rankSum(labels, ranksOf(scores))],
    [
      'close scores are tied',
      {},
      'warn extreme: close scores',
      (input) => auc(input, (a, b) => (Math.abs(a - b) < 1e-8 ? 0.5 : Number(a > b))),
    ],
    ['a float32 sigmoid', {}, 'fail ordinary: sigmoid', rescored((score) => Math.fround(r.sigmoid(score)))],
    [
      'weights are ignored',
      { weights: true },
      'fail ordinary: ignored',
      ({ labels, scores }) => auc({ labels, scores }),
    ],
    ['ties count 0', {}, 'fail ordinary: ties count 0', (input) => auc(input, (a, b) => Number(a > b))],
    ['sorted as text', {}, 'fail ordinary', (input) => auc(input, (a, b) => (a === b ? 0.5 : Number(`${a}` > `${b}`)))],
    ['scores in bins of 1/200', {}, 'fail ordinary', rescored((score) => Math.floor(score * 200))],
    [
      'only the first 128 rows',
      {},
      'fail ordinary',
      ({ labels, scores }) => auc({ labels: labels.slice(0, 128), scores: scores.slice(0, 128) }),
    ],
    [
      'ties of three or more',
      {},
      'fail ordinary',
      ({ labels, scores }) =>
        r.rankSum(
          labels,
          scores.map(
            (score) =>
              1 + scores.filter((s) => s < score).length + (scores.filter((s) => s === score).length > 1 ? 0.5 : 0),
          ),
        ),
    ],
    [
      'sorts the scores in place',
      {},
      'fail ordinary',
      ({ labels, scores }) => auc({ labels, scores: scores.sort((a, b) => a - b) }),
    ],
  ]),
  ...subjects('isotonic', [
    ['equal x are not pooled', {}, 'fail ordinary: not pooled', ({ x, y }) => isotonic({ x: ranksOf(x), y })],
    ['pools only one step back', {}, 'fail ordinary', (input) => isotonic(input, { depth: 1 })],
    ['pools with a tolerance', {}, 'fail ordinary', (input) => isotonic(input, { violates: (a, b) => a > b + 1e-3 })],
    [
      'x is sorted as text',
      {},
      'fail ordinary',
      (input) => isotonic(input, { order: (a, b) => (`${a}` < `${b}` ? -1 : 1) }),
    ],
    ['sorted output', {}, 'fail ordinary: in order of x', (input) => isotonic(input).sort((a, b) => a - b)],
    ['clipped', {}, 'fail ordinary: clipped', (input) => isotonic(input).map((value) => r.clamp(value, 0, 1))],
    [
      'whole weights',
      { weights: true },
      'fail ordinary',
      (input) => isotonic({ ...input, weights: input.weights.map(Math.ceil) }),
    ],
    [
      'a value for each distinct x',
      {},
      'fail ordinary',
      (input) => isotonic(input).filter((_, i) => input.x.indexOf(input.x[i]) === i),
    ],
  ]),
  ...subjects('majority-vote', [
    [
      'throws when every item is tied',
      {},
      'fail ordinary',
      ({ votes }) => {
        if (votes.every((item) => winners(item).length > 1)) throw new Error('no item has a winner');
        return votes.map((item) => winners(item)[0]);
      },
    ],
    ['missing is class 0', {}, 'fail ordinary: missing vote', eachItem((item) => winners(item.map(Number))[0])],
    ['class 0 is missing', {}, 'fail ordinary: dropped', eachItem((item) => winners(item.filter(Boolean))[0] ?? 0)],
    [
      'the rounded mean',
      {},
      'fail ordinary: mean',
      eachItem((item) => Math.round(r.mean(item.filter((vote) => vote !== null)))),
    ],
    [
      'Boyer–Moore needs an outright majority',
      {},
      'fail ordinary: one-pass majority finder',
      eachItem((item) => {
        let [leader, lead] = [0, 0];
        for (const vote of item.filter((each) => each !== null)) {
          if (lead === 0) leader = vote;
          lead += vote === leader ? 1 : -1;
        }
        return leader;
      }),
    ],
    ['labels as text', {}, 'fail ordinary', eachItem((item) => `${winners(item)[0]}`)],
    ['only ten labellers', {}, 'fail ordinary', eachItem((item) => winners(item.slice(0, 10))[0] ?? winners(item)[0])],
  ]),
];
