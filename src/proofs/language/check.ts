// A claim on an unknown case. It mirrors `tryCase` and `judge`.
import { type ForAllClaim, normalHypothesis } from '../../claims/claim.ts';
import type { Rational } from '../../exact/rational.ts';
import { Unsupported } from '../algebra/attempt.ts';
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
  quantified,
  type Signs,
  truth,
} from '../algebra/formula.ts';
import type { Point } from '../algebra/polynomial.ts';
import { anyCase } from '../symbolic/cases.ts';
import { Column, Entries, type Fold, foldAny } from '../symbolic/lists.ts';
import { polynomialOf } from '../symbolic/numbers.ts';
import { type Branch, explore, pathsOf, signHere } from '../symbolic/paths.ts';
import { refusal } from '../symbolic/values.ts';
import { call } from './interpreter.ts';
import { isList } from './list-methods.ts';
import { get, realList } from './objects.ts';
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

function ordered(left: unknown, signs: Signs, right: unknown): Statement {
  const [a, b] = [left, right].map(polynomialOf);
  const sides = (point: Point): Rational[] => [a.evaluate(point), b.evaluate(point)];
  const doubles = [left, right].filter((side) => typeof side === 'number' && !Number.isInteger(side));
  if (doubles.length > 0 && typeOf(left) === typeOf(right)) {
    throw new Unsupported('comparing two doubles', 'compare Rationals');
  }
  return { formula: signHere(a.sub(b), signs), sides };
}

function same(left: unknown, right: unknown): Statement {
  if (left instanceof Column && right instanceof Column)
    return left.fold(EACH, (entry, index) => same(entry, right.at(index)));
  if (left instanceof Entries || right instanceof Entries) {
    throw new Unsupported('equal on a filtered or joined list', 'state one equality for each entry');
  }
  if (isList(left) && isList(right)) {
    const [a, b] = [left, right].map((side) => realList(side, 'equal'));
    return a.length === b.length ? EACH.join(a.flatMap((entry, i) => [same(entry, b[i])])) : plain(FALSE);
  }
  const isWord = typeOf(left) === typeOf(right) && ['string', 'boolean'].includes(typeOf(left));
  return isWord ? plain(truth(identical(left, right))) : ordered(left, NIL, right);
}

/** What a check says. It takes a real check too. */
export function statementOf(check: unknown): Statement {
  if (typeof check === 'boolean') return plain(truth(check));
  if (isList(check)) return foldAny(check, EACH, statementOf);
  const field = (name: string): unknown => get(check, name, call);
  const parts = (...names: string[]): Statement[] => names.map((name) => statementOf(field(name)));
  switch (field('relation')) {
    case '=':
      return same(field('left'), field('right'));
    case '≤':
      return ordered(field('left'), NEGATIVE + NIL, field('right'));
    case '<':
      return ordered(field('left'), NEGATIVE, field('right'));
    case 'same set': {
      const [left, right] = ['left', 'right'].map((name) => realList(field(name), 'sameSet'));
      const within = (some: unknown[], all: unknown[]): Statement =>
        EACH.join(
          some.flatMap((a) => [
            combined(
              or,
              all.flatMap((b) => [same(a, b)]),
            ),
          ]),
        );
      return EACH.join([within(left, right), within(right, left)]);
    }
    case 'not':
      return not(statementOf(field('check')));
    case 'or':
      return not(foldAny(field('checks'), EACH, (each) => not(statementOf(each))));
    case '⇒':
      return combined(([premise, conclusion]) => or([negation(premise), conclusion]), parts('premise', 'conclusion'));
    case '⇔':
      return combined(([first, second]) => ifElse(first, second, negation(second)), parts('first', 'second'));
    default:
      throw refusal('this kind of fact');
  }
}

/** Each way through the claim's domain, hypotheses and check. One that is left out has no statement. */
export function pathsThrough(claim: ForAllClaim, mostAtoms: number | undefined): Branch<Statement | undefined>[] {
  const { domain, assuming = {}, construct, check } = claim;
  const { tree } = explore(undefined, () => {
    const built = call(domain.valueAt, domain, [anyCase(domain.shape, mostAtoms)]);
    if (built === undefined) return undefined;
    const values = get(built, 'value', call);
    for (const name in assuming) {
      const met = call(normalHypothesis(assuming[name]).holds, undefined, [values]);
      if (typeof met !== 'boolean') throw refusal(`the hypothesis "${name}"`, met);
      if (!met) return undefined;
    }
    return statementOf(call(check, claim, [values, construct && call(construct, claim, [values])]));
  });
  return pathsOf(tree);
}
