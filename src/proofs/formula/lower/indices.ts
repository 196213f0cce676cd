// The members over which an index runs, and the member or number that it stands for.
import { type Rational, rational } from '../../../exact/rational.ts';
import type { Index, Term } from '../../../notation/core.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import { and, FALSE, literal } from '../../algebra/formula.ts';
import { constant, listOf, type Polynomial } from '../../algebra/polynomial.ts';
import { unknown } from '../../algebra/variables.ts';
import { AT_LEAST, isEvidently } from '../terms/evident.ts';
import { type Named, namedOf, sizeOf } from '../terms/named.ts';
import { isChoice } from '../terms/steps.ts';
import type { Members } from './binders.ts';
import type { Bindings, Lower, Of } from './bindings.ts';
import { beyondSums } from './draws.ts';
import { type Extended, notReal } from './extended.ts';
import { isAtom, type Member, type Scope, sizeIn, writtenSize } from './variables.ts';

const LONGEST_RANGE = 1000;

export const isWhole = (value: Polynomial): boolean =>
  value.terms.every(({ coefficient }) => coefficient.denominator === 1n) &&
  value.variables.every((each) => isChoice(each) || namedOf(each)?.isWhole || namedOf(each)?.sizeOf);

export function fixedValue(value: Extended, what: string): Rational {
  const fixed = notReal(value) === FALSE ? value.value.constant : undefined;
  if (!fixed) throw new Unsupported(what, 'only fixed values can be proved');
  return fixed;
}

export class Indices {
  readonly #scope: Scope;
  readonly #term: Lower;
  readonly #starts = new Map<string, Polynomial>();

  constructor(scope: Scope, term: Lower) {
    [this.#scope, this.#term] = [scope, term];
  }

  /** A range that is never empty, and whose ends are not fixed, is one more set of any size. */
  members({ id, domain }: Index, at: Bindings, tag = `i${id}`): Members {
    if (domain.kind === 'set') {
      const size = writtenSize(domain, this.#scope);
      sizeIn(domain, this.#scope);
      return size === undefined ? [`${domain.name}#${tag}`] : Array.from({ length: size }, (_, position) => position);
    }
    const ends = [this.#term(domain.from, at), this.#term(domain.to, at)];
    const [from, to] = ends.map(({ value }) => value);
    const isSet = ends.every((end) => notReal(end) === FALSE && isWhole(end.value) && end.value.atoms.length === 0);
    if (isSet && !(from.constant && to.constant) && isEvidently(to.sub(from), AT_LEAST)) {
      const set = `range ${from.id} ${to.id}`;
      this.#starts.set(set, from);
      sizeOf(set, () => to.sub(from).add(constant(1)));
      return [`${set}#${tag}`];
    }
    const [first, last] = ends.map((end) => fixedValue(end, 'a range that may be empty, or that depends on an index'));
    if (!isSet || last.sub(first).gt(LONGEST_RANGE) || last.abs().max(first.abs()).gt(1e9)) {
      throw new Unsupported('this range', `give it whole ends, at most ${LONGEST_RANGE} apart`);
    }
    return Array.from({ length: Math.max(0, last.sub(first).toNumber() + 1) }, (_, i) => first.toNumber() + i);
  }

  member(node: Term, at: Bindings): Member {
    if (node.kind === 'number') return node.value.sign === 1 ? 0 : 1;
    const key =
      node.kind === 'drawn' ? `${node.sample.id}@${this.#whichDraw(node, at)}` : `${(node as Of<'index'>).index.id}`;
    const member = at.members.get(key);
    if (member === undefined) throw beyondSums();
    return member;
  }

  #whichDraw({ sample, at: which }: Of<'drawn'>, at: Bindings): Member {
    const isByNumber = at.members.has(`${sample.id}@range`);
    const member = which.kind === 'index' || !isByNumber ? this.member(which, at) : undefined;
    if (member !== undefined && (isAtom(member) || !isByNumber)) return member;
    return fixedValue(this.#term(which, at), 'a draw whose number is computed').toNumber();
  }

  numberOf(member: Member, { domain }: Index): Polynomial {
    if (!isAtom(member)) return constant(domain.kind === 'set' ? 1 - 2 * member : member);
    const [from, size] = [this.#starts.get(listOf(member)) as Polynomial, sizeOf(listOf(member))];
    const position: Named = {
      name: `position in ${listOf(member)}`,
      isWhole: true,
      text: ([atom]) => atom,
      facts: (self) =>
        and([literal(self.sub(from), AT_LEAST), literal(from.add(size).sub(constant(1)).sub(self), AT_LEAST)]),
      value: (point, [place]) => from.evaluate(point).add(rational(place)),
    };
    return unknown(position, [member]);
  }
}
