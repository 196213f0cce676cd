import { expect, test } from 'vitest';
import { verifyClaim } from '../verify.ts';
import { formulas } from './claim.ts';

const claim = (...lines) => formulas(['claim c', ...lines.map((line) => `  ${line}`)].join('\n'))[0];
const HINGE = ['for D distribution', 'for s(X) real', 'show risk(s, D, zeroOne) <= risk(s, D, hinge)'];
const ALONG = 'tight along a score in (−1, 0';

test('an erratum is a misprint with its correction, or a condition', () => {
  expect(claim('printed a (b', 'correct c', 'show 1 = 1').erratum).toEqual({ printed: 'a (b', correct: 'c' });
  expect(claim('condition η ≠ ½', 'show 1 = 1').erratum).toEqual({ condition: 'η ≠ ½' });
});

test('a "provided" line leaves cases out and is named, but is not audited', async () => {
  const result = await verifyClaim(claim('for a real', 'provided a != 0', 'assume a >= 0', 'show 1/a > 0'), {
    runs: 100,
  });
  expect(result).toMatchObject({
    verdict: 'holds',
    assumes: ['a ≠ 0', 'a ≥ 0'],
    hypotheses: [{ name: 'a ≥ 0', needed: true }],
  });
});

test.each([
  ['-1/n', true],
  ['-1 - 1/n', 'not-found'],
])('along s = %s, tight is %s', async (score, tight) => {
  const result = await verifyClaim(claim(...HINGE, ALONG, `with X = 1, D(x, y) = [y = 1], s(x) = ${score}`), {
    runs: 50,
  });
  expect(result).toMatchObject({ verdict: 'holds', tight, tightAlong: 'a score in (−1, 0' });
});

test.each([
  [['printed a'], 'an erratum has "printed" and "correct" lines'],
  [['printed a', 'correct b', 'condition c'], 'an erratum has'],
  [['with X = 1'], '"with" needs a line such as "tight along'],
  [[ALONG, 'with X = 1'], 'add a "with" line that gives D, s'],
  [[ALONG, 'with X = 1, X = 2'], '"X" is given twice'],
  [[ALONG, 'with t = 1'], '"with" gives X, D, s, and no "t"'],
  [[ALONG, 'with s = 1'], '"s" needs a name for each of its sets, of which it has 1'],
  [[ALONG, 'with s(x) = size(X)'], 'here, sum over a range'],
])('%j is refused', (lines, reason) => {
  expect(() => claim(...HINGE, ...lines)).toThrow(reason);
});

test.each([
  ['X = n, D(x, y) = [y = 1]/n, s(x) = 1', 'a size from 1 to 512, not 1000'],
  ['X = 1, D(x, y) = [y = 1], s(x) = sqrt(n)', 'must give s fractions'],
  ['X = 1, D(x, y) = 1, s(x) = 1', 'D does not fit its line'],
])('the cases %s are an error', async (values, reason) => {
  expect((await verifyClaim(claim(...HINGE, ALONG, `with ${values}`), { runs: 50 })).reason).toContain(reason);
});
