import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { BIN, folderWith, noisecheck } from './noisecheck.ts';

const claimsFile = (checks, top = '') => `
  import { execSync, spawn } from 'node:child_process';
  import fs from 'node:fs';
  import { claim, probabilities } from 'noisecheck';
  ${top}
  export default Object.entries({ ${checks} }).map(([id, check]) =>
    claim({ id, statement: id, forAll: { p: probabilities }, runs: 1, check }));`;
const outcomes = (run) => run.json().claims.map(({ id, verdict, reason }) => [id, reason ?? verdict]);
const verify = (cwd, ...flags) => noisecheck(['verify', '--file', 'c.mjs', '--json', ...flags], { cwd });

const STUBBORN = `'trap "" TERM; echo $$ >> pids; echo chatter; while :; do sleep 1; done'`;
const patiently = { timeout: 120_000, interval: 100 };
const pidsIn = (cwd) => readFileSync(join(cwd, 'pids'), 'utf8').match(/\d+/g);
// A zombie has ended, and waits only for its parent to ask.
const running = (pid) => existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');

test('a claim that exhausts memory or aborts leaves the others their verdicts', () => {
  const cwd = folderWith({
    'c.mjs': claimsFile(`
      grows() { const a = []; for (;;) a.push(new Array(2 ** 18).fill(0.5)); },
      killed: () => process.kill(process.pid, 'SIGKILL'),
      fine: () => process.send === undefined`),
  });
  const env = { NODE_OPTIONS: '--max-old-space-size=100' };
  const run = noisecheck(['verify', '--file', 'c.mjs', '--json', '--jobs', '1'], { cwd, env });
  expect(outcomes(run)).toEqual([
    ['grows', 'it ran out of memory'],
    ['killed', expect.stringMatching(/^its process (was killed|exited)/)],
    ['fine', 'holds'],
  ]);
  expect([run.status, run.stderr]).toEqual([1, '']);
});

test.skipIf(process.platform !== 'linux')(
  'a blocked claim is stopped with its children, which stay out of the JSON',
  async () => {
    const cwd = folderWith({
      'c.mjs': claimsFile(`
      blocks: () => execSync(${STUBBORN}, { stdio: 'inherit' }),
      writes: () => fs.writeSync(1, 'raw') > 0`),
    });
    const run = verify(cwd, '--timeout', '2');
    expect(outcomes(run)).toEqual([
      ['blocks', 'one case took more than 2 s (see --timeout)'],
      ['writes', 'holds'],
    ]);
    expect(run.stderr).toContain('chatter');
    await vi.waitFor(() => expect(pidsIn(cwd).filter(running)).toEqual([]), patiently);
  },
);

test.skipIf(process.platform !== 'linux').each(['SIGTERM', 'SIGKILL'])(
  'no process outlives verify after %s',
  async (signal) => {
    const cwd = folderWith({ 'c.mjs': claimsFile(`blocks: () => execSync(${STUBBORN})`) });
    const command = spawn(process.execPath, [BIN, 'verify', '--file', 'c.mjs'], { cwd });
    await vi.waitFor(() => expect(pidsIn(cwd)).toHaveLength(1), patiently).finally(() => command.kill(signal));
    await vi.waitFor(() => expect(pidsIn(cwd).filter(running)).toEqual([]), patiently);
  },
);

test('the limit is for one case, not for a claim', () => {
  const slow = 'slow: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50) === "timed-out"';
  const cwd = folderWith({ 'c.mjs': claimsFile(slow) });
  expect(outcomes(verify(cwd, '--timeout', '2', '--runs', '70000'))).toEqual([['slow', 'holds']]);
});

test('a file that exits while it loads is a fault of the set-up', () => {
  const run = verify(folderWith({ 'c.mjs': 'process.exit(0);' }));
  expect([run.status, run.stderr]).toEqual([2, 'error: the claims did not load: its process exited with code 0\n']);
});

test('a file that does not load again after a crash costs only the later claims', () => {
  const cwd = folderWith({
    'c.mjs': claimsFile('a: () => true, b: () => process.exit(3), c: () => true', "fs.mkdirSync('lock');"),
  });
  expect(outcomes(verify(cwd, '--jobs', '1'))).toEqual([
    ['a', 'holds'],
    ['b', 'its process exited with code 3'],
    ['c', expect.stringContaining('c.mjs did not load: EEXIST')],
  ]);
});

test('a file that cannot be loaded twice is checked in one process', () => {
  const cwd = folderWith({ 'c.mjs': claimsFile('a: () => true, b: () => true', "fs.mkdirSync('lock');") });
  expect(outcomes(verify(cwd, '--jobs', '2'))).toEqual([
    ['a', 'holds'],
    ['b', 'holds'],
  ]);
});
