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
