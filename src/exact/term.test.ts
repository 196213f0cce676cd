import { expect, test } from 'vitest';
import { Term } from './term.ts';

const written = ({ head, operands }) => (operands.length > 0 ? `(${head} ${operands.map(written).join(' ')})` : head);

test.each([
  ['(+ x y)', (x, y) => x.add(y)],
  ['(- x y)', (x, y) => x.sub(y)],
  ['(/ x y)', (x, y) => x.div(y)],
  ['(* x (/ 1.0 3.0))', (x) => x.mul('1/3')],
  ['(* x (- (/ 1.0 2.0)))', (x) => x.mul(-0.5)],
  ['(+ (* x y) (* y y))', (x, y) => x.mulAdd(y, y, y)],
  ['(- (/ 1.0 1.0) x)', (x) => x.complement()],
  ['(ite (< x y) x y)', (x, y) => x.min(y)],
  ['(ite (< x y) y x)', (x, y) => x.max(y)],
  ['(ite (< x (- x)) (- x) x)', (x) => x.abs()],
])('a term is built as %s', (text, build) => {
  expect(written(build(new Term('x'), new Term('y')))).toBe(text);
});

test('an operator on a term throws', () => {
  expect(() => new Term('x') < 1).toThrow('a term of a proof has no value');
});
