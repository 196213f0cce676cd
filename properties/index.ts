// The catalogue: every claim of the two talks, in the order that `verify` prints them.
import type { Claim } from 'noisecheck';
import { isotron } from './menon/isotron.ts';
import { longServedioTable } from './menon/long-servedio-table.ts';
import { marginNoise } from './menon/margin-noise.ts';

export const claims: readonly Claim[] = [...longServedioTable, ...isotron, ...marginNoise];
