import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const [{ assertionResults, message }] = JSON.parse(readFileSync('report.json', 'utf8')).testResults;
const outcomes = assertionResults.map(({ title, status, failureMessages }) => `${title} ${status} ${failureMessages}`);
const expected = [
  /^at-most-one: p ≤ 1 passed/,
  /^at-most-five: n ≤ 5 failed .*\bn = 6\b/s,
  /^right passed/,
  /^wrong failed .*expected/s,
  /^right again passed/,
  /^a domain as an arbitrary failed .*Counterexample: \["1"\]/s,
];
assert.equal(outcomes.length, expected.length, message);
for (const [i, outcome] of outcomes.entries()) assert.ok(expected[i].test(outcome), outcome);
