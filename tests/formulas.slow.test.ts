// Files of formulas, through the built command.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, noisecheck } from './noisecheck.ts';

const FALSE =
  'claim roots\n  for rho in (0, 1)\n  let half = rho / 2\n  assume rho > 1/9\n  show sqrt(rho) <= half / (1 - rho)\n';
const verify = (text, ...flags) =>
  noisecheck(['verify', '--file', 'a.claims', ...flags], { cwd: folderWith({ 'a.claims': text }) });

test('the starter is refuted, its replay command agrees, and its hint mends it', () => {
  const cwd = folderWith();
  expect(noisecheck(['init', 'claim'], { cwd }).stdout).toContain('verify --file conjecture.claims');
  const run = (...flags) => noisecheck(['verify', '--file', 'conjecture.claims', ...flags], { cwd });
  const [found] = run('--json').json().claims;
  expect(found).toMatchObject({ verdict: 'refuted', evidence: 'exact', line: 2 });
  expect(found).not.toHaveProperty('syntax');
  const [replayed] = run('--json', '--case', JSON.stringify(found.counterexample.case)).json().claims;
  expect(replayed.counterexample).toEqual(found.counterexample);
  const path = join(cwd, 'conjecture.claims');
  writeFileSync(path, readFileSync(path, 'utf8').replace('# assume', 'assume'));
  expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining('needs: ') });
});

test('a mistake stops the run before any claim, with its place', () => {
  const { status, stdout, stderr } = verify(`${FALSE}\nclaim b\n  for x real\n  show 2x = x + x\n`);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/a\.claims:9:\d+.*\n.*show 2x.*\n.*\^/);
});

test('a file from Windows reads the same', () => {
  expect(verify(`\ufeff${FALSE.replaceAll('\n', '\r\n')}`).stdout).toBe(verify(FALSE).stdout);
});

test('LaTeX and the page are printed from the tree', () => {
  expect(verify(FALSE, '--latex').stdout).toMatch(/\\sqrt\{\s*\\rho\s*\} = /);
  const cwd = folderWith({ 'a.claims': FALSE });
  noisecheck(['verify', '--file', 'a.claims', '--html', 'a.html'], { cwd });
  const page = readFileSync(join(cwd, 'a.html'), 'utf8');
  for (const part of ['<msqrt>', '<mfrac>', 'where <span class="math">']) expect(page).toContain(part);
});

test('any start of an id selects, and --id and --case take an id that is also a topic', () => {
  const text = `topic roots\n${FALSE}\nclaim rooted\n  show 1 = 1\n`;
  const ids = (...flags) =>
    verify(text, '--json', ...flags)
      .json()
      .claims.map(({ id }) => id);
  expect(ids('roo')).toEqual(['roots', 'rooted']);
  expect(ids('--id', 'roots')).toEqual(['roots']);
  expect(ids('roots', '--case', '{"version":1,"values":{"rho":"1/2"}}')).toEqual(['roots']);
});

test("an error in a JavaScript check names the user's line", () => {
  const source = `import { claim, probabilities as p } from 'noisecheck';
export const c = claim({ id: 'c', statement: 's', forAll: { p },
  check: ({ p }) => p.div(p).eq(1) });`;
  expect(noisecheck(['verify', '--file', 'c.ts'], { cwd: folderWith({ 'c.ts': source }) }).stdout).toContain(
    '(c.ts, line 3)',
  );
});
