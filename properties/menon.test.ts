import { testClaims } from 'noisecheck/vitest';
import { expectFullAudit } from '../tests/catalogue.ts';
import { menon } from './menon/index.ts';

testClaims(menon, { inspect: expectFullAudit });
