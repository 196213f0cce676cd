import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT } from '../noisecheck.ts';
import { FULL, gate, PYTHON, runSnippet, verdictsOf } from './run.ts';

/** Debian has no torchmetrics, cleanlab or snorkel. */
const ALL_LIBRARIES = process.env.NOISECHECK_ALL_LIBRARIES === '1';
/** Enough for code whose known faults lie on the simplest inputs. */
const BRIEF = ['--runs', '100'];
/** These are slow to import, and each job would import them again. */
const ONE_JOB = ['--jobs', '1'];

function example(path, ...flags) {
  const run = gate([`examples/gate/${path}`, '--python', PYTHON, '--json', '--no-save', ...flags]);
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
      macro_f1: 'pass',
      cohen_kappa: 'pass',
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

  test('PyTorch: cross_entropy and its gradient, under each convention', () => {
    const { verdicts } = example('pytorch/losses.py', ...BRIEF, ...ONE_JOB);
    expect(verdicts).toEqual({
      ignored_rows: 'pass',
      soft_targets: 'pass',
      smoothing: 'pass',
      weighted_rows: 'pass',
      poly: 'pass',
    });
  });

  test.skipIf(!ALL_LIBRARIES)('torchmetrics: AUROC saturates on logits, and a probability of 1 has its own bin', () => {
    const { verdicts, failures } = example('pytorch/metrics.py', ...BRIEF);
    expect(verdicts).toEqual({ auroc_of_logits: 'known', auroc_of_probabilities: 'pass', calibration_error: 'known' });
    expect(failures.auroc_of_logits.diagnosis).toContain('saturates');
    expect(failures.calibration_error.diagnosis).toBe('a probability of 1 gets a bin of its own');
  });

  test.skipIf(!ALL_LIBRARIES)('cleanlab: T is right, flips are rounded down, and a table of ties throws', () => {
    const { verdicts, failures } = example('cleanlab/gate.py');
    expect(verdicts).toEqual({ noise_matrix: 'pass', noisy_labels: 'known', majority_vote: 'known' });
    expect(failures.noisy_labels).toMatchObject({ got: 0, diagnosis: expect.stringContaining('rounded down') });
    expect(failures.majority_vote).toMatchObject({ check: 'exception', input: { votes: [[0, 1]] } });
  });

  test.skipIf(!ALL_LIBRARIES)('snorkel: the majority voter abstains on ties', () => {
    expect(example('snorkel/gate.py', ...BRIEF).verdicts).toEqual({ majority_label_voter: 'pass' });
  });

  test('ml-confusion-matrix and TensorFlow.js', () => {
    const { verdicts, failures } = example('npm/gate.js');
    expect(Object.entries(verdicts).filter(([, verdict]) => verdict !== 'pass')).toEqual([
      ['false-omission-rate', 'known'],
      ['hingeLoss with ±1 labels', 'known'],
    ]);
    expect(failures['false-omission-rate'].diagnosis).toContain('FN/(FN + TP)');
    expect(failures['hingeLoss with ±1 labels'].diagnosis).toContain('declare labels: "01"');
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
