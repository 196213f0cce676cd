// Whether a check holds, and which of its comparisons decided that.
import { format } from '../domains/shown.ts';
import { type Atom, type Check, type Comparison, type Evaluated, isList, type Side } from '../logic/check.ts';
import { HOLDS_AT, type Interpretation, meaning } from '../logic/meaning.ts';
import { NO_TOLERANCE, order, type Tolerance } from './sides.ts';

/** One comparison that a check made. */
export interface Finding {
  readonly fact: Atom;
  /** The check wanted this fact to be false. */
  readonly negated: boolean;
}

/** Undefined where it rests on two numbers that could not be told apart. */
type Truth = boolean | undefined;

export interface Judgement {
  readonly truth: Truth;
  /** The comparisons that decided it. If it fails, the last is the one to blame. With none, nothing was tested. */
  readonly findings: readonly Finding[];
}

export type Bound = Finding & { readonly fact: Comparison | Evaluated };

/** The inequalities that a check asserted. */
export function boundsIn(findings: readonly Finding[], relations: readonly string[] = ['≤']): Bound[] {
  return findings.filter((finding): finding is Bound => relations.includes(finding.fact.relation) && !finding.negated);
}

function join<P>(needsAll: boolean, parts: readonly P[], read: (part: P, position: number) => Truth): Truth {
  let truth: Truth = needsAll;
  for (let i = 0; i < parts.length; i++) {
    const own = read(parts[i], i);
    if (own === !needsAll) return own;
    if (own === undefined) truth = undefined;
  }
  return truth;
}

/** `undecided` is the sign to take where a formula's sides could not be told apart. */
export function judge(check: Check, tolerance: Tolerance, undecided?: 0): Judgement {
  const findings: Finding[] = [];
  const how: Interpretation<Truth> = {
    join,
    atom(given, wanted, isPremise) {
      const fact: Atom = typeof given === 'boolean' ? { relation: '=', left: given, right: true, label: '' } : given;
      const truth = truthOf(fact, tolerance) ?? ('difference' in fact ? atSign(fact.relation, undecided) : undefined);
      if (!isPremise) findings.push({ fact, negated: !wanted });
      return truth === undefined ? truth : truth === wanted;
    },
    equivalence({ first, second, label }, wanted, isPremise) {
      const [left, right] = [meaning(first, true, how, true), meaning(second, true, how, true)];
      if (left === undefined || right === undefined) return undefined;
      return how.atom({ relation: '=', left, right, label }, wanted, isPremise);
    },
  };
  return { truth: meaning(check, true, how), findings };
}

const atSign = (relation: keyof typeof HOLDS_AT, sign: number | undefined): Truth =>
  sign === undefined ? sign : HOLDS_AT[relation].includes(sign);

export function truthOf(fact: Atom, tolerance: Tolerance): Truth {
  switch (fact?.relation) {
    case 'in':
      return (
        atSign('≤', order(fact.low, fact.statistic, NO_TOLERANCE)) &&
        atSign('≤', order(fact.statistic, fact.high, NO_TOLERANCE))
      );
    case '=':
    case '≤':
    case '<':
      if ('difference' in fact) return atSign(fact.relation, fact.difference.sign);
      if (fact.relation === '=') return same(fact.left, fact.right, tolerance);
      return atSign(fact.relation, order(fact.left, fact.right, tolerance, fact.relation === '<'));
    case 'same set': {
      const { left, right } = fact;
      if (!isList(left) || !isList(right)) throw new TypeError('sameSet compares two lists');
      const within = (some: readonly Side[], all: readonly Side[]): Truth =>
        join(true, some, (a) => join(false, all, (b) => same(a, b, tolerance)));
      return join(true, [true, false], (isLeft) => (isLeft ? within(left, right) : within(right, left)));
    }
    default:
      throw new TypeError(
        (fact as unknown) instanceof Promise
          ? 'a check must not be async'
          : `a check must return equal(…), atMost(…), another fact or a list of them, not ${format(fact)}`,
      );
  }
}

function same(left: Side, right: Side, tolerance: Tolerance): Truth {
  if (isList(left) && isList(right)) {
    return left.length === right.length && join(true, left, (entry, i) => same(entry, right[i], tolerance));
  }
  if (typeof left === typeof right && (typeof left === 'string' || typeof left === 'boolean')) return left === right;
  return atSign('=', order(left, right, tolerance));
}
