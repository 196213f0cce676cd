import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { folderWith } from '../noisecheck.ts';
import { gate, verdictsOf } from './run.ts';

const QUICK = ['--runs', '20', '--jobs', '1', '--no-save'];
const RIGHT = '({ observed, tpr, tnr }) => (observed + tnr - 1) / (tpr + tnr - 1)';
const gateFile = (runs) =>
  `export default [${Object.entries(runs).map(([name, run]) => `{ name: '${name}', kind: 'prior-correction', run: ${run} }`)}];`;

/** Runs the command that a failure printed, from another folder. */
const rerun = (stdout) =>
  spawnSync(stdout.match(/To reproduce it: +(.*)/)[1], { shell: true, encoding: 'utf8', cwd: folderWith() });

test('--only checks the named subjects of any file, and no others are read', () => {
  const folder = folderWith({
    'a.mjs': gateFile({ first: RIGHT, second: '() => 0' }),
    'b.mjs': gateFile({ third: RIGHT }).replace('[', "[{ name: 'unfinished', kind: 'none', run() {} }, "),
  });
  const only = (...names) =>
    gate(['a.mjs', 'b.mjs', ...QUICK, '--json', ...names.flatMap((name) => ['--only', name])], folder);
  expect(verdictsOf(only('third', 'first'))).toEqual({ first: 'pass', third: 'pass' });
  expect(only('first', 'secnd')).toMatchObject({ status: 2, stderr: expect.stringContaining('mean "second"?') });
});

test('a snippet is a file outside the project, which fails until the code is mended', () => {
  const code = (run) =>
    `import { readFileSync } from 'node:fs'; readFileSync('data.txt'); ${gateFile({ '../a b': run })}`;
  const folder = folderWith({ 'gate.mjs': code('() => 7'), 'data.txt': '' });
  const temporary = folderWith({ "it's/empty": '' });
  const { stdout } = gate(['gate.mjs', ...QUICK], folder, { TMPDIR: join(temporary, "it's") });
  expect(readdirSync(folder).sort()).toEqual(['data.txt', 'gate.mjs']);
  expect(rerun(stdout)).toMatchObject({ stdout: '7\n', stderr: expect.stringContaining('the fault is still there') });
  writeFileSync(join(folder, 'gate.mjs'), code(RIGHT));
  expect(rerun(stdout)).toMatchObject({ status: 0, stderr: '' });
});

test('a snippet that cannot be saved changes no verdict', () => {
  const folder = folderWith({ 'gate.mjs': gateFile({ wrong: '() => 7' }), file: '' });
  const run = gate(['gate.mjs', ...QUICK], folder, { TMPDIR: join(folder, 'file') });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('a snippet was not saved') });
});

test('a failure shows what the failing call printed, and JUnit has that, the snippet and the time', () => {
  const counts = `(input) => {
    const call = (globalThis.calls = (globalThis.calls ?? 0) + 1);
    console.log('call', call);
    return (${RIGHT})(input) + (call % 2 === 0);
  }`;
  const folder = folderWith({ 'gate.mjs': gateFile({ counts }) });
  const { stdout } = gate(['gate.mjs', ...QUICK, '--junit', 'out.xml'], folder, { TMPDIR: folderWith() });
  expect(stdout.match(/call \d+/g)).toEqual(['call 2']);
  const report = new DOMParser().parseFromString(readFileSync(join(folder, 'out.xml'), 'utf8'), 'text/xml');
  expect(report.querySelector('failure').textContent).toMatch(/call 2.*await replay\(/s);
  for (const tag of ['testsuites', 'testsuite', 'testcase']) {
    expect(Number(report.querySelector(tag).getAttribute('time'))).toBeGreaterThan(0);
  }
});

test.each([
  [['--junit', 'gate.mjs'], 'would overwrite the input'],
  [['--pdb'], '--pdb is for Python files'],
])('%j is refused', (flags, cause) => {
  const folder = folderWith({ 'gate.mjs': 'mine' });
  expect(gate(['gate.mjs', ...flags], folder)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(folder, 'gate.mjs'), 'utf8')).toBe('mine');
});
