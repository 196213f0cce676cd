import { expect, test } from 'vitest';
import subjects from './estimators.gate.ts';
import { noisecheck } from './noisecheck.ts';

test('the estimators pass the gate on every tier, and each known failure is a reversed sign', () => {
  const { status, json } = noisecheck([
    'gate',
    'tests/estimators.gate.ts',
    '--strict',
    '--no-save',
    '--runs',
    '100',
    '--json',
  ]);
  const outcomes = json().subjects.map(({ name, verdict, failures }) => [
    name,
    verdict,
    failures.map(({ check }) => check),
  ]);
  expect(outcomes).toEqual(
    subjects.map(({ name, knownFailure }) => (knownFailure ? [name, 'known', ['preserves-sign']] : [name, 'pass', []])),
  );
  expect(status).toBe(0);
});
