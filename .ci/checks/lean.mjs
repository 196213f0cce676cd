// Reads what Lean made of the catalogue, in the result of `verify --lean --json`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const CENTRAL = `sln-corrected-loss ccn-corrected-loss symmetric-loss ber-affine idn-eta idn-regret auc-affine
  multiclass-backward multiclass-backward-symmetric symmetric-uniform brier-loss`.split(/\s+/);

const { claims } = JSON.parse(readFileSync('reports/verify.json', 'utf8'));
const ids = (test) => claims.filter(test).map(({ id }) => id);
const theorems = ids(({ verdict, checkedBy }) => verdict === 'holds' && checkedBy === 'lean');
const counterexamples = ids(({ verdict, checkedBy }) => verdict === 'refuted' && checkedBy === 'lean');
const unchecked = claims.filter(
  ({ lean, checkedBy }) => (lean.file && !checkedBy) || /^Lean |^writing/.test(lean.reason),
);

assert.deepEqual(
  unchecked.map(({ id, lean }) => `${id}: ${lean.reason}`),
  [],
);
assert.deepEqual(
  CENTRAL.filter((id) => !theorems.includes(id)),
  [],
);
assert.deepEqual(
  ids(({ line, verdict, evidence, checkedBy }) => line && verdict === 'refuted' && evidence === 'exact' && !checkedBy),
  [],
);
const stated = `accepts ${theorems.length} of its theorems and ${counterexamples.length} counterexamples`;
for (const page of ['README.md', 'docs/lean.md'])
  assert(readFileSync(page, 'utf8').replaceAll(/\s+/g, ' ').includes(stated), `${page} must say that Lean ${stated}`);
console.log(`Lean ${stated}.`);
