// One metric, gated in both ways that need no built-in kind: by a kind of its own, and by a reference.
import { defineKind, integers, oneOf, perRow } from 'noisecheck';
import * as r from './reference.mjs';
import { correct, subjects } from './table.mjs';

/** The mean, over the positives, of the precision among the rows that score at least as much. */
function byDefinition({ labels, scores }) {
  const precisionAt = (score) => r.mean(labels.filter((_, i) => scores[i] >= score));
  const known = new Map([...new Set(scores)].map((score) => [score, precisionAt(score)]));
  return r.mean(scores.filter((_, i) => labels[i] === 1).map((score) => known.get(score)));
}

const kind = defineKind({
  name: 'average-precision',
  inputs: {
    labels: perRow('label', integers(0, 1), { whole: true }),
    scores: perRow('score', oneOf([0.5, 0, 1, 0.25, 0.75])),
  },
  result: 'number',
  meaning: 'the mean precision at each positive',
  right: ({ rows }) => byDefinition({ labels: rows.map(({ label }) => label), scores: rows.map(({ score }) => score) }),
});

/** A walk down the ranking, which takes a step wherever `ends` says that one ends. */
const walk =
  (ends) =>
  ({ labels, scores }) => {
    const order = [...labels.keys()].sort((a, b) => scores[b] - scores[a]);
    let [hits, counted, area] = [0, 0, 0];
    for (const [rank, i] of order.entries()) {
      hits += labels[i];
      if (ends(scores[i], scores[order[rank + 1]]))
        [area, counted] = [area + ((hits - counted) * hits) / (rank + 1), hits];
    }
    return area / hits;
  };

const [byScore, byRow] = [walk((score, next) => score !== next), walk(() => true)];

export default [
  ...correct(kind, [['a step for each score', {}, byScore]]),
  ...subjects(kind, [['tied rows are walked one by one', {}, 'fail ordinary', byRow]]),
  ...correct('auc', [['average precision, by a reference', { reference: byDefinition }, byScore]]),
  ...subjects('auc', [
    ['average precision by rows, against a reference', { reference: byDefinition }, 'fail ordinary', byRow],
  ]),
];
