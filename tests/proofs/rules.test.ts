// Each rule of an argument, under its name in proofs-notes/rules.md. In every case where the evaluator finds the fault,
// what the rule makes of the fault must hold.
import { Decimal } from 'decimal.js';
import { formulas, rational } from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { beginAttempt } from '../../src/proofs/algebra/attempt.ts';
import { factors } from '../../src/proofs/algebra/factor.ts';
import {
  and,
  differenceOf,
  literal,
  NEGATIVE,
  NIL,
  negation,
  or,
  POSITIVE,
  quantified,
  TRUE,
} from '../../src/proofs/algebra/formula.ts';
import { constant, Polynomial, product } from '../../src/proofs/algebra/polynomial.ts';
import { Inverse, Step } from '../../src/proofs/algebra/variables.ts';
import { byBoxes } from '../../src/proofs/formula/argue/boxes.ts';
import { equationsIn, rewritten } from '../../src/proofs/formula/argue/equations.ts';
import { twoMembers } from '../../src/proofs/formula/argue/hints.ts';
import { bernoulli, FACTS, inOrder, TIERS } from '../../src/proofs/formula/argue/logarithms.ts';
import { questionOf } from '../../src/proofs/formula/argue/question.ts';
import * as rules from '../../src/proofs/formula/argue/rules.ts';
import { spreadsOf } from '../../src/proofs/formula/argue/spreads.ts';
import { Cases, truthOf } from '../../src/proofs/formula/cases.ts';
import { Lowering } from '../../src/proofs/formula/lower/lowering.ts';
import { settledBy } from '../../src/proofs/formula/lower/settled.ts';
import { pointOf, truthAt } from '../../src/proofs/formula/samples.ts';
import { isRoot } from '../../src/proofs/formula/terms/steps.ts';
import { everyChoice, lowered } from './lowered-terms.ts';

const SIGNS = [NEGATIVE, NIL, POSITIVE];
const COMPARISONS = [1, 2, 3, 4, 5, 6];

/** `follows(fault)` gives formulas. Each must hold, with its free members at some choice, wherever the term has the fault. */
function expectToFollow(term, follows) {
  const { value, fails, lowering, cases } = lowered(term);
  let judged = 0;
  for (const signs of COMPARISONS) {
    const faulty = cases.filter(({ point, computed }) => {
      const sign = computed?.exact?.sign ?? (Math.abs(computed?.approximate) > 1e-9 ? computed.approximate : NaN);
      return truthAt(fails, point) === false && Number.isFinite(sign) && SIGNS[Math.sign(sign) + 1] & signs;
    });
    for (const formula of rules.faultsOf(value, signs).flatMap((fault) => follows(fault, lowering))) {
      for (const { point, text } of faulty) {
        const isMet = everyChoice(point, formula.atoms).some((each) => truthAt(formula, each) !== false);
        expect(isMet, `with the signs ${signs}, in ${text}`).toBe(true);
        judged += Number(formula !== TRUE);
      }
    }
  }
  expect(judged).toBeGreaterThan(50);
}

const bySignsOf = (value, given) => [or(SIGNS.map((sign) => and([literal(value, sign), given(sign)])))];

test.each([
  'E(x ~ m: v(x)) - t',
  'E(x ~ m: v(x)^2) - E(x ~ m: v(x))^2',
  'sum(x in X: r(x)) - size(X) * max(x in X: r(x))',
  'E(y ~ p: log(1 + q(y))) - log(1 + E(y ~ p: q(y)))',
  'E(k ~ p: E(j ~ T(k): [j != k]))',
  'E(x ~ m: 1 / (1 + exp(v(x)))) + E(x ~ m: 1 / (1 + exp(-v(x)))) - a',
])('Term by term: %s', (term) => {
  expectToFollow(term, (fault, { sums }) =>
    [...spreadsOf(fault.value, sums, 'test')].map(({ over, term }) => {
      const { rest, allZero } = rules.besideTerms(fault, over, term);
      return or([rules.someTerm(fault, over, term), rest, allZero]);
    }),
  );
});

test.each(['t + u', 't * u - a'])('Two parts: %s', (term) => {
  expectToFollow(term, (fault) =>
    fault.value.terms.flatMap((part) =>
      [true, false].map((which) => or(rules.inTwoParts(fault, Polynomial.of([part]), which))),
    ),
  );
});

describe('Cases on a sign', () => {
  test.each(['abs(t) + [t = 0] - u', 'max(sum(x in X: v(x)), 0) - a'])('of a branch: %s', (term) => {
    expectToFollow(term, (fault) => {
      const difference = differenceOf(fault.value.variables.find((each) => each instanceof Step).where);
      return bySignsOf(difference, rules.givenStep(fault, difference));
    });
  });

  test.each(['u / t - 1', 'u / t^2 - a / t', '(if t = 0 then u else u / t) - 1'])('of a divisor: %s', (term) => {
    expectToFollow(term, (fault) => {
      const divisor = fault.value.variables.find((each) => each instanceof Inverse);
      return bySignsOf(divisor.of, rules.givenDivisor(fault, divisor));
    });
  });

  test.each(['t * (u - 1)', '(t - u) * sum(x in X: v(x))'])('of a factor: %s', (term) => {
    expectToFollow(term, (fault) =>
      factors(fault.value).flatMap((factor) => bySignsOf(factor, rules.givenFactor(fault, factor))),
    );
  });

  test.each(['t + u * sqrt(a)', 'sqrt(sum(x in X: v(x)^2)) - sum(x in X: v(x))'])('beside a root: %s', (term) => {
    expectToFollow(term, (fault) => {
      const root = fault.value.variables.find(isRoot);
      return bySignsOf(fault.value.powersOf(root)[0], rules.givenBesideRoot(fault, root));
    });
  });
});

test.each(['log(1 + a) - t', 'log(t^2) / 2 - log(sum(x in X: exp(v(x))))'])('exp of both sides: %s', (term) => {
  expectToFollow(term, (fault) => ['1', '2', '1/3'].map((scale) => rules.exponentiated(fault, constant(scale))));
});

test('Summed hypotheses', () => {
  const { lowering, cases } = lowered('sum(x in X: v(x) - t) + E(x ~ m: r(x)) + sum(x in X: -1 - r(x))');
  const [[atom], ...others] = lowering.sums.map(({ over }) => over);
  const [body, ...weights] = lowering.sums.map(({ term }, i) => term.rename(i > 0 ? { [others[i - 1][0]]: atom } : {}));
  let judged = 0;
  for (const signs of COMPARISONS) {
    const every = quantified('every', atom, literal(body, signs));
    for (const weight of [constant(1), body, ...weights]) {
      const summed = rules.summed(every, weight);
      for (const { point, text } of summed ? cases.filter((each) => truthAt(every, each.point)) : []) {
        expect(truthAt(summed, point), text).toBe(true);
        judged++;
      }
    }
  }
  expect(judged).toBeGreaterThan(100);
});

test.each([
  ['all(x in X: v(x) = 2 * t)', 'E(x ~ m: v(x)^2) + max(x in X: abs(v(x)))'],
  ['sum(x in X: v(x)) = t', 'sum(x in X, z in X: v(x) * m(z) * v(z)) + 1 / (1 + sum(x in X: v(x))^2)'],
  ['all(x in X: sum(z in X: c(x, z)) = v(x))', 'sum(x in X, z in X: m(x) * c(x, z) + c(z, z) + m(z) * c(x, z))'],
])('Equations: %s', (equation, term) => {
  const declared = ['for m(X) simplex', 'for t, v(X), c(X, X) in -1..1'];
  const [claim] = formulas(['claim equation', ...declared, `assume ${equation}`, `show ${term} = 0`].join('\n  '));
  const [scope, { assumes, shows }] = [{ sizes: {}, wholes: {} }, claim.formula];
  beginAttempt(1e9);
  const lowering = new Lowering(claim.formula, scope);
  const { value } = lowering.term(shows[0].core.left);
  const image = rewritten(value, equationsIn(lowering.truth(assumes[0].core).holds));
  const meeting = new Cases(claim).drawn(scope).filter(({ evaluation }) => truthOf(evaluation.assume(0)));
  expect([image === value, meeting.length > 10]).toEqual([false, true]);
  for (const sample of meeting)
    expect(image.evaluate(pointOf(sample))).toEqual(sample.evaluation.value(shows[0].core.left).exact);
});

test.each([
  ['X', 'sum(x in X, z in X: [x != z] * v(x))', false],
  ['Y', 'sum(k in Y, j in Y: [k != j] * p(k))', true],
])('Two members, in %s', (_, term, hasTwo) => {
  const { lowering, cases } = lowered(term);
  const [inner] = lowering.sums;
  const stated = twoMembers(inner.over[0], inner.term);
  expect(stated !== TRUE).toBe(hasTwo);
  for (const point of cases.flatMap((each) => everyChoice(each.point, stated.atoms)))
    expect(truthAt(stated, point)).toBe(true);
});

test.each([
  'max(x in X: v(x)) - min(x in X: w(x))',
  'max(k in Y: p(k)) + min(k in Y: p(k)) - sum(k in Y: p(k)^2) - a',
  'max(x in X: r(x)) - sum(x in X: r(x))',
  'prod(x in X: r(x)) - a / size(X)',
  'abs(t) / (u^2 + a) + [t = u] - K',
  'a * log(a) + log(1 + t^2) - exp(u) + exp(u / 2)',
  'sqrt(a) - a^t + exp(log(a) / 2 + u)',
  '(K * a)^t + (1 + u^2)^(1 - a) - 3',
  'max(k in Y: exp(t * log(1 + p(k)))) - min(k in Y: exp(t * log(1 + p(k)))) - a',
])('Questions for Z3: %s', (term) => {
  expectToFollow(term, ({ value, signs }, { logarithms }) =>
    [...TIERS.keys()].map((tier) => questionOf(literal(value, signs), { isFull: tier > 0, tier }, logarithms)),
  );
});

test.each([
  'a^5 * (1 - a)^2 + (1 - a)^6',
  '(a - 1/2) * (1 + a^4 * (1 - a)^3)',
  'a^7 - t^7',
  '(a * t)^3 * (1 - t) + (1 - a)^2 * t^5',
])('Boxes: %s', (term) => {
  expectToFollow(term, ({ value, signs }) => {
    const cuts = value.variables.map((each) => literal(product([each]).sub(constant('1/2')), NEGATIVE));
    const stated = and([literal(value, signs), ...cuts.map((cut) => or([cut, negation(cut)]))]);
    expect(byBoxes(stated)).not.toBe(stated);
    return [byBoxes(stated)];
  });
});

test('Boxes tell where a polynomial is 0', () => {
  const { value, cases } = lowered('a^5 * (1 - a)^2 + a^6 * (1 - a)');
  const stated = literal(value.add(value.mul(value)), POSITIVE);
  for (const { point } of cases) expect(truthAt(byBoxes(stated), point)).toBe(truthAt(stated, point));
});

test.each([
  ['t = 1/K and all(x in X: 0 = v(x))', ['t', 'v']],
  ['all(x in X, z in X: c(x, z) = 1)', ['c']],
  ['all(x in X: c(x, x) = 1)', []],
  ['some(x in X: v(x) = 1)', []],
  ['t = 0 or t = 1', []],
  ['all(i in 1..0: t = 1)', []],
  ['all(x in X: v(x) = t)', []],
  ['p(1) = 0', []],
])('Settled variables: %s settles %j', (hypothesis, names) => {
  const [{ formula }] = formulas(`claim c\n  for t, v(X), c(X, X), p(Y) real\n  assume ${hypothesis}\n  show t = t`);
  expect(settledBy(formula.assumes[0].core).map(([name]) => name)).toEqual(names);
});

test('Questions for Z3, about two members', () => {
  const { lowering, cases } = lowered('sum(k in Y, j in Y: [k != j] * (p(k) + T(j, k)) - sum(i in Y: q(i)^2) + K)');
  const { term } = lowering.sums.at(-2);
  for (const signs of COMPARISONS) {
    const stated = literal(term.sub(constant(3)), signs);
    const question = questionOf(stated, { isFull: true, tier: 0 }, []);
    const points = cases.flatMap(({ point }) => everyChoice(point, stated.atoms));
    expect([stated.atoms.length, question.atoms.length]).toEqual([2, 2]);
    for (const point of points) expect(truthAt(question, point)).toBe(truthAt(stated, point));
  }
});

test('Order', () => {
  beginAttempt(1e9);
  const pairs = [-30, -1, -1e-9, 0, 0.5, 4].map((u) => [u, Math.exp(u)].map((each) => constant(each)));
  for (const first of pairs) for (const second of pairs) expect(inOrder(...first, ...second)).toBe(TRUE);
});

test('Chords', () => {
  beginAttempt(1e9);
  for (const u of [-30, -1, -0.01, 0, 0.5, 4]) {
    for (const c of [-3, -0.01, 0, 0.01, 0.5, 0.99, 1, 1.01, 7])
      expect(bernoulli(...[c, Math.exp(u), Math.exp(c * u)].map((each) => constant(each)))).toBe(TRUE);
  }
});

// Exact fractions within 1e-110 of exp(u). The tightest fact has a gap of u⁴/72, which is above 1e-83 here.
test.each(Object.keys(FACTS))('%s, on all scales', (name) => {
  const Long = Decimal.clone({ precision: 120 });
  beginAttempt(1e9);
  const sizes = ['1e-20', '1e-9', '1e-4', '0.01', '0.1', '1', '10'].flatMap((scale) =>
    [1, 1.3, 2, 3.7, 5, 8.9].map((times) => new Long(scale).mul(times)),
  );
  for (const u of [new Long(0), ...sizes, ...sizes.map((each) => each.neg())])
    expect(FACTS[name](constant(u.toFixed()), constant(rational(u.exp().toFixed()))), `${u}`).toBe(TRUE);
});
