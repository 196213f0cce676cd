// noisecheck inside a user's vitest suite.
export { testClaims } from './test-claims.ts';
export { type TestGateOptions, testGate } from './test-gate.ts';
