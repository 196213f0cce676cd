// Mathematics for LaTeX's math mode. It needs only the package amsmath.
import { Layout, type Sign } from './layout.ts';
import { scientific, symbolOf } from './symbols.ts';

const SIGNS: { readonly [sign in Sign]?: string } = {
  negative: '-',
  '*': ' \\cdot ',
  '<=': ' \\le ',
  '>=': ' \\ge ',
  '!=': ' \\ne ',
  '=>': ' \\implies ',
  '<=>': ' \\iff ',
  in: ' \\in ',
  '~': ' \\sim ',
  '..': ', \\dots, ',
  ',': ', ',
  ':': ' \\colon ',
  not: '\\text{not }',
  and: ' \\text{ and } ',
  or: ' \\text{ or } ',
  for: ' \\text{ for } ',
};

const BINDERS = {
  sum: '\\sum',
  prod: '\\prod',
  min: '\\min',
  max: '\\max',
  all: '\\forall ',
  some: '\\exists ',
  E: '\\operatorname{E}',
  P: '\\operatorname{P}',
};

const TALL = /\\(frac|sum|prod|binom|begin)[_{]/;

function fenced(open: string, inner: string, close: string): string {
  return TALL.test(inner) ? `\\left${open}${inner}\\right${close}` : open + inner + close;
}

/** `escaped` must turn any text into harmless LaTeX, as `mathOf` of the reports does. All names go through it. */
export function latexLayout(escaped: (text: string) => string): Layout {
  return new Layout({
    number(digits) {
      const { mantissa, exponent } = scientific(digits);
      return exponent ? `${mantissa === '1' ? '' : `${mantissa} \\times `}10^{${exponent}}` : mantissa;
    },
    name(name) {
      if (['log', 'exp', 'min', 'max'].includes(name)) return `\\${name} `;
      const { base, subscript, primes } = symbolOf(name);
      const latex = escaped(base);
      const symbol = /^([A-Za-z]|\\[A-Za-z]+ )$/.test(latex) ? latex : `{${latex}}`;
      return symbol + (subscript && `_{${subscript.replaceAll('−', '-')}}`) + "'".repeat(primes);
    },
    words: (text) => `\\text{${text}}`,
    sign: (sign) => SIGNS[sign] ?? ` ${sign} `,
    bracket: fenced,
    binder: (binder) => BINDERS[binder],
    power: (base, exponent) => `{${base}}^{${exponent}}`,
    fraction: (top, bottom) => `\\frac{${top}}{${bottom}}`,
    range: (ends) => `\\{${ends}\\}`,
    call(name, [a, b, ...rest]) {
      if (name === 'choose' && b && rest.length === 0) return `\\binom{${a}}{${b}}`;
      if (b) return undefined;
      if (name === 'sqrt') return `\\sqrt{${a}}`;
      return name === 'abs' || name === 'size' ? fenced('\\lvert ', a, '\\rvert ') : undefined;
    },
    cases(rows) {
      const lines = rows.map(
        ([value, condition]) => `{${value}} & ${condition ? `\\text{if } ${condition}` : '\\text{otherwise}'}`,
      );
      return `\\begin{cases} ${lines.join(' \\\\ ')} \\end{cases}`;
    },
    under: (binder, bindings) => `${binder}_{${bindings}} `,
  });
}
