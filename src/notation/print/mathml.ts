// Mathematics for a web page, in MathML Core. It needs no script and no style sheet.
import { Layout, type Sign } from './layout.ts';
import { scientific, symbolOf } from './symbols.ts';
import { UNICODE } from './unicode.ts';

const escaped = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const token = (tag: 'mi' | 'mn' | 'mo', text: string): string => `<${tag}>${escaped(text)}</${tag}>`;
/** Browsers drop ordinary spaces at the ends of text. */
const words = (text: string): string => `<mtext>${escaped(text.replaceAll(' ', '\u00a0'))}</mtext>`;
const row = (inner: string): string => `<mrow>${inner}</mrow>`;
const pair = (tag: string, first: string, second: string): string => `<${tag}>${row(first)}${row(second)}</${tag}>`;

const BINDERS: Readonly<Record<string, string>> = { sum: '∑', prod: '∏', all: '∀', some: '∃' };

function fenced(open: string, inner: string, close: string): string {
  const isTall = /<(mfrac|munder|mtable)\b/.test(inner);
  const fence = (text: string, form: string): string =>
    text && `<mo form="${form}" stretchy="${isTall}" lspace="0" rspace="0">${text}</mo>`;
  return row(fence(open, 'prefix') + inner + fence(close, 'postfix'));
}

function sign(name: Sign): string {
  if (name === '..') return [',', '…', ','].map((text) => token('mo', text)).join('');
  if (name === 'negative') return '<mo form="prefix">−</mo>';
  const text = name === '~' ? '∼' : UNICODE.sign(name);
  return /[a-z]/.test(text) ? words(text) : token('mo', text.trim());
}

/** What it prints goes inside `mathElement`. */
export const mathml: Layout = new Layout({
  number(digits) {
    const { mantissa, exponent } = scientific(digits);
    if (!exponent) return token('mn', mantissa);
    const power = pair('msup', token('mn', '10'), token('mn', exponent.replace('-', '−')));
    return mantissa === '1' ? power : token('mn', mantissa) + token('mo', '×') + power;
  },
  name(name) {
    const { base, subscript, primes } = symbolOf(name);
    const lowered = subscript ? pair('msub', token('mi', base), token('mn', subscript)) : token('mi', base);
    return primes > 0 ? pair('msup', lowered, token('mo', '′'.repeat(primes))) : lowered;
  },
  words,
  sign,
  bracket: fenced,
  binder: (binder) =>
    /^[EP]$/.test(binder) ? `<mi mathvariant="normal">${binder}</mi>` : token('mo', BINDERS[binder] ?? binder),
  power: (base, exponent) => pair('msup', base, exponent),
  fraction: (top, bottom) => pair('mfrac', top, bottom),
  range: (ends) => fenced('{', ends, '}'),
  call(name, [a, b, ...rest]) {
    if (name === 'choose' && b && rest.length === 0)
      return fenced('(', `<mfrac linethickness="0">${row(a)}${row(b)}</mfrac>`, ')');
    if (b) return undefined;
    if (name === 'sqrt') return `<msqrt>${a}</msqrt>`;
    return name === 'abs' || name === 'size' ? fenced('|', a, '|') : undefined;
  },
  cases(rows) {
    const cells = rows.map(([value, condition]) => [value, condition ? words('if ') + condition : words('otherwise')]);
    const lines = cells.map((line) => `<mtr>${line.map((cell) => `<mtd>${cell}</mtd>`).join('')}</mtr>`);
    return fenced('{', `<mtable>${lines.join('')}</mtable>`, '');
  },
  under: (binder, bindings) =>
    binder.startsWith('<mi') ? pair('msub', binder, bindings) : `<munder>${binder}${row(bindings)}</munder>`,
});

export function mathElement(printed: string, display: 'inline' | 'block' = 'inline'): string {
  return `<math display="${display}">${row(printed)}</math>`;
}
