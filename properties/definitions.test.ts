import { testClaims } from 'noisecheck/vitest';
import { expectFullAudit } from '../tests/catalogue.ts';
import { definitions } from './definitions/index.ts';

testClaims(definitions, { inspect: (result) => expectFullAudit(result, 100) });
