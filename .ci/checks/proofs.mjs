// Reads the result of `verify --prove --json`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const ids = (text) => text.split(/\s+/).sort();

const THEOREMS = 82;
const CENTRAL =
  ids(`sln-corrected-loss ccn-corrected-loss symmetric-loss eigen-loss ber-affine idn-eta iln-eta idn-regret
  consistent-monotone auc-affine auc-regret`);
/** Proved for any number of atoms, within one default bound. */
const WITHIN = {
  '1 to 3 dimensions': ids(`linear-moments unhinged-minimiser unhinged-minimiser-signs unhinged-minimiser-penalty
    unhinged-minimiser-ball unhinged-minimiser-centroid mean-operator mean-operator-symmetric mean-operator-corrected
    balanced-unhinged-minimiser`),
  'K = 2, 3 and 4': ids('multiclass-noise symmetric-uniform normalised-loss brier-loss'),
};
const FOR_FEW_ATOMS = 14;

const { claims } = JSON.parse(readFileSync('reports/verify.json', 'utf8'));
assert.deepEqual(
  claims.filter(
    ({ verdict, expected, proved }) => verdict !== (expected === 'proved' ? 'holds' : expected) || proved === false,
  ),
  [],
);
const having = (test) => claims.flatMap(({ id, theorem }) => (theorem && test(theorem) ? [id] : [])).sort();
const proved = having(({ status }) => status === 'proved');
assert.deepEqual(
  CENTRAL.filter((id) => !proved.includes(id)),
  [],
);
assert.equal(proved.length, THEOREMS, `the theorems are ${proved.join(', ')}`);
for (const [bound, expected] of Object.entries(WITHIN)) {
  assert.deepEqual(
    having(({ atoms, within }) => atoms === undefined && `${within}` === bound),
    expected,
  );
}
const few = having(({ atoms }) => atoms !== undefined);
assert.equal(few.length, FOR_FEW_ATOMS, `those proved for a few atoms are ${few.join(', ')}`);
const bounded = having(({ status }) => status === 'bounded');
console.log(`Of ${claims.length} claims, ${proved.length} are theorems and ${bounded.length} have a bounded proof.`);
