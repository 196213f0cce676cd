import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const hinge = r.marginLoss(r.PHI.hinge);
const seen = { labels: [], scores: [] };
const byLength = new Map();
let calls = 0;

/** These never return, so the limit need not allow for a busy machine. */
const impatient = (subject) => Object.assign(subject, { timeout: 2 });

export default [
  ...subjects('isotonic', [
    [
      'never returns on zero weights',
      { weights: true },
      'warn edge',
      (input) => {
        while (input.weights.includes(0));
        return r.isotonic(input);
      },
    ],
  ]).map(impatient),
  ...subjects('prior-correction', [
    ['a promise that never settles', {}, 'fail ordinary', () => new Promise(() => {})],
  ]).map(impatient),
  ...subjects('auc', [
    ['exits', {}, 'fail ordinary', () => process.exit(0)],
    [
      'is killed on ties',
      {},
      'fail ordinary',
      (input) =>
        new Set(input.scores).size < input.scores.length ? process.kill(process.pid, 'SIGKILL') : r.auc(input),
    ],
    ['returns nothing', {}, 'fail ordinary', () => {}],
    ['returns a list', {}, 'fail ordinary', (input) => [r.auc(input), 0]],
    ['returns text', {}, 'fail ordinary', (input) => `${r.auc(input)}`],
    [
      'pools all its calls',
      {},
      'fail ordinary: state',
      ({ labels, scores }) => {
        seen.labels.push(...labels.slice(0, 300 - seen.labels.length));
        seen.scores.push(...scores.slice(0, 300 - seen.scores.length));
        return r.auc(seen);
      },
    ],
  ]),
  ...subjects('margin-loss', [
    [
      'caches by length',
      { loss: 'hinge' },
      'fail ordinary: state',
      (input) =>
        byLength.get(input.labels.length) ?? byLength.set(input.labels.length, hinge(input)).get(input.labels.length),
    ],
    [
      'drifts after a thousand calls',
      { loss: 'hinge' },
      'fail ordinary: state',
      (input) => hinge(input) + (++calls > 1000),
    ],
    [
      'prints megabytes',
      { loss: 'hinge' },
      'pass',
      (input) => {
        const noise = input.labels.length === 200 ? 'x'.repeat(2 ** 20) : '{"id":1,"result":7}';
        console.log(noise);
        console.error(noise);
        return hinge(input);
      },
    ],
  ]),
];
