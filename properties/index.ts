// The catalogue, in the order that `verify` prints it.
import type { Claim } from 'noisecheck';
import { definitions } from './definitions/index.ts';
import { duchi } from './duchi/index.ts';
import { menon } from './menon/index.ts';
import { practice } from './practice/index.ts';

export { summary } from './menon/summary.ts';

export const claims: readonly Claim[] = [...definitions, ...menon, ...duchi, ...practice];
