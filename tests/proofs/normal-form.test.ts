// Each rule of the normal form, under its name in proofs-notes/rules.md, against the evaluator.
import { describe, expect, test } from 'vitest';
import { NEGATIVE, NIL, POSITIVE } from '../../src/proofs/algebra/formula.ts';
import { product } from '../../src/proofs/algebra/polynomial.ts';
import { isRounded, roughly, truthAt } from '../../src/proofs/formula/samples.ts';
import { evidentSigns } from '../../src/proofs/formula/terms/evident.ts';
import { variablesWithin } from '../../src/proofs/formula/terms/named.ts';
import { everyChoice, lowered } from './lowered-terms.ts';

const TERMS = {
  'Values that are infinite or missing': [
    'a * log(a) + (1 - a) * log(1 - a)',
    'log(a) - log(a * (1 - a))',
    't * log(a)',
    'exp(log(a)) + exp(-exp(-log(a)))',
    'max(log(a), t) + min(-log(a), u)',
    '[log(a) < log(1 - a)] + 2 * [log(a) <= t] + 4 * [log(a) = log(a * a)]',
    '(if a = 0 or 1 / a > 2 then t else sqrt(t))',
    'E(y ~ p: log(q(y)))',
    'E(y ~ p: 1 / q(y)) + (if t > 0 then 0 else E(x ~ r: v(x)))',
  ],
  Branches: [
    'abs(t) * [t >= 0] + max(t, u) - min(t, u, a)',
    '[t > 1] * [t > 0] + [t = 1] * t + [t = 0] * [t <= 1]',
    '[t * u > 0] + 2 * [t * (u - 1) = 0] + 4 * [t / (1 + a) < u]',
    '[some(x in X: v(x) > 0)] + 2 * [all(x in X: r(x) < 1 and v(x) != 0)]',
    'sum(x in X: b(x)^2 * log(1 + b(x)))',
    'sum(x in X: [all(z in X: v(z) <= v(x))] + 2 * [some(z in X: v(z) = w(x))])',
    'max(1, abs(t) - [u > 0]) * [a > 0]',
  ],
  Quotients: [
    't / t + u / (t * u + t) + 1 / (1 + 1 / t)',
    '(K - 2) * (if K = 2 then 0 else 1 / (K - 2))',
    '1 / (1 + (if t = 0 then 0 else 1 / t)^2)',
    '(t^2 - u^2) / (t - u)',
  ],
  'Evident signs': [
    '(1 - a) * (1 + t^2)',
    'sum(x in X: r(x) * (1 - r(x))) + a',
    'prod(x in X: -r(x))',
    'max(x in X: -r(x)) - (1 - a) * (K - 2)',
    '(K - 1) * (1 - a) + a - 1',
  ],
  Logarithms: ['log(12 * t * u)', 'log(t / u) + log(t^2)', 'log(sqrt(a) * exp(t))', 'log(a + 1 / (1 + t^2))'],
  Exponentials: ['exp(2 * t - u / 3 + 1)', 'exp(3 * log(a) / 2 + t * log(1 + a))', 'exp(abs(t)) + exp(-log(2 + a))'],
  Roots: ['sqrt(8 * t * u)', 'sqrt(t^2) + sqrt(a)^3', 'sqrt(t / (3 * u))', 'sqrt(exp(t) * (1 - a))'],
  Powers: ['a^t', 'a^(a - 1/2)', 't^(-2) + a^(3/2) + a^0', '(1 + a)^(1/3) * choose(t, 3)'],
  Linearity: [
    'sum(x in X: t * v(x) + u + sum(y in Y: c(x, y) * a))',
    'sum(x in X, z in X: v(x) * w(z)) + sum(x in X: v(x) * sum(x in X: v(x) * w(x)))',
    'sum(k in 1..n: k * t + 1)',
    'sum(x in X: v(x) / sum(z in X: v(z)))',
  ],
  'One member': [
    'sum(k in Y, j in Y: [k = j] * T(k, j) + [k != j] * p(k) * q(j))',
    'sum(x in X, z in X, s in X: [x = z] * [z != s] * v(x) * w(s))',
    'sum(k in 1..n, j in 1..n: [k = j] * k)',
  ],
  Weights: [
    'sum(k in Y, j in Y: p(k) * T(k, j)) + sum(k in Y: T(k, k))',
    'sum(k in Y, j in Y: T(k, j) * p(j))',
    'E(x, y ~ corrupt(D, T): c(x, y) + v(x))',
  ],
  'Order of members': [
    'sum(x in X, z in X: [v(x) > v(z)] * m(x) * r(z))',
    'sum(x in X, z in X: abs(v(x) - v(z)) * [w(x) >= w(z)])',
    'sum(k in Y: p(k) * log(sum(j in Y: q(j) * T(j, k) + sum(i in Y: T(i, j) * T(k, i)))))',
  ],
  'Extremes and products': [
    'max(x in X: v(x) - min(z in X: v(z) * w(x)))',
    'prod(x in X: v(x)) + prod(x in X: r(x)) + prod(x in X: 1 + r(x)) + prod(x in X: t)',
    'sum(x in X: max(y in Y: c(x, y) * p(y)))',
  ],
  'Independent draws': [
    'E(z ~ p for i in I: sum(i in I: q(z(i)))^3)',
    'E(z ~ p for i in I: sum(i in I, j in I: T(z(i), z(j)) + [z(i) = z(j)]))',
    'E(z ~ T(k) for k in Y: sum(k in Y: T(z(k), k))^2)',
    'E(z ~ p for i in I: prod(i in I: t + q(z(i))))',
    'E(z ~ p for i in I: E(s ~ q for j in I: sum(i in I: T(z(i), s(i)))^2))',
  ],
};

const signOfDouble = (value) => (value < 0 ? NEGATIVE : value > 0 ? POSITIVE : NIL);

function expectSameValue({ value, above, below }, { point, computed, text }) {
  expect(computed, text).toBeDefined();
  const infinite = truthAt(above, point) ? Infinity : truthAt(below, point) ? -Infinity : undefined;
  if (infinite) return expect(computed.approximate, text).toBe(infinite);
  if (computed.exact && !isRounded(value)) expect(`${value.evaluate(point)}`, text).toBe(`${computed.exact}`);
  const { middle, radius } = roughly(value, point);
  expect(Math.abs(middle - computed.approximate), text).toBeLessThanOrEqual(radius + 1e-13);
  if (computed.exact || Math.abs(middle) > radius)
    expect(signOfDouble(computed.approximate) & evidentSigns(value), text).not.toBe(0);
}

describe.each(Object.entries(TERMS))('%s', (_, terms) => {
  describe.each(terms)('%s', (term) => {
    test.each([{}, { X: 1, Y: 2 }, { X: 3, Y: 3, I: 2 }])(
      'has the value of its polynomial, with the sizes %j',
      (sizes) => {
        const found = lowered(term, sizes);
        const promised = found.cases.filter(({ point }) => truthAt(found.fails, point) === false);
        expect(promised.length).toBeGreaterThan(10);
        for (const each of promised) expectSameValue(found, each);
      },
    );

    test('has only variables whose facts are true', () => {
      const { value, cases } = lowered(term);
      for (const variable of variablesWithin(value)) {
        for (const point of cases.flatMap((each) => everyChoice(each.point, variable.atoms))) {
          if (variable.facts) expect(truthAt(variable.facts, point)).not.toBe(false);
          expect(signOfDouble(point.valueOf(variable).sign) & evidentSigns(product([variable]))).not.toBe(0);
        }
      }
    });
  });
});
