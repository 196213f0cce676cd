// Takes formulas apart, until a branch holds only facts, choices, and laws that have been used at each of its members.
import { FIELD } from '../statement/basics.ts';
import type { Branch, Marked } from './branch.ts';
import type { Sign } from './facts.ts';
import type { Known, Normaliser } from './normal.ts';
import { by, functionOf, hypothesis, lambda, membersOf, type Proof } from './script.ts';
import {
  bodyAt,
  ind,
  isNumeric,
  newMember,
  not,
  number,
  sub,
  substitute,
  sum,
  type Term,
  term,
  unusedIndex,
} from './terms.ts';
import { spend } from './work.ts';

/** What exists by a hypothesis is named only while its set has fewer members than this. */
const MOST_MEMBERS = 5;
const COMPARISONS: Readonly<Record<string, readonly [Sign, string]>> = {
  '≤': ['nonneg', 'le_sub'],
  '<': ['pos', 'lt_sub'],
  '=': ['zero', 'eq_sub'],
};

/** The same as `not` of the formula, with the `not` further in. */
function opposite(formula: Term, proof: Proof): Known | undefined {
  const [{ head, args }, [a, b]] = [formula, formula.args];
  const known = (to: Term, lemma: string): Known => ({ formula: to, proof: by(lemma, ...args, proof) });
  if (head === '≤') return known(term('<', [b, a]), '@not_le _ _');
  if (head === '<') return known(term('≤', [b, a]), '@not_lt _ _');
  if (head === 'not') return known(a, '@not_not');
  if (head === 'and') return known(term('or', [not(a), not(b)]), '@not_and');
  if (head === 'or') return known(term('and', [not(a), not(b)]), '@not_or');
  if (head === 'implies') return known(term('and', [a, not(b)]), '@not_implies');
  if (head === 'iff') return known(not(bothWays(formula)), '@not_iff');
  if (head === 'true') return { formula: term('false', []), proof: by(proof, 'trivial') };
  if (head !== 'all' && head !== 'some') return undefined;
  return {
    formula: term(head === 'all' ? 'some' : 'all', [a, not(b)]),
    proof: by(`@not_${head} _`, functionOf(formula), proof),
  };
}

export const bothWays = ({ args: [a, b] }: Term): Term =>
  term('and', [term('implies', [a, b]), term('implies', [b, a])]);

/** What is known of an atom from its form alone. */
function lawsOf(atom: Term): Known[] {
  const [index, body] = atom.args;
  if (atom.head === 'sum' && body === number(1))
    return [{ formula: term('≤', [body, atom]), proof: by(`@one_le_size ${FIELD} _`, index.set, '_') }];
  if (atom.head !== 'maxOver' && atom.head !== 'minOver') return [];
  const isMax = atom.head === 'maxOver';
  const [attained, bounds] = [term('=', [atom, body]), term('≤', isMax ? [body, atom] : [atom, body])];
  const formula = term('and', [term('some', [index, attained]), term('all', [index, bounds])]);
  return [{ formula, proof: by(isMax ? 'greatest' : 'smallest', index.set, functionOf(atom)) }];
}

/** What follows from the members and atoms that a branch has gained. */
function consequences(branch: Branch): Marked<Known>[] {
  const instances = branch.laws.flatMap(({ formula, proof, isGoal }) =>
    branch.members
      .filter((member) => member.set === formula.args[0].set && branch.isNew(`${formula.id} at ${member.id}`))
      .map((member) => ({ formula: bodyAt(formula, member), proof: by(proof, member), isGoal })),
  );
  const equal = branch.twins.flatMap(({ formula, proof }) => {
    const [kept, dropped] = formula.args.toSorted((a, b) => a.id - b.id);
    const moved = [...branch.atoms].filter(
      (atom) => atom.free.includes(dropped) && branch.isNew(`${formula.id} in ${atom.id}`),
    );
    return moved.map((atom) => {
      const hole = unusedIndex(kept.set, []);
      const sides = formula.args.map((member) => substitute(atom, dropped, member));
      return {
        formula: term('=', sides),
        proof: by('congrArg', lambda([hole], substitute(atom, dropped, hole)), proof),
      };
    });
  });
  const own = [...branch.atoms].filter((atom) => branch.isNew(`laws of ${atom.id}`)).flatMap(lawsOf);
  return [...instances, ...[...equal, ...own].map((known) => ({ ...known, isGoal: false }))];
}

/** That the sum of b − a is not negative, for each a ≤ b in a law. `proof` is of the law at `index`. */
function summed(index: Term, { formula, proof }: Known): Known[] {
  const [{ head }, [a, b]] = [formula, formula.args];
  if (head === 'and')
    return [a, b].flatMap((part, i) =>
      summed(index, { formula: part, proof: by(i === 0 ? '@And.left' : '@And.right', a, b, proof) }),
    );
  if (head !== '≤' && head !== '<') return [];
  const each = by('@le_sub _ _', a, b, head === '<' ? by('Std.le_of_lt', proof) : proof);
  const whole = sum(index, sub(b, a));
  const lemma = by('@sum_nonneg _ _ _', membersOf(index.set), functionOf(whole), lambda([index], each));
  return [{ formula: term('≤', [number(0), whole]), proof: lemma }];
}

/** Further uses of the laws: summed, where that brings no new atom, and at some member of a set that has none yet. */
export function overWholeSets(branch: Branch, normal: Normaliser): Marked<Known>[] {
  const found = branch.laws.flatMap(({ formula, proof }) => {
    const [index, body] = formula.args;
    const sums = branch.isNew(`summed ${formula.id}`) ? summed(index, { formula: body, proof: by(proof, index) }) : [];
    const isKnown = (atom: Term): boolean => branch.atoms.has(atom) || atom.args[1] === number(1);
    const isEmpty = !branch.members.some(({ set }) => set === index.set) && branch.isNew(`member of ${index.set}`);
    return [
      ...sums.filter((each) => normal.polynomial(each.formula.args[1]).atoms.every(isKnown)),
      ...(isEmpty ? [{ formula: term('some', [index, term('true', [])]), proof: by('inhabited', index.set) }] : []),
    ];
  });
  return found.map((known) => ({ ...known, isGoal: false }));
}

/** Changes the branch. What it returns turns a proof that uses the new members into one that does not. */
export function absorb(branch: Branch, given: readonly Marked<Known>[], normal: Normaliser): (proof: Proof) => Proof {
  const named: { readonly exists: Proof; readonly member: Term; readonly fact: Proof }[] = [];
  const take = (formula: Term, proof: Proof, isGoal: boolean): void => {
    spend(10);
    if (branch.closed) return;
    const [{ head }, [a, b]] = [formula, formula.args];
    const next = (known: Known): void => take(known.formula, known.proof, isGoal);
    const mark = (same: Term, value: number, lemma: string): void => {
      const fact = normal.zero(ind(same), number(value), by(`@${lemma} ${FIELD} _`, same, proof));
      const [atom] = fact.polynomial.atoms;
      if (atom) branch.settle(atom, fact);
      else branch.add(fact, isGoal);
    };
    if (head === 'false') branch.closed = proof;
    else if (head === 'and') {
      take(a, by('@And.left', a, b, proof), isGoal);
      take(b, by('@And.right', a, b, proof), isGoal);
    } else if (head === 'or') branch.choices.push({ formula, proof, isGoal });
    else if (head === 'implies') take(term('or', [not(a), b]), by('@implies_or', a, b, proof), isGoal);
    else if (head === 'iff') take(bothWays(formula), by('Iff.mp', by('@iff_def', a, b), proof), isGoal);
    else if (head === 'all') branch.laws.push(...(isNumeric(a) ? [] : [{ formula, proof, isGoal }]));
    else if (head === 'some') {
      if (!isGoal && branch.members.filter(({ set }) => set === a.set).length >= MOST_MEMBERS) return;
      const member = newMember(a.set);
      const fact = hypothesis(bodyAt(formula, member));
      named.push({ exists: by('@Exists.elim _', functionOf(formula), 'False', proof), member, fact });
      branch.members.push(member);
      take(bodyAt(formula, member), fact, isGoal);
    } else if (head === 'same') {
      if (a !== b) branch.twins.push({ formula, proof });
      mark(formula, 1, 'ind_yes');
    } else if (head in COMPARISONS) {
      const [sign, lemma] = COMPARISONS[head];
      if (head === '=' && a.head === 'sum' && b === number(1)) branch.wholes.push(a);
      branch.add(normal.fact(sign, sub(b, a), by(`@${lemma} _ _`, a, b, proof)), isGoal);
    } else if (head === 'not' && a.head === 'same') mark(a, 0, 'ind_no');
    else if (head === 'not' && a.head === '=')
      branch.add(normal.fact('nonzero', sub(a.args[1], a.args[0]), by('@ne_sub _ _', ...a.args, proof)), isGoal);
    else if (head === 'not' && a.head !== 'false') next(opposite(a, proof) as Known);
  };
  for (let agenda = given; !branch.closed; ) {
    for (const { formula, proof, isGoal } of agenda) take(formula, proof, isGoal);
    agenda = consequences(branch);
    if (agenda.length === 0) break;
  }
  return (whole) =>
    named.reduceRight(
      (inner, { exists, member, fact }) =>
        inner.needs.has(member) || inner.needs.has(fact) ? by(exists, lambda([member, fact], inner)) : inner,
      whole,
    );
}
