// A sum that is positive has a positive term. To use that, a fact about many sums is written as one about a single sum.
import { ONE } from '../../../exact/rational.ts';
import { FIELD } from '../statement/basics.ts';
import { derive, type Fact } from './facts.ts';
import type { Known, Normaliser } from './normal.ts';
import { constant, factorsOf, letterOf, type Monomial, type Polynomial, single, total } from './polynomial.ts';
import { by, functionOf, type Proof } from './script.ts';
import { rotations } from './sums.ts';
import { add, bodyAt, compare, indexAt, mul, not, number, sub, sum, type Term, term } from './terms.ts';

const isSize = ({ head, args }: Term): boolean => head === 'sum' && args[1] === number(1);

/** A sum that has the same sign as a fact. */
export interface Opening {
  readonly whole: Term;
  readonly proof: Proof;
}

/**
 * The ways to open a monomial, given its sums and all those of the fact, each from the least to the greatest. `undefined`
 * is the way that opens none, and spreads the monomial over the set. Several ways are averaged.
 */
type Policy = (sums: readonly Term[], all: readonly Term[], degree: number) => readonly (Term | undefined)[];
const POLICIES: readonly Policy[] = [
  (sums) => [sums.findLast((each) => !isSize(each))],
  (sums, all) => [sums.findLast(({ size }) => size > all[0].size)],
  // A product of sums as one sum over tuples, which the average makes symmetric: variances, and Cauchy–Schwarz.
  (sums, _, degree) => Array.from({ length: degree }, (_, i) => sums[i]),
];

/** The polynomial as Σ opened + rest, where the sum is over `index`. */
function opened(whole: Polynomial, index: Term, policy: Policy, normal: Normaliser): [Polynomial, Polynomial] {
  const fronts = (atom: Term): Term[] =>
    (atom.head === 'sum' ? [atom, ...rotations(atom, normal).map(({ to }) => to)] : []).filter(
      ({ args }) => args[0].set === index.set,
    );
  const all = whole.atoms.filter((atom) => fronts(atom).length > 0).sort(compare);
  const sumsIn = (monomial: Monomial): Term[] =>
    factorsOf(monomial)
      .filter((atom) => all.includes(atom))
      .sort(compare);
  const degree = [...whole.terms.keys()].reduce((most, each) => Math.max(most, sumsIn(each).length), 1);
  const [parts, rest]: Polynomial[][] = [[], []];
  for (const [monomial, coefficient] of whole.terms) {
    const ways = policy(sumsIn(monomial), all, degree);
    for (const atom of ways) {
      const share = coefficient.div(ways.length);
      if (!atom) rest.push(single(monomial).scale(share));
      for (const front of atom ? fronts(atom) : []) {
        const others = monomial.replace(letterOf(atom as Term), '');
        parts.push(normal.polynomial(bodyAt(front, index)).scale(share.div(fronts(atom as Term).length), others));
      }
    }
  }
  return [total(parts), total(rest)];
}

function sizeFact(size: Term, normal: Normaliser): Fact {
  const proof = by('le_sub', by(`@one_le_size ${FIELD} _`, size.args[0].set, '_'));
  const beyondOne = normal.fact('nonneg', sub(size, number(1)), proof);
  return derive('pos', beyondOne.polynomial.add(constant(1)), () => ({ sum: [beyondOne, ONE] }));
}

/** `wholes` are sums that are 1, by which a constant is spread over a set. */
export function* openings(fact: Fact, wholes: readonly Term[], normal: Normaliser): Generator<Opening> {
  const sums = fact.polynomial.atoms.filter((atom) => atom.head === 'sum' && !isSize(atom));
  const fronts = [...sums, ...sums.flatMap((atom) => rotations(atom, normal).map(({ to }) => to))];
  const indices = [...new Set(fronts.map(({ args }) => args[0].set))].sort().map((set) => indexAt(set, 0));
  const seen = new Set<Term>();
  for (const [policy, index] of POLICIES.flatMap((each) => indices.map((one) => [each, one] as const))) {
    const [inside, rest] = opened(fact.polynomial, index, policy, normal);
    const size = sum(index, number(1));
    const weights = wholes.filter(({ args }) => args[0].set === index.set).map((each) => bodyAt(each, index));
    const evenly = add(mul(size, inside.term), rest.term);
    const bodies = rest.isZero
      ? [inside.term]
      : [...weights.map((each) => add(inside.term, mul(rest.term, each))), evenly];
    for (const body of inside.isZero ? [] : bodies) {
      const whole = sum(index, body);
      if (seen.has(whole)) continue;
      seen.add(whole);
      const factor = body === evenly ? sizeFact(size, normal) : undefined;
      const scaled = factor
        ? derive(fact.sign, fact.polynomial.mul(factor.polynomial), () => ({ product: [fact, factor] }))
        : fact;
      const { term: value } = scaled.polynomial;
      if (normal.polynomial(whole).sub(normal.polynomial(value)).isZero)
        yield { whole, proof: by('move', `.${fact.sign}`, normal.equal(value, whole), scaled.proof) };
    }
  }
}

/** That some term of the sum has its sign. */
export function someTerm({ sign }: Fact, { whole, proof }: Opening): Known {
  const [index, body] = whole.args;
  const has =
    sign === 'nonzero' ? not(term('=', [body, number(0)])) : term(sign === 'pos' ? '<' : '≤', [number(0), body]);
  const lemma = sign === 'pos' ? 'some_pos' : sign === 'nonneg' ? 'some_nonneg' : 'some_nonzero';
  return { formula: term('some', [index, has]), proof: by(lemma, index.set, functionOf(whole), proof) };
}
