// Finds a sum of products of facts and squares that is both positive and 0. Linear programming in doubles chooses the
// products, and their weights are then solved for exactly.
import { solve } from 'yalps';
import { ONE, Rational, ZERO } from '../../../exact/rational.ts';
import type { Certificate, Fact } from './facts.ts';
import { constant, letterOf, type Monomial, Polynomial, single } from './polynomial.ts';
import type { Term } from './terms.ts';
import { remember, spend } from './work.ts';

export interface Reach {
  /** How far a product's degree may pass the greatest among the facts, in each atom. */
  readonly slack: number;
  /** How many products are tried, the shortest first. */
  readonly products: number;
}

interface Product {
  readonly polynomial: Polynomial;
  readonly factors: readonly Certificate[];
  readonly isStrict: boolean;
}

/** The row that asks for some strictly positive product. No monomial has this letter. */
const STRICT = '\0';
const MOST_CELLS = 1_500_000;

/** A square that a polynomial of degree 2 in some atom may hold: 4a·(a·v² + b·v + c) = (2a·v + b)² + 4ac − b². */
function squaresIn(whole: Polynomial, strict: readonly Polynomial[], depth = 2): Polynomial[] {
  if (depth === 0 || whole.terms.size > 200) return [];
  const plain = (given: Polynomial): Polynomial => {
    const common = given.isZero ? undefined : given.commonAtom;
    const quotient = [...strict, ...(common ? [common] : [])]
      .map((each) => given.over(each))
      .find((each) => each && !each.isZero);
    return quotient ? plain(quotient) : given.primitive;
  };
  return [...whole.degrees].flatMap(([atom, degree]) => {
    if (degree % 2 === 1) return [];
    const [c, b, a] = whole.powersOf(atom);
    if (degree > 2) return [single(letterOf(atom))];
    const slope = a.scale(2, letterOf(atom)).add(b);
    const rest = plain(a.mul(c).scale(4).sub(b.mul(b)));
    return [single(letterOf(atom)), plain(slope.over(a) ?? slope), ...squaresIn(rest, strict, depth - 1)];
  });
}

function productsOf(facts: readonly Fact[], goals: readonly Fact[], { slack, products: most }: Reach): Product[] {
  const limits = new Map<Term, number>();
  for (const { polynomial } of facts)
    for (const [atom, degree] of polynomial.degrees) limits.set(atom, Math.max(limits.get(atom) ?? 0, degree + slack));
  const fits = (a: Polynomial, b: Polynomial): boolean =>
    [...b.degrees].every(([atom, degree]) => degree + (a.degrees.get(atom) ?? 0) <= (limits.get(atom) ?? 0));
  const alone = (polynomial: Polynomial, factor: Certificate, isStrict = false): Product => ({
    polynomial,
    factors: [factor],
    isStrict,
  });
  const signed = facts.filter(({ sign }) => sign === 'pos' || sign === 'nonneg');
  const bases = signed.map((fact) => alone(fact.polynomial, fact, fact.sign === 'pos'));
  const zeros = facts.filter(({ sign }) => sign === 'zero');
  const found: Product[] = [{ polynomial: constant(1), factors: [], isStrict: true }];
  if (most > 0) {
    const strict = signed.flatMap(({ sign, polynomial }) => (sign === 'pos' ? [polynomial] : []));
    const roots = goals.flatMap(({ polynomial }) => squaresIn(polynomial, strict));
    const distinct = new Map(roots.map((root) => [root.scale(root.terms.get(root.lead)?.sign ?? 1).term, root]));
    for (const root of distinct.values()) if (!root.constant) bases.push(alone(root.mul(root), { square: root }));
    for (const fact of facts)
      if (fact.sign === 'nonzero' && fits(fact.polynomial, fact.polynomial))
        bases.push(alone(fact.polynomial.mul(fact.polynomial), { square: fact }, true));
  }
  for (const fact of zeros) {
    const multiples = new Set<Monomial>(['']);
    for (const monomial of multiples) {
      for (const atom of multiples.size < most / 8 / zeros.length ? limits.keys() : []) {
        const next = single(monomial).scale(1, letterOf(atom));
        if (fits(fact.polynomial, next)) multiples.add(next.lead);
      }
      for (const multiple of [single(monomial), single(monomial).scale(-1)])
        found.push({ polynomial: fact.polynomial.mul(multiple), factors: [fact, multiple], isStrict: false });
    }
  }
  const queue = bases.map((product, last) => ({ product, last }));
  for (const { product, last } of queue) {
    found.push(product);
    for (let next = last; next < bases.length && queue.length < most; next++) {
      const { polynomial, factors, isStrict } = bases[next];
      spend(1);
      if (!fits(product.polynomial, polynomial)) continue;
      const longer = { polynomial: product.polynomial.mul(polynomial), factors: [...product.factors, ...factors] };
      queue.push({ product: { ...longer, isStrict: isStrict && product.isStrict }, last: next });
    }
  }
  return found;
}

/** A product is of no use if it has a monomial that no other can cancel. */
function usable(products: readonly Product[]): readonly Product[] {
  const signs = new Map<Monomial, number>();
  for (const { polynomial } of products) {
    spend(polynomial.terms.size / 4);
    for (const [monomial, { sign }] of polynomial.terms)
      signs.set(monomial, (signs.get(monomial) ?? 0) | (sign > 0 ? 1 : 2));
  }
  const kept = products.filter(({ polynomial }) => [...polynomial.terms.keys()].every((each) => signs.get(each) === 3));
  return kept.length === products.length ? kept : usable(kept);
}

/** Weights that make these columns sum to the row STRICT alone, by elimination. */
function exactWeights(columns: readonly Polynomial[]): Rational[] | undefined {
  const tag = (i: number): Monomial => `${STRICT}${i}`;
  const isRow = (key: Monomial): boolean => key === STRICT || !key.startsWith(STRICT);
  const pivots: [Monomial, Polynomial][] = [];
  const reduced = (given: Polynomial): Polynomial =>
    pivots.reduce(
      (rest, [row, pivot]) => (rest.terms.has(row) ? rest.sub(pivot.scale(rest.terms.get(row) as Rational)) : rest),
      given,
    );
  for (const [i, column] of columns.entries()) {
    const rest = reduced(column.add(single(tag(i))));
    const row = [...rest.terms.keys()].find(isRow);
    if (row !== undefined) pivots.push([row, rest.scale(ONE.div(rest.terms.get(row) as Rational))]);
  }
  const { terms } = reduced(single(STRICT));
  const weights = columns.map((_, i) => (terms.get(tag(i)) ?? ZERO).neg());
  return [...terms.keys()].some(isRow) || weights.some(({ sign }) => sign < 0) ? undefined : weights;
}

/** Squares are sought in the `goals`, which are among the facts. */
export function contradiction(facts: readonly Fact[], goals: readonly Fact[], reach: Reach): Certificate | undefined {
  const products = usable(productsOf(facts, goals, reach));
  if (!products.some(({ isStrict }) => isStrict)) return undefined;
  const columns = products.map(({ polynomial, isStrict }) => (isStrict ? polynomial.add(single(STRICT)) : polynomial));
  const rows = new Map<Monomial, { equal: number }>([[STRICT, { equal: 1 }]]);
  const variables = columns.map(({ terms }, i) => {
    const entries = [...terms].map(([row, value]) => [row, Rational.nearestDouble(value)] as const);
    const greatest = entries.reduce((most, [, value]) => Math.max(most, Math.abs(value)), 0);
    for (const [row] of entries) remember(rows, row, () => ({ equal: 0 }));
    return [i, entries.map(([row, value]) => [row, value / greatest] as const)] as const;
  });
  if (rows.size * columns.length > MOST_CELLS) return undefined;
  const maxPivots = 50 + 6 * rows.size;
  spend((rows.size * columns.length * Math.min(maxPivots, columns.length)) / 100);
  const solution = solve({ constraints: rows, variables }, { maxPivots });
  if (solution.status !== 'optimal') return undefined;
  const chosen = solution.variables.map(([i]) => i);
  const weights = exactWeights(chosen.map((i) => columns[i]));
  if (!weights) return undefined;
  const { content } = new Polynomial(weights.map((weight, i) => [`${i}`, weight]));
  const terms = chosen.flatMap((i, k) =>
    weights[k].sign > 0 ? [{ product: [weights[k].div(content), ...products[i].factors] }] : [],
  );
  return { sum: terms };
}
