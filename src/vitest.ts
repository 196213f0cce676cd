// noisecheck inside a user's vitest suite.
export { testClaims } from './report/vitest-claims.ts';
export { type TestGateOptions, testGate } from './report/vitest-gate.ts';
