// Reads the result of `verify --prove --json`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const CENTRAL = `sln-corrected-loss ccn-corrected-loss symmetric-loss eigen-loss ber-affine idn-eta iln-eta idn-regret
  consistent-monotone auc-affine auc-regret`.split(/\s+/);

const { claims } = JSON.parse(readFileSync('reports/verify.json', 'utf8'));
assert.deepEqual(
  claims.filter(({ verdict, expected, proved }) => verdict !== expected || proved === false),
  [],
);
const withStatus = (status) => claims.filter(({ theorem }) => theorem?.status === status).map(({ id }) => id);
const proved = withStatus('proved');
assert.deepEqual(
  claims.filter(({ id }) => CENTRAL.includes(id) && !proved.includes(id)).map(({ id, theorem }) => [id, theorem]),
  [],
);
assert(CENTRAL.every((id) => proved.includes(id)));
assert(proved.length >= 85, `only ${proved.length} claims are theorems`);
console.log(
  `Of ${claims.length} claims, ${proved.length} are theorems and ${withStatus('bounded').length} have a bounded proof.`,
);
