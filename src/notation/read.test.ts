import { expect, test } from 'vitest';
import { nodesOf } from './core.ts';
import { readExpression, readFormulas } from './read.ts';

const claim = (...lines) => readFormulas(['claim c', ...lines.map((line) => `  ${line}`)].join('\n'), 'f.claims')[0];

test('a file gives its claims, with their topic, remarks and expectations', () => {
  const text = `topic Losses (binary
define half(a) = a/2
define unused = 1
claim first  # a comment
  remark It holds :)
  for a in (0, inf)
  assume a < 1
  show (half(a)
    < a)
  expect proved
claim second
  show 1 = 2
  expect refuted
  tight`;
  const [first, second] = readFormulas(text, 'f.claims');
  expect(first).toMatchObject({ id: 'first', topic: 'Losses (binary', remarks: ['It holds :)'], tight: false });
  expect(first).toMatchObject({ expectation: 'proved', place: { file: 'f.claims', line: 4, column: 1 } });
  expect(first.defines.map(({ name }) => name.name)).toEqual(['half']);
  expect(first.variables).toMatchObject([{ name: 'a', text: 'a in (0, inf)', type: { low: { isIncluded: false } } }]);
  expect(first.variables[0].type.high).toBeUndefined();
  expect(second).toMatchObject({ topic: 'Losses (binary', expectation: 'refuted', tight: true });
});

test('a BOM, CRLF, tabs and mathematical signs change nothing', () => {
  const shape = (text) =>
    nodesOf([readFormulas(text, 'f')[0].shows[0].core]).map(({ kind, relation }) => [kind, relation]);
  expect(shape('\uFEFFclaim c\r\n\tfor ρ ∈ [0, 1]\r\n\tshow ρ ≠ 0 ⇒ −ρ·ρ ≤ 0 ⇔ ρ ≥ 0\r\n')).toEqual(
    shape('claim c\n  for r in [0, 1]\n  show r != 0 => -r*r <= 0 <=> r >= 0'),
  );
});

test('only the sets that are used are listed', () => {
  const sets = (...lines) =>
    claim(...lines).sets.map(({ name, least, isFixed, isSigns }) => [name, least, isFixed, isSigns]);
  expect(sets('set J', 'for v real', 'show hinge(1, v) >= 0')).toEqual([]);
  expect(sets('classes K', 'for a in [0, 1/K]', 'show a < 1')).toEqual([['Y', 2, false, false]]);
  expect(sets('classes 3', 'for p(Y) simplex', 'show 0 < 1')).toEqual([['Y', 3, true, false]]);
  expect(sets('set J', 'for D distribution', 'show size(J) > 0')).toEqual([
    ['X', 1, false, false],
    ['Y', 2, true, true],
    ['J', 1, false, false],
  ]);
});

test('inlining shares what is repeated', () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `let f${i + 1}(t) = f${i}(t + 1) + f${i}(t + 1)`);
  const { shows } = claim('for a real', 'let f0(t) = t', ...doubling, 'show f40(a) > 0');
  expect(nodesOf([shows[0].core]).length).toBeLessThan(100);
});

test('a subtree remembers its library call, at the place of the user', () => {
  const { shows } = claim('for D distribution', 'for s(X) real', 'show 0 <= risk(s, sln(D, 1/4), hinge)');
  expect(shows[0].core.right).toMatchObject({
    kind: 'call',
    name: 'risk',
    place: { line: 4, column: 13 },
    args: [
      { name: 's', source: 'variable' },
      { name: 'sln', args: [{ name: 'D' }, { kind: 'number' }] },
      { name: 'hinge' },
    ],
    body: { kind: 'mean', law: { sumsToOne: true } },
  });
});

test('a claim may shadow the library, which goes on using its own names', () => {
  const { shows } = claim('for D distribution', 'for mass, P real', 'show all(x in X: eta(D, x) <= mass + P)');
  expect(
    nodesOf([shows[0].core])
      .filter(({ kind }) => kind === 'call')
      .map(({ name }) => name),
  ).toEqual(['mass', 'eta']);
});

test('a lone expression needs no claim line', () => {
  const { variables, assumes, of } = readExpression('for a in [0, 1]\nassume a > 0\nlet b = 1 - a\nof a * b', 'text');
  expect([variables.length, assumes.length, of.core.operation]).toEqual([1, 1, '*']);
  expect(() => readExpression('for a real', 'text')).toThrow('text:1:1: the expression is missing');
});
