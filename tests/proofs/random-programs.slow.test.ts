import { test } from 'vitest';
import { compareRandomPrograms } from './against-node.ts';

test.each([1000, 2000, 3000, 4000, 5000])(
  'on 1,000 random programs from seed %i, the interpreter agrees with Node or refuses',
  (seed) => compareRandomPrograms(seed, 1000),
);
