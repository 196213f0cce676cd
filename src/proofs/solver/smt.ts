// A formula without quantifiers, in SMT-LIB. Every variable is a real or a whole number, of which Z3 knows nothing else.
import type { Rational } from '../../exact/rational.ts';
import type { Formula } from '../algebra/formula.ts';
import type { Polynomial, Variable } from '../algebra/polynomial.ts';
import { Unknown } from '../algebra/variables.ts';

export const isWhole = (variable: Variable): boolean => variable instanceof Unknown && !!variable.definition.isWhole;

/** By the set of signs. */
const RELATIONS = ['', '<', '=', '<=', '>', 'distinct', '>='];

export function numeral(value: Rational): string {
  const size = `(/ ${value.abs().numerator}.0 ${value.denominator}.0)`;
  return value.sign === -1 ? `(- ${size})` : size;
}

/** Its variables are x0, x1, …, in the order of `variables`. */
export function scriptOf(formula: Formula): { script: string; variables: Variable[] } {
  const variables: Variable[] = [];
  const definitions: string[] = [];
  const names = new Map<Formula, string>();

  const nameOf = (variable: Variable): string => {
    if (!variables.includes(variable)) variables.push(variable);
    return `x${variables.indexOf(variable)}`;
  };
  const sum = ({ terms }: Polynomial): string =>
    `(+ 0.0 ${terms.map((term) => `(* ${numeral(term.coefficient)} ${term.variables.map(nameOf).join(' ')})`).join(' ')})`;
  const write = (part: Formula): string => {
    if ('body' in part) throw new TypeError('a quantifier was left in the formula');
    if (!names.has(part)) {
      const text =
        part.kind === 'sign'
          ? `(${RELATIONS[part.signs]} ${sum(part.left)} ${numeral(part.right)})`
          : `(${part.kind} ${part.kind === 'and'} ${part.parts.map(write).join(' ')})`;
      names.set(part, `f${names.size}`);
      definitions.push(`(define-fun ${names.get(part)} () Bool ${text})`);
    }
    return names.get(part) as string;
  };

  const whole = write(formula);
  const declarations = variables.flatMap((variable, i) => [
    `(declare-const x${i} Real)`,
    ...(isWhole(variable) ? [`(declare-const n${i} Int)`, `(assert (= x${i} (to_real n${i})))`] : []),
  ]);
  return { script: [...declarations, ...definitions, `(assert ${whole})`].join('\n'), variables };
}
