import { testClaims } from 'noisecheck/vitest';
import { expectFullAudit } from '../tests/catalogue.ts';
import { practice } from './practice/index.ts';

testClaims(practice, { inspect: (result) => expectFullAudit(result, 200) });
