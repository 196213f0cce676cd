// Polynomials of a proof, written in the notation.
import { ANY_SIGN, differenceOf, type Signs } from '../../algebra/formula.ts';
import { type Atom, listOf, type Monomial, Polynomial, unique, type Variable } from '../../algebra/polynomial.ts';
import { Inverse, Same, Step, type Unknown } from '../../algebra/variables.ts';
import { AT_LEAST, AT_MOST, isEvidently } from '../terms/evident.ts';
import { Fold } from '../terms/folds.ts';
import { isLogarithm } from '../terms/functions.ts';
import { Binder, type Named, partsOf, scaled } from '../terms/named.ts';
import { isRoot } from '../terms/steps.ts';
import { Total } from '../terms/totals.ts';

const RELATIONS = ['', '<', '=', '≤', '>', '≠', '≥'];
const LETTERS: Readonly<Record<string, readonly string[]>> = { X: ['x', 'x′', 'x″'], Y: ['k', 'k′', 'k″'] };

const FEW_TERMS = 5;
const SHORT_NAMES = ['S₁', 'S₂', 'S₃', 'S₄', 'S₅', 'S₆'];

/** The positive multiple whose coefficients are whole, if they are short. */
function whole(value: Polynomial): Polynomial {
  const multiple = value.terms.reduce((m, { coefficient }) => m * coefficient.mul(m).denominator, 1n);
  return multiple < 1000n ? scaled(value, `${multiple}`) : value;
}

/** Gives each atom a short name, the same one each time. */
export class Printer {
  readonly #names = new Map<Atom, string>();
  readonly #shortened: Map<Variable, string>;
  readonly #meanings = new Map<string, string>();

  /** `names` are the user's own, for sums and extremes. */
  constructor(names: ReadonlyMap<Variable, string>) {
    this.#shortened = new Map(names);
  }

  atom(atom: Atom): string {
    if (!this.#names.has(atom)) {
      const letters = LETTERS[listOf(atom)] ?? ['i', 'i′', 'i″'];
      const taken = [...this.#names.values()];
      this.#names.set(atom, letters.find((name) => !taken.includes(name)) ?? `${letters[0]}${taken.length}`);
    }
    return this.#names.get(atom) as string;
  }

  value({ terms }: Pick<Polynomial, 'terms'>): string {
    const parts = terms
      .toReversed()
      .sort((a, b) => b.coefficient.sign - a.coefficient.sign)
      .map((term) => `${term.coefficient.sign < 0 ? '−' : '+'} ${this.#term(term)}`);
    return parts.join(' ').replace(/^\+ /, '').replace(/^− /, '−') || '0';
  }

  /** With whole coefficients, and the negative terms on the right. */
  comparison(value: Polynomial, signs: Signs): string {
    if (value.terms.length > FEW_TERMS) return `${this.compact(whole(value))} ${RELATIONS[signs & ANY_SIGN]} 0`;
    const isBound = value.terms.length === 2 && value.terms[1].variables.length === 0;
    const { terms } = isBound ? value : whole(value);
    const [left, right] = [1, -1].map((sign) =>
      scaled(Polynomial.of(terms.filter(({ coefficient }) => coefficient.sign === sign)), sign),
    );
    return `${this.value(left)} ${RELATIONS[signs & ANY_SIGN]} ${this.value(right)}`;
  }

  /** A quotient of products, compared with 0. */
  quotient(above: readonly Polynomial[], below: readonly Polynomial[], signs: Signs): string {
    const [top, bottom] = [above, below].map((parts) =>
      unique(parts).map((each) => {
        const power = parts.filter((other) => other === each).length;
        const text = this.compact(whole(each));
        return `${each.terms.length > 1 || text.startsWith('−') ? `(${text})` : text}${power > 1 ? `^${power}` : ''}`;
      }),
    );
    return `${[top.join('·') || '1', ...bottom].join('/')} ${RELATIONS[signs & ANY_SIGN]} 0`;
  }

  /** From now on its sums and extremes are written as letters. */
  shortenSumsIn(value: Polynomial): void {
    const inside = (part: Polynomial): Variable[] =>
      part.variables.flatMap((each) => (each instanceof Binder ? [each] : partsOf(each).flatMap(inside)));
    const binders = unique(inside(value)).filter((each) => !this.#shortened.has(each));
    for (const atom of value.atoms) this.atom(atom);
    for (const [i, each] of binders.slice(0, SHORT_NAMES.length).entries()) {
      this.#meanings.set(SHORT_NAMES[i], this.#variable(each));
      this.#shortened.set(each, SHORT_NAMES[i]);
    }
  }

  /** What the letters in a text stand for. */
  meaningsIn(text: string): string[] {
    return [...this.#meanings].flatMap(([name, meaning]) => (text.includes(name) ? [`with ${name} = ${meaning}`] : []));
  }

  /** With sums over the same members as one sum, and each factor that many terms share written once. */
  compact(value: Polynomial): string {
    const totalOf = ({ variables: [only, ...others] }: Monomial): Total | undefined =>
      only instanceof Total && others.length === 0 && !this.#shortened.has(only) ? only : undefined;
    const over = value.terms.map(totalOf).find((total) => total)?.over ?? [];
    const own = value.terms.filter((term) => `${totalOf(term)?.over}` === `${over}`);
    if (own.length < 2) return value.terms.length <= FEW_TERMS ? this.value(value) : this.#grouped(value.terms);
    const body = Polynomial.of(own.flatMap((term) => scaled((totalOf(term) as Total).body, term.coefficient).terms));
    const sum = this.#bound('sum', over, () => this.#grouped(body.terms));
    const rest = Polynomial.of(value.terms.filter((term) => !own.includes(term)));
    return rest.terms.length === 0 ? sum : `${sum} + ${this.compact(rest)}`.replace(' + −', ' − ');
  }

  /** Horner's scheme, by the commonest variable first. */
  #grouped(terms: readonly Monomial[]): string {
    const having = (each: Variable): Monomial[] => terms.filter(({ variables }) => variables.includes(each));
    const [commonest] = unique(terms.flatMap(({ variables }) => variables)).sort(
      (a, b) => having(b).length - having(a).length,
    );
    const own = commonest ? having(commonest) : [];
    if (own.length < 2) return this.value({ terms });
    const shared = unique(own[0].variables).filter((each) => own.every(({ variables }) => variables.includes(each)));
    const inner = this.#grouped(
      own.map(({ coefficient, variables }) => ({
        coefficient,
        variables: variables.filter((each, i) => !shared.includes(each) || variables.indexOf(each) !== i),
      })),
    );
    const [below, above] = [true, false].map((is) =>
      shared.filter((each) => each instanceof Inverse === is).map((each) => this.#variable(each)),
    );
    const first = [[...above, `(${inner})`].join('·'), ...below].join('/');
    const rest = terms.filter((term) => !own.includes(term));
    return rest.length === 0 ? first : `${first} + ${this.#grouped(rest)}`.replace(' + −', ' − ');
  }

  #term({ coefficient, variables }: Monomial): string {
    const factors = (own: readonly Variable[]): string[] =>
      unique(own).map((each) => {
        const power = own.filter((other) => other === each).length;
        return `${this.#variable(each)}${power > 1 ? `^${power}` : ''}`;
      });
    const [below, above] = [true, false].map((is) =>
      factors(variables.filter((each) => each instanceof Inverse === is)),
    );
    const { numerator, denominator } = coefficient.abs();
    const top = numerator === 1n && above.length > 0 ? above : [`${numerator}`, ...above];
    return [top.join('·'), ...(denominator === 1n ? [] : [denominator]), ...below].join('/');
  }

  #variable(variable: Variable): string {
    if (this.#shortened.has(variable)) return this.#shortened.get(variable) as string;
    if (variable instanceof Inverse) {
      return variable.of.terms.length > 1 ? `(${this.value(variable.of)})` : this.value(variable.of);
    }
    if (variable instanceof Step) return `[${this.comparison(differenceOf(variable.where), variable.where.signs)}]`;
    if (variable instanceof Same) return `[${variable.atoms.map((atom) => this.atom(atom)).join(' = ')}]`;
    if (variable instanceof Binder) {
      return this.#bound(variable instanceof Fold ? variable.which : 'sum', variable.over, () =>
        this.value(variable.body),
      );
    }
    const { definition, at, inputs } = variable as Unknown;
    const size = (input: Polynomial): string =>
      isEvidently(input, AT_LEAST)
        ? this.value(input)
        : isEvidently(input, AT_MOST)
          ? this.value(scaled(input, -1))
          : `abs(${this.value(input)})`;
    const shown = inputs.map((input) => (isLogarithm(variable) || isRoot(variable) ? size(input) : this.value(input)));
    return (definition as Named).text(
      at.map((atom) => this.atom(atom)),
      shown,
    );
  }

  #bound(word: string, over: readonly Atom[], body: () => string): string {
    const fresh = over.filter((atom) => !this.#names.has(atom));
    const text = `${word}(${over.map((atom) => `${this.atom(atom)} in ${setText(listOf(atom))}`).join(', ')}: ${body()})`;
    for (const atom of fresh) this.#names.delete(atom);
    return text;
  }
}

export const setText = (set: string): string => (set.startsWith('range ') ? 'the range' : set);
