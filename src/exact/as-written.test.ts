import { expect, test } from 'vitest';
import { asWritten } from './as-written.ts';
import { rational } from './rational.ts';

test('a short decimal is what its author wrote', () => {
  expect([0.3, -1e-7, 0.123456789012345].map(asWritten)).toEqual(
    ['3/10', '-1e-7', '0.123456789012345'].map((text) => rational(text)),
  );
});

test('any other value is read as usual', () => {
  for (const value of [0.1 + 0.2, 1 / 3, 1e23, '1/3', 5n, rational(2, 7)]) {
    expect(asWritten(value)).toEqual(rational(value));
  }
  expect(() => asWritten(Number.POSITIVE_INFINITY)).toThrow('Infinity is not a finite number');
});
