import { testClaims } from 'noisecheck/vitest';
import { expectFullAudit } from '../tests/catalogue.ts';
import { duchi } from './duchi/index.ts';

testClaims(duchi, { inspect: expectFullAudit });
