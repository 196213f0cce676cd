import * as fc from 'fast-check';
import { atMost, claim, probabilities } from 'noisecheck';

export const right = claim({
  id: 'at-most-one',
  statement: 'p ≤ 1',
  forAll: { p: probabilities },
  check: ({ p }) => atMost(p, 1),
});

export const wrong = claim({
  id: 'at-most-five',
  statement: 'n ≤ 5',
  forAll: { n: fc.nat() },
  check: ({ n }) => atMost(n, 5),
});
