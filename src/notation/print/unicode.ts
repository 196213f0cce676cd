// Mathematics for the terminal.
import type { Expression } from '../syntax/tree.ts';
import { Layout, type Sign, type Style } from './layout.ts';
import { lowered, symbolOf } from './symbols.ts';
import { TEXT } from './text.ts';

const SIGNS: { readonly [sign in Sign]?: string } = {
  negative: '−',
  '-': ' − ',
  '*': ' · ',
  '<=': ' ≤ ',
  '>=': ' ≥ ',
  '!=': ' ≠ ',
  '=>': ' ⇒ ',
  '<=>': ' ⇔ ',
  in: ' ∈ ',
};

const BINDERS: Readonly<Record<string, string>> = { sum: 'Σ', prod: 'Π', all: '∀', some: '∃' };

export function nameText(name: string): string {
  const { base, subscript, primes } = symbolOf(name);
  return base + lowered(subscript) + '′'.repeat(primes);
}

export const UNICODE: Style = {
  ...TEXT,
  name: nameText,
  sign: (sign) => SIGNS[sign] ?? TEXT.sign(sign),
  binder: (binder) => BINDERS[binder] ?? binder,
  tight: (operator) => (operator === '*' ? '·' : operator),
  power(base, exponent) {
    if (!/^−?\d+$/.test(exponent)) return undefined;
    return base + exponent.replace(/./g, (sign) => '⁰¹²³⁴⁵⁶⁷⁸⁹⁻'['0123456789−'.indexOf(sign)]);
  },
  call(name, args) {
    if (args.length > 1) return undefined;
    if (name === 'sqrt') return `√(${args[0]})`;
    return (name === 'abs' || name === 'size') && !args[0].includes('|') ? `|${args[0]}|` : undefined;
  },
};

export const unicode: Layout = new Layout(UNICODE);

export function mathText(expression: Expression): string {
  return unicode.expression(expression);
}
