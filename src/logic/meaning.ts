// What the connectives mean, said once. A verdict, the gaps that guide the search and a proof's formula are three
// interpretations of it.
import { type Atom, type Check, type Equivalence, type Fact, isList } from './check.ts';

/** Each `T` stands for a statement: that some part of a check has the truth value that is wanted of it. */
export interface Interpretation<T> {
  /** That all of the parts do, or else that one of them does. It may leave later parts unread. */
  join<P>(needsAll: boolean, parts: readonly P[], read: (part: P) => T): T;
  /** Anything that is no connective, so a wrong value too. A premise is not part of what the check asserts. */
  atom(fact: Atom | boolean, wanted: boolean, isPremise: boolean): T;
  /** In place of reading it as "both or neither". */
  equivalence?(fact: Equivalence, wanted: boolean, isPremise: boolean): T;
  /** For checks that hold lists other than arrays. */
  isList?(check: unknown): boolean;
  /** For checks whose facts are not plain data: the fields of one. */
  open?(fact: unknown): Fact;
}

/** That `check` has the truth value `wanted`. */
export function meaning<T>(check: Check, wanted: boolean, how: Interpretation<T>, isPremise = false): T {
  if (typeof check === 'boolean') return how.atom(check, wanted, isPremise);
  const read = (part: Check): T => meaning(part, wanted, how, isPremise);
  if (isList(check) || how.isList?.(check)) return how.join(wanted, check as readonly Check[], read);
  const fact = how.open ? how.open(check) : check;
  switch (fact?.relation) {
    case 'not':
      return meaning(fact.check, !wanted, how, isPremise);
    case 'or':
      return how.join(!wanted, fact.checks, read);
    case '⇒':
      return how.join(!wanted, [true, false], (isFirst) =>
        isFirst ? meaning(fact.premise, !wanted, how, true) : read(fact.conclusion),
      );
    case '⇔':
      if (how.equivalence) return how.equivalence(fact, wanted, isPremise);
      return how.join(false, [true, false], (first) =>
        how.join(true, [true, false], (isFirst) =>
          meaning(isFirst ? fact.first : fact.second, isFirst ? first : first === wanted, how, isPremise),
        ),
      );
    default:
      return how.atom(fact, wanted, isPremise);
  }
}

/** The signs of left − right at which a comparison of numbers holds. */
export const HOLDS_AT: Readonly<Record<'=' | '≤' | '<', readonly number[]>> = { '=': [0], '≤': [-1, 0], '<': [-1] };
