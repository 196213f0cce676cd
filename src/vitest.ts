// noisecheck inside a user's vitest suite.
export { testClaims } from './report/vitest-claims.ts';
