// The shortcuts change no value, so these tests watch which way a computation goes.
import { expect, test, vi } from 'vitest';
import { bigGcd, gcd, mixedGcd } from './gcd.ts';
import { Rational, rational } from './rational.ts';

/** The arguments of each call that `compute` makes to one of these functions or getters. */
function callsOf(compute, ...targets) {
  const spies = targets.map((target) => vi.spyOn(...target));
  try {
    compute();
    return spies.flatMap(({ mock }) => mock.calls);
  } finally {
    vi.restoreAllMocks();
  }
}

const [BIG_NUMERATOR, BIG_DENOMINATOR] = ['numerator', 'denominator'].map((name) => [Rational.prototype, name, 'get']);
const BIG_RESULT = [Rational, 'ofCoprimeMixed'];
const TO_BIGINT = [globalThis, 'BigInt'];

test.each(
  Object.entries({
    add: (a, b) => a.add(b),
    mul: (a, b) => a.mul(b),
    div: (a, b) => a.div(b),
    mulAdd: (a, b) => a.mulAdd(b, b, a),
    sum: (a, b) => Rational.sum([a, b, a]),
    complement: (a) => a.complement(),
    toNumber: (a) => a.toNumber(),
    'compare, equal': (a) => a.compare(a),
    'compare, with large cross products': () => rational(2 ** 40, 2 ** 20 + 1).compare(rational(2 ** 41, 2 ** 20 + 1)),
    'mul, up to the greatest safe integer': () => rational(Number.MAX_SAFE_INTEGER).mul(1),
  }),
)('%s of small fractions stays in plain numbers', (_, compute) => {
  const [a, b] = [rational(2, 15), rational(-7, 10)];
  expect(callsOf(() => compute(a, b), BIG_NUMERATOR, BIG_DENOMINATOR, BIG_RESULT)).toEqual([]);
});

test.each(
  Object.entries({
    add: (a, loss) => loss.add(a),
    mul: (a, loss) => loss.mul(a),
    mulAdd: (a, loss) => a.mulAdd(loss, a, loss.neg().div(4)),
    sum: (a, loss) => Rational.sum([loss, a, loss]),
  }),
)('%s keeps the denominator of a rounded loss in a double', (_, compute) => {
  const [a, loss] = [rational(2, 15), rational(Math.exp(-3))];
  expect(callsOf(() => compute(a, loss), BIG_DENOMINATOR, [Rational, 'ofCoprime'])).toEqual([]);
});

test('a large fraction is not converted again', () => {
  const large = rational(2n ** 70n, 3n ** 50n);
  const read = () => expect([large.numerator, large.denominator]).toEqual([2n ** 70n, 3n ** 50n]);
  expect(callsOf(read, TO_BIGINT)).toEqual([]);
});

test('a gcd with a short denominator makes no bigint', () => {
  const compute = () =>
    expect([bigGcd(3n ** 90n, 15n), mixedGcd(3n ** 90n, 15 * 2 ** 70), gcd(9, 6)]).toEqual([3n, 3, 3]);
  expect(callsOf(compute, TO_BIGINT)).toEqual([]);
});

test('a long gcd takes off many bits a round', () => {
  // Euclid's algorithm takes over 1,000 steps on these 2,000 bits. A round converts seven numbers.
  const calls = callsOf(() => expect(bigGcd(3n ** 1300n, 5n ** 880n)).toBe(1n), TO_BIGINT);
  expect(calls.length).toBeLessThan(7 * 100);
});

test('a long sum is reduced once, over the least common denominator', () => {
  const terms = [rational(1n, 3n ** 200n), rational(1n, 3n ** 201n), rational(1n, 5n * 3n ** 200n)];
  const reductions = callsOf(() => Rational.sum(terms), [Rational, 'ofBig']);
  expect(reductions).toEqual([[23n, 5n * 3n ** 201n]]);
});

test('mulAdd reduces once on short bigints, and cancels as it goes on long ones', () => {
  const [short, long, one] = [rational(1n, 3n ** 40n), rational(1n, 3n ** 200n), rational(1)];
  const reductions = (a, b) => callsOf(() => a.mulAdd(one, b, one), [Rational, 'ofBig']);
  expect(reductions(short, short)).toEqual([[2n, 3n ** 40n]]);
  expect([reductions(short, long), reductions(long, short)]).toEqual([[], []]);
});

test('a sum takes its terms shortest first, once a denominator is long', () => {
  const orderOf = (powers) => {
    const terms = powers.map((power) => rational(1n, 3n ** power));
    const { mock } = vi.spyOn(...BIG_DENOMINATOR);
    Rational.sum(terms);
    const order = mock.contexts.map((term) => powers[terms.indexOf(term)]);
    vi.restoreAllMocks();
    return order;
  };
  expect(orderOf([300n, 50n, 400n, 200n, 60n])).toEqual([50n, 60n, 200n, 300n, 400n]);
  expect(orderOf([70n, 50n, 60n])).toEqual([70n, 50n, 60n]);
});
