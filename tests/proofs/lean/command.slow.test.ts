// `verify --lean`, with a script in Lean's place.
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LEAN_VERSION } from '../../../src/proofs/lean/kernel.ts';
import { theoremFile } from '../../../src/proofs/lean/theorem.ts';
import { folderWith, noisecheck } from '../../noisecheck.ts';
import { claimsOf, FORMS } from './claims.ts';

const CLAIMS = `claim true
  for a in [0, 1]
  show a^2 <= a
claim false
  for a in [0, 2]
  show a^2 <= a
  expect refuted
claim beyond
  for n in 1..3
  show sum(j in 1..n: 1) = n
`;
const ACCEPTS = `while read -r line; do last=$line; done; echo "'\${last##* }' depends on axioms: [propext]"`;

function project(script, version = LEAN_VERSION) {
  const lean = `#!/bin/sh\nif [ "$1" = --version ]; then echo "Lean (version ${version}, Release)"; exit; fi\n${script}\n`;
  const cwd = folderWith({ 'a.claims': CLAIMS, ...(script && { 'bin/lean': lean }) });
  if (script) chmodSync(join(cwd, 'bin/lean'), 0o755);
  const run = (...flags) =>
    noisecheck(['verify', '--file', 'a.claims', '--lean', 'out', '--runs', '50', ...flags], {
      cwd,
      env: { PATH: join(cwd, 'bin') },
    });
  return { cwd, run, files: () => readdirSync(join(cwd, 'out')).sort() };
}

test('only what Lean accepts is said to be checked by it', () => {
  const { cwd, run, files } = project(ACCEPTS);
  const { status, stdout } = run('--html', 'report.html');
  expect([status, files()]).toEqual([0, ['false.lean', 'true.lean']]);
  expect(stdout).toContain('; theorem, checked by Lean\n');
  expect(stdout).toContain('refuted, as expected (exact); checked by Lean\n');
  expect(stdout).toContain('not written for Lean: it has a range whose end is a variable');
  expect(stdout).toContain('Lean checked 1 theorem and 1 counterexample.');
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('theorem, checked by Lean');
  expect(
    run('--json')
      .json()
      .claims.map(({ checkedBy }) => checkedBy),
  ).toEqual(['lean', 'lean', undefined]);
});

test.each([
  ['is missing', undefined, undefined, /no "lean" on the path/, 2],
  ['finds a sorry', ACCEPTS.replace('propext', 'sorryAx'), undefined, /Lean rejected it/, 0],
  ['of another version fails', 'echo error: unknown name; exit 1', '4.1.0', /Lean 4.1.0 says: error: unknown name/, 2],
  ['never answers', 'while :; do :; done', undefined, /took more than 5 s/, 2],
])('nothing is checked if Lean %s', (name, script, version, reason, count) => {
  const { run, files } = project(script, version);
  const [, result] = run('--json', ...(name === 'never answers' ? ['--timeout', '1', 'false', 'beyond'] : []))
    .json()
    .claims.toReversed();
  expect([result.id, result.checkedBy]).toEqual(['false', undefined]);
  expect(result.lean.reason).toMatch(reason);
  expect(files().includes('false.lean')).toBe(count > 0);
});

test('a file goes when its claim is no longer a theorem, and a file of the user is never touched', () => {
  const { cwd, run, files } = project(ACCEPTS);
  run();
  writeFileSync(join(cwd, 'a.claims'), CLAIMS.replace('show a^2 <= a', 'show a / a = 1'));
  expect([run().status, files()]).toEqual([1, ['false.lean']]);
  writeFileSync(join(cwd, 'out/beyond.lean'), 'my own proof');
  const { status, stderr } = run();
  expect([status, readFileSync(join(cwd, 'out/beyond.lean'), 'utf8')]).toEqual([2, 'my own proof']);
  expect(stderr).toContain('a file that noisecheck did not write');
  expect(run('--lean', 'a.claims').stderr).toContain('--lean needs a folder');
  expect(existsSync(join(cwd, 'a.claims'))).toBe(true);
});

// A file is written even where there is no Lean to check it.
test.each(claimsOf(FORMS).filter(({ claim }) => claim.expected === 'refuted'))('$id gets no theorem', ({ claim }) => {
  expect(() => theoremFile(claim.formula)).toThrow(/no certificate|it has |it uses /);
});
