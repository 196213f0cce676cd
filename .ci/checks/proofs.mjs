// Reads the result of `verify --prove --json`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const THEOREMS = Number(readFileSync('docs/proofs.md', 'utf8').match(/has\s+(\d+)\s+theorems/)?.[1]);

const { claims } = JSON.parse(readFileSync('reports/verify.json', 'utf8'));
const idsOf = (test) => claims.filter(test).map(({ id }) => id);
const isTheorem = ({ theorem }) => theorem?.status === 'proved';

assert.deepEqual(
  idsOf(({ verdict, expected }) => verdict !== (expected === 'proved' ? 'holds' : expected)),
  [],
  'these lack their expected verdicts',
);
assert.deepEqual(
  idsOf((claim) => isTheorem(claim) !== (claim.expected === 'proved')),
  [],
  'a claim must expect a proof just if it is a theorem',
);
assert.equal(idsOf(isTheorem).length, THEOREMS, 'docs/proofs.md must state the number of theorems');
const bounded = idsOf(({ theorem }) => theorem?.status === 'bounded');
console.log(`Of ${claims.length} claims, ${THEOREMS} are theorems and ${bounded.length} have a bounded proof.`);
