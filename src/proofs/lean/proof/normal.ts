// Brings a term to a polynomial in atoms, with a proof. Equal terms mostly get the same polynomial.
import { type Certificate, expand, type Fact, type Sign } from './facts.ts';
import { rewriteLeaf } from './leaves.ts';
import { expanded, factorsOf, letterOf, type Monomial, over, Polynomial, single, total } from './polynomial.ts';
import type { NormalForms, Rewrite } from './rewrite.ts';
import { by, later, type Proof } from './script.ts';
import { bodyAt, compare, ind, isArithmetic, isNumeric, leavesOf, mul, number, sub, type Term, term } from './terms.ts';
import { remember } from './work.ts';

export interface Known {
  readonly formula: Term;
  readonly proof: Proof;
}

/** A fact that is 0, which is used to remove its monomial `lead`. */
export interface Rule {
  readonly lead: Monomial;
  readonly fact: Fact;
}

const trans = (first: Proof, second: Proof): Proof => by('Eq.trans', first, second);
const reflexive = (same: Term): Proof => by('Eq.refl', same);

/** What is left of a polynomial when no rule applies, and the multiple of each rule's fact that was taken away. */
export function reduce(
  given: Polynomial,
  ruleFor: (monomial: Monomial) => Rule | undefined,
): { readonly rest: Polynomial; readonly taken: ReadonlyMap<Fact, Polynomial> } {
  const taken = new Map<Fact, Polynomial[]>();
  for (let rest = given; ; ) {
    const changes = [...rest.terms].flatMap(([monomial, coefficient]) => {
      const rule = ruleFor(monomial);
      if (!rule) return [];
      const { lead, fact } = rule;
      const [factor, others] = [
        coefficient.div(fact.polynomial.terms.get(lead) ?? 1),
        over(monomial, lead) as Monomial,
      ];
      remember(taken, fact, () => []).push(new Polynomial([[others, factor]]));
      return [fact.polynomial.scale(factor.neg(), others)];
    });
    if (changes.length === 0) return { rest, taken: new Map([...taken].map(([fact, parts]) => [fact, total(parts)])) };
    rest = total([rest, ...changes]);
  }
}

/** The rule that removes this atom, if the fact has it once, and with no other factor. */
export function solvedFor(fact: Fact, atom: Term): Rule | undefined {
  const powers = fact.polynomial.powersOf(atom);
  return powers.length === 2 && powers[1].constant ? { lead: letterOf(atom), fact } : undefined;
}

function hasEquation({ head, args }: Term): boolean {
  return head === '=' || ((head === 'and' || head === 'all') && args.some(hasEquation));
}

/** The equations that a formula gives, with its indices at these terms. */
function* equationsIn({ formula, proof }: Known, at: readonly Term[]): Generator<Known> {
  const { head, args } = formula;
  if (head === '=') yield { formula, proof };
  else if (head === 'and') {
    yield* equationsIn({ formula: args[0], proof: by('And.left', proof) }, at);
    yield* equationsIn({ formula: args[1], proof: by('And.right', proof) }, at);
  } else if (hasEquation(formula)) {
    for (const each of at.filter((one) => (isNumeric(args[0]) ? isNumeric(one) : one.set === args[0].set)))
      yield* equationsIn({ formula: bodyAt(formula, each), proof: by(proof, each) }, at);
  }
}

export class Normaliser implements NormalForms {
  readonly #equations: readonly Known[];
  /** It knows no equation, and so can say what each of them is. */
  readonly #bare: Normaliser;
  readonly #polynomials = new Map<Term, Polynomial>();
  readonly #rewrites = new Map<Term, Rewrite | undefined>();
  readonly #rules = new Map<Monomial, Rule | undefined>();
  readonly #proofs = new Map<string, Proof>();

  constructor(equations: readonly Known[] = [], bare?: Normaliser) {
    this.#equations = equations;
    this.#bare = bare ?? this;
  }

  knowing(known: Known): Normaliser {
    const { head, args, folds } = known.formula;
    // A lone equation of sums says more as a fact, since each term may be 0.
    const isLone = head === '=' && folds > 0 && args[1] !== number(1) && args[0].args[1] !== number(1);
    return hasEquation(known.formula) && !isLone ? new Normaliser([...this.#equations, known], this.#bare) : this;
  }

  polynomial(whole: Term): Polynomial {
    return remember(this.#polynomials, whole, () => this.#reduce(this.#unreduced(whole)).rest);
  }

  equal(whole: Term, target: Term): Proof {
    if (whole === target) return reflexive(whole);
    return remember(this.#proofs, `${whole.id} ${target.id}`, () => later(() => this.#equal(whole, target)));
  }

  /** `proof` shows that the term has this sign. */
  fact(sign: Sign, whole: Term, proof: Proof): Fact {
    const polynomial = this.polynomial(whole);
    return { sign, polynomial, proof: later(() => by('move', `.${sign}`, this.equal(whole, polynomial.term), proof)) };
  }

  /** That b − a is 0, from a proof of a = b. */
  zero(a: Term, b: Term, proof: Proof): Fact {
    return this.fact('zero', sub(b, a), by('@eq_sub _ _', a, b, proof));
  }

  #rewrite(leaf: Term): Rewrite | undefined {
    return remember(this.#rewrites, leaf, () => rewriteLeaf(leaf, this));
  }

  #isInAtoms(whole: Term): boolean {
    return [...leavesOf(whole)].every((leaf) => !this.#rewrite(leaf));
  }

  #unreduced(whole: Term): Polynomial {
    return expanded(whole, (leaf) => {
      const rewrite = this.#rewrite(leaf);
      return rewrite ? this.polynomial(rewrite.to) : single(letterOf(leaf));
    });
  }

  #equal(whole: Term, target: Term): Proof {
    const rewrite = isArithmetic(whole) ? undefined : this.#rewrite(whole);
    if (rewrite) return rewrite.to === target ? rewrite.proof : trans(rewrite.proof, this.equal(rewrite.to, target));
    if (!this.#isInAtoms(target)) {
      const middle = this.polynomial(whole).term;
      return trans(this.equal(whole, middle), by('Eq.symm', this.equal(target, middle)));
    }
    const simplify = (leaf: Term): [Term, Proof] => {
      let last = leaf;
      while (!isArithmetic(last) && this.#rewrite(last)) last = (this.#rewrite(last) as Rewrite).to;
      const isDone = last === leaf || (this.#isInAtoms(last) && expanded(last).sub(this.polynomial(leaf)).isZero);
      const image = isDone ? last : this.polynomial(leaf).term;
      return [image, this.equal(leaf, image)];
    };
    return expand(whole, target, simplify, (): Certificate => {
      const { rest, taken } = this.#reduce(this.#unreduced(whole).sub(expanded(target)));
      if (!rest.isZero) throw new Error('two terms that were taken to be equal are not');
      return { sum: [...taken].map(([fact, multiple]) => ({ product: [fact, multiple] })) };
    });
  }

  #reduce(given: Polynomial): ReturnType<typeof reduce> {
    return reduce(given, (monomial) => this.#ruleFor(monomial));
  }

  #ruleFor(monomial: Monomial): Rule | undefined {
    return remember(this.#rules, monomial, () => {
      const atoms = factorsOf(monomial);
      if (atoms.length === 1) return this.#byEquation(atoms[0]);
      const found = [...monomial].map((letter) => this.#ruleFor(letter)).find(Boolean);
      const marks = atoms.filter(({ head }) => head === 'ind');
      if (found || marks.length < 2) return found;
      if (atoms.length === 2) return byIndicators(marks[0], marks[1]);
      const pairs = marks.flatMap((a, i) => marks.slice(i + 1).map((b) => letterOf(a) + letterOf(b)));
      return pairs.map((pair) => this.#ruleFor(pair)).find(Boolean);
    });
  }

  /** An equation among the hypotheses removes its greatest atom. */
  #byEquation(atom: Term): Rule | undefined {
    const at = [...atom.free, ...(atom.head === 'call' ? atom.args.filter(isNumeric) : [])];
    for (const { formula, proof } of this.#equations.flatMap((known) => [...equationsIn(known, at)])) {
      const fact = this.#bare.zero(formula.args[0], formula.args[1], proof);
      const { atoms } = fact.polynomial;
      const rule = atoms.toSorted(compare).at(-1) === atom && solvedFor(fact, atom);
      if (rule && atoms.every((each) => !this.#rewrite(each))) return rule;
    }
    return undefined;
  }
}

/** [p]·[p] is [p], and [0 < a]·[0 < −a] is 0. */
function byIndicators(a: Term, b: Term): Rule | undefined {
  const lead = letterOf(a) + letterOf(b);
  const rule = (value: Term, proof: Proof): Rule => {
    const [whole, polynomial] = [sub(value, mul(a, b)), expanded(sub(value, mul(a, b)))];
    const same = expand(whole, polynomial.term, asItIs, () => ({ sum: [] }));
    return { lead, fact: { sign: 'zero', polynomial, proof: by('move .zero', same, by('eq_sub', proof)) } };
  };
  const [p, q] = [a.args[0], b.args[0]];
  if (a === b) return rule(ind(p), by('ind_square', p));
  if (p.head !== '<' || q.head !== '<' || !expanded(p.args[1]).add(expanded(q.args[1])).isZero) return undefined;
  const opposed = expand(term('neg', [p.args[1]]), q.args[1], asItIs, () => ({ sum: [] }));
  return rule(number(0), by('@ind_opposed _ _', p.args[1], q.args[1], opposed));
}

const asItIs = (leaf: Term): [Term, Proof] => [leaf, reflexive(leaf)];
