import { beforeAll, expect, test } from 'vitest';
import { KINDS } from '../../src/gate/kinds/index.ts';
import { noisecheck } from '../noisecheck.ts';
import { FILES, mismatch, rowsOf, SUBJECTS } from './corpus.mjs';
import { FULL, gate, runSnippet } from './run.ts';

let results = [];
const failureOf = (name) => results.find((result) => result.name === name).failures[0];

/** The subjects that the tests below name. */
const NAMED = [
  'auc: ties count 0',
  'auc: only the first 128 rows',
  'margin-loss: the ±1 formula on 0/1 labels',
  'margin-loss: a lone class is negative',
  'margin-loss: a mean of batch means',
  'backward-loss: flips are taken to be even',
  'robust-loss: cross-entropy',
  'robust-loss: generalised cross-entropy',
  'multiclass-loss: the focal factor is detached',
  'forward-loss: transposed from four classes up',
  'multiclass-loss: the root in focal gives NaN',
];

/** Those, and the first subject of each kind with each verdict and tier. .ci/checks/gate-corpus.sh runs them all. */
const sortOf = ({ kind, outcome }) => `${kind.name ?? kind} ${outcome.split(':')[0]}`;
const SAMPLE = SUBJECTS.filter(
  (subject) => NAMED.includes(subject.name) || subject === SUBJECTS.find((other) => sortOf(other) === sortOf(subject)),
);
const ONLY_SAMPLE = SAMPLE.flatMap(({ name }) => ['--only', name]);

beforeAll(() => {
  results = gate([...FILES, ...(FULL ? [] : ONLY_SAMPLE), '--json', '--no-save']).json().subjects;
}, 1_200_000);

test('every kind has correct and faulty subjects', () => {
  for (const { name } of KINDS) {
    const verdicts = SUBJECTS.filter(({ kind }) => kind === name).map(({ outcome }) => outcome.slice(0, 4));
    expect(verdicts, name).toEqual(expect.arrayContaining(['pass', 'fail']));
  }
});

test('each subject gets the verdict of its tier, and its diagnosis', () => {
  expect(results).toHaveLength((FULL ? SUBJECTS : SAMPLE).length);
  expect(results.map(mismatch).filter(Boolean)).toEqual([]);
});

test.skipIf(!FULL)('the usual counterexample has at most 4 rows', () => {
  const rows = results.map(rowsOf).filter(Boolean);
  expect(rows.filter((count) => count <= 4).length / rows.length).toBeGreaterThan(0.85);
});

test('counterexamples are minimal, and stay in their tier', () => {
  expect(failureOf('auc: ties count 0')).toMatchObject({
    input: { labels: [0, 1], scores: [0, 0] },
    got: 0,
    expected: '1/2',
    claim: 'auc-pairs',
  });
  expect(failureOf('margin-loss: the ±1 formula on 0/1 labels').input.labels).toEqual([0, 1]);
  expect(failureOf('margin-loss: a lone class is negative').input).toEqual({ labels: [1], scores: [1] });
  expect(failureOf('margin-loss: a mean of batch means').input.labels).toHaveLength(33);
  expect(failureOf('backward-loss: flips are taken to be even').input.transition).toHaveLength(3);
});

test('of ten classes, only the row and the logit that matter are shown', () => {
  const { labels, logits } = failureOf('multiclass-loss: the root in focal gives NaN').input;
  expect([labels.length, logits[0].length]).toEqual([1, 10]);
  expect(Math.max(...logits[0]) - Math.min(...logits[0])).toBeLessThan(25);
});

test.skipIf(!FULL)('a gradient that is measured by differences is shown on few rows too', () => {
  expect(failureOf('multiclass-loss: a stop that the reference lacks').input.labels.length).toBeLessThan(3);
});

test.each(['cross-entropy', 'generalised cross-entropy'])(
  '%s is refuted by two scorers that noise reverses',
  (name) => {
    const { got, expected } = failureOf(`robust-loss: ${name}`);
    expect((got.a - got.b) * (expected.a - expected.b)).toBeLessThan(0);
  },
);

test('a fault that matches no known variant gets no diagnosis', () => {
  for (const name of [
    'auc: only the first 128 rows',
    'multiclass-loss: the focal factor is detached',
    'forward-loss: transposed from four classes up',
  ]) {
    expect(failureOf(name).diagnosis).toBeUndefined();
  }
});

test('failures cite claims of the catalogue', () => {
  const ids = noisecheck(['verify', '--list', '--json'])
    .json()
    .claims.map(({ id }) => id);
  const builtIn = results.filter(({ kind }) => KINDS.some(({ name }) => name === kind));
  expect(ids).toEqual(
    expect.arrayContaining(builtIn.flatMap(({ failures }) => failures.flatMap(({ claim }) => claim ?? []))),
  );
});

test(`${FULL ? 'every snippet' : 'a snippet of each check'} runs and shows its fault`, () => {
  const all = results.flatMap(({ name, failures }) => failures.map((failure) => ({ name, ...failure })));
  const chosen = FULL ? all : [...new Map(all.map((failure) => [failure.check, failure])).values()];
  for (const { name, check, reproduce, got } of chosen.filter(({ check }) => check !== 'hang')) {
    const { status, stdout, stderr } = runSnippet(process.execPath, reproduce);
    if (check === 'vacuous') expect([status, stdout !== ''], name).toEqual([0, true]);
    else if (check === 'crash') expect([stdout, stderr], name).toEqual(['', '']);
    else expect(stderr, name).toContain(check === 'exception' ? got.split(' (')[0] : 'Error: the fault is still there');
  }
});

test.skipIf(!FULL)('a subject gets the same result on one job and among few others', { timeout: 1_200_000 }, () => {
  // These faults are random by design.
  const steady = ({ source, failures }) => !source.endsWith('hostile.mjs') && failures[0]?.check !== 'same-seed';
  const alone = gate([...FILES, ...ONLY_SAMPLE, '--json', '--no-save', '--jobs', '1']).json().subjects;
  // How large the last case is depends on the clock.
  const outcomes = (all) => all.filter(steady).map(({ covered: _, remarks: __, ...rest }) => rest);
  expect(outcomes(alone)).toEqual(outcomes(results.filter(({ name }) => SAMPLE.some((each) => each.name === name))));
});
