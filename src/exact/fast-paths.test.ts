// Small fractions are fast because they never become bigints, and rounded losses because their denominators do not.
// A wrong turn there would change no value.
import { beforeEach, expect, test, vi } from 'vitest';
import { bigGcd } from './gcd.ts';
import { Rational, rational } from './rational.ts';
import { widened } from './words.ts';

vi.mock('./words.ts', { spy: true });
vi.mock('./gcd.ts', { spy: true });
beforeEach(() => vi.clearAllMocks());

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
  compute();
  expect(widened).not.toHaveBeenCalled();
});

test('a large fraction is not converted again', () => {
  const large = rational(2n ** 70n, 3n ** 50n);
  vi.clearAllMocks();
  expect([large.numerator, large.denominator]).toEqual([2n ** 70n, 3n ** 50n]);
  expect(widened).not.toHaveBeenCalled();
});

const [loss, other] = [rational(Math.exp(-3)), rational(Math.LN2)];

test.each(
  Object.entries({
    add: () => loss.add(a),
    mul: () => loss.mul(a),
    mulAdd: () => a.mulAdd(loss, b, other),
    sum: () => Rational.sum([loss, a, other]),
  }),
)('%s of rounded losses needs no gcd of bigints', (_, compute) => {
  compute();
  expect(bigGcd).not.toHaveBeenCalled();
});
