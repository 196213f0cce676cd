// What a subject may declare beside its conventions: a narrow known failure, a reference, and a kind of its own.
import { describe, expect, test } from 'vitest';
import { folderWith } from '../noisecheck.ts';
import { gate, verdictsOf } from './run.ts';

const QUICK = ['gate.mjs', '--runs', '60', '--jobs', '1', '--no-save'];
const run = (text, ...flags) => gate([...QUICK, ...flags], folderWith({ 'gate.mjs': text }));
const HINGE = `const hinge = ({ labels, scores }) =>
  labels.reduce((sum, y, i) => sum + Math.max(0, 1 - (2 * y - 1) * scores[i]), 0) / labels.length;
const lone = ({ labels }) => new Set(labels).size === 1;
const subject = (name, run, more) => ({ name, kind: 'margin-loss', conventions: { loss: 'hinge' }, run, ...more });`;

test('a narrow known failure excuses its own fault, and no other', () => {
  const result = run(
    `${HINGE}
    const [byTrait, byCheck] = [{ reason: 'r', trait: 'one class present' }, { reason: 'r', check: 'exception' }];
    const refusing = (input) => { if (input.labels.length === 3) throw new Error('three'); return hinge(input); };
    const wrongIfLong = (input) => Number(input.labels.length > 300);
    export default [
      subject('trait', (input) => hinge(input) + lone(input), { knownFailure: byTrait }),
      subject('trait as text', (input) => hinge(input) + lone(input), { knownFailure: 'one class present' }),
      subject('trait, and a later fault', (input) => hinge(input) + lone(input) + wrongIfLong(input), { knownFailure: byTrait }),
      subject('check', refusing, { knownFailure: byCheck }),
      subject('check, and a later fault', (input) => refusing(input) + lone(input), { knownFailure: byCheck }),
      subject('mended', hinge, { knownFailure: byCheck }),
    ];`,
    '--json',
  );
  const told = ({ verdict, failures }) => [
    verdict,
    ...new Set(failures.map(({ check, known }) => (known ? `known ${check}` : check))),
  ];
  expect(result.json().subjects.map(told)).toEqual([
    ['known', 'known value'],
    ['known', 'known value'],
    ['fail', 'value', 'known value'],
    ['known', 'known exception'],
    ['fail', 'value', 'known exception'],
    ['fail', 'known-failure'],
  ]);
});

test('a pass says what was covered, and only a lack of room on the largest cases is a remark', () => {
  const { status, stdout } = run(
    `${HINGE} export default [
      subject('whole', hinge, { timeout: 6000 }),
      subject('small', (input) => { if (input.labels.length > 2000) throw new Error('out of memory'); return hinge(input); }, { timeout: 6000 }),
    ];`,
    '--strict',
  );
  expect(stdout).toContain('pass (up to 110,000 rows, values only)');
  expect(stdout).toContain('A call with 11,000 rows gave no result: Error: out of memory');
  expect(status).toBe(0);
});

test('a tied vote reads "0 or 1"', () => {
  const tie = `({ votes }) => votes.map((item) => (\`\${item}\` === '0,1' ? -1 : item.find((vote) => vote !== null)))`;
  expect(run(`export default [{ name: 'a', kind: 'majority-vote', run: ${tie} }];`).stdout).toMatch(
    /expected +\[0 or 1\]/,
  );
});

test.each([
  ['(labels, scores) => labels.length + scores.length', 'it has 2 parameters'],
  ['({ y, scores }) => y.length + scores.length', 'it reads y, which it is not given'],
  ['(input) => input.label - input.score', 'it reads label, score, which it is not given'],
  ['({ labels, scores, weights }) => labels[0] * scores[0] * weights[0]', 'only under the convention weights: true'],
])('wrong parameters are a fault of set-up: %s', (code, cause) => {
  const { status, stderr } = run(`export default [{ name: 'a', kind: 'auc', run: ${code} }];`);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
  expect(stderr).toContain('{ labels, scores }');
});

test('a fault is no fault of set-up just because an absent input has a default', () => {
  const code = '({ labels, scores, weights = [] }) => labels[9].length + scores[0] + weights.length';
  expect(run(`export default [{ name: 'a', kind: 'auc', run: ${code} }];`).status).toBe(1);
});

test('a reference that never answers is a fault of set-up, and one that sometimes does not is remarked on', () => {
  const never = run(`${HINGE} export default [subject('a', hinge, { reference: ({ y }) => y.length })];`);
  expect(never).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('its reference gave no value on any case'),
  });
  const reference = '(input) => (lone(input) ? NaN : hinge(input))';
  const sometimes = run(
    `${HINGE} export default [subject('a', (input) => hinge(input) + lone(input), { reference: ${reference} })];`,
  );
  expect(sometimes).toMatchObject({ status: 0, stdout: expect.stringContaining('Its reference gave no value on') });
});

test('a gradient that could not be told from 0 is not claimed', () => {
  const flat = '({ labels }) => ({ value: 0, gradient: labels.map(() => 0) })';
  const conventions = "{ formula: '0 * v', gradient: true }";
  const [{ verdict, covered }] = run(
    `export default [{ name: 'a', kind: 'margin-loss', conventions: ${conventions}, run: ${flat} }];`,
    '--json',
  ).json().subjects;
  expect([verdict, covered]).toEqual(['pass', expect.stringContaining('values only')]);
});

test('examples come first, and a reference cites no claim', () => {
  const conventions =
    '{ examples: [{ labels: [1], scores: [1], expect: 0 }, { labels: [0], scores: [7], expect: 7 }] }';
  const subjects = `[subject('a', hinge, { conventions: ${conventions}, reference: hinge }), subject('b', () => 9, { reference: hinge })]`;
  const [a, b] = run(`${HINGE} export default ${subjects};`, '--json').json().subjects;
  expect(a).toMatchObject({ cases: 2, failures: [{ input: { labels: [0], scores: [7] }, got: 8, expected: 7 }] });
  expect([b.verdict, b.failures[0].claim]).toEqual(['fail', undefined]);
});

describe('a kind of one’s own', () => {
  const KIND = `import { defineKind, fractions, integers, perCall, perRow } from 'noisecheck';
    console.log('loading');
    const running = defineKind({
      name: 'running-total',
      inputs: { steps: perRow('step', integers(-5, 5), { whole: true }), start: perCall(fractions({ min: 0, max: 1 })) },
      result: 'per-row',
      meaning: 'the start, plus the steps so far',
      right: ({ rows, start }) => { let total = start; return rows.map(({ step }) => (total = total.add(step))); },
      variants: () => ({ 'the start is ignored': ({ rows }) => { let total = 0; return rows.map(({ step }) => (total += step)); } }),
    });`;
  const totals = (start) =>
    `({ steps, start }) => { let total = ${start}; return steps.map((step) => (total += step)); }`;

  test('need not obey the laws, and has its diagnoses', () => {
    const subjects = `[{ name: 'right', kind: running, run: ${totals('start')} }, { name: 'wrong', kind: running, run: ${totals(0)} }]`;
    const result = run(`${KIND} export default ${subjects};`, '--json');
    expect(verdictsOf(result)).toEqual({ right: 'pass', wrong: 'fail' });
    expect(result.json().subjects[1]).toMatchObject({
      kind: 'running-total',
      failures: [{ input: { steps: [0], start: 1 }, expected: ['1'], diagnosis: 'the start is ignored' }],
    });
  });

  test('may be named by its file', () => {
    const folder = folderWith({
      'kind.ts': `${KIND} export default running;`,
      'gate.mjs': `export default [{ name: 'right', kind: './kind.ts', run: ${totals('start')} }];`,
    });
    expect(verdictsOf(gate([...QUICK, '--json'], folder))).toEqual({ right: 'pass' });
  });

  test.each([
    ['right: () => NaN', 'has no case with a right value'],
    ['right: ({ row }) => row.length', 'a formula of the kind mine raised TypeError'],
    ["right: () => 'one'", 'must give a number'],
    ['right: () => 1, inputs: { x: integers(0, 1) }', '"inputs" must each be perRow(field, domain) or perCall(domain)'],
    ['', 'defineKind needs "right"'],
  ])('is refused with %s', (fields, cause) => {
    const { status, stderr } = run(`import { defineKind, integers, perCall } from 'noisecheck';
      const kind = defineKind({ name: 'mine', inputs: { x: perCall(integers(0, 9)) }, result: 'number', meaning: 'x', ${fields} });
      export default [{ name: 'a', kind, run: () => 1 }];`);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
