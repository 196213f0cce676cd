// A sum that is positive has a positive term. To use that, a fact about many sums is written as one about a single sum.
import type { Rational } from '../../../exact/rational.ts';
import { derive, type Fact } from './facts.ts';
import type { Known, Normaliser } from './normal.ts';
import { factorsOf, letterOf, type Monomial, Polynomial } from './polynomial.ts';
import { by, functionOf, type Proof } from './script.ts';
import { rotations } from './sums.ts';
import { add, bodyAt, compare, indexAt, mul, not, number, sum, type Term, term } from './terms.ts';

const isSize = ({ head, args }: Term): boolean => head === 'sum' && args[1] === number(1);

/** A sum that has the same sign as a fact. */
export interface Opening {
  readonly whole: Term;
  readonly proof: Proof;
}

/** Which of a monomial's sums are opened. The others stay as factors. */
type Policy = (sums: readonly Term[], all: readonly Term[]) => readonly Term[];
const POLICIES: readonly Policy[] = [
  (sums) => sums.filter((each) => !isSize(each)).slice(-1),
  (sums, all) => sums.slice(-1).filter(({ size }) => size > all[0].size),
  (sums) => sums.filter((each) => !isSize(each)),
];

/** `wholes` are sums that are 1, by which a constant is spread over a set. `sizeFact` says that a set is not empty. */
export function* openings(
  fact: Fact,
  wholes: readonly Term[],
  normal: Normaliser,
  sizeFact: (size: Term) => Fact,
): Generator<Opening> {
  const atoms = fact.polynomial.atoms.filter(({ head }) => head === 'sum').sort(compare);
  const fronts = new Map(atoms.map((atom) => [atom, [atom, ...rotations(atom, normal).map(({ to }) => to)]]));
  const sets = new Set(atoms.filter((each) => !isSize(each)).flatMap((atom) => (fronts.get(atom) as Term[]).map(({ args }) => args[0].set)));
  const seen = new Set<Term>();
  for (const policy of POLICIES) {
    for (const set of [...sets].sort()) {
      const index = indexAt(set, 0);
      const over = (atom: Term): Term[] => fronts.get(atom)?.filter(({ args }) => args[0].set === set) ?? [];
      const all = atoms.filter((atom) => over(atom).length > 0);
      const [parts, rest]: [Term[], [Monomial, Rational][]] = [[], []];
      for (const [monomial, coefficient] of fact.polynomial.terms) {
        const chosen = policy(factorsOf(monomial).filter((atom) => all.includes(atom)).sort(compare), all);
        // Taking the mean over each way to open it makes a double sum symmetric.
        const ways = chosen.flatMap((atom) => over(atom).map((front) => [monomial.replace(letterOf(atom), ''), front] as const));
        if (ways.length === 0) rest.push([monomial, coefficient]);
        for (const [others, front] of ways)
          parts.push(mul(new Polynomial([[others, coefficient.div(ways.length)]]).term, bodyAt(front, index)));
      }
      if (parts.length === 0) continue;
      const [opened, others, size] = [normal.polynomial(parts.reduce(add)).term, new Polynomial(rest).term, sum(index, number(1))];
      const weights = wholes.filter(({ args }) => args[0].set === set).map((each) => bodyAt(each, index));
      const bodies = rest.length === 0 ? [opened] : weights.map((weight) => add(opened, mul(others, weight)));
      const evenly = rest.length === 0 ? [] : [add(mul(size, opened), others)];
      for (const body of [...bodies, ...evenly]) {
        const whole = sum(index, body);
        if (seen.has(whole)) continue;
        seen.add(whole);
        const factor = evenly.includes(body) ? sizeFact(size) : undefined;
        const scaled = factor ? derive(fact.sign, fact.polynomial.mul(factor.polynomial), () => ({ product: [fact, factor] })) : fact;
        const { term: value } = scaled.polynomial;
        if (normal.polynomial(whole).sub(normal.polynomial(value)).isZero)
          yield { whole, proof: by('move', `.${fact.sign}`, normal.equal(value, whole), scaled.proof) };
      }
    }
  }
}

/** That some term of the sum has its sign. */
export function someTerm({ sign }: Fact, { whole, proof }: Opening): Known {
  const [index, body] = whole.args;
  const has = sign === 'nonzero' ? not(term('=', [body, number(0)])) : term(sign === 'pos' ? '<' : '≤', [number(0), body]);
  const lemma = sign === 'pos' ? 'some_pos' : sign === 'nonneg' ? 'some_nonneg' : 'some_nonzero';
  return { formula: term('some', [index, has]), proof: by(lemma, index.set, functionOf(whole), proof) };
}
