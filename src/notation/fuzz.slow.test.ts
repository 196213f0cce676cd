import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rational } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { square } from '../model/losses.ts';
import { nodesOf } from './core.ts';
import { compileFormula, TooCostly } from './evaluate/compile.ts';
import { latexLayout } from './print/latex.ts';
import { mathml } from './print/mathml.ts';
import { notationText } from './print/text.ts';
import { mathText } from './print/unicode.ts';
import { NotationError, readExpression, readFormulas } from './read.ts';
import { Mistake } from './syntax/mistake.ts';
import { parseLines } from './syntax/parse.ts';

const HEAD = [
  'for D distribution',
  'for a, s(X) real',
  'for l loss',
  'let coin(y in Y) = 1/2 + y/6',
  'let f(t) = t*t - a',
];
const VALUES = {
  D: [
    ['1/6', '1/3'],
    ['1/2', 0],
  ].map((row) => row.map((mass) => rational(mass))),
  s: [rational('-1/3'), rational(2)],
  a: rational('1/3'),
  l: square,
};

/** Well-typed text. In each form, N is a number, F a formula, and x, y and i are bound further out. */
const FORMS = {
  N: [
    ...['0', '1', '2', '1/3', '1e-30', 'a', 's(x)', 'y', 'i', 'D(x, -y)', 'eta(D, x)', 'K'],
    ...[
      '(N + N)',
      '(N - N)',
      '(N * N)',
      '(N * N - N * N)',
      '(N / N)',
      '(N)^2',
      '(N)^i',
      'abs(N)^(N)',
      '(-N)',
      'f(N)',
      'l(y, N)',
    ],
    ...[
      'exp(N)',
      'log(abs(N))',
      'sqrt(abs(N))',
      'min(N, N)',
      'max(N, N)',
      'choose(N, i)',
      'hinge(y, N)',
      '[F]',
      '(if F then N else N)',
    ],
    ...['sum(x in X: N)', 'prod(y in Y: N)', 'max(i in 0..i: N)', 'E(x, y ~ sln(D, a): N)', 'P(y ~ coin: F)'],
    'E(z ~ coin for j in 1..2: z(1) * N + z(2))',
  ],
  F: [
    'N < N',
    'N = N',
    'N >= N',
    'N != N',
    'N <= N < N',
    '(not F)',
    '(F and F)',
    '(F or F)',
    '(F => F)',
    '(F <=> F)',
    'all(x in X: F)',
    'some(y in Y: F)',
  ],
};

const written = (sort, depth) =>
  fc.constantFrom(...FORMS[sort].filter((form) => depth > 0 || !form.includes(sort))).chain((form) => {
    const parts = form
      .split(/\b([NF])\b/)
      .map((part, i) => (i % 2 === 0 ? fc.constant(part) : written(part, depth - 1)));
    return fc.tuple(...parts).map((texts) => texts.join(''));
  });

const closed = (formula) => `all(x in X, y in Y, i in 1..2: ${formula})`;
const fileOf = (formula) => ['claim c', ...HEAD, `show ${formula}`].join('\n  ');

const TOKENS = [
  ...`( ) [ ] , : ~ .. + - * / ^ = < <= => <=> != not and or if then else in for sum all max E P X Y D a s l x y f 0 1 .5 1e3`.split(
    ' ',
  ),
  ...[
    'risk',
    'sln',
    'hinge',
    'regret',
    'size',
    'inf',
    'real',
    '#',
    '\n',
    '\n  ',
    '\n  let g = ',
    '\nclaim d',
    '\n  for ',
    '·',
    '\ud83d',
    '\r',
  ],
];

/** A good text with a few tokens replaced, added or dropped. */
const damaged = fc
  .tuple(
    written('F', 2),
    fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.constantFrom('', ...TOKENS)), { minLength: 1, maxLength: 3 }),
  )
  .map(([formula, edits]) => {
    const tokens = fileOf(closed(formula)).match(/\s*(\w+|\S)/g);
    for (const [position, dropped, token] of edits) tokens.splice(position % tokens.length, dropped, ` ${token}`);
    return tokens.join('');
  });

const withoutPlaces = (tree) => JSON.stringify(tree, (key, value) => (key === 'place' ? undefined : value));
const parsed = (text) => parseLines([`show ${text}`], 'f')[0].body;

test('printing and parsing again gives the same tree, in any style without failing', () => {
  let count = 0;
  // Without some of their brackets the forms group in other ways, whatever their types.
  const roundTrip = (formula, dropped) => {
    const text = formula.replace(/(?<!\w)\(([^()]*)\)/g, (whole, inner, at) => (at % 3 === dropped ? inner : whole));
    const tree = unlessRefused(() => parsed(text));
    if (!tree) return;
    count++;
    expect(withoutPlaces(parsed(notationText(tree)))).toBe(withoutPlaces(tree));
    const others = [mathText(tree), mathml.expression(tree), latexLayout((name) => name).expression(tree)];
    expect(others.join()).not.toContain('undefined');
  };
  fc.assert(fc.property(written('F', 4), fc.nat(3), roundTrip), { seed: 1, numRuns: 2000 });
  expect(count).toBeGreaterThan(1800);
});

test('any text is read or refused with a place, and what is read can be compiled', () => {
  const outcomes = { read: 0, refused: 0 };
  const soup = fc.array(fc.constantFrom(...TOKENS), { maxLength: 12 }).map((tokens) => fileOf(tokens.join(' ')));
  const survives = (text) => {
    try {
      for (const formula of readFormulas(text, 'f')) compileFormula(formula);
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      expect(error.message).toMatch(/^f:\d+:\d+: .+\n.*\n +\^$/);
      outcomes.refused++;
    }
  };
  const texts = fc.oneof({ weight: 6, arbitrary: damaged }, soup, fc.string({ unit: 'binary' }).map(fileOf));
  fc.assert(fc.property(texts, survives), { seed: 1, numRuns: 6000 });
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(100);
});

/** The meaning of the core in plain doubles, with nothing kept, fused or hoisted. NaN where doubles cannot be trusted. */
function plainly(node, at) {
  const of = (part, more = []) => plainly(part, new Map([...at, ...more]));
  const members = ({ domain }) =>
    domain.kind === 'range'
      ? Array.from({ length: of(domain.to) - of(domain.from) + 1 }, (_, k) => of(domain.from) + k)
      : domain.isSigns
        ? [1, -1]
        : [0, 1];
  const choices = (lists) =>
    lists.reduce((all, list) => all.flatMap((start) => list.map((next) => [...start, next])), [[]]);
  const over = () => members(node.index).map((member) => of(node.body, [[node.index, member]]));
  const total = (terms) => terms.reduce((a, b) => a + b, 0);
  switch (node.kind) {
    case 'number':
      return node.value.toNumber();
    case 'index':
      return at.get(node.index);
    case 'drawn':
      return at.get(node.sample)[of(node.at) - 1];
    case 'variable':
      return node.at
        .reduce((table, member, k) => table[k === 0 ? of(member) : (1 - of(member)) / 2], VALUES[node.name])
        .toNumber();
    case 'loss':
      return (1 - of(node.label) * of(node.score)) ** 2;
    case 'apply': {
      const [a, b] = node.args.map((arg) => of(arg));
      const value =
        {
          ...{
            '+': a + b,
            '-': a - b,
            '*': a * b,
            '/': a / b,
            '^': a ** b,
            neg: -a,
            min: Math.min(a, b),
            max: Math.max(a, b),
          },
          choose: [1, a, (a * (a - 1)) / 2][b],
        }[node.operation] ?? Math[node.operation](a);
      const isTame = (x) => x === 0 || (Math.abs(x) > 1e-4 && Math.abs(x) < 1e4);
      return [a, b ?? 0, value].every(isTame) ? value : Number.NaN;
    }
    case 'if':
      return [() => of(node.no), () => of(node.yes)][of(node.condition)]?.() ?? Number.NaN;
    case 'sum':
      return total(over());
    case 'prod':
    case 'all':
      return over().reduce((a, b) => a * b);
    case 'max':
    case 'some':
      return Math.max(...over());
    case 'mean':
      return total(
        choices(node.law.outcomes.map(members)).map((choice) => {
          const bound = choice.map((member, k) => [node.law.outcomes[k], member]);
          return of(node.law.mass, bound) * of(node.body, bound);
        }),
      );
    case 'draws': {
      const [outcome] = node.law.outcomes;
      const mass = (sample) => sample.reduce((product, member) => product * of(node.law.mass, [[outcome, member]]), 1);
      const samples = choices(members(node.each).map(() => members(outcome)));
      return total(samples.map((sample) => mass(sample) * of(node.body, [[node.samples[0], sample]])));
    }
    case 'call':
      return of(node.body);
    case 'not':
      return 1 - of(node.body);
    case 'compare': {
      const gap = of(node.left) - of(node.right);
      const isSure =
        Math.abs(gap) > 1e-3 || [node.left, node.right].every(({ kind }) => ['index', 'number'].includes(kind));
      return isSure ? Number({ '=': gap === 0, '<': gap < 0, '≤': gap <= 0 }[node.relation]) : Number.NaN;
    }
    default: {
      const [a, b] = [of(node.left), of(node.right)];
      return { and: a * b, or: Math.max(a, b), implies: Math.max(1 - a, b), iff: 1 - Math.abs(a - b) }[node.kind];
    }
  }
}

function unlessRefused(run) {
  try {
    return run();
  } catch (error) {
    if ([Mistake, UndefinedError, TooCostly].some((kind) => error instanceof kind)) return undefined;
    throw error;
  }
}

test('compiled values are those of the core, read plainly', () => {
  let compared = 0;
  const agrees = (number) => {
    const objective = readExpression(
      [...HEAD, `of sum(x in X, y in Y, i in 1..2: ${number} / (i + y + 1))`].join('\n'),
      'f',
    );
    const expected = plainly(objective.of.core, new Map());
    const value = unlessRefused(() => compileFormula(objective).at({ X: 2 }, VALUES).value(objective.of.core));
    // A loss variable is read at rounded scores, which a steep function of it would show.
    const tolerance = nodesOf([objective.of.core]).some(({ kind }) => kind === 'loss') ? 1e-4 : 1e-8;
    if (Number.isNaN(expected) || !value || Number.isNaN(value.approximate)) return;
    compared++;
    expect(Math.abs(value.approximate - expected)).toBeLessThan(tolerance * (1 + Math.abs(expected)));
  };
  fc.assert(fc.property(written('N', 3), agrees), { seed: 1, numRuns: 2500 });
  expect(compared).toBeGreaterThan(1500);
});

test('every level finds the same sign, and an expression equals itself', () => {
  let decided = 0;
  const agrees = (left, right) => {
    const [formula] = readFormulas(fileOf(closed(`${left} < ${right} <=> ${left} = 0 + ${left}`)), 'f');
    const evaluation = compileFormula(formula).at({ X: 2 }, VALUES, { effort: 'quick' });
    for (const { first, second } of unlessRefused(() => evaluation.show())?.flat(2) ?? []) {
      expect(second.difference.sign ?? 0).toBe(0);
      // The sides are worked out again, in long decimals.
      const [a, b] = first
        .sides()
        .slice(-2)
        .map(({ value }) => (/^-?\d+\/\d+$/.test(value) ? rational(value).toNumber() : Number(value)));
      if (first.difference.sign === undefined || !(Math.abs(a - b) > 1e-5 * Math.abs(a))) continue;
      decided++;
      expect(first.difference.sign).toBe(Math.sign(a - b));
    }
  };
  fc.assert(fc.property(written('N', 2), written('N', 2), agrees), { seed: 1, numRuns: 500 });
  expect(decided).toBeGreaterThan(2000);
});
