// Reads the result of `verify --prove --json`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { claims as declared } from '../../dist/properties/index.js';

const { claims } = JSON.parse(readFileSync('reports/verify.json', 'utf8'));
assert.deepEqual(
  claims.filter(({ verdict, expected, proved }) => verdict !== expected || proved === false),
  [],
);
const proved = claims.filter((claim) => claim.proved).map(({ id }) => id);
assert.deepEqual(
  proved,
  declared.filter(({ proof }) => proof).map(({ id }) => id),
);
assert(proved.length >= 25);
console.log(`Z3 proved the cores of ${proved.length} of ${claims.length} claims.`);
