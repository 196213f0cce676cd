import { test } from 'vitest';
import { compareRandomPrograms } from './against-node.ts';

test('on random programs, the interpreter agrees with Node or refuses', () => compareRandomPrograms(0, 150));
