// What is known on one branch of a proof by contradiction, as signs of polynomials.
import { ONE } from '../../../exact/rational.ts';
import { type Certificate, derive, type Fact } from './facts.ts';
import { type Known, type Rule, reduce, solvedFor } from './normal.ts';
import { constant, type Polynomial, total } from './polynomial.ts';
import { by, type Proof } from './script.ts';
import { compare, type Term } from './terms.ts';
import { remember, table } from './work.ts';

/** A goal is the opposite of what is to be shown, or came from taking that apart. */
export type Marked<T> = T & { readonly isGoal: boolean };

/** For an atom 1/p: that p·(1/p) − 1 is 0, and the sign of p, or of −p if `isNegative`. */
export interface Divisor {
  readonly cancels: Fact;
  readonly sign: Fact;
  readonly isNegative: boolean;
}

export const absurd = (certificate: Certificate): Proof =>
  by('absurd_pos', derive('pos', constant(0), () => certificate).proof);

/** The same fact, with a power of p in place of the atom 1/p. */
function cleared(fact: Fact, atom: Term, { cancels, sign, isNegative }: Divisor): Fact {
  const powers = fact.polynomial.powersOf(atom);
  const isSquared = sign.sign === 'nonzero' && (fact.sign === 'pos' || fact.sign === 'nonneg');
  const degree = powers.length - 1 + (isSquared ? (powers.length - 1) % 2 : 0);
  const polynomial = total(
    powers.map((each, j) => each.mul(sign.polynomial.pow(degree - j)).scale(isNegative ? (-1) ** j : 1)),
  );
  const factors: Certificate[] = isSquared ? Array(degree / 2).fill({ square: sign }) : Array(degree).fill(sign);
  return derive(fact.sign, polynomial, () => {
    const multiple = polynomial.sub(fact.polynomial.mul(sign.polynomial.pow(degree))).over(cancels.polynomial);
    return { sum: [{ product: [fact, ...factors] }, { product: [cancels, multiple as Polynomial] }] };
  });
}

const quotients = table<Proof, Map<Proof, Fact | undefined>>();

/** The same fact, without a factor that is known not to be 0. */
function divided(fact: Fact, factor: Fact): Fact | undefined {
  return remember(
    remember(quotients, fact.proof, () => new Map()),
    factor.proof,
    () => {
      const needsSign = fact.sign === 'pos' || fact.sign === 'nonneg';
      const isSquared = needsSign && factor.sign === 'nonzero';
      const once = fact.polynomial.over(factor.polynomial);
      const rest = isSquared ? once?.over(factor.polynomial) : once;
      if (!rest) return undefined;
      if (factor.sign === 'pos') return derive(fact.sign, rest, () => fact, factor);
      return derive(fact.sign, rest, () => (isSquared ? fact : { product: [fact, factor] }), { square: factor });
    },
  );
}

function falsity(fact: Fact): Proof | undefined {
  const [{ sign }, value] = [fact, fact.polynomial.constant];
  if (!value) return undefined;
  if (value.sign === 0)
    return sign === 'pos' ? absurd(fact) : sign === 'nonzero' ? absurd({ square: fact }) : undefined;
  if (sign === 'zero') return absurd({ sum: [{ product: [fact, constant(ONE.div(value.neg()))] }, ONE] });
  return sign !== 'nonzero' && value.sign < 0 ? absurd({ sum: [fact, value.neg()] }) : undefined;
}

export const isPiecewise = ({ head }: Term): boolean => head === 'ind' || head === 'inv';

export class Branch {
  facts: Marked<Fact>[] = [];
  /** Formulas with "or" at their top. */
  choices: Marked<Known>[] = [];
  /** Formulas about all members of a set. */
  laws: Marked<Known>[] = [];
  members: Term[] = [];
  /** Sums that are known to be 1. */
  wholes: Term[] = [];
  /** Equations of sums, which have been used to remove one. */
  balances: Fact[] = [];
  /** Pairs of members that are known to be the same. */
  twins: Known[] = [];
  /** What has been tried already. */
  done: Set<string> = new Set();
  /** Every atom that has been in a fact. */
  atoms: Set<Term> = new Set();
  /** A proof of False, once there is one. */
  closed?: Proof;
  #rules: Rule[] = [];
  #divisors = new Map<Term, Divisor>();

  copy(): Branch {
    const next = new Branch();
    for (const key of ['facts', 'choices', 'laws', 'members', 'wholes', 'balances', 'twins'] as const)
      next[key] = [...this[key]] as never;
    [next.done, next.atoms, next.closed] = [new Set(this.done), new Set(this.atoms), this.closed];
    [next.#rules, next.#divisors] = [[...this.#rules], new Map(this.#divisors)];
    return next;
  }

  /** True the first time that it is asked about this. */
  isNew(key: string): boolean {
    return !this.done.has(key) && Boolean(this.done.add(key));
  }

  get goals(): Fact[] {
    return this.facts.filter(({ isGoal }) => isGoal);
  }

  add(given: Fact, isGoal: boolean): void {
    for (const atom of given.polynomial.atoms) this.atoms.add(atom);
    const fact = this.#simplified(given);
    this.closed ??= falsity(fact);
    if (this.closed || fact.polynomial.constant) return;
    const { atoms } = fact.polynomial;
    const isSolvable = fact.sign === 'zero' && !atoms.some(isPiecewise);
    const rule = isSolvable
      ? atoms
          .toSorted(compare)
          .map((atom) => solvedFor(fact, atom))
          .findLast(Boolean)
      : undefined;
    if (rule) {
      if (atoms.some(({ head }) => head === 'sum')) this.balances.push(fact);
      this.#use(rule);
      return;
    }
    const isDivisor = fact.sign === 'pos' || fact.sign === 'nonzero';
    const stale = isDivisor ? this.#takeOut((each) => divided(each, fact) !== undefined) : [];
    this.facts.push({ ...fact, isGoal });
    for (const each of stale) this.add(each, each.isGoal);
  }

  /** The fact gives the value of an indicator, or says that 1/p is 0. */
  settle(atom: Term, fact: Fact): void {
    const rule = solvedFor(fact, atom);
    if (rule && !this.#rules.some(({ lead }) => lead === rule.lead)) this.#use(rule);
    else this.add(fact, false);
  }

  clear(atom: Term, divisor: Divisor): void {
    const stale = this.#takeOut(({ polynomial }) => polynomial.degrees.has(atom));
    this.#divisors.set(atom, divisor);
    this.add(divisor.sign, false);
    for (const each of stale) this.add(each, each.isGoal);
  }

  #use(rule: Rule): void {
    this.#rules.push(rule);
    const stale = this.#takeOut(({ polynomial }) =>
      [...polynomial.terms.keys()].some((each) => each.includes(rule.lead)),
    );
    for (const each of stale) this.add(each, each.isGoal);
  }

  #takeOut(test: (fact: Fact) => boolean): Marked<Fact>[] {
    const found = this.facts.filter(test);
    this.facts = this.facts.filter((each) => !found.includes(each));
    return found;
  }

  #simplified(fact: Fact): Fact {
    const { rest, taken } = reduce(fact.polynomial, (monomial) =>
      this.#rules.find(({ lead }) => monomial.includes(lead)),
    );
    if (taken.size > 0) {
      const zeros = (): Certificate[] =>
        [...taken].map(([zero, multiple]) => ({ product: [zero, multiple.scale(-1)] }));
      return this.#simplified(derive(fact.sign, rest, () => ({ sum: [fact, ...zeros()] })));
    }
    const atom = rest.atoms
      .filter((each) => this.#divisors.has(each))
      .sort(compare)
      .at(-1);
    if (atom) return this.#simplified(cleared(fact, atom, this.#divisors.get(atom) as Divisor));
    for (const factor of rest.constant ? [] : this.facts) {
      const quotient = (factor.sign === 'pos' || factor.sign === 'nonzero') && divided(fact, factor);
      if (quotient) return this.#simplified(quotient);
    }
    return fact;
  }
}
