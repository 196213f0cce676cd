// The two steps that the checker of certificates makes: see `expand` and `derive` in tools.ts.
import { Rational } from '../../../exact/rational.ts';
import { hex, packNumber, packOver, packProduct, packSquare, packSum, packVariable } from './packed.ts';
import { Polynomial } from './polynomial.ts';
import { by, listOf, type Proof, step } from './script.ts';
import { isArithmetic, type Term } from './terms.ts';
import { remember, spend } from './work.ts';

export type Sign = 'zero' | 'nonneg' | 'pos' | 'nonzero';

export interface Fact {
  readonly sign: Sign;
  readonly polynomial: Polynomial;
  readonly proof: Proof;
}

/** Its sign follows from those of its parts. A lone number is positive, and a lone polynomial may have any sign. */
export type Certificate =
  | Fact
  | Rational
  | Polynomial
  | { readonly sum: readonly Certificate[] }
  | { readonly product: readonly Certificate[] }
  | { readonly square: Certificate };

const LETTERS: Readonly<Record<string, string>> = { '+': 'a', '-': 's', '*': 'm' };

/** The leaves of some terms, in the order in which they are met. */
class Leaves {
  readonly positions: Map<Term, number> = new Map();

  code(node: Term): string {
    spend(2);
    const { head, name, args } = node;
    if (!isArithmetic(node)) return `(.v ${this.#position(node)})`;
    if (head === 'number') return `(.n ${name})`;
    if (head === 'packed') return `(.p (unpack ${name}) [${args.map((arg) => this.#position(arg)).join(', ')}])`;
    const first = this.code(args[0]);
    if (head === 'neg') return `(.g ${first})`;
    if (head === '^') return `(.w ${first} ${name})`;
    return head === '/'
      ? `(.d ${first} ${BigInt(args[1].name) - 1n})`
      : `(.${LETTERS[head]} ${first} ${this.code(args[1])})`;
  }

  #position(leaf: Term): number {
    return remember(this.positions, leaf, () => this.positions.size);
  }

  get list(): Proof {
    return listOf([...this.positions.keys()]);
  }
}

const allOf = (proofs: readonly (Proof | string)[]): Proof =>
  proofs.reduceRight<Proof>((rest, each) => by('.and', each, rest), by('.none'));

/** The arguments that give the checker some certificates, with the facts that they use. */
function certified(certificates: readonly Certificate[], leaves: Leaves): (string | Proof)[] {
  const used = new Map<Fact | Polynomial, number>();
  const code = (each: Certificate): bigint => {
    if (each instanceof Rational) return packOver(packNumber(each.numerator), each.denominator);
    if ('sum' in each) return packSum(each.sum.map(code));
    if ('product' in each) return packProduct(each.product.map(code));
    return 'square' in each ? packSquare(code(each.square)) : packVariable(remember(used, each, () => used.size));
  };
  const codes = certificates.map((each) => `(unpack ${hex(code(each))})`);
  const facts = [...used.keys()].map((each) =>
    each instanceof Polynomial ? { sign: 'any', polynomial: each, proof: 'trivial' } : each,
  );
  return [
    listOf(facts.map(({ sign }) => `.${sign}`)),
    listOf(facts.map(({ polynomial }) => leaves.code(polynomial.term))),
    allOf(facts.map(({ proof }) => proof)),
    ...codes,
  ];
}

/** The certificate has this sign, and is the polynomial times `factor`, which is positive. */
export function derive(sign: Sign, polynomial: Polynomial, certificate: () => Certificate, factor?: Certificate): Fact {
  const proof = step(() => {
    const leaves = new Leaves();
    const rest = [...certified([certificate(), factor ?? { product: [] }], leaves), leaves.code(polynomial.term)];
    return ['derive', `.${sign}`, leaves.list, ...rest];
  });
  return { sign, polynomial, proof };
}

/** That `whole` = `target`. They differ by `zero`, once each leaf of `whole` is replaced by what `simplify` proves it to be. */
export function expand(
  whole: Term,
  target: Term,
  simplify: (leaf: Term) => readonly [Term, Proof],
  zero: () => Certificate,
): Proof {
  return step(() => {
    const [before, after] = [new Leaves(), new Leaves()];
    const code = before.code(whole);
    const simplified = [...before.positions.keys()].map(simplify);
    const images = listOf(simplified.map(([image]) => after.code(image)));
    const rest = [...certified([zero()], after), code, after.code(target)];
    return ['expand', after.list, before.list, images, allOf(simplified.map(([, proof]) => proof)), ...rest];
  });
}
