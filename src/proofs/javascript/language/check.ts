// A claim on an unknown case: the formula that its check states on each path.
import type { ForAllClaim } from '../../../claims/claim.ts';
import { runCase } from '../../../claims/trial.ts';
import type { Rational } from '../../../exact/rational.ts';
import type { Atom, Check, Fact } from '../../../logic/check.ts';
import { HOLDS_AT, type Interpretation, meaning } from '../../../logic/meaning.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import {
  and,
  FALSE,
  type Formula,
  holdsAt,
  ifElse,
  NEGATIVE,
  NIL,
  negation,
  or,
  POSITIVE,
  quantified,
  truth,
} from '../../algebra/formula.ts';
import type { Point } from '../../algebra/polynomial.ts';
import { anyCase } from '../symbolic/cases.ts';
import { Column, Entries, type Fold, foldAny } from '../symbolic/lists.ts';
import { isFraction, polynomialOf } from '../symbolic/numbers.ts';
import { type Branch, explore, pathsOf, signHere } from '../symbolic/paths.ts';
import { refusal } from '../symbolic/values.ts';
import { call } from './interpreter.ts';
import { isList } from './list-methods.ts';
import { fieldsOf, get, realList } from './objects.ts';
import { identical, typeOf } from './operators.ts';

export interface Statement {
  readonly formula: Formula;
  /** Both sides of each comparison, in order, in a real case. */
  sides(point: Point): Rational[];
}

const plain = (formula: Formula): Statement => ({ formula, sides: () => [] });

function combined(join: (formulas: Formula[]) => Formula, parts: readonly Statement[]): Statement {
  return {
    formula: join(parts.map(({ formula }) => formula)),
    sides: (point) => parts.flatMap(({ sides }) => sides(point)),
  };
}

const EACH: Fold<Statement> = {
  join: (parts) => combined(and, parts),
  branch: (condition, yes, no) => ({
    formula: ifElse(condition, yes.formula, no.formula),
    sides: (point) => (holdsAt(condition, point) ? yes : no).sides(point),
  }),
  over: (atom, { formula, sides }) => ({
    formula: quantified('every', atom, formula),
    sides: (point) => point.each(atom).flatMap(sides),
  }),
};

const not = (part: Statement): Statement => ({ ...part, formula: negation(part.formula) });

const SIGNS = [NEGATIVE, NIL, POSITIVE];

function ordered(left: unknown, relation: keyof typeof HOLDS_AT, right: unknown): Statement {
  const pair = [left, right];
  if (!pair.every((side) => isFraction(side) || ['number', 'string'].includes(typeOf(side)))) {
    throw refusal('comparing what is no Rational, number or text', ...pair);
  }
  if (pair.some((side) => typeof side === 'number' && !Number.isInteger(side)) && typeOf(left) === typeOf(right)) {
    throw new Unsupported('comparing two doubles', 'compare Rationals');
  }
  const [a, b] = pair.map(polynomialOf);
  const signs = HOLDS_AT[relation].reduce((all, sign) => all + SIGNS[sign + 1], 0);
  return { formula: signHere(a.sub(b), signs), sides: (point) => [a.evaluate(point), b.evaluate(point)] };
}

function same(left: unknown, right: unknown): Statement {
  if (left instanceof Column && right instanceof Column)
    return left.fold(EACH, (entry, index) => same(entry, right.at(index)));
  if (left instanceof Entries || right instanceof Entries) {
    throw new Unsupported('equal on a filtered or joined list', 'state one equality for each entry');
  }
  if (isList(left) && isList(right)) {
    const [a, b] = [left, right].map((side) => realList(side, 'equal'));
    return a.length === b.length ? EACH.join(a.map((entry, i) => same(entry, b[i]))) : plain(FALSE);
  }
  const isWord = typeOf(left) === typeOf(right) && ['string', 'boolean'].includes(typeOf(left));
  return isWord ? plain(truth(identical(left, right))) : ordered(left, '=', right);
}

function sameMembers(left: unknown[], right: unknown[]): Statement {
  const within = (some: unknown[], all: unknown[]): Statement =>
    EACH.join(
      some.map((a) =>
        combined(
          or,
          all.map((b) => same(a, b)),
        ),
      ),
    );
  return EACH.join([within(left, right), within(right, left)]);
}

function comparison(fact: Atom | boolean): Statement {
  if (typeof fact === 'boolean') return plain(truth(fact));
  if (fact.relation === 'in' || 'difference' in fact) throw refusal('this kind of fact');
  const { relation, left, right } = fact;
  if (relation === '=') return same(left, right);
  if (relation === '≤' || relation === '<') return ordered(left, relation, right);
  if (relation === 'same set') return sameMembers(realList(left, 'sameSet'), realList(right, 'sameSet'));
  throw refusal('this kind of fact');
}

const wantedAs = (wanted: boolean, part: Statement): Statement => (wanted ? part : not(part));

const AS_FORMULA: Interpretation<Statement> = {
  // "One of them" is "not all of their negations".
  join: (needsAll, parts, read) =>
    wantedAs(
      needsAll,
      foldAny(parts, EACH, (part) => wantedAs(needsAll, read(part as never))),
    ),
  atom: (fact, wanted) => wantedAs(wanted, comparison(fact)),
  equivalence: ({ first, second }, wanted) =>
    wantedAs(
      wanted,
      combined(([a, b]) => ifElse(a, b, negation(b)), [first, second].map(statementOf)),
    ),
  isList,
  open(fact) {
    if (Object.getPrototypeOf(fact ?? 0) !== Object.prototype) throw refusal('a check that returns no fact', fact);
    return Object.fromEntries(fieldsOf(fact, call)) as unknown as Fact;
  },
};

/** What a check says. It takes a real check too. */
export function statementOf(check: unknown): Statement {
  return meaning(check as Check, true, AS_FORMULA);
}

/** Each way through the claim's domain, hypotheses and check. One that is left out has no statement. */
export function pathsThrough(claim: ForAllClaim, mostAtoms: number | undefined): Branch<Statement | undefined>[] {
  const { domain } = claim;
  const { tree } = explore(undefined, () => {
    const checked = call(runCase, undefined, [{ claim, domain }, anyCase(domain.shape, mostAtoms)]);
    return checked === undefined ? undefined : statementOf(get(checked, 'check', call));
  });
  return pathsOf(tree);
}
