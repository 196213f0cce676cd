import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../../src/gate/kinds/index.ts';
import { BIN, folderWith, noisecheck } from '../noisecheck.ts';
import { FULL, gate, PYTHON, runSnippet, verdictsOf } from './run.ts';

const FLAGS = ['--python', PYTHON, '--json', '--no-save'];
const subject = (imports, body) => `from noisecheck import subject
${imports}
@subject("prior-correction")
def mine(observed, tpr, tnr):
    return ${body}
`;

const RIGHT = '(observed + tnr - 1) / (tpr + tnr - 1)';
const gateOn = (text, ...flags) =>
  gate(['gate.py', ...FLAGS, '--runs', '40', ...flags], folderWith({ 'gate.py': text }));
const failureOn = (text) => gateOn(text).json().subjects[0].failures[0];

describe.skipIf(!FULL)('Python subjects (.ci/checks/gate-python.sh)', () => {
  test('each gets the verdict in its name, and a snippet that shows the fault', () => {
    const { subjects } = gate(['tests/gate/subjects/faulty.py', ...FLAGS]).json();
    expect(subjects.filter(({ name, verdict }) => !name.startsWith(verdict))).toEqual([]);
    const failures = Object.fromEntries(subjects.flatMap(({ name, failures }) => failures.map((each) => [name, each])));
    expect([failures.fail_infinite.got, failures.warn_nan.got]).toEqual(['-Infinity', 'NaN']);
    expect(failures.fail_crashes.got).toContain('SIGSEGV');
    for (const [name, { check, reproduce }] of Object.entries(failures)) {
      const { stderr, signal } = runSnippet(PYTHON, reproduce, check === 'hang' ? { timeout: 2000 } : {});
      const shown = { hang: 'SIGTERM', crash: 'SIGSEGV', exception: 'giving up' }[check] ?? 'AssertionError';
      expect(signal ?? stderr, name).toContain(shown);
    }
  });

  test.each(KINDS.map(({ name }) => name))('the starter for %s passes under --strict', (kind) => {
    const cwd = folderWith();
    noisecheck(['init', kind, '--python'], { cwd });
    expect(Object.values(verdictsOf(gate(['gate.py', '--strict', ...FLAGS], cwd)))).toEqual(['pass']);
  });

  test('modules import as they do under pytest, in the snippet too', () => {
    const folder = folderWith({
      'project/pyproject.toml': '[tool.pytest.ini_options]\npythonpath = [\n  "src",\n]\n',
      'project/src/library.py': 'ONE = 1',
      'project/checks/__init__.py': '',
      'project/checks/sibling.py': 'TWO = 2',
      'project/top.py': 'THREE = 3',
      'project/checks/gate.py': subject(
        'import library, top\nfrom . import sibling',
        'library.ONE + sibling.TWO + top.THREE',
      ),
    });
    const [failure] = gate(['project/checks/gate.py', ...FLAGS], folder).json().subjects[0].failures;
    expect([failure.got, runSnippet(PYTHON, failure.reproduce).stdout]).toEqual([6, '6\n']);
  });

  test.each([
    ['pytest.toml', '[pytest]\npythonpath = ["src"]'],
    ['.pytest.ini', '[pytest]\npythonpath = src'],
  ])('%s sets the path, for a dotted file name and under PYTHONSAFEPATH', (settings, text) => {
    const folder = folderWith({
      [settings]: text,
      'src/code.py': 'MINE = 1',
      'my.gate.py': subject('from code import MINE', RIGHT),
    });
    const run = gate(['my.gate.py', ...FLAGS, '--runs', '5'], folder, { PYTHONSAFEPATH: '1' });
    expect(verdictsOf(run)).toEqual({ mine: 'pass' });
  });

  test('a subject and its snippet may start processes that import the file again', () => {
    const pooled = `import multiprocessing
def seven():
    return 7
pool = []`;
    const body = '(pool or pool.append(multiprocessing.get_context("spawn").Pool(1)) or pool)[0].apply(seven)';
    const folder = folderWith({ 'gate.py': subject(pooled, body) });
    const { stdout } = gate(['gate.py', '--python', PYTHON], folder, { TMPDIR: folderWith() });
    const rerun = spawnSync(stdout.match(/To reproduce it: +(.*)/)[1], { shell: true, encoding: 'utf8' });
    expect(rerun).toMatchObject({ stdout: '7\n', stderr: expect.stringContaining('the fault is still there') });
  });

  test('a reference replaces the right value, and a pair is a value and its gradient', () => {
    const run = gateOn(`from noisecheck import subject
def mean_margin(labels, scores):
    return sum(y * s for y, s in zip(labels, scores)) / len(labels)
def declare(name, slope):
    subject("margin-loss", name, loss="hinge", labels="pm1", gradient=True, reference=mean_margin)(
        lambda labels, scores: (mean_margin(labels, scores), [slope * y / len(labels) for y in labels]))
declare("right", 1)
declare("backwards", -1)`);
    expect(verdictsOf(run)).toEqual({ right: 'pass', backwards: 'fail' });
    expect(runSnippet(PYTHON, run.json().subjects[1].failures[0].reproduce).stderr).toContain('AssertionError');
  });

  test('a failure has what its own call printed, by any means, and the whole traceback', () => {
    const noisy = `import ctypes, sys
print("loading")
def inner(observed):
    print("Python", observed)
    ctypes.CDLL(None).printf(b"C\\n")
    print("stderr", file=sys.stderr)
    breakpoint()
    raise ValueError("no")`;
    const { input, printed, traceback } = failureOn(subject(noisy, 'inner(observed)'));
    expect(printed.split('\n')).toEqual([
      `Python ${input.observed.toFixed(1)}`,
      'C',
      'stderr',
      expect.stringContaining('--pdb'),
    ]);
    expect(traceback.match(/, in \w+/g)).toEqual([', in mine', ', in inner']);
  });

  test('--pdb stops in the subject, inside its decorators, and again at the exception', () => {
    const folder = folderWith({
      'gate.py': `import functools
from noisecheck import subject
def wrapped(function):
    return functools.wraps(function)(lambda **inputs: function(**inputs))
@subject("auc")
@wrapped
def mine(labels, scores):
    gap = scores[1] - scores[0]
    return 1 / gap`,
    });
    const { status, stdout } = spawnSync(process.execPath, [BIN, 'gate', 'gate.py', '--pdb', '--python', PYTHON], {
      cwd: folder,
      input: 'p "first", labels, scores\ncontinue\np "then", gap\nquit\n',
      encoding: 'utf8',
    });
    expect(stdout).toMatch(/\('first', \[0, 1\], \[0.0, 0.0\]\).*ZeroDivisionError.*\('then', 0.0\)/s);
    expect(status).toBe(1);
  });

  test('the active environment is used, and one process serves all passing subjects', () => {
    const folder = folderWith({
      'env/bin/python': `#!/bin/sh\necho started >> starts\nexec "${PYTHON}" "$@"\n`,
      'gate.py': `${subject('', RIGHT)}subject("prior-correction", name="again")(mine)\n`,
    });
    chmodSync(join(folder, 'env/bin/python'), 0o755);
    const run = gate(['gate.py', '--json', '--jobs', '1'], folder, { VIRTUAL_ENV: join(folder, 'env') });
    expect(verdictsOf(run)).toEqual({ mine: 'pass', again: 'pass' });
    expect(readFileSync(join(folder, 'starts'), 'utf8')).toBe('started\n');
  });

  test.each([
    [subject('import absent_module', '0'), PYTHON, "No module named 'absent_module' (gate.py, line 2)"],
    ['def broken(:', PYTHON, 'SyntaxError'],
    [subject('', '0').replace('("prior-correction")', ''), PYTHON, 'give the kind'],
    [
      subject('', '0').replace('observed, tpr', 'rate, tpr'),
      PYTHON,
      'takes (rate, tpr, tnr), but its inputs are (observed, tpr, tnr)',
    ],
    [subject('', '0').replace('")', '", reference=lambda x: 0)'), PYTHON, 'the reference of subject "mine" takes (x)'],
    [subject('', '0').replace('")', '", known_failure="a", knownFailure="b")'), PYTHON, 'give one of them'],
    [subject('', '0').replace('")', '", arrays="jax")'), PYTHON, '"numpy"'],
    [subject('', '0'), './absent-python', './absent-python was not found'],
  ])('set-up error %#', (text, python, cause) => {
    const run = gate(['gate.py', '--python', python], folderWith({ 'gate.py': text }));
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
