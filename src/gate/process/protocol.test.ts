import { expect, test } from 'vitest';
import { messageIn, readGreeting } from './protocol.ts';

test.each([
  ['{"id":1,"result":[-nan,inf,-Infinity,NaN]}', { id: 1, result: ['NaN', 'Infinity', '-Infinity', 'NaN'] }],
  ['{ "result": inf, "note": "nan is text", "id": 2 }\r', { id: 2, result: 'Infinity', note: 'nan is text' }],
  ['printed {without} a line break{"id":3,"result":0}', { id: 3, result: 0 }],
  ['the "id" of {this} is no message', undefined],
  ['{"result":1}', undefined],
])('reads %j', (line, message) => {
  expect(messageIn(line, 'id')).toEqual(message);
});

test('refuses another version of the protocol', () => {
  expect(() => readGreeting({ protocol: 2, subjects: [] })).toThrow(
    'it speaks protocol 2, and this noisecheck speaks 1',
  );
});
