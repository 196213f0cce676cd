// Right values, pinned on the small inputs at which public code has gone wrong.
import { expect, test } from 'vitest';
import { readCase } from '../../search/cases/read-case.ts';
import { inputOf } from '../contract/call.ts';
import { readConventions } from '../contract/declared.ts';
import { tierOf } from '../contract/tiers.ts';
import { attemptAt } from '../run/attempt.ts';
import { kindNamed } from './index.ts';

const plain = (data) => JSON.parse(JSON.stringify(data));

function probeAt(name, declared, data, searchName = 'ordinary') {
  const kind = kindNamed(name);
  const search = kind.searches(readConventions(kind, declared), 1).find((each) => each.name === searchName);
  const attempt = attemptAt(search, readCase(search.domain.shape, data));
  return attempt && { ...attempt.probe, tier: tierOf(attempt.traits), expected: plain(attempt.probe.expectedOf(0)) };
}

const rows = (columns) => ({
  rows: Object.values(columns)[0].map((_, i) =>
    Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[i]])),
  ),
});

test.each([
  ['auc', {}, { label: [0, 1, 1], score: [0.5, 0.9, 0.5] }, 'ordinary', '3/4'],
  ['auc', {}, { label: [0, 1], score: [0.5, 0.5] }, 'ordinary', '1/2'],
  ['auc', {}, { label: [1, 0, 0], score: [1e-10, 0, 0] }, 'extreme', '1'],
  ['auc', {}, { label: [0, 1], score: [17, 18] }, 'ordinary', '1'],
  ['auc', { weights: true }, { label: [1, 0, 0], score: [1, 0, 2], weight: [1, 3, 1] }, 'ordinary', '3/4'],
  ['isotonic', {}, { x: [0, 0], y: [0, 1] }, 'ordinary', ['1/2', '1/2']],
  ['isotonic', {}, { x: [2, 0, 1, 3], y: [-4, 1, 3, 0.5] }, 'ordinary', ['0', '0', '0', '1/2']],
  ['isotonic', { weights: true }, { x: [0, 1, 2], y: [1, 9, 0], weight: [3, 0, 1] }, 'edge', ['3/4', null, '3/4']],
  ['confusion-metric', { metric: 'false-omission-rate' }, { label: [1, 0], prediction: [0, 0] }, 'ordinary', '1/2'],
  ['margin-loss', { loss: 'hinge' }, { label: [0], score: [-2] }, 'edge', '0'],
  ['margin-loss', { loss: 'hinge' }, { label: [1, 1], score: [2, 2] }, 'edge', '0'],
  ['margin-loss', { loss: 'logistic' }, { label: [1, 0], score: [-1000, 1000] }, 'extreme', 1000],
])('%s %j on %j is %s, with the value %j', (kind, conventions, columns, tier, expected) => {
  expect(probeAt(kind, conventions, rows(columns), tier)).toMatchObject({ tier, expected });
});

test.each([
  ['cross-entropy', { gradient: true }, { value: Math.LN2, gradient: [[-0.5, 0.5]] }],
  ['cross-entropy', { scale: 2, reduction: 'none' }, [2 * Math.LN2]],
  ['multiclass-loss', { loss: 'smoothed', smoothing: 0.1 }, Math.LN2],
  ['multiclass-loss', { loss: 'focal', gamma: 2 }, Math.LN2 / 4],
  ['multiclass-loss', { loss: 'gce', q: 0.5 }, 2 - Math.SQRT2],
  ['multiclass-loss', { loss: 'sce', alpha: 2, beta: 3 }, 2 * Math.LN2 + 6],
  ['multiclass-loss', { loss: 'mae' }, 0.5],
  ['multiclass-loss', { loss: 'nce' }, 0.5],
  ['multiclass-loss', { loss: 'brier' }, 0.5],
])('%s %j on equal logits is %j', (kind, conventions, right) => {
  const digits = (data) => JSON.stringify(data, (_, value) => (typeof value === 'number' ? value.toFixed(13) : value));
  const { expected } = probeAt(kind, conventions, { classes: 2, ...rows({ label: [0], logits: [[0, 0]] }) }, 'edge');
  expect(digits(expected)).toBe(digits(right));
});

test.each([
  [{ loss: 'sigmoid' }, [0, 0], 0.5],
  [{ loss: 'hinge' }, [2, -1], '-3/2'],
  [{ loss: 'hinge', nonNegative: true }, [2, -1], '0'],
  [{ loss: 'hinge', sampling: 'single' }, [2, 0], '1/2'],
])('the PU risk under %j at the scores %j is %j', (conventions, score, right) => {
  expect(probeAt('pu-risk', conventions, { prior: 0.5, ...rows({ label: [1, 0], score }) }).expected).toBe(right);
});

test.each([
  [{}, { label: [0], logits: [[0, 9]] }, 'edge', 9.0001],
  [{ ignoreLabel: -100, whenEmpty: 0 }, { label: [0], logits: [[0, 0]], ignored: [true] }, 'edge', 0],
  [
    { weights: true, reduction: 'rows' },
    {
      label: [0, 0],
      logits: [
        [0, 0],
        [0, 1],
      ],
      weight: [1, 0],
    },
    'edge',
    0.3466,
  ],
  [{ maskedLogit: -1e9 }, { label: [1], logits: [[0, 1, 0]], masked: [1000] }, 'edge', 0.3133],
])('cross-entropy under %j', (conventions, columns, tier, right) => {
  const data = { classes: columns.logits[0].length, ...rows(columns) };
  expect(probeAt('cross-entropy', conventions, data, tier).expected).toBeCloseTo(right, 4);
});

test('metrics of lopsided tables', () => {
  const lopsided = { classes: 3, ...rows({ label: [2, 0, 1], prediction: [2, 0, 1] }) };
  expect(probeAt('confusion-metric', { metric: 'f1', classes: 3 }, lopsided, 'unpredicted').expected).toBe('5/9');
  const perfect = { sample: rows({ label: [0, 1], prediction: [1, 0] }), size: 92_682 };
  expect(probeAt('confusion-metric', { metric: 'mcc' }, perfect, 'nearly-perfect').expected).toBe(1);
  const table = {
    labellers: 2,
    items: [
      [0, 1],
      [null, 0],
    ],
  };
  expect(probeAt('agreement', { metric: 'cohen-kappa', missing: true }, { classes: 2, table }).expected).toBe('0');
});

test('a gradient is not compared at a kink', () => {
  const { expected } = probeAt(
    'margin-loss',
    { loss: 'hinge', gradient: true },
    rows({ label: [1, 0], score: [1, 0] }),
  );
  expect(expected).toEqual({ value: '1/2', gradient: [null, 0.5] });
});

test('a large case has balanced classes, and the right value of all its rows', () => {
  const sample = rows({ label: [0, 1, 1], score: [0, 1, 0] });
  const { calls, expected } = probeAt('auc', {}, { sample, size: 100_000 }, 'large');
  const { labels } = inputOf(calls[0]);
  expect([labels.length, labels.filter(Boolean).length, expected]).toEqual([100_000, 50_000, '3/4']);
});

test('T is read by rows, in the forward and the backward loss', () => {
  const data = (label) => ({ classes: 2, transition: [[0], [0.25]], ...rows({ label: [label], logits: [[0, 0]] }) });
  const forward = probeAt('forward-loss', {}, data(1), 'edge');
  expect(inputOf(forward.calls[0]).transition).toEqual([
    [1, 0],
    [0.25, 0.75],
  ]);
  expect(forward.expected).toBeCloseTo(Math.log(8 / 3), 14);
  expect(probeAt('backward-loss', {}, data(0), 'edge').expected).toBeCloseTo(Math.LN2, 14);
  const columns = probeAt('forward-loss', { transition: 'columns' }, data(1), 'edge');
  expect([inputOf(columns.calls[0]).transition, columns.expected]).toEqual([
    [
      [1, 0.25],
      [0, 0.75],
    ],
    forward.expected,
  ]);
});

test('either label is right for a tied item', () => {
  const probe = probeAt('majority-vote', {}, { classes: 2, table: { labellers: 2, items: [[0, 1]] } });
  expect(probe).toMatchObject({ tier: 'ordinary', expected: [[0, 1]] });
  expect([probe.judge([[0], [1]]), probe.judge([[2], [2]]).check]).toEqual([undefined, 'value']);
});

test('a case with no right value is never put to the subject', () => {
  expect(probeAt('auc', {}, rows({ label: [1, 1], score: [0, 1] }))).toBeUndefined();
  expect(
    probeAt('confusion-metric', { metric: 'precision' }, rows({ label: [0, 1], prediction: [0, 0] })),
  ).toBeUndefined();
});
