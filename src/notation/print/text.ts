// The notation itself: parsing what this prints gives the same tree.
import type { Expression, ForLine } from '../syntax/tree.ts';
import { Layout, type Sign, type Style } from './layout.ts';

const SIGNS: { readonly [sign in Sign]?: string } = {
  negative: '-',
  not: 'not ',
  if: 'if ',
  '^': '^',
  '..': '..',
  ',': ', ',
  ':': ': ',
};

export const TEXT: Style = {
  number: (digits) => digits,
  name: (name) => name,
  words: (text) => text,
  sign: (sign) => SIGNS[sign] ?? ` ${sign} `,
  bracket: (open, inner, close) => open + inner + close,
  binder: (binder) => binder,
  tight: (operator) => operator,
};

export const notation: Layout = new Layout(TEXT);

export function notationText(expression: Expression): string {
  return notation.expression(expression);
}

export function forText(line: ForLine): string {
  return notation.variables(line);
}
