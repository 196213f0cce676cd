import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT } from '../noisecheck.ts';
import { FULL, gate, PYTHON, runSnippet, verdictsOf } from './run.ts';

function example(path) {
  const run = gate([`examples/gate/${path}`, '--python', PYTHON, '--json', '--no-save']);
  expect(run.status).toBe(0);
  const failures = Object.fromEntries(run.json().subjects.map(({ name, failures }) => [name, failures[0]]));
  return { verdicts: verdictsOf(run), failures };
}

describe.skipIf(!FULL)('real libraries (.ci/checks/gate-examples.sh)', () => {
  test('scikit-learn: metrics', () => {
    const { verdicts, failures } = example('scikit-learn/metrics.py');
    expect(verdicts).toEqual({
      roc_auc: 'pass',
      balanced_accuracy: 'pass',
      isotonic: 'warn',
      log_loss: 'warn',
      hinge_loss: 'known',
    });
    expect([failures.isotonic.tier, failures.log_loss.tier]).toEqual(['extreme', 'extreme']);
    expect(failures.hinge_loss).toMatchObject({ tier: 'edge', diagnosis: 'a lone class is taken as negative' });
  });

  test('scikit-learn: Ridge is robust to symmetric noise, and LogisticRegression is not', () => {
    const { verdicts, failures } = example('scikit-learn/learners.py');
    expect(verdicts).toEqual({
      ridge_symmetric: 'pass',
      ridge_ranking: 'pass',
      ridge_class_conditional: 'known',
      logistic_symmetric: 'known',
      tree_instance: 'pass',
      logistic_on_all_votes: 'pass',
      logistic_on_majority: 'known',
    });
    for (const name of ['ridge_class_conditional', 'logistic_symmetric']) {
      expect(failures[name]).toMatchObject({ check: 'preserves-sign', severity: 'fail' });
      expect(runSnippet(PYTHON, failures[name].reproduce).stderr).toContain('AssertionError');
    }
    expect(failures.logistic_on_majority.diagnosis).toContain('overconfident');
  });

  test('ml-confusion-matrix and TensorFlow.js', () => {
    const { verdicts, failures } = example('npm/gate.js');
    expect(Object.entries(verdicts).filter(([, verdict]) => verdict !== 'pass')).toEqual([
      ['false-omission-rate', 'known'],
      ['hingeLoss with ±1 labels', 'known'],
    ]);
    expect(failures['false-omission-rate'].diagnosis).toContain('FN/(FN + TP)');
    expect(failures['hingeLoss with ±1 labels'].diagnosis).toContain('labels are read as 0 and 1');
  });

  test('C, and the same with ties counting 0', () => {
    const source = readFileSync(join(ROOT, 'examples/gate/c/auc.c'), 'utf8');
    const cwd = folderWith({ 'right.c': source, 'wrong.c': source.replace('? 0.5 :', '? 0 :') });
    for (const name of ['right', 'wrong']) execFileSync('cc', ['-Wall', '-Werror', '-o', name, `${name}.c`], { cwd });
    const [right, wrong] = gate(['--exec', './right', '--exec', "'./wrong'", '--json'], cwd).json().subjects;
    expect([right.verdict, wrong.failures[0].diagnosis]).toEqual(['pass', 'ties count 0, not ½']);
    expect(runSnippet('sh', wrong.failures[0].reproduce, { cwd }).stdout).toContain('"result":0}\nexpected: "1/2"');
  });
});
