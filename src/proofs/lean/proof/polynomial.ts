// Polynomials in terms that are not arithmetic, which are called atoms here.
import { ONE, Rational, type RationalLike, rational, ZERO } from '../../../exact/rational.ts';
import { hex, type PackedTerm, packPolynomial } from './packed.ts';
import { fraction, isArithmetic, mul, type Term, term } from './terms.ts';
import { remember, spend, table } from './work.ts';

/** One character for each factor, from the greatest down. So the order of strings is one that products keep. */
export type Monomial = string;

const [letters, atoms] = [table<Term, string>(), table<string, Term>()];

/** What each packed polynomial was made from. */
const shapes = table<string, readonly PackedTerm[]>();

export function letterOf(atom: Term): Monomial {
  return remember(letters, atom, () => {
    if (letters.size >= 0xd000) spend(Infinity);
    const letter = String.fromCharCode(letters.size + 1);
    atoms.set(letter, atom);
    return letter;
  });
}

export const factorsOf = (monomial: Monomial): Term[] => [...monomial].map((letter) => atoms.get(letter) as Term);

export function times(a: Monomial, b: Monomial): Monomial {
  let [result, i, j] = ['', 0, 0];
  while (i < a.length && j < b.length) result += a[i] > b[j] ? a[i++] : b[j++];
  return result + a.slice(i) + b.slice(j);
}

export function over(a: Monomial, b: Monomial): Monomial | undefined {
  let rest = a;
  for (const letter of b) {
    if (!rest.includes(letter)) return undefined;
    rest = rest.replace(letter, '');
  }
  return rest;
}

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));

export class Polynomial {
  readonly terms: ReadonlyMap<Monomial, Rational>;
  #term?: Term;
  #degrees?: ReadonlyMap<Term, number>;

  constructor(terms: Iterable<readonly [Monomial, Rational]>) {
    const merged = new Map<Monomial, Rational>();
    for (const [monomial, coefficient] of terms) {
      spend(1);
      const total = merged.get(monomial)?.add(coefficient) ?? coefficient;
      if (total.sign === 0) merged.delete(monomial);
      else merged.set(monomial, total);
    }
    this.terms = merged;
  }

  get isZero(): boolean {
    return this.terms.size === 0;
  }

  /** Its value, if it has no atoms. */
  get constant(): Rational | undefined {
    return this.isZero ? ZERO : this.terms.size === 1 ? this.terms.get('') : undefined;
  }

  get lead(): Monomial {
    return [...this.terms.keys()].sort().at(-1) ?? '';
  }

  /** The greatest power of each atom. */
  get degrees(): ReadonlyMap<Term, number> {
    if (this.#degrees) return this.#degrees;
    const degrees = new Map<Term, number>();
    for (const monomial of this.terms.keys()) {
      for (const [i, atom] of factorsOf(monomial).entries())
        degrees.set(atom, Math.max(degrees.get(atom) ?? 0, 1 + i - monomial.indexOf(monomial[i])));
    }
    this.#degrees = degrees;
    return degrees;
  }

  get atoms(): Term[] {
    return [...this.degrees.keys()];
  }

  /** The positive number that leaves whole coefficients with no common factor. */
  get content(): Rational {
    let [top, bottom] = [0n, 1n];
    for (const { numerator, denominator } of this.terms.values()) {
      top = gcd(top, numerator < 0n ? -numerator : numerator);
      bottom *= denominator / gcd(bottom, denominator);
    }
    return top === 0n ? ONE : rational(top, bottom);
  }

  get primitive(): Polynomial {
    return this.scale(ONE.div(this.content));
  }

  /** An atom that divides it, and is not the whole of it. */
  get commonAtom(): Polynomial | undefined {
    const { lead, terms } = this;
    const letter = [...lead].find((each) => each !== lead && [...terms.keys()].every((key) => key.includes(each)));
    return letter === undefined ? undefined : single(letter);
  }

  /** The same term for equal polynomials. */
  get term(): Term {
    this.#term ??= this.terms.size > 1 ? this.#packed() : this.#product();
    return this.#term;
  }

  #product(): Term {
    const [[monomial, coefficient] = ['', ZERO]] = this.terms;
    return [...(coefficient.eq(1) && monomial ? [] : [fraction(coefficient)]), ...factorsOf(monomial)].reduce(mul);
  }

  #packed(): Term {
    const order = this.atoms.map(letterOf).sort();
    const terms = [...this.terms.keys()].sort().map((monomial) => ({
      coefficient: this.terms.get(monomial) as Rational,
      variables: [...monomial].map((letter) => order.indexOf(letter)),
    }));
    const code = hex(packPolynomial(terms, this.content.denominator));
    shapes.set(code, terms);
    return term('packed', factorsOf(order.join('')), code);
  }

  add(other: Polynomial): Polynomial {
    return new Polynomial([...this.terms, ...other.terms]);
  }

  sub(other: Polynomial): Polynomial {
    return this.add(other.scale(-1));
  }

  scale(factor: RationalLike, by: Monomial = ''): Polynomial {
    return new Polynomial([...this.terms].map(([monomial, each]) => [times(monomial, by), each.mul(factor)]));
  }

  mul(other: Polynomial): Polynomial {
    spend(this.terms.size * other.terms.size);
    const others = [...other.terms];
    return new Polynomial(
      [...this.terms].flatMap(([a, c]) => others.map(([b, d]) => [times(a, b), c.mul(d)] as const)),
    );
  }

  pow(exponent: number): Polynomial {
    return exponent === 0 ? constant(1) : this.pow(exponent - 1).mul(this);
  }

  /** The coefficients of 1, a, a², … */
  powersOf(atom: Term): Polynomial[] {
    const powers = Array.from({ length: 1 + (this.degrees.get(atom) ?? 0) }, (): [Monomial, Rational][] => []);
    for (const [monomial, coefficient] of this.terms) {
      const rest = monomial.split(letterOf(atom)).join('');
      powers[monomial.length - rest.length].push([rest, coefficient]);
    }
    return powers.map((each) => new Polynomial(each));
  }

  /** The quotient, if there is no remainder. */
  over(divisor: Polynomial): Polynomial | undefined {
    if (this.isZero) return this;
    if ([...divisor.degrees].some(([atom, degree]) => (this.degrees.get(atom) ?? 0) < degree)) return undefined;
    const { lead } = divisor;
    const [rest, quotient] = [new Map(this.terms), new Map<Monomial, Rational>()];
    while (rest.size > 0) {
      spend(divisor.terms.size + rest.size / 16);
      let top = '';
      for (const each of rest.keys()) if (each > top) top = each;
      const monomial = over(top, lead);
      if (monomial === undefined) return undefined;
      const coefficient = (rest.get(top) as Rational).div(divisor.terms.get(lead) as Rational);
      quotient.set(monomial, coefficient);
      for (const [each, value] of divisor.terms) {
        const key = times(each, monomial);
        const left = (rest.get(key) ?? ZERO).sub(value.mul(coefficient));
        if (left.sign === 0) rest.delete(key);
        else rest.set(key, left);
      }
    }
    return new Polynomial(quotient);
  }
}

export const constant = (value: RationalLike): Polynomial => new Polynomial([['', Rational.from(value)]]);
export const single = (monomial: Monomial): Polynomial => new Polynomial([[monomial, ONE]]);
export const total = (parts: readonly Polynomial[]): Polynomial =>
  new Polynomial(parts.flatMap(({ terms }) => [...terms]));

/** Multiplies out a term. By default its leaves are atoms. */
export function expanded(whole: Term, leaf: (each: Term) => Polynomial = (each) => single(letterOf(each))): Polynomial {
  const known = new Map<Term, Polynomial>();
  const walk = (node: Term): Polynomial =>
    remember(known, node, () => {
      if (!isArithmetic(node)) return leaf(node);
      const parts = node.args.map(walk);
      const [a, b] = parts;
      if (node.head === 'packed') {
        const shape = shapes.get(node.name) as PackedTerm[];
        return total(
          shape.map(({ coefficient, variables }) => variables.reduce((p, i) => p.mul(parts[i]), constant(coefficient))),
        );
      }
      if (node.head === 'number') return constant(BigInt(node.name));
      if (node.head === 'neg') return a.scale(-1);
      if (node.head === '^') return a.pow(Number(node.name));
      if (node.head === '/') return a.scale(ONE.div(b.constant as Rational));
      return node.head === '+' ? a.add(b) : node.head === '-' ? a.sub(b) : a.mul(b);
    });
  return walk(whole);
}
