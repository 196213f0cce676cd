import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from 'linkedom';
import { describe, expect, test, vi } from 'vitest';
import { KINDS } from '../../src/gate/kinds/index.ts';
import { BIN, folderWith, noisecheck } from '../noisecheck.ts';
import { FULL, gate, runSnippet, verdictsOf } from './run.ts';

const RIGHT = '({ observed, tpr, tnr }) => (observed + tnr - 1) / (tpr + tnr - 1)';
const WRONG = '({ observed }) => observed';
const TIMID = `(input) => (input.tpr + input.tnr < 1.1 ? NaN : (${RIGHT})(input))`;
const subject = (name, run, more = '') =>
  `{ name: ${JSON.stringify(name)}, kind: 'prior-correction', run: ${run}, ${more} }`;
const gateFile = (...subjects) => `export default [${subjects.join(', ')}];`;
const QUICK = ['gate.mjs', '--runs', '20', '--jobs', '1'];
const read = (folder, path) => readFileSync(join(folder, path), 'utf8');

describe('verdicts', () => {
  const junitOf = (folder) => new DOMParser().parseFromString(read(folder, 'out.xml'), 'text/xml');
  const count = (folder, tag) => junitOf(folder).querySelectorAll(tag).length;

  test('warnings and known failures pass the run, unless --strict; JUnit agrees', () => {
    const name = `<a href="x">&'\u001b[31m`;
    const known = subject('known', WRONG, "knownFailure: 'not ]]> yet'");
    const folder = folderWith({ 'gate.mjs': gateFile(subject(name, RIGHT), subject('timid', TIMID), known) });
    const lenient = gate([...QUICK, '--junit', 'out.xml', '--no-save'], folder);
    expect(lenient.stdout).toContain('3 subjects: 1 pass, 1 warn, 1 known (seed 1)');
    expect(lenient.stdout).not.toContain('\u001b');
    expect([lenient.status, ...['testcase', 'failure', 'skipped', 'a'].map((tag) => count(folder, tag))]).toEqual([
      0, 3, 0, 1, 0,
    ]);
    expect(readdirSync(folder).sort()).toEqual(['gate.mjs', 'out.xml']);

    const strict = gate([...QUICK, '--junit', 'out.xml', '--strict', '--json'], folder);
    expect([strict.status, count(folder, 'failure'), verdictsOf(strict).timid]).toEqual([1, 1, 'fail']);
    expect(strict.json().subjects[1].failures[0]).toMatchObject({ tier: 'extreme', got: 'NaN' });

    expect(gate(['missing.mjs', '--junit', 'out.xml'], folder).status).toBe(2);
    expect([count(folder, 'testcase'), count(folder, 'error')]).toEqual([1, 1]);
  });

  test('a known failure fails once it passes, and one subject is not blamed for the state of another', () => {
    const polluter = subject('polluter', `(input) => { globalThis.shift = 1; return (${RIGHT})(input); }`);
    const victim = subject('victim', `(input) => (${RIGHT})(input) + (globalThis.shift ?? 0)`);
    const run = gate(
      [...QUICK, '--json'],
      folderWith({ 'gate.mjs': gateFile(polluter, victim, subject('mended', RIGHT, "knownFailure: 'old'")) }),
    );
    expect([run.status, verdictsOf(run)]).toEqual([1, { polluter: 'pass', victim: 'pass', mended: 'fail' }]);
  });

  test('a stall that does not recur is forgiven', () => {
    const stallsOnce = `(input) => {
      if (!fs.existsSync('stalled')) for (fs.writeFileSync('stalled', ''); ; );
      return (${RIGHT})(input);
    }`;
    const folder = folderWith({ 'gate.mjs': `import fs from 'node:fs'; ${gateFile(subject('stalls', stallsOnce))}` });
    expect(verdictsOf(gate([...QUICK, '--json', '--timeout', '2'], folder))).toEqual({ stalls: 'pass' });
    expect(existsSync(join(folder, 'stalled'))).toBe(true);
  });
});

describe('saved cases', () => {
  test('are replayed first, kept once they pass, and never overwritten when damaged', () => {
    const rare = `(input) => (${RIGHT})(input) + (input.observed === 0.99)`;
    const folder = folderWith({ 'gate.mjs': gateFile(subject('rare', rare)) });
    expect(gate(['gate.mjs'], folder).stdout).toContain('saved in gate.mjs.cases.json');
    const saved = read(folder, 'gate.mjs.cases.json');
    expect(JSON.parse(saved)).toMatchObject({ version: 1, cases: [{ case: { observed: 0.99, tpr: 1, tnr: 1 } }] });
    expect(gate(['gate.mjs', '--runs', '1', '--json'], folder).json().subjects).toMatchObject([
      { verdict: 'fail', cases: 1 },
    ]);

    writeFileSync(join(folder, 'gate.mjs'), gateFile(subject('rare', RIGHT)));
    expect([gate(QUICK, folder).status, read(folder, 'gate.mjs.cases.json')]).toEqual([0, saved]);

    for (const [damaged, cause] of [
      [saved.slice(0, 50), 'is damaged'],
      [saved.replaceAll('0.99', '"many"'), 'cases.0.case.observed must be'],
      [saved.replace('"version": 1', '"version": 2'), 'has version 2'],
    ]) {
      writeFileSync(join(folder, 'gate.mjs.cases.json'), damaged);
      expect(gate(QUICK, folder)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
      expect(read(folder, 'gate.mjs.cases.json')).toBe(damaged);
    }
  });
});

test.each([
  ['export default [];', 'declares no subjects'],
  ["import './absent.mjs';", 'gate.mjs did not load'],
  ['process.exit(0);', 'exited with code 0 before it listed its subjects'],
  ["export default [{ name: 'a', kind: 'auc' }];", 'subject "a" needs a function "run"'],
  [gateFile(subject('a', RIGHT), subject('a', RIGHT)), 'two subjects named "a"'],
])('set-up: %s', (text, cause) => {
  const { status, stdout, stderr } = gate(QUICK, folderWith({ 'gate.mjs': text }));
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a TypeScript file needs no local install, and its snippet fails until the code is mended', () => {
  const folder = folderWith({
    'gate.ts': `import { defineGate } from 'noisecheck'; import { run } from './code';
      export default defineGate([${subject('it\'s "odd" `x` \\', 'run')}]);`,
    'code.ts': `export const run: unknown = ${WRONG};`,
  });
  const [{ reproduce }] = gate(['gate.ts', '--json', '--runs', '20'], folder).json().subjects[0].failures;
  expect(runSnippet(process.execPath, reproduce).stderr).toContain('Error: the fault is still there');
  writeFileSync(join(folder, 'code.ts'), `export const run: unknown = ${RIGHT};`);
  expect(runSnippet(process.execPath, reproduce)).toMatchObject({ status: 0, stderr: '' });
});

test.skipIf(process.platform !== 'linux').each(['SIGINT', 'SIGKILL'])(
  'no process outlives the command after %s',
  async (signal) => {
    const spins = (name) => `() => {
    fs.writeFileSync('${name}', [process.pid, spawn('sleep', ['600']).pid].join(' '));
    for (;;);
  }`;
    const imports = "import fs from 'node:fs'; import { spawn } from 'node:child_process';";
    const folder = folderWith({ 'gate.mjs': imports + gateFile(subject('a', spins('a')), subject('b', spins('b'))) });
    const command = spawn(process.execPath, [BIN, 'gate', 'gate.mjs', '--jobs', '2', '--timeout', '600'], {
      cwd: folder,
    });
    const patiently = { timeout: 120_000, interval: 100 };
    const pids = () => `${read(folder, 'a')} ${read(folder, 'b')}`.match(/\d+/g);
    await vi.waitFor(() => expect(pids()).toHaveLength(4), patiently).finally(() => command.kill(signal));
    // A zombie has ended, and waits only for its parent to ask.
    const running = (pid) => existsSync(`/proc/${pid}`) && !read('/proc', `${pid}/stat`).includes(') Z ');
    await vi.waitFor(() => expect(pids().filter(running)).toEqual([]), patiently);
  },
);

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM', 'SIGKILL'])(
  'after %s the printed failure is saved, and no green report is left',
  async (signal) => {
    const files = { 'gate.mjs': gateFile(subject('wrong', WRONG), subject('spins', '() => { for (;;); }')) };
    const cwd = folderWith({ ...files, 'out.xml': '<testsuites errors="0"/>' });
    const command = spawn(process.execPath, [BIN, 'gate', ...QUICK, '--junit', 'out.xml', '--timeout', '600'], { cwd });
    command.stdout.on('data', (text) => text.includes('✗ wrong') && command.kill(signal));
    await new Promise((resolve) => command.on('close', resolve));
    expect(JSON.parse(read(cwd, 'gate.mjs.cases.json')).cases).toMatchObject([{ subject: 'wrong' }]);
    expect(read(cwd, 'out.xml')).toMatch(/<error [^>]*>the run (was stopped|did not finish)/);
    expect(read(cwd, 'out.xml').includes('<failure')).toBe(signal !== 'SIGKILL');
  },
);

test('a kind that hangs has a time limit', () => {
  const cwd = folderWith({
    'gate.mjs': `import { defineKind, integers, perCall } from 'noisecheck';
      const inputs = { n: perCall(integers(0, 9)) };
      const kind = defineKind({ name: 'endless', inputs, result: 'number', meaning: '', right() { for (;;); } });
      export default [{ name: 'mine', kind, run: () => 0 }];`,
  });
  expect(gate([...QUICK, '--timeout', '0.3'], cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('its kind endless took more than 1 s'),
  });
});

describe('init', () => {
  test('never overwrites, and suggests the nearest kind', () => {
    const cwd = folderWith({ 'gate.ts': 'mine' });
    expect(noisecheck(['init', 'auc'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already exists'),
    });
    expect(read(cwd, 'gate.ts')).toBe('mine');
    expect(noisecheck(['init', 'isotnic'], { cwd }).stderr).toContain('did you mean "isotonic"?');
  });

  test.each(FULL ? KINDS.map(({ name }) => name) : ['prior-correction'])(
    'the starter for %s passes under --strict',
    (kind) => {
      const cwd = folderWith();
      noisecheck(['init', kind], { cwd });
      expect(verdictsOf(gate(['gate.ts', '--strict', '--json'], cwd))).toEqual({ [`my-${kind}`]: 'pass' });
    },
  );
});
