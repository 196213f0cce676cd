// The catalogue: every claim of the two talks, in the order that `verify` prints them.
import type { Claim } from 'noisecheck';

export const claims: readonly Claim[] = [];
