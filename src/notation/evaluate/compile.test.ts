import { describe, expect, test } from 'vitest';
import { rational } from '../../exact/rational.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { hinge, lossTable } from '../../model/losses.ts';
import { readExpression, readFormulas } from '../read.ts';
import { compileFormula, isRational, TooCostly } from './compile.ts';

const exactly = (value) => (Array.isArray(value) ? value.map(exactly) : value.name ? value : rational(value));
const valuesOf = (given) => Object.fromEntries(Object.entries(given).map(([name, value]) => [name, exactly(value)]));
const formula = (lines) => readFormulas(`claim c\n  ${lines.replaceAll('; ', '\n  ')}`, 'f')[0];
const evaluate = (lines, given = {}, sizes = {}, effort = 'quick') =>
  compileFormula(formula(lines)).at(sizes, valuesOf(given), { effort });
const signOf = (comparison, effort = 'quick') => evaluate(`show ${comparison}`, {}, {}, effort).show().difference.sign;

function computed(text) {
  const objective = readExpression(text.includes('of ') ? text.replaceAll('; ', '\n') : `of ${text}`, 'f');
  return compileFormula(objective).at({}, {}).value(objective.of.core);
}

const COIN = 'let coin(y in Y) = if y = 1 then 1/3 else 2/3';

describe('values', () => {
  test.each([
    ['-2^2', '-4'],
    ['2^3^2', '512'],
    ['2^-2 + 0.1', '7/20'],
    ['0^0 + 0^0.5', '1'],
    ['(8/27)^(2/3) + sqrt(9/4)', '35/18'],
    ['log(1) + exp(0) + 1^sqrt(2) + 0*log(3)', '2'],
    ['0*log(0) + exp(log(0)) + 1/log(0)', '0'],
    ['log(10) + log(10) - log(100)', '0'],
    ['log(6)/2 - log(4)/4 - log(27)/6 + 3', '3'],
    ['exp(2*log(3) - log(2)) + log(exp(5)) + sqrt(2)^2', '23/2'],
    ['(1 + exp(2)) / (exp(2) + 1)', '1'],
    ['choose(5, 2) + choose(2, 5) + choose(5, -1) + choose(-1, 3) + choose(1/2, 2)', '71/8'],
    ['min(3, 1, 2) + max(3, 4) + abs(-2)', '7'],
    ['sum(i in 1..4, j in 1..i: j) + prod(i in 1..4: i) + sum(i in 1..0: 1/0) + prod(i in 1..0: 0)', '45'],
    ['max(y in Y: -3*y) + min(i in 2..4: i) + K', '7'],
    ['if 1 < sqrt(2) < 2 then 1 else 1/0', '1'],
    ['[sqrt(2) < 1 and 1/0 > 0] + [sqrt(2) > 1 or 1/0 > 0] + [sqrt(2) < 1 => 1/0 > 0] + [1 < 2 <=> 2 < 1]', '2'],
    ['[all(i in 1..3: i < 3)] + 2*[some(i in 1..3: i = 3)]', '2'],
    [`${COIN}; of E(y ~ coin: y) + P(y ~ coin: y < 0) + sum(y in Y: y * coin(-y))`, '2/3'],
    [`${COIN}; of P(y ~ coin for i in 1..3: sum(i in 1..3: y(i)) > 0)`, '7/27'],
    ['let law(i, j in 1..i) = 1/i; of E(j ~ law(i) for i in 2..3: j(2) * j(3))', '3'],
    ['let sure(y in Y) = [y = 1]; of E(y ~ sure: 1 / sure(y))', '1'],
  ])('%s is exactly %s', (text, value) => {
    expect(`${computed(text).exact}`).toBe(value);
  });

  test.each([
    ['log(2)', '0.693147'],
    ['exp(1e12)', '1.78578e+434294481903'],
    ['log(1 + exp(-1000))', '5.07596e-435'],
    ['-log(0)', '∞'],
    ['(1/3)^1000', '7.56389e-478'],
  ])('%s is shown as %s', (text, shown) => {
    expect(computed(text).text()).toBe(shown);
  });

  test.each([
    ['1 + 1/(1 - 1)', 'f:1:9: division by zero'],
    ['1 / (log(4) - 2*log(2))', 'f:1:6: division by zero'],
    ['log(0) - log(0)', 'f:1:11: ∞ − ∞ has no value'],
    ['sqrt(1 - exp(1))', 'f:1:4: the root of a negative number'],
    ['log(-1)', 'the logarithm of a negative number'],
    ['(-8)^(1/3)', 'a negative number has no power that is not whole'],
    ['sum(i in 1..sqrt(2): i)', 'the end of a range must be a whole number'],
    ['max(i in 1..0: i)', 'max over an empty range'],
    ['let law(y in Y) = 1/3; of E(y ~ law: y)', 'f:2:4: the masses of this law sum to less than 1'],
    ['let law(y in Y) = 1/2 + y; of E(y ~ law: y)', 'this law has a negative mass'],
    [`${COIN}; of E(y ~ coin for i in 1..2: y(3))`, 'there is no draw number 3'],
    [`${COIN}; of sum(i in 0..1: coin(i))`, 'must be in Y: 1 or -1'],
  ])('%s has no value', (text, message) => {
    expect(() => computed(text)).toThrow(UndefinedError);
    expect(() => computed(text)).toThrow(message);
  });

  test('an error inside the library is placed at the call', () => {
    const one = evaluate('for D distribution; for s(X) real; show 0 <= auc(s, D)', { D: [[1, 0]], s: [0] }, { X: 1 });
    expect(() => one.show()).toThrow('f:4:13: division by zero');
  });
});

describe('signs', () => {
  test.each([
    ['1e-400 * log(2) < 1e-400 * log(3)', -1],
    ['exp(1e12) < exp(1e12 - 1)', 1],
    ['exp(-1e12) < exp(-1e12 + 1)', -1],
    ['exp(-1e24) < 1e-900', -1],
    ['exp(40) / (exp(40) + exp(-40)) < 1', -1],
    ['log(1 + exp(-400)) < 0.99 * exp(-400)', 1],
    ['1 - sqrt(1 - 1e-60) < 0.499e-60', 1],
    ['1 - exp(-1e-60) < 0.999e-60', 1],
    ['log(2) + 1e-300 < log(2)', 1],
    ['log(0) < -1e300', -1],
    ['log(0) = log(0)', 0],
    ['log(2) * log(3) = log(3) * log(2)', 0],
    ['choose(401, 200) * 0.05^401 < 1e-400', -1],
  ])('%s is decided quickly', (comparison, sign) => {
    expect(signOf(comparison)).toBe(sign);
  });

  test.each([
    ['sqrt(2) * sqrt(3) = sqrt(6) * (1 + 1e-20)', -1],
    ['1e-400 * sqrt(2) * sqrt(3) = 1e-400 * sqrt(6) * (1 - 1e-30)', 1],
    ['sqrt(2) * sqrt(3) = sqrt(6) + 1e-400', -1],
    ['sqrt(2) * sqrt(3) = sqrt(6) * (1 + 1e-100)', -1],
    ['exp(1e-100) + exp(-1e-100) <= 2', 1],
    ['log(1 + exp(-400)) < exp(-400)', -1],
    ['exp(1e12) * exp(1) < exp(1e12 + 1 + 1e-20)', -1],
    ['sum(j in 0..60: choose(60, j) * 1e-30^j * (1 - 1e-30)^(60 - j)) = 1', 0],
  ])('%s takes full effort', (comparison, sign) => {
    expect([signOf(comparison), signOf(comparison, 'full')]).toEqual([undefined, sign]);
  });

  const TIE = '(sqrt(2) * sqrt(3) - sqrt(6))';
  test.each([
    `${TIE} < 0`,
    `[${TIE} < 0] < 1/2`,
    `[${TIE} < 0] = [${TIE} <= 0]`,
    `1 / ${TIE} < 0`,
    `sqrt(${TIE}) < -1`,
    `(if ${TIE} < 0 then 1/0 else 1) < 0`,
    `[${TIE} != 0 and 1/0 > 0] < 0`,
  ])('a hidden tie leaves %s undecided', (comparison) => {
    expect([signOf(comparison), signOf(comparison, 'full')]).toEqual([undefined, undefined]);
  });

  test('an undecided branch does not matter if both agree', () => {
    expect(signOf(`[${TIE} < 0] < 2`)).toBe(-1);
  });

  test('a function takes equal values at equal scores', () => {
    const lines = `for D distribution; for s(X) real; let p(x) = 1 / (1 + exp(-s(x))); show auc(p, D) = auc(s, D)`;
    const D = [
      ['1/8', '1/8'],
      ['1/4', '1/8'],
      ['1/8', '1/4'],
    ];
    expect(evaluate(lines, { D, s: ['1/3', '1/3', 50] }, { X: 3 }).show().difference.sign).toBe(0);
  });

  test('a loss variable gives one value at one score, however that is written', () => {
    const l = lossTable([
      { score: 0, plus: 0, minus: 0 },
      { score: '1/3', plus: 1, minus: 1 },
    ]);
    const same = evaluate('for l loss; show l(1, sqrt(2) * sqrt(8) / 12) = l(1, 1/3)', { l });
    const apart = evaluate('for l loss; show l(1, log(2)) < l(1, 0)', { l: hinge });
    expect([same, apart].map((each) => each.show().difference.sign)).toEqual([0, -1]);
  });

  test('the difference is relative, however small the sides', () => {
    const { difference } = evaluate('show 3 * exp(-2000) <= exp(-2000)').show();
    expect(difference.relative).toBeCloseTo(1 / 2, 9);
    expect(difference.absolute).toBeGreaterThan(0);
    expect(evaluate('show 0 <= log(1)').show().difference).toMatchObject({ sign: 0, isVoid: true });
  });
});

describe('checks', () => {
  test('they mirror the logic', () => {
    const lines = 'for a real; show 0 <= a < 1; show a != 2 => some(y in Y: y > a) <=> a = 0';
    expect(evaluate(lines, { a: 0 }).show()).toMatchObject([
      [
        { relation: '≤', label: '0 ≤ a' },
        { relation: '<', label: 'a < 1' },
      ],
      {
        relation: '⇔',
        first: {
          premise: { relation: 'not', check: { label: 'a = 2' } },
          conclusion: { relation: 'or', checks: [-1, 1].map((sign) => ({ label: 'y > a', difference: { sign } })) },
        },
      },
    ]);
  });

  test('a part that is not needed may have no value', () => {
    const conclusionOf = (premise) => evaluate(`for a real; show ${premise} => 1/a > 0`, { a: 0 }).show().conclusion;
    expect(conclusionOf('a > 0').difference.sign).toBeUndefined();
    expect(conclusionOf('sqrt(2) * sqrt(3) < sqrt(6)').difference.sign).toBeUndefined();
    expect(() => conclusionOf('a = 0')).toThrow('division by zero');
  });

  test('a leaf shows its sides as written, after other cases have run', () => {
    const compiled = compileFormula(formula('for rho(X) real; show all(x in X: rho(x)^2 >= 1/4)'));
    const [, leaf] = compiled.at({ X: 2 }, valuesOf({ rho: [1, '1/3'] })).show();
    compiled.at({ X: 3 }, valuesOf({ rho: [5, 6, 7] })).show();
    expect(leaf.sides().map(({ name, value }) => `${name} = ${value}`)).toEqual(['x = x₂', 'ρ(x)² = 1/9', '1/4 = 1/4']);
    expect(`${leaf.residual()}`).toBe('5/36');
  });

  test('close sides are shown with enough digits to differ', () => {
    const sides = evaluate('show log(2) + 1e-20 <= log(2)').show().sides();
    expect(sides[0].value).not.toBe(sides[1].value);
  });
});

test('the ends of an interval need only earlier variables, and irrational ones move inwards', () => {
  const read = formula('classes K; for a real; for b in (a/K, log(K)]; show b < 1');
  const { low, high } = compileFormula(read)
    .at({ Y: 3 }, valuesOf({ a: 1 }))
    .ends(read.variables[1]);
  expect([`${low.value}`, low.isIncluded]).toEqual(['1/3', false]);
  expect(high.value.lt('1.0986122886681096913') && high.value.gt('1.0986122886681')).toBe(true);
});

test('lets are shown as numbers and tables', () => {
  const lines =
    'for s(X) real; let top = max(x in X: s(x)); let w(x) = 1/s(x); let f(t) = t; show all(x in X: f(top) < 0 => w(x) < 1)';
  const shown = evaluate(lines, { s: [0, 3] }, { X: 2 }).lets();
  expect(shown.map(({ name, value }) => [name, value])).toEqual([
    ['top', '3'],
    ['w', ['no value', '1/3']],
  ]);
});

test('jumps are the comparisons inside numbers, in the text of the user', () => {
  const lines = 'for m(X) simplex; for v(X) real; show P(x ~ m: v(x) >= 1) <= sum(x in X: zeroOne(1, v(x)))';
  const jumps = evaluate(lines, { m: ['1/2', '1/2'], v: [1, 3] }, { X: 2 }).jumps();
  expect(jumps.map(({ at, difference }) => [at, difference.sign])).toEqual([
    [[0], 0],
    [[1], -1],
  ]);
  expect(jumps[0].name).toMatch(/^v\(x\) ≥ 1/);
});

test('a formula is rational unless a root, log, exp or power may leave the fractions', () => {
  const rationals = [
    'a^n + choose(a, n) > 0',
    'sum(j in 0..n: a^(n - j)) > 0',
    'a^a > 0',
    'a^(n/2) > 0',
    'logistic(1, a) > 0',
  ];
  expect(rationals.map((text) => isRational(formula(`for a in [0, log(2)]; for n in 0..3; show ${text}`)))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

describe('work', () => {
  const sample = `set I; ${COIN}; show E(y ~ coin for i in I: sum(i in I: y(i))) < 0`;

  test('it doubles with each draw, and counts what is hoisted once', () => {
    const { work } = compileFormula(formula(sample));
    expect(work({ I: 11 }) / work({ I: 10 })).toBeCloseTo(2.2, 1);
    const nested = compileFormula(formula('for v(X) real; show sum(x in X: v(x) * sum(u in X: v(u))) >= 0'));
    expect(nested.work({ X: 100 })).toBeLessThan(1000);
  });

  test.each([
    [sample, {}],
    ['for n in 0..inf; show sum(i in 1..n: i) > 0', { n: 1e12 }],
    [`for n in 0..inf; ${COIN}; show E(y ~ coin for i in 1..n: y(1)) < 0`, { n: 60 }],
    ['for a real; show exp(exp(a)) > 0', { a: 1e12 }],
    ['for n in 0..inf; show choose(2*n, n) > 0', { n: 1e12 }],
  ])('%s is too costly', (lines, given) => {
    expect(() => evaluate(lines, given, { I: 40 }).show()).toThrow(TooCostly);
  });

  test('repeated squaring does not make an endless fraction', () => {
    const squarings = Array.from({ length: 40 }, (_, i) => `let a${i + 1} = a${i} * a${i}`).join('; ');
    expect(evaluate(`for a0 real; ${squarings}; show a40 = 1`, { a0: '2/3' }).show().difference.sign).toBe(-1);
  });
});
