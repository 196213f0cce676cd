// The search for a proof: assume the opposite, split into cases, and close each with a certificate.
import { FIELD } from '../statement/basics.ts';
import { absorb, bothWays } from './absorb.ts';
import { absurd, Branch, type Divisor, type Marked } from './branch.ts';
import { contradiction, type Reach } from './certificate.ts';
import type { Fact } from './facts.ts';
import type { Functions } from './functions.ts';
import type { Known, Normaliser } from './normal.ts';
import { by, hypothesis, type Lambda, lambda, type Proof, step } from './script.ts';
import { SumRules } from './sum-rules.ts';
import { bodyAt, compare, ind, mul, newMember, not, number, type Term, term } from './terms.ts';
import { within } from './work.ts';

const LINEAR: Reach = { slack: 0, products: 0 };
const SOME: Reach = { slack: 0, products: 400 };
const FURTHER: readonly Reach[] = [
  { slack: 1, products: 500 },
  { slack: 0, products: 3000 },
  { slack: 1, products: 3000 },
];
/** The work for a lemma, such as the sign of a divisor, and for splitting on the edges of a strict inequality. */
const WORK = { glance: 60_000, edge: 1_000_000, lemma: 1_500_000 };

/** A `probe` only adds facts up. A `glance` also clears divisors, splits the goal, and tries short products. */
type Effort = 'probe' | 'glance' | 'full';
type Case = (branch: Branch, proof: Proof) => readonly Marked<Known>[];

function atomsIn(facts: readonly Fact[], head: string): Term[] {
  const atoms = new Set(facts.flatMap(({ polynomial }) => polynomial.atoms));
  return [...atoms].filter((atom) => atom.head === head).sort(compare);
}

/** A strict inequality may hold for one reason where an atom is 0, and for another where it is positive. */
function edgeOf({ facts, goals }: Branch): Marked<Fact> | undefined {
  const near = goals.flatMap(({ sign, polynomial }) => (sign === 'pos' ? [] : polynomial.atoms));
  return facts.find(({ sign, polynomial }) => sign === 'nonneg' && near.includes(polynomial.term));
}

export class Prover {
  readonly #hypotheses: readonly Known[];
  readonly #normal: Normaliser;
  readonly #functions: Functions;
  readonly #sums: SumRules;
  readonly #lemmas = new Map<string, Proof | undefined>();

  constructor(hypotheses: readonly Known[], normal: Normaliser, functions: Functions) {
    this.#hypotheses = hypotheses;
    this.#normal = normal;
    this.#functions = functions;
    this.#sums = new SumRules(
      normal,
      (goal, effort) => this.lemma(goal, effort),
      (branch, given) => this.#refute(branch, [given], 'full'),
    );
  }

  knowing(known: Known): Prover {
    return new Prover([...this.#hypotheses, known], this.#normal.knowing(known), this.#functions);
  }

  prove(goal: Term, effort: Effort = 'full'): Proof | undefined {
    const [{ head }, [a, b]] = [goal, goal.args];
    if (head === 'true') return by('trivial');
    if (head === 'iff') {
      const both = this.prove(bothWays(goal), effort);
      return both && by('Iff.mpr', by('@iff_def', a, b), both);
    }
    if (head === 'and') {
      const first = this.prove(a, effort);
      const second = first && this.prove(b, effort);
      return second && by('@And.intro', a, b, first, second);
    }
    const local = head === 'all' ? newMember(a.set) : hypothesis(head === 'implies' ? a : not(goal));
    if ('head' in local) {
      const inner = this.prove(bodyAt(goal, local), effort);
      return inner && by(lambda([local], inner));
    }
    if (head === 'implies') {
      const inner = this.knowing({ formula: a, proof: local }).prove(b, effort);
      return inner && by('@id', goal, lambda([local], inner));
    }
    if (head === '=' && this.#normal.polynomial(a).sub(this.#normal.polynomial(b)).isZero)
      return this.#normal.equal(a, b);
    const branch = new Branch();
    branch.members = [
      ...new Set([goal, ...this.#hypotheses.map(({ formula }) => formula)].flatMap(({ free }) => free)),
    ];
    const given = this.#hypotheses.map((known) => ({ ...known, isGoal: false }));
    const proof = this.#refute(branch, [...given, { formula: not(goal), proof: local, isGoal: true }], effort);
    return proof && by('@Classical.byContradiction', goal, lambda([local], proof));
  }

  /** From the hypotheses alone, so that it serves every branch. */
  lemma(goal: Term, effort: Effort): Proof | undefined {
    const key = `${goal.id} ${effort}`;
    if (this.#lemmas.has(key)) return this.#lemmas.get(key);
    this.#lemmas.set(key, undefined);
    try {
      const proof = within(effort === 'full' ? WORK.lemma : WORK.glance, () => this.prove(goal, effort));
      return this.#lemmas.set(key, proof && step(() => ['@id', goal, proof])).get(key);
    } catch (thrown) {
      // The work around it ran out, which says nothing about the lemma.
      this.#lemmas.delete(key);
      throw thrown;
    }
  }

  #refute(branch: Branch, given: readonly Marked<Known>[], effort: Effort): Proof | undefined {
    const finish = absorb(branch, given, this.#normal);
    const proof = branch.closed ?? this.#byProducts(branch, LINEAR) ?? this.#advance(branch, effort);
    return proof && finish(proof);
  }

  #byProducts(branch: Branch, reach: Reach): Proof | undefined {
    const { goals } = branch;
    const near = new Set(goals.flatMap(({ polynomial }) => polynomial.atoms));
    const distance = ({ polynomial, isGoal }: Marked<Fact>): number =>
      isGoal
        ? 0
        : polynomial.atoms.every((atom) => near.has(atom))
          ? 1
          : polynomial.atoms.some((atom) => near.has(atom))
            ? 2
            : 3;
    const tried = new Set<number>();
    for (const most of reach === LINEAR ? [3] : [1, 2, 3]) {
      const facts = branch.facts.filter((fact) => distance(fact) <= most).sort((a, b) => distance(a) - distance(b));
      const certificate = tried.has(facts.length) ? undefined : contradiction(facts, goals, reach);
      if (certificate) return absurd(certificate);
      tried.add(facts.length);
    }
    return undefined;
  }

  /** `choice` proves "a or b". A case that is closed without its hypothesis closes the branch. */
  #split(branch: Branch, choice: Known, cases: readonly Case[], effort: Effort): Proof | undefined {
    const sides: Lambda[] = [];
    for (const [i, enter] of cases.entries()) {
      const [next, fact] = [branch.copy(), hypothesis(choice.formula.args[i])];
      const proof = this.#refute(next, enter(next, fact), effort);
      if (!proof?.needs.has(fact)) return proof;
      sides.push(lambda([fact], proof));
    }
    return step(() => ['@Or.elim', ...choice.formula.args, 'False', choice.proof, ...sides]);
  }

  #choose(branch: Branch, choice: Marked<Known>, effort: Effort): Proof | undefined {
    branch.choices = branch.choices.filter((each) => each !== choice);
    const cases = choice.formula.args.map(
      (formula): Case =>
        (_, proof) => [{ formula, proof, isGoal: choice.isGoal }],
    );
    return this.#split(branch, choice, cases, effort);
  }

  #byIndicator(branch: Branch, atom: Term, isGoal: boolean, effort: Effort): Proof | undefined {
    const [formula] = atom.args;
    const sides = [formula, not(formula)];
    const cases = sides.map(
      (side, i): Case =>
        (next, proof) => {
          const value = by(`@${i === 0 ? 'ind_yes' : 'ind_no'} ${FIELD} _`, formula, proof);
          next.settle(atom, this.#normal.zero(ind(formula), number(1 - i), value));
          return [{ formula: side, proof, isGoal }];
        },
    );
    return this.#split(branch, { formula: term('or', sides), proof: by('Classical.em', formula) }, cases, effort);
  }

  /** `proof` shows that the divisor is positive, negative or not 0, as `side` is 0, 1 or 2. */
  #divisor(atom: Term, side: number, proof: Proof): Divisor {
    const [[p], zero] = [atom.args, number(0)];
    const [a, b] = side === 1 ? [p, zero] : [zero, p];
    const sign = this.#normal.fact(
      side === 2 ? 'nonzero' : 'pos',
      term('-', [b, a]),
      by(`@${side === 2 ? 'ne_sub' : 'lt_sub'} _ _`, a, b, proof),
    );
    const cancel = by(`@${side === 2 ? 'cancel_nonzero' : side === 1 ? 'cancel_neg' : 'cancel_pos'} _ _`, p, proof);
    return { sign, isNegative: side === 1, cancels: this.#normal.zero(number(1), mul(p, atom), cancel) };
  }

  #knownDivisor(atom: Term, effort: Effort): Divisor | undefined {
    const [[p], zero] = [atom.args, number(0)];
    const signs = [term('<', [zero, p]), term('<', [p, zero]), not(term('=', [zero, p]))];
    for (const each of effort === 'full' ? (['glance', 'full'] as const) : (['glance'] as const)) {
      for (const [side, goal] of signs.entries()) {
        const proof = this.lemma(goal, each);
        if (proof) return this.#divisor(atom, side, proof);
      }
    }
    return undefined;
  }

  #byDivisor(branch: Branch, atom: Term, effort: Effort): Proof | undefined {
    const [p] = atom.args;
    const isZero = term('=', [number(0), p]);
    const cases: Case[] = [
      (next, proof) => {
        next.settle(atom, this.#normal.zero(atom, number(0), by('@inv_zero _ _', p, by('Eq.symm', proof))));
        return [{ formula: isZero, proof, isGoal: true }];
      },
      (next, proof) => {
        next.clear(atom, this.#divisor(atom, 2, proof));
        return [];
      },
    ];
    return this.#split(
      branch,
      { formula: term('or', [isZero, not(isZero)]), proof: by('Classical.em', isZero) },
      cases,
      effort,
    );
  }

  #bySide(branch: Branch, fact: Marked<Fact>, effort: Effort): Proof | undefined {
    const [p, zero] = [fact.polynomial.term, number(0)];
    branch.facts = branch.facts.filter((each) => each !== fact);
    const formula = term('or', [term('<', [zero, p]), term('<', [p, zero])]);
    return this.#choose(branch, { formula, proof: by('@apart _ _', p, fact.proof), isGoal: fact.isGoal }, effort);
  }

  #byEdge(branch: Branch, fact: Marked<Fact>, effort: Effort): Proof | undefined {
    const sides = [number(0), fact.polynomial.term];
    branch.facts = branch.facts.filter((each) => each !== fact);
    const formula = term('or', [term('<', sides), term('=', sides)]);
    return this.#choose(branch, { formula, proof: by('@edge _ _', sides[1], fact.proof), isGoal: false }, effort);
  }

  /** Whether one side of the choice is plainly false. */
  #isForced(branch: Branch, { formula }: Known): boolean {
    return formula.args.some((side) => {
      const next = branch.copy();
      next.choices = [];
      return this.#refute(next, [{ formula: side, proof: hypothesis(side), isGoal: true }], 'probe');
    });
  }

  /** No split is ever taken back, as each keeps all that is known. Only the ways to open a sum are tried in turn. */
  #advance(branch: Branch, effort: Effort): Proof | undefined {
    const ownChoice = branch.choices.find(({ isGoal }) => isGoal);
    if (effort === 'probe') return ownChoice && this.#choose(branch, ownChoice, effort);
    const forced = branch.choices.find((choice) => this.#isForced(branch, choice));
    if (forced) return this.#choose(branch, forced, effort);

    for (const atom of atomsIn(branch.facts, 'inv').toReversed()) {
      const divisor = this.#knownDivisor(atom, effort);
      if (!divisor) continue;
      branch.clear(atom, divisor);
      return this.#refute(branch, [], effort);
    }
    const { goals } = branch;
    const [mark] = atomsIn(goals, 'ind');
    if (mark) return this.#byIndicator(branch, mark, true, effort);
    const inverse = atomsIn(goals, 'inv').at(-1);
    if (inverse) return this.#byDivisor(branch, inverse, effort);
    const quick = this.#byProducts(branch, SOME);
    if (quick) return quick;
    if (ownChoice) return this.#choose(branch, ownChoice, effort);
    const laws = this.#functions
      .instances([...branch.atoms], this.#normal)
      .filter(({ formula }) => branch.isNew(`law ${formula.id}`));
    if (laws.length > 0)
      return this.#refute(
        branch,
        laws.map((known) => ({ ...known, isGoal: false })),
        effort,
      );
    const unequal = branch.facts.filter(({ sign }) => sign === 'nonzero');
    const ownSide = unequal.find(({ isGoal }) => isGoal);
    const edge = edgeOf(branch);
    if (effort === 'glance')
      return ownSide ? this.#bySide(branch, ownSide, effort) : edge && this.#byEdge(branch, edge, effort);
    const byEdge = edge && within(WORK.edge, () => this.#byEdge(branch.copy(), edge, 'glance'));
    if (byEdge) return byEdge;

    return this.#persevere(branch, ownSide ?? unequal[0]);
  }

  /** What costs more: sums, longer products, and the cases of the hypotheses. */
  #persevere(branch: Branch, side: Marked<Fact> | undefined): Proof | undefined {
    const goals = `${branch.goals.map(({ polynomial }) => polynomial.term.id)}`;
    const soon = branch.isNew(`briefly ${goals}`) ? this.#sums.byOpening(branch, 'briefly') : undefined;
    if (soon) return soon;
    const more = this.#sums.consequences(branch);
    if (more.length > 0) return this.#refute(branch, more, 'full');
    const [[mark], [inverse]] = ['ind', 'inv'].map((head) => atomsIn(branch.facts, head));
    const isLast = !mark && !inverse && !side && branch.choices.length === 0;
    const late = branch.isNew(`fully ${goals}`) || isLast ? this.#sums.byOpening(branch, 'fully') : undefined;
    if (late) return late;
    for (const reach of isLast ? FURTHER : FURTHER.slice(0, 1)) {
      const proof = this.#byProducts(branch, reach);
      if (proof) return proof;
    }
    if (side) return this.#bySide(branch, side, 'full');
    if (mark) return this.#byIndicator(branch, mark, false, 'full');
    if (inverse) return this.#byDivisor(branch, inverse, 'full');
    return isLast ? undefined : this.#choose(branch, branch.choices[0], 'full');
  }
}
