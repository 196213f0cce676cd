import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { KINDS } from '../../src/gate/kinds/index.ts';
import { folderWith, noisecheck } from '../noisecheck.ts';
import { FULL, gate, PYTHON, runSnippet, verdictsOf } from './run.ts';

const FLAGS = ['--python', PYTHON, '--json', '--no-save'];
const subject = (imports, body) => `from noisecheck import subject
${imports}
@subject("prior-correction")
def mine(observed, tpr, tnr):
    return ${body}
`;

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

  test('the active environment is used, and one process serves all passing subjects', () => {
    const right = '(observed + tnr - 1) / (tpr + tnr - 1)';
    const folder = folderWith({
      'env/bin/python': `#!/bin/sh\necho started >> starts\nexec "${PYTHON}" "$@"\n`,
      'gate.py': `${subject('', right)}subject("prior-correction", name="again")(mine)\n`,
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
    [subject('', '0'), './absent-python', './absent-python was not found'],
  ])('set-up error %#', (text, python, cause) => {
    const run = gate(['gate.py', '--python', python], folderWith({ 'gate.py': text }));
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
