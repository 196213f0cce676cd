// Small fractions are fast because they never become bigints. A wrong turn there would change no value.
import { afterEach, expect, test, vi } from 'vitest';
import { Rational, rational } from './rational.ts';

afterEach(() => vi.restoreAllMocks());

const [a, b] = [rational(2, 15), rational(-7, 10)];
const [big, bigger] = [rational(2 ** 40, 2 ** 20 + 1), rational(2 ** 41, 2 ** 20 + 1)];
const greatest = rational(Number.MAX_SAFE_INTEGER);

test.each(
  Object.entries({
    add: () => a.add(b),
    mul: () => a.mul(b),
    div: () => a.div(b),
    mulAdd: () => a.mulAdd(b, b, a),
    sum: () => Rational.sum([a, b, a]),
    complement: () => a.complement(),
    toNumber: () => a.toNumber(),
    'compare, equal': () => a.compare(a),
    'compare, with large cross products': () => big.compare(bigger),
    'mul, up to the greatest safe integer': () => greatest.mul(1),
  }),
)('%s stays in plain numbers', (_, compute) => {
  const widened = vi.spyOn(globalThis, 'BigInt');
  compute();
  expect(widened).not.toHaveBeenCalled();
});

test('a large fraction is not converted again', () => {
  const large = rational(2n ** 70n, 3n ** 50n);
  const widened = vi.spyOn(globalThis, 'BigInt');
  expect([large.numerator, large.denominator]).toEqual([2n ** 70n, 3n ** 50n]);
  expect(widened).not.toHaveBeenCalled();
});
