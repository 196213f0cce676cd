// The steps of the search that go between a sum and its terms.
import { overWholeSets } from './absorb.ts';
import type { Branch, Marked } from './branch.ts';
import { derive, type Fact } from './facts.ts';
import type { Known, Normaliser } from './normal.ts';
import { type Opening, openings, someTerm } from './opening.ts';
import { constant } from './polynomial.ts';
import { by, functionOf, membersOf, type Proof } from './script.ts';
import { number, type Term, term } from './terms.ts';
import { within } from './work.ts';

/** The work for one way to open a sum. A wrong way takes long to fail, so each is first tried briefly. */
const WORK = { briefly: 800_000, fully: 8_000_000 };
/** How many sums deep a proof may go. */
const MOST_OPENED = 4;

type Lemma = (goal: Term, effort: 'glance' | 'full') => Proof | undefined;
type Refute = (branch: Branch, given: Marked<Known>) => Proof | undefined;

/** An equation is two inequalities. */
function asInequalities(fact: Fact): Fact[] {
  if (fact.sign !== 'zero') return fact.sign === 'nonneg' ? [fact] : [];
  const opposite = derive('zero', fact.polynomial.scale(-1), () => ({ product: [fact, constant(-1)] }));
  return [fact, opposite].map(({ polynomial, proof }) => ({
    sign: 'nonneg',
    polynomial,
    proof: by('zero_nonneg', proof),
  }));
}

export class SumRules {
  readonly #normal: Normaliser;
  readonly #lemma: Lemma;
  readonly #refute: Refute;

  constructor(normal: Normaliser, lemma: Lemma, refute: Refute) {
    this.#normal = normal;
    this.#lemma = lemma;
    this.#refute = refute;
  }

  /** What has not yet been drawn from the sums and laws of a branch. */
  consequences(branch: Branch): Marked<Known>[] {
    const sums = [...branch.atoms].filter((atom) => atom.head === 'sum' && branch.isNew(`sign ${atom.id}`));
    const plain = [...sums.flatMap((atom) => this.#boundsOf(atom)), ...overWholeSets(branch, this.#normal)];
    return plain.length > 0 ? plain : this.#ofTerms(branch);
  }

  /** If a sum is at least 0 and no term is positive, then each is 0. That is then used at a term of each positive sum. */
  #ofTerms(branch: Branch): Marked<Known>[] {
    const waysFor = (facts: readonly Fact[]): [Fact, Opening][] =>
      facts
        .filter(({ polynomial }) => branch.isNew(`terms ${polynomial.term.id}`))
        .flatMap((fact) => [...openings(fact, branch.wholes, this.#normal)].map((way): [Fact, Opening] => [fact, way]));
    const hasSum = ({ polynomial }: Fact): boolean => polynomial.atoms.some(({ head }) => head === 'sum');
    const facts = [...branch.balances, ...branch.facts].filter(hasSum);
    const zeros = waysFor(facts.flatMap(asInequalities)).flatMap(([, { whole, proof }]) => {
      const [index, body] = whole.args;
      const signs = this.#lemma(term('all', [index, term('≤', [body, number(0)])]), 'glance');
      const formula = term('all', [index, term('≤', [number(0), body])]);
      return signs ? [{ formula, proof: by('each_zero', index.set, functionOf(whole), proof, signs) }] : [];
    });
    const positives = zeros.length === 0 ? [] : waysFor(facts.filter(({ sign }) => sign === 'pos'));
    const witnesses = positives.filter(([fact], i) => fact !== positives[i - 1]?.[0]).map((way) => someTerm(...way));
    return [...zeros, ...witnesses].map((known) => ({ ...known, isGoal: false }));
  }

  /** If no term of a sum is negative, then neither is the sum, and it is at least each of them. */
  #boundsOf(whole: Term): Marked<Known>[] {
    const [index, body] = whole.args;
    const [signs, zero] = [term('all', [index, term('≤', [number(0), body])]), number(0)];
    const proof = body === number(1) ? undefined : this.#lemma(signs, body.folds > 0 ? 'full' : 'glance');
    if (!proof) return [];
    return [
      {
        formula: term('≤', [zero, whole]),
        proof: by('@sum_nonneg _ _ _', membersOf(index.set), functionOf(whole), proof),
      },
      {
        formula: term('all', [index, term('≤', [body, whole])]),
        proof: by('le_sum', index.set, functionOf(whole), proof),
      },
    ].map((known) => ({ ...known, isGoal: false }));
  }

  byOpening(branch: Branch, how: keyof typeof WORK): Proof | undefined {
    const depth = [...branch.done].filter((key) => key.startsWith('opened')).length;
    const facts = depth < MOST_OPENED ? branch.goals.filter(({ sign }) => sign !== 'zero').toReversed() : [];
    for (const fact of facts) {
      for (const opening of openings(fact, branch.wholes, this.#normal)) {
        const next = branch.copy();
        next.facts = next.facts.flatMap((each) => (each === fact ? [] : [{ ...each, isGoal: false }]));
        next.done.add(`opened ${depth}`);
        const given = { ...someTerm(fact, opening), isGoal: true };
        const proof = within(WORK[how] / (depth + 1), () => this.#refute(next, given));
        if (proof) return proof;
      }
    }
    return undefined;
  }
}
