import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import fc from 'fast-check';
import Fraction from 'fraction.js';
import { describe, expect, test } from 'vitest';
import { HALF, ONE, Rational, rational, ZERO } from './rational.ts';
import { UndefinedError } from './undefined-error.ts';

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const around = (centre) => fc.bigInt(centre - 4n, centre + 4n);

// Sizes at which the representation or the algorithm changes: 2³¹, the square root of 2⁵³, 2⁵³, and far beyond.
const sizes = fc.oneof(
  fc.bigInt(1n, 12n),
  fc.bigInt(1n, 10_000n),
  around(2n ** 31n),
  around(94_906_265n),
  around(SAFE / 2n),
  around(SAFE),
  fc.bigInt(1n, SAFE),
  fc.tuple(fc.bigInt(1n, 99n), fc.bigInt(0n, 120n)).map(([odd, twos]) => odd << twos),
  fc.bigInt(1n, 2n ** 300n),
);
// Denominators that a double holds, up to where their odd parts, or their powers of two, multiply out of its reach.
const inDoubles = fc
  .tuple(
    fc.oneof(fc.bigInt(1n, 99n), around(94_906_265n), around(SAFE)),
    fc.oneof(fc.bigInt(0n, 70n), around(510n), around(1020n)),
  )
  .map(([odd, twos]) => odd << twos);
const over = (denominators) =>
  fc.tuple(fc.constantFrom(1n, 1n, -1n, -1n, 0n), sizes, denominators).map(([sign, n, d]) => ({
    ours: rational(sign * n, d),
    oracle: new Fraction(sign * n, d),
  }));
const pairs = over(sizes);

/** The value is right, in lowest terms, and stored just as it would be if it were read from text. */
function expectSame(ours, oracle) {
  assert.deepEqual(
    [ours.numerator, ours.denominator, ours.sign],
    [oracle.s * oracle.n, oracle.d, oracle.compare(0) + 0],
  );
  assert.deepEqual(ours, rational(oracle.toFraction()));
}

const check = (...property) => fc.assert(fc.property(...property), { numRuns: 1500, seed: 1 });

describe('arithmetic agrees with fraction.js', () => {
  test.each(['add', 'sub', 'mul'])('%s', (name) => {
    check(pairs, pairs, (a, b) => expectSame(a.ours[name](b.ours), a.oracle[name](b.oracle)));
  });

  test('div', () => {
    check(
      pairs,
      pairs.filter(({ oracle }) => oracle.n !== 0n),
      (a, b) => expectSame(a.ours.div(b.ours), a.oracle.div(b.oracle)),
    );
  });

  test('mulAdd', () => {
    const small = fc
      .tuple(fc.integer({ min: -2e4, max: 2e4 }), fc.integer({ min: 1, max: 2e4 }))
      .map(([n, d]) => ({ ours: rational(n, d), oracle: new Fraction(n, d) }));
    const any = fc.oneof(pairs, small, small);
    check(any, any, any, any, (a, x, b, y) =>
      expectSame(a.ours.mulAdd(x.ours, b.ours, y.ours), a.oracle.mul(x.oracle).add(b.oracle.mul(y.oracle))),
    );
  });

  test('sum', () => {
    check(fc.array(pairs, { maxLength: 5 }), (terms) =>
      expectSame(
        Rational.sum(terms.map(({ ours }) => ours)),
        terms.reduce((total, { oracle }) => total.add(oracle), new Fraction(0)),
      ),
    );
  });

  test('with denominators that are large by a power of two', () => {
    const dyadic = over(inDoubles);
    const property = fc.property(dyadic, dyadic, dyadic, dyadic, (a, x, b, y) => {
      expectSame(a.ours.add(x.ours), a.oracle.add(x.oracle));
      expectSame(a.ours.mul(x.ours), a.oracle.mul(x.oracle));
      if (x.oracle.n !== 0n) expectSame(a.ours.div(x.ours), a.oracle.div(x.oracle));
      expectSame(a.ours.mulAdd(x.ours, b.ours, y.ours), a.oracle.mul(x.oracle).add(b.oracle.mul(y.oracle)));
      expectSame(Rational.sum([a.ours, x.ours, a.ours.neg(), b.ours]), x.oracle.add(b.oracle));
    });
    fc.assert(property, { numRuns: 500, seed: 1 });
  });

  test('neg, abs, complement and pow', () => {
    check(pairs, fc.integer({ min: -3, max: 3 }), ({ ours, oracle }, exponent) => {
      expectSame(ours.neg(), oracle.neg());
      expectSame(ours.abs(), oracle.abs());
      expectSame(ours.complement(), new Fraction(1).sub(oracle));
      if (oracle.n !== 0n) expectSame(ours.pow(exponent), oracle.pow(exponent));
    });
  });

  test('order', () => {
    check(pairs, pairs, fc.boolean(), (a, other, same) => {
      const b = same ? a : other;
      const order = a.oracle.compare(b.oracle);
      expect(a.ours.compare(b.ours)).toBe(order);
      expect(['lt', 'le', 'eq', 'ge', 'gt'].map((name) => a.ours[name](b.ours))).toEqual([
        order < 0,
        order <= 0,
        order === 0,
        order >= 0,
        order > 0,
      ]);
      expect([a.ours.min(b.ours), a.ours.max(b.ours)]).toEqual(order < 0 ? [a.ours, b.ours] : [b.ours, a.ours]);
    });
  });
});

describe('results that doubles would get wrong', () => {
  const max = rational(SAFE);

  test('cross products that round to the same double', () => {
    expect(rational(SAFE, SAFE - 1n).compare(rational(SAFE - 1n, SAFE - 2n))).toBe(-1);
  });

  test('large terms that cancel', () => {
    const [a, b] = [rational(SAFE, 2), rational(-SAFE, 3)];
    const sixth = rational(SAFE, 6);
    expect([a.add(b), Rational.sum([a, b]), a.mulAdd(ONE, b, ONE)]).toEqual([sixth, sixth, sixth]);
    expect([b.add(a), Rational.sum([b, a]), b.mulAdd(ONE, a, ONE)]).toEqual([sixth, sixth, sixth]);
  });

  test('safe terms whose sum is not', () => {
    const two = rational(2);
    for (const total of [
      max.add(two),
      Rational.sum([max, two]),
      max.mulAdd(ONE, two, ONE),
      max.neg().sub(1).complement(),
    ]) {
      expect(total.numerator).toBe(SAFE + 2n);
    }
  });

  test('the greatest safe integer is stored one way', () => {
    expect([
      rational(Number.MAX_SAFE_INTEGER),
      rational(-Number.MAX_SAFE_INTEGER),
      ONE.div(Number.MAX_SAFE_INTEGER),
    ]).toStrictEqual([max, rational(-SAFE), rational(`1/${SAFE}`)]);
    expect(rational(SAFE + 1n, 2n ** 60n)).toStrictEqual(rational(1, 128));
    expect(rational(1, SAFE).pow(1)).toStrictEqual(ONE.div(Number.MAX_SAFE_INTEGER));
  });

  test('there is one zero', () => {
    const minusOne = rational(-1);
    for (const zero of [
      rational(-0),
      ZERO.neg(),
      ZERO.mul(-1),
      ZERO.div(-1),
      ZERO.mulAdd(minusOne, ZERO, minusOne),
      ONE.complement(),
    ]) {
      expect(zero).toStrictEqual(ZERO);
    }
  });
});

describe('doubles', () => {
  test.each([0.1, -0.3, 1e-7, 123.456, 0.123456789012345, 1e-300, 1e23, 1.5e300])('%s means what it says', (value) => {
    expect(rational(value)).toStrictEqual(rational(`${value}`));
    expect(ONE.mul(value).eq(`${value}`)).toBe(true);
  });

  test('that are no short decimals are read exactly', () => {
    expect(`${Rational.ofDouble(0.1)}`).toBe('3602879701896397/36028797018963968');
    expect(`${rational(1 / 3)}`).toBe('6004799503160661/18014398509481984');
    for (let k = 1; k < 1000; k++) expect(rational(2 ** -k)).toEqual(rational(1n, 2n ** BigInt(k)));
    expect(rational(-0.75)).toStrictEqual(rational('-3/4'));
    expect(rational(Number.MIN_VALUE)).toEqual(rational(1n, 2n ** 1074n));
    expect(rational(2 ** 80)).toStrictEqual(rational(2n ** 80n));
  });

  test('come back unchanged', () => {
    check(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(rational(value).toNumber()).toBe(value + 0);
      expect(rational(value)).toStrictEqual(rational(`${rational(value)}`));
    });
  });

  test('are the nearest to a decimal, as the language reads it', () => {
    check(fc.bigInt(-(10n ** 30n), 10n ** 30n), fc.integer({ min: -360, max: 320 }), (digits, exponent) => {
      expect(rational(`${digits}e${exponent}`).toNumber()).toBe(Number(`${digits}e${exponent}`));
    });
  });

  test('take a tie to the even neighbour', () => {
    const ties = [1n, 3n, 5n].map((odd) => rational(2n ** 53n + odd).toNumber() - 2 ** 53);
    expect(ties).toEqual([0, 4, 4]);
    expect([1n, 3n].map((odd) => rational(odd, 2n ** 1075n).toNumber())).toEqual([0, 2 * Number.MIN_VALUE]);
  });
});

describe('text', () => {
  test.each([
    ['1/3', '1/3'],
    [' -12 / 18 ', '-2/3'],
    ['+3/1', '3'],
    ['−1/2', '-1/2'],
    ['0.25', '1/4'],
    ['.5', '1/2'],
    ['-.5', '-1/2'],
    ['12.', '12'],
    ['+7', '7'],
    ['1e-9', '1/1000000000'],
    ['1.25E+2', '125'],
    ['2e10', '20000000000'],
  ])('%j is %s', (text, value) => {
    expect(`${rational(text)}`).toBe(value);
  });

  test.each([
    '',
    '.',
    '-',
    'x',
    'x1/2',
    '1/2x',
    '1/-2',
    '1/2/3',
    '1,5',
    'e5',
    '1e',
    '1e99999',
    'x1',
    '1x',
    null,
    undefined,
    [1],
  ])('%j is refused', (text) => {
    expect(() => rational(text)).toThrow(/is not a number such as 2, "0.25" or "1\/3"/);
  });

  test('is how a fraction prints', () => {
    expect([JSON.stringify([HALF]), inspect(HALF), String(ONE)]).toEqual(['["1/2"]', '1/2', '1']);
  });
});

describe('refusals', () => {
  test.each([Number.NaN, Number.POSITIVE_INFINITY])('%s', (value) => {
    expect(() => rational(value)).toThrow(`${value} is not a finite number`);
  });

  test.each([() => ONE.div(0), () => rational('1/0'), () => ZERO.pow(-1)])('division by zero', (divide) => {
    expect(divide).toThrow(new UndefinedError('division by zero'));
    expect(divide).toThrow(expect.objectContaining({ name: 'UndefinedError', message: 'division by zero' }));
  });

  test('a power that is not whole', () => {
    expect(() => HALF.pow(0.5)).toThrow('the exponent 0.5 is not a whole number');
  });

  test('operators', () => {
    expect(() => HALF < ONE).toThrow('1/2 is a Rational: use its methods');
  });
});
