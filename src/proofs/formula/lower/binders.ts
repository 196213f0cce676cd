// Sums, means, products and extremes of numbers that may be infinite or have no value.
import { and, FALSE, type Formula, NEGATIVE, NIL, negation, or, quantified } from '../../algebra/formula.ts';
import { constant } from '../../algebra/polynomial.ts';
import { NON_ZERO } from '../terms/evident.ts';
import { foldOver } from '../terms/folds.ts';
import { greatestOf } from '../terms/functions.ts';
import { complement } from '../terms/named.ts';
import { signIs } from '../terms/steps.ts';
import { sumOver } from '../terms/totals.ts';
import { both, type Extended, greater, negated, notReal, plus, real, type Truth, times } from './extended.ts';
import { isAtom, type Member } from './variables.ts';

/** The members of a set that is written out, or one atom that stands for all. */
export type Members = readonly Member[];

const atomIn = ([first]: Members): string | undefined => (first !== undefined && isAtom(first) ? first : undefined);

export function sumFor(members: Members, body: (member: Member) => Extended): Extended {
  const atom = atomIn(members);
  if (!atom) return members.map(body).reduce(plus, real(constant(0)));
  const term = body(atom);
  const [above, below, fails] = [term.above, term.below, term.fails].map((each) => quantified('some', atom, each));
  return { value: sumOver([atom], term.value), above, below, fails: or([fails, and([above, below])]) };
}

/** The sum over one member from each set. */
export function sumForEach([first, ...rest]: readonly Members[], body: (members: Members) => Extended): Extended {
  return first ? sumFor(first, (member) => sumForEach(rest, (others) => body([member, ...others]))) : body([]);
}

/** mass·value, which needs no value where the mass is 0. */
export function weighted(mass: Extended, value: Extended): Extended {
  const fails = value.fails === FALSE ? FALSE : both(signIs(mass.value, NON_ZERO), value.fails);
  return times(real(mass.value), { ...value, fails });
}

/** That the masses are not a law. */
export function isNoLaw(sets: readonly Members[], massOf: (outcome: Members) => Extended): Formula {
  const total = sumForEach(sets, (outcome) => {
    const mass = massOf(outcome);
    return real(mass.value, or([notReal(mass), signIs(mass.value, NEGATIVE)]));
  });
  return or([total.fails, negation(signIs(complement(total.value), NIL))]);
}

export function meanFor(
  sets: readonly Members[],
  massOf: (outcome: Members) => Extended,
  body: (outcome: Members) => Extended,
): Extended {
  const mean = sumForEach(sets, (outcome) => weighted(massOf(outcome), body(outcome)));
  return { ...mean, fails: or([isNoLaw(sets, massOf), mean.fails]) };
}

export function foldFor(which: 'prod' | 'min' | 'max', members: Members, body: (member: Member) => Extended): Extended {
  const atom = atomIn(members);
  if (atom) return real(foldOver(which, atom, body(atom).value), quantified('some', atom, notReal(body(atom))));
  const values = members.map(body);
  if (which === 'prod') return values.reduce(times, real(constant(1)));
  if (which === 'min') return negated(foldFor('max', members, (member) => negated(body(member))));
  if (values.length === 0) return real(constant(0), negation(FALSE));
  if (values.length < 3) return values.reduce(greater);
  return real(greatestOf(values.map(({ value }) => value)), or(values.map(notReal)));
}

/** The right side needs a value only where the left does not settle the answer. */
export function joined(kind: 'and' | 'or', a: Truth, b: Truth): Truth {
  const goesOn = kind === 'and' ? a.holds : negation(a.holds);
  return { holds: (kind === 'and' ? and : or)([a.holds, b.holds]), fails: or([a.fails, both(goesOn, b.fails)]) };
}

/** The members of a set have no order to stop in, so each needs a value. */
export function quantifierFor(kind: 'all' | 'some', members: Members, body: (member: Member) => Truth): Truth {
  const atom = atomIn(members);
  if (atom) {
    const { holds, fails } = body(atom);
    return {
      holds: quantified(kind === 'all' ? 'every' : 'some', atom, holds),
      fails: quantified('some', atom, fails),
    };
  }
  const parts = members.map(body);
  return {
    holds: (kind === 'all' ? and : or)(parts.map(({ holds }) => holds)),
    fails: or(parts.map(({ fails }) => fails)),
  };
}
