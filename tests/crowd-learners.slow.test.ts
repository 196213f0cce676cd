import { expect, test } from 'vitest';
import { noisecheck } from './noisecheck.ts';

test('the gate passes all labels and the repair, and refutes majority vote as overconfident', () => {
  const run = noisecheck(['gate', 'tests/crowd-learners.gate.ts', '--strict', '--no-save', '--json']);
  const { subjects } = run.json();
  expect(Object.fromEntries(subjects.map(({ name, verdict }) => [name, verdict]))).toEqual({
    'all labels': 'pass',
    'all labels, with an intercept': 'pass',
    'repaired majority': 'pass',
    'majority vote': 'fail',
    'majority labels': 'pass',
  });
  expect(subjects.flatMap(({ failures }) => failures)).toMatchObject([
    { diagnosis: expect.stringMatching(/overconfident/) },
  ]);
  expect(run.status).toBe(1);
});
