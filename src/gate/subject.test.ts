import { expect, test } from 'vitest';
import { readSubject, readSubjects } from './subject.ts';

test.each([
  [{ kind: 'auk' }, 'did you mean "auc"?'],
  [{ kind: 'auc', conventions: { weight: true } }, 'no convention "weight": did you mean "weights"?'],
  [{ kind: 'auc', weights: true }, 'put it inside "conventions"'],
  [{ kind: 'auc', conventions: { weights: 'yes' } }, '"weights" must be one of false, true, not "yes"'],
  [{ kind: 'auc', conventions: { tolerance: -1 } }, '"tolerance" must be'],
  [{ kind: 'auc', knownFailure: true }, '"knownFailure" must be the reason'],
  [{ kind: 'margin-loss' }, 'needs the convention "loss"'],
  [{ kind: 'margin-loss', conventions: { loss: 'hing' } }, 'did you mean "hinge"?'],
  [{ kind: 'majority-vote', conventions: { weights: true } }, 'takes no weights'],
  [{ kind: 'cross-entropy', conventions: { labels: 'pm1' } }, 'labels 0 to K − 1'],
  [{ kind: 'cross-entropy', conventions: { maxClasses: 1001 } }, 'from 2 to 1000, not 1001'],
  [{ kind: 'cross-entropy', conventions: { classes: 10, maxClasses: 4 } }, '"classes" fixes K'],
  [{ kind: 'cross-entropy', conventions: { targets: 'soft', ignoreLabel: -1 } }, 'no label to ignore'],
  [{ kind: 'cross-entropy', conventions: { los: 'mae' } }, 'it has labels, weights'],
  [{ kind: 'cross-entropy', conventions: { arrays: 'torch' } }, 'for Python only'],
  [{ kind: 'auc', conventions: { labels: 'pm1', ignoreLabel: -1 } }, 'must differ from both labels'],
  [{ kind: 'confusion-metric', conventions: { metric: 'f1', classes: 3, ignoreLabel: 2 } }, 'must be none of them'],
  [{ kind: 'auc', conventions: { gradient: true } }, 'no convention "gradient"'],
  [{ kind: 'multiclass-loss', conventions: { loss: 'gce' } }, 'the loss "gce" needs "q": a number above 0'],
  [{ kind: 'multiclass-loss', conventions: { loss: 'gce', q: 0 } }, '"q" must be a number above 0'],
  [{ kind: 'multiclass-loss', conventions: { loss: 'mae', gamma: 2 } }, 'has no parameter "gamma"'],
  [{ kind: 'binary-cross-entropy' }, 'use the kind "margin-loss", and declare loss: "logistic"'],
  [{ kind: 'focal' }, 'use the kind "multiclass-loss", and declare loss: "focal"'],
  [{ kind: 'function', parameters: ['labels'] }, 'needs a reference'],
  [{ kind: 'function', parameters: ['y'], reference: true }, 'choose from labels, predictions'],
  [{ kind: 'multiclass-loss', conventions: { formula: '1 - p(y)^q' } }, 'unknown name "q"'],
  [{ kind: 'multiclass-loss', conventions: { formula: 'z(y)', input: 'probabilities' } }, 'uses the logits'],
  [{ kind: 'margin-loss', conventions: { formula: 'v', loss: 'hinge' } }, 'give one of them'],
  [{ kind: 'cross-entropy', conventions: { whenEmpty: 0 } }, 'needs "ignoreLabel"'],
  [{ kind: 'cross-entropy', conventions: { maskedLogit: -1e9, precision: 'float16' } }, 'that float16 can hold'],
  [{ kind: 'auc', conventions: { examples: [{ labels: [0], expect: 1 }] } }, 'the inputs are (labels, scores)'],
  [{ kind: 'robust-loss', reference: true }, 'no right value for a reference to replace'],
  [{ kind: 'auc', knownFailure: { check: 'value' } }, '"knownFailure" must be the reason'],
  [{ kind: 'auc', knownFailure: { reason: 'x', trait: 'close value' } }, 'did you mean "close values"?'],
])('refuses %j', async (declaration, cause) => {
  const read = readSubjects({ origin: 'gate.ts' }, [{ name: 'mine', ...declaration }]);
  await expect(read).rejects.toThrow(cause);
  await expect(read).rejects.toThrow('gate.ts, subject "mine": ');
});

test.each([
  ['auc', {}, 1e-9],
  ['auc', { precision: 'float32' }, 1e-4],
  ['auc', { precision: 'float32', tolerance: 0.5 }, 0.5],
  ['learner', { robustTo: 'symmetric' }, 1e-3],
  ['crowd-learner', {}, 1e-2],
])('%s with %j has the tolerance %f', async (kind, conventions, tolerance) => {
  expect((await readSubject({ name: 'mine', kind, conventions }, {})).conventions.tolerance).toBe(tolerance);
});
