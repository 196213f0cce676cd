import { expect, test } from 'vitest';
import { NotationError, readFormulas } from './read.ts';

const HEAD = 'claim c\n  for a real\n  for D distribution\n  for s(X) real\n  ';

function mistakeIn(text) {
  try {
    readFormulas(text, 'f.claims');
  } catch (error) {
    expect(error).toBeInstanceOf(NotationError);
    return error;
  }
  throw new Error('it was accepted');
}

/** ‸ marks where the caret should point. */
function expectMistake(marked, reason) {
  const rows = marked.slice(0, marked.indexOf('‸')).split('\n');
  const error = mistakeIn(marked.replace('‸', ''));
  expect(error.reason).toContain(reason);
  expect(error.place).toEqual({ file: 'f.claims', line: rows.length, column: rows.at(-1).length + 1 });
}

test('a message has the place, the reason, the line and a caret', () => {
  expect(mistakeIn('\uFEFFclaim c\r\n\tfor ρ̄ real\r\n\tshow ρ̄ < 2ρ̄ # twice\r\n').message).toBe(
    ['f.claims:3:13: write a product with *, as 2*x', '   show ρ̄ < 2ρ̄ # twice', '             ^'].join('\n'),
  );
});

test.each([
  ['show 2‸a < 1', 'write a product with *'],
  ['show 2‸(1 - a) < 1', 'write a product with *'],
  ['show (1 - a)‸(1 + a) < 1', 'write a product with *'],
  ['show ‸a(1 - a) < 1', '"a" is a number, and takes no arguments. Write a product with *'],
  ['show a*‸*2 < 1', 'write a power as a^2'],
  ['show a‸² < 1', 'write a power as a^2'],
  ['show a^‸{2} < 1', 'round brackets'],
  ['show a =‸= 1', 'one ='],
  ['show a =‸< 1', '<='],
  ['show a <‸> 1', '!='],
  ['show a > 0 -‸> a > 1', '=>'],
  ['show a > 0 ‸&& a > 1', '"and"'],
  ['show ‸|a| < 1', 'abs(a)'],
  ['show a ‸\\le 1', 'not LaTeX'],
  ['show a ‸in [0, 1]', 'as a chain'],
  ['show log ‸a < 1', 'round brackets, as log(a)'],
  ['show s‸[1] < 1', 'round brackets'],
  ['show E‸[a] < 1', 'E(x ~ m: …)'],
  ['show P(x, y ~ D: y = 1 ‸| s(x) > 0) < 1', 'ratio'],
  ['show sum(s(x) ‸for x in X) < 1', 'sum(x in X: …)'],
  ['show sum(x in X‸) < 1', '":"'],
  ['show a <‸', 'something is missing here'],
  ['show‸', 'expected an expression, but the line ends'],
  ['show a < 1‸\u200b', 'U+200B'],
  ['show ‸(a < 1\n  show a < 2', 'never closed'],
  ['show a < 1‸)', 'closes nothing'],
  ['show (a <\n    1 + ‸* 2)', 'expected an expression'],
  ['show a < 1\n    ‸and a > 0', 'only while a bracket is open'],
  ['‸shw a < 1', 'did you mean "show"?'],
  ['for b ‸reel', 'expected a type'],
  ['for x in X‸', 'all(x in X: …)'],
  ['for b in ‸{0, 1}', 'in 0..1'],
  ['for b in [‸1, 0]', 'no number lies between'],
  ['for n in ‸0..1/2', 'must be whole'],
  ['for ‸p simplex', 'p(Y)'],
  ['for ‸a real', 'already declared, on line 2'],
  ['for ‸K in 2..5', 'always the size of Y'],
  ['for v(‸J) real', 'add the line "set J"'],
  ['classes ‸1', 'from 2'],
  ['classes 3\n  for ‸l loss', 'needs the labels 1 and -1'],
  ['tight\n  ‸tight', 'already given, on line 5'],
  ['show ‸ln(a) < 1', 'the natural logarithm is log'],
  ['show ‸rsk(s, D, hinge) < 1', 'did you mean "risk"?'],
  ['show ‸constructor < 1', 'unknown name'],
  ['show ‸least(hinge, a, a) < 1', 'unknown name'],
  ['let f(t) = ‸f(t - 1)', 'cannot be defined by itself'],
  ['let f(t, ‸t) = 1', 'named twice'],
  ['let unused(t) = t + ‸b', 'unknown name "b"'],
  ['show ‸a', 'a formula is needed here'],
  ['show (a ‸< 1) + 1 > 0', '[…] around it gives 1 or 0'],
  ['show (a < 1) ‸= (a < 2)', '<=>'],
  ['show ‸risk(s, D) > 0', 'risk(s, D, l) takes 3 arguments, and has 2'],
  ['show ‸risk(s, D, hinge, 1) > 0', 'takes 3 arguments, but is given 4'],
  ['show risk(s, ‸sln(D, a, a), hinge) > 0', 'argument 3 of sln(D, rho, x, y) must be a member of X'],
  ['show ‸risk(s, sln(D), hinge) > 0', 'lacks rho'],
  ['show risk(s, D, hinge) > ‸risk(s, a, hinge)', 'in risk: "D" is no law'],
  ['show ‸regret(s, D, unhinged) > 0', 'the least risk of "unhinged" is not known'],
  ['show ‸hinge(2, a) > 0', '1 or -1'],
  ['show sum(x in X: ‸x) > 0', '"x" is a member of X'],
  ['show sum(y in Y: ‸s(y)) > 0', 'must be a member of X, but is a member of Y'],
  ['show all(x in X, y in Y: x ‸= y)', 'cannot be compared'],
  ['classes K\n  show ‸prior(D) > 0', 'no "classes" line'],
  ['let law(y) = 1/2\n  show E(y ~ ‸law: y) = 0', 'must name its set'],
  ['show ‸if a < 1 then 1 else 2 < 3', 'put (…) around it'],
  ['show ‸1e9999 > 0', 'an exponent up to 1000'],
  ['show ‸sum(i in 1..1e9: i) > 0', 'operations even for the smallest sets'],
  ['let law(y in Y) = 1/2\n  show ‸E(y ~ law for i in 1..40: y(1)) = 0', 'operations even for'],
])('%s', (line, reason) => expectMistake(HEAD + line, reason));

test.each([
  ['‸claim c\n  for a real', 'has no "show" line'],
  ['claim c\n‸show 0 < 1', 'indent this line'],
  ['  ‸claim c\n  show 0 < 1', 'starts in column 1'],
  ['‸for a real', 'put a line "claim ID" above it'],
  ['claim c\n  ‸define f = 1', 'write "let"'],
  ['claim c‸:\n  show 0 < 1', 'the id is letters'],
  ['claim c\n  show 0 < 1\n‸claim c\n  show 0 < 1', 'already a claim "c", on line 1'],
  ['define f = 1\ndefine ‸f = 2', 'already declared'],
  ['define f(t) = ‸g(t)\ndefine g(t) = f(t)', 'unknown name "g"'],
  ['‸c\0l\0a\0i\0m\0', 'UTF-8'],
])('%j', expectMistake);

const lets = (count, line) => Array.from({ length: count }, (_, i) => line(i + 1, i)).join('\n  ');

test.each([
  ['brackets', `show ${'('.repeat(1e5)}a${')'.repeat(1e5)} > 0`, 'nested more than'],
  ['signs', `show ${'-'.repeat(1e5)}a > 0`, 'nested more than'],
  ['negations', `show ${'not '.repeat(1e4)}a > 0`, 'nested more than'],
  ['implications', `show ${'a > 0 => '.repeat(1e4)}a > 0`, 'nested more than'],
  ['a long sum', `show ${'a + '.repeat(2e4)}a > 0`, 'operations deep'],
  ['a long chain', `show ${'a < '.repeat(2e4)}a`, 'operations deep'],
  ['many bindings', `show sum(${Array.from({ length: 2e4 }, (_, i) => `x${i}`)} in X: 1) > 0`, 'operations deep'],
  ['many names', lets(2000, (n) => `let v${n} = a`), 'names'],
  ['a long file', `show a > 0\n${'# a comment\n'.repeat(1e5)}`, 'characters'],
  ['a function of itself', 'let w(f) = f(f)\n  show w(w) > 0', 'operations deep'],
  ['deep definitions', `let a0 = a\n  ${lets(400, (n, m) => `let a${n} = a${m} + a`)}`, 'operations deep'],
  [
    'doubling numbers',
    `let f0(t) = t\n  ${lets(40, (n, m) => `let f${n}(t) = f${m}(t + a) + f${m}(t * a)`)}\n  show f40(a) > 0`,
    'parts',
  ],
  [
    'doubling formulas',
    `let p0 = a > 0\n  ${lets(40, (n, m) => `let p${n} = p${m} and p${m}`)}\n  show p40`,
    'operations even for',
  ],
])('%s: refused', (_, lines, reason) => {
  const { message } = mistakeIn(HEAD + lines);
  expect(message).toContain(reason);
  expect(message.length).toBeLessThan(700);
});
