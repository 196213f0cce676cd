import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortedOrder } from './sorted-order.ts';

const any = fc.double({ noNaN: true, noDefaultInfinity: true });
const lists = {
  'any doubles': any,
  'ties and both zeros': fc.constantFrom(-1, -0, 0, 1, Number.MIN_VALUE, -Number.MIN_VALUE),
  'doubles that share their high bits': fc
    .tuple(fc.constantFrom(-1, 1), fc.nat(2 ** 31 - 1), fc.nat(1))
    .map(([sign, low, top]) => sign * (1 + (low + top * 2 ** 31) * Number.EPSILON)),
};

test.each(Object.entries(lists))('agrees with a stable comparison sort on %s', (_, entry) => {
  const agrees = (values) => {
    const expected = [...values.keys()].sort((i, j) => Math.sign(values[i] - values[j]));
    expect([...sortedOrder(Float64Array.from(values))]).toEqual(expected);
  };
  fc.assert(fc.property(fc.array(entry, { maxLength: 400, size: 'max' }), agrees), { seed: 1, numRuns: 60 });
});
