// From a formula about all atoms to one about a few real numbers. Each step keeps every case that satisfies it, so if
// the result has no solution, no case satisfies the formula. proofs-notes/rules.md has the proofs.
import type { Rational } from '../../exact/rational.ts';
import { quotient } from '../algebra/factor.ts';
import {
  and,
  differenceOf,
  type Formula,
  type Literal,
  literal,
  literalsOf,
  mapLiterals,
  NEGATIVE,
  NIL,
  or,
  POSITIVE,
  quantified,
  renamed,
  type Signs,
  variablesOf,
} from '../algebra/formula.ts';
import {
  type Atom,
  atomOf,
  constant,
  listOf,
  type Polynomial,
  product,
  unique,
  type Variable,
} from '../algebra/polynomial.ts';
import { hasSign, possibleSigns } from '../algebra/signs.ts';
import { massAt, Sum } from '../algebra/sums.ts';
import { Same, Step, sameAtom, Unknown } from '../algebra/variables.ts';

/** A sum of squared masses is a sum over pairs, in which only an atom's pair with itself counts. */
function isDiagonal({ over, summand }: Sum): boolean {
  return over.length === 1 && summand.powersOf(massAt(over[0]).variables[0]).length === 3;
}

const widthOf = (sum: Sum): number => (isDiagonal(sum) ? 2 : sum.over.length);

/** A term for each atom, or for each pair, that adds up to the value. Sums that are not opened stay as constants. */
function termsOf(value: Polynomial, opened: readonly Sum[]): { atoms: Atom[]; term: Polynomial } | undefined {
  const lists = unique(opened.map(({ over }) => listOf(over[0])));
  const sumsIn = (variables: readonly unknown[]): Sum[] =>
    variables.filter((each): each is Sum => opened.includes(each as Sum));
  const width = Math.max(
    ...value.terms.map(({ variables }) => sumsIn(variables).reduce((total, sum) => total + widthOf(sum), 0)),
  );
  if (lists.length !== 1 || width > 2) return undefined;
  const [p, q] = ['p', 'q'].map((tag) => atomOf(lists[0], tag));
  const atoms = [p, q].slice(0, width);
  const term = value.mapTerms(({ coefficient, variables }) => {
    const left = [...atoms];
    const factors = sumsIn(variables).map((sum) => {
      const taken = left.splice(0, widthOf(sum));
      const summand = sum.summand.rename(Object.fromEntries(sum.over.map((atom, i) => [atom, taken[i]])));
      return isDiagonal(sum) ? summand.mul(sameAtom(p, q)) : summand;
    });
    const rest = product(
      variables.filter((each) => !opened.includes(each as Sum)),
      coefficient,
    );
    // The masses sum to 1.
    return [...factors, ...left.map(massAt)].reduce((a, b) => a.mul(b), rest);
  });
  return { atoms, term: width === 2 ? term.add(term.rename({ [p]: q, [q]: p })) : term };
}

/** A sum is negative only if some term is, and it is 0 only if all terms are, or if they have both signs. */
function fromSignOfSum(claimed: Literal): Formula | undefined {
  const value = differenceOf(claimed);
  const sums = value.variables.filter((each) => each instanceof Sum);
  const branching = sums.filter(({ summand }) => summand.variables.some((each) => each instanceof Step));
  const found = termsOf(value, sums) ?? termsOf(value, branching);
  if (!found) return undefined;
  const { atoms, term } = found;
  const [p, q] = atoms;
  const same = term.variables.find(
    (each) => each instanceof Same && q !== undefined && each.rename({}) === sameAtom(p, q),
  );
  const terms = same ? [term.powersOf(same)[0], term.rename({ [q]: p })] : [term];
  const over = (kind: 'every' | 'some', body: Formula): Formula =>
    atoms.reduce((inner, atom) => quantified(kind, atom, inner), body);
  const some = (signs: Signs): Formula => over('some', or(terms.map((each) => literal(each, signs))));
  const strict = claimed.signs & ~NIL;
  if (strict === claimed.signs) return some(strict);
  const allZero = over('every', literal(terms[terms.length - 1], NIL));
  return or([allZero, strict === 0 ? and([some(NEGATIVE), some(POSITIVE)]) : some(strict)]);
}

/** What the formula's comparisons of sums say about single atoms or pairs, in their place. */
export function withSumsOpened(formula: Formula): Formula {
  return mapLiterals(formula, (each) => fromSignOfSum(each) ?? each);
}

/** The same, beside them. */
export function withSumsKept(formula: Formula): Formula {
  return mapLiterals(formula, (each) => and([each, fromSignOfSum(each) ?? each]));
}

/** A mean of products of numbers in [0, 1] lies in [0, 1], and one more such factor does not raise it. */
export function boundsOnMeans(formula: Formula): Formula {
  const isShare = (each: Variable): boolean =>
    each instanceof Step ||
    (!(possibleSigns(product([each]), []) & NEGATIVE) &&
      !(possibleSigns(product([each]).sub(constant(1)), []) & POSITIVE));
  const means = variablesOf(formula)
    .filter((each) => each instanceof Sum)
    .filter(
      ({ over, atoms, summand }) =>
        atoms.length === 0 && summand.variables.every(isShare) && over.every((atom) => quotient(summand, massAt(atom))),
    );
  const atMost = (a: Polynomial, b: Polynomial): Formula => literal(a.sub(b), NEGATIVE + NIL);
  return and(
    means.flatMap((mean) => {
      const larger = means.filter(
        (other) => `${other.over}` === `${mean.over}` && quotient(mean.summand, other.summand),
      );
      const value = product([mean]);
      return [
        atMost(constant(0), value),
        ...[constant(1), ...larger.map((other) => product([other]))].map((bound) => atMost(value, bound)),
      ];
    }),
  );
}

/** The ends of a variable's interval, if its facts give a closed one. */
function endsOf(variable: Variable): Rational[] {
  if (!(variable instanceof Unknown) || variable.facts.kind !== 'and') return [];
  const ends = [POSITIVE + NIL, NEGATIVE + NIL].flatMap((signs) =>
    (variable.facts as { parts: readonly Formula[] }).parts
      .flatMap((fact) =>
        fact.kind === 'sign' && fact.signs === signs && fact.left === product([variable]) ? [fact.right] : [],
      )
      .slice(0, 1),
  );
  return ends.length === 2 ? ends : [];
}

/** What is affine in a variable, and positive, is positive at one of the variable's ends. This lowers high degrees. */
export function atTheEnds(formula: Formula): Formula {
  return mapLiterals(formula, (each) => {
    const value = differenceOf(each);
    if (value.terms[0].variables.length < 4 || each.signs === NIL) return each;
    const affine = value.variables.filter(
      (variable) => endsOf(variable).length > 0 && value.powersOf(variable).length === 2,
    );
    const corners = affine.reduce(
      (found, variable) =>
        found.flatMap((corner) =>
          endsOf(variable).map((end) => corner.substitute((other) => (other === variable ? constant(end) : undefined))),
        ),
      [value],
    );
    return or(corners.map((corner) => literal(corner, each.signs)));
  });
}

const isScalable = (each: Variable): boolean => each instanceof Unknown && !!each.definition.factsWhenScaled;

/** Whether the formula has unbounded variables, and keeps its truth when they are all multiplied by some c > 0. */
function ignoresScale(formula: Formula): boolean {
  const isHomogeneous = (each: Literal): boolean =>
    unique(differenceOf(each).terms.map(({ variables }) => variables.filter(isScalable).length)).length === 1;
  return variablesOf(formula).some(isScalable) && literalsOf(formula).every(isHomogeneous);
}

/**
 * With the facts of its variables, each "some" replaced by a new atom, and each "every" applied to those atoms.
 * That an extreme is `attained` costs one more atom, and is seldom needed.
 */
export function withoutQuantifiers(formula: Formula, attained: boolean): Formula {
  const given = formula.kind === 'and' ? formula.parts.filter(({ kind }) => kind === 'sign') : [];
  const witnesses = new Map<Formula, Atom>();
  const pass = (atoms: readonly Atom[], isScaled = false): Formula => {
    const unknowns = new Set<Unknown>();
    const done = new Map<Formula, Formula>();
    const visit = (part: Formula, isExpanded = false): Formula => {
      if (!done.has(part)) done.set(part, convert(part, isExpanded));
      return done.get(part) as Formula;
    };
    const convert = (part: Formula, isExpanded: boolean): Formula => {
      if ('parts' in part) return (part.kind === 'and' ? and : or)(part.parts.map((each) => visit(each, isExpanded)));
      if (part.kind === 'sign') {
        if (!isExpanded && !given.includes(part)) return convert(hasSign(differenceOf(part), part.signs, given), true);
        for (const each of part.left.variables) if (each instanceof Unknown) unknowns.add(each);
        return part;
      }
      const list = listOf(part.atom);
      const at = (atom: Atom): Formula => visit(renamed(part.body, { [part.atom]: atom }));
      if (part.kind === 'every') {
        const known = atoms.filter((atom) => listOf(atom) === list);
        return and((known.length > 0 ? known : [atomOf(list, 'first')]).map(at));
      }
      if (!witnesses.has(part)) witnesses.set(part, atomOf(list, `witness ${witnesses.size}`));
      return at(witnesses.get(part) as Atom);
    };
    const parts = [visit(formula)];
    // The set grows while this goes through it. A bound is stated as it is, since `hasSign` would take it for known.
    for (const each of unknowns) {
      const facts = (isScaled && each.definition.factsWhenScaled?.(product([each]))) || each.facts;
      for (const fact of facts.kind === 'and' ? facts.parts : [facts]) {
        if (attained || fact.kind !== 'some') parts.push(convert(fact, fact.kind === 'sign'));
      }
    }
    return and(parts);
  };
  pass([]);
  const atoms = [...formula.atoms, ...witnesses.values()];
  const result = pass(atoms);
  // Z3 does better with bounded variables.
  return ignoresScale(result) ? pass(atoms, true) : result;
}
