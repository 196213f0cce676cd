// The catalogue: every claim of the two talks, in the order that `verify` prints them.
import type { Claim } from 'noisecheck';
import { duchi } from './duchi/index.ts';
import { menon } from './menon/index.ts';

export { summary } from './menon/summary.ts';

export const claims: readonly Claim[] = [...menon, ...duchi];
